//! The channels that each user has chosen for each kind of news. A kind without a row has its
//! default.

use sea_orm::entity::prelude::*;

use crate::{
    id::UserId,
    notification::{Channels, Kind},
};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "notification_preferences")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: UserId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub kind: Kind,
    #[sea_orm(column_type = "JsonBinary")]
    pub channels: Channels,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
