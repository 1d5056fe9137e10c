//! What a GM has decided, besides the deck that is the active roster.

use domain::deck::LineupEntry;
use sea_orm::entity::prelude::*;

use crate::id::{CardId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "roster_plans")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    /// These are the ids of the players who were in reserve when the deck was last saved.
    pub reserve: Vec<String>,
    #[sea_orm(column_type = "JsonBinary")]
    pub rotation: Rotation,
    #[sea_orm(column_type = "JsonBinary")]
    pub lineup_against_left: Option<Lineup>,
    /// These are the ids of players. `None` leaves the choice to the computer.
    pub keepers: Option<Vec<String>>,
    #[sea_orm(column_type = "JsonBinary")]
    pub draft_queue: DraftQueue,
}

crate::json_column!(Rotation(Vec<CardId>));
crate::json_column!(Lineup(Vec<LineupEntry<CardId>>));
crate::json_column!(DraftQueue(Vec<TemplateId>));

impl Model {
    /// The plan of a team that has no row.
    pub fn blank(team_id: TeamId) -> Self {
        Self {
            team_id,
            reserve: Vec::new(),
            rotation: Rotation(Vec::new()),
            lineup_against_left: None,
            keepers: None,
            draft_queue: DraftQueue(Vec::new()),
        }
    }
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
