//! The operator's notice to everyone. There is one at most.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "server_notice")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub is_only: bool,
    pub text: String,
    pub expires_at: Option<DateTimeUtc>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
