//! The Discord account that each user has linked.

use sea_orm::entity::prelude::*;

use crate::id::UserId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "discord_accounts")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub user_id: UserId,
    /// The user's Discord id.
    pub snowflake: String,
    pub username: String,
    pub display_name: Option<String>,
    pub avatar: Option<String>,
    /// The channel of the bot's direct messages to the user, once it has been opened.
    pub direct_channel_id: Option<String>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
