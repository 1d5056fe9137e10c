//! The accounts that coins move between. Only a team's account keeps a balance.

use sea_orm::entity::prelude::*;

use crate::id::{AccountId, LeagueId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "ledger_accounts")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: AccountId,
    pub league_id: LeagueId,
    pub kind: AccountKind,
    pub team_id: Option<TeamId>,
    pub balance: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum AccountKind {
    Team,
    /// New coins come from here.
    Mint,
    /// Coins that leave the league go here.
    FeeSink,
    /// Stakes are held here until their game ends.
    Pots,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
