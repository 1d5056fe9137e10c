use sea_orm::entity::prelude::*;

use crate::id::UserId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "users")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: UserId,
    pub username: String,
    pub email: Option<String>,
    pub is_email_confirmed: bool,
    pub pending_email: Option<String>,
    pub password_hash: Option<String>,
    pub role: Role,
    pub xp: i32,
    pub level: i32,
    pub created_at: DateTimeUtc,
    pub banned_at: Option<DateTimeUtc>,
    pub shares_telemetry: bool,
    pub deleted_at: Option<DateTimeUtc>,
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
