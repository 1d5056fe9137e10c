//! The Discord channels in which the bot posts a league's scores and transactions.

use sea_orm::entity::prelude::*;

use crate::id::LeagueId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "discord_channels")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub purpose: Purpose,
    /// The channel's Discord id.
    pub snowflake: String,
    /// Its name when it was chosen.
    pub name: String,
    /// Whether Discord refused the last post, because the channel is gone or closed to the bot.
    pub is_refused: bool,
    /// A node that is posting to it holds it until then at most.
    pub busy_until: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Purpose {
    Scores,
    /// Trades, signings and the draft.
    Transactions,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
