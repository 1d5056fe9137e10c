//! The coins that teams have staked on the pots of games.

use domain::pots::{self, PotKind};
use sea_orm::entity::prelude::*;

use crate::id::{GameId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "stakes")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub pot: Pot,
    pub bid: Bid,
    pub amount: i32,
    pub status: Status,
    pub payout: Option<i32>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Pot {
    Runs,
    Hits,
    Strikeouts,
    HomeRuns,
}

impl From<Pot> for PotKind {
    fn from(pot: Pot) -> Self {
        match pot {
            Pot::Runs => Self::Runs,
            Pot::Hits => Self::Hits,
            Pot::Strikeouts => Self::Strikeouts,
            Pot::HomeRuns => Self::HomeRuns,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Bid {
    Fold,
    Call,
    Raise,
    AllIn,
}

impl From<pots::Bid> for Bid {
    fn from(bid: pots::Bid) -> Self {
        match bid {
            pots::Bid::Fold => Self::Fold,
            pots::Bid::Call => Self::Call,
            pots::Bid::Raise(_) => Self::Raise,
            pots::Bid::AllIn => Self::AllIn,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Held,
    Settled,
    Refunded,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
