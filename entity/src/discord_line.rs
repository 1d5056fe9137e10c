//! The lines of plain text that wait to be posted in a league's Discord channels.

use sea_orm::entity::prelude::*;

use crate::{discord_channel::Purpose, id::LeagueId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "discord_lines")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub league_id: LeagueId,
    pub purpose: Purpose,
    pub text: String,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
