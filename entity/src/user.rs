//! Users. A deleted account keeps a blank row, to which the records of its games still point.

use sea_orm::entity::prelude::*;

use crate::id::UserId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "users")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: UserId,
    pub username: String,
    /// This is kept in lower case, and is `None` for a user who signs in only with Discord.
    pub email: Option<String>,
    pub is_email_confirmed: bool,
    /// The address to which a confirmation link has been sent.
    pub pending_email: Option<String>,
    pub password_hash: Option<String>,
    pub role: Role,
    pub xp: i32,
    pub level: i32,
    pub created_at: DateTimeUtc,
    pub banned_at: Option<DateTimeUtc>,
    pub shares_telemetry: bool,
    pub deleted_at: Option<DateTimeUtc>,
    pub display_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Role {
    Player,
    Admin,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
