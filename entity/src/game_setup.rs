//! The rules and both sides' cards, which are written once when a game starts.
//!
//! `Model` is a row in format 1. Only the service's storage module reads later ones.

use std::sync::Arc;

use domain::game::{PerSide, Setup};
use sea_orm::FromJsonQueryResult;
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::id::{CardId, GameId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "game_setups")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    pub format: i16,
    #[sea_orm(column_type = "JsonBinary")]
    pub copies: Copies,
}

/// A game's own copies of the rules and the cards, which no later edit changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, FromJsonQueryResult)]
pub struct Copies {
    pub setup: Arc<Setup>,
    /// The owned card behind each roster slot. The computer's side has none.
    pub cards: PerSide<Vec<CardId>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
