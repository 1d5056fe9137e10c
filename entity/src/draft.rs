//! A franchise league's drafts, one for each year.

use domain::franchise::DraftFormat;
use sea_orm::entity::prelude::*;

use crate::id::{DraftId, LeagueId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "drafts")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: DraftId,
    pub league_id: LeagueId,
    pub year: i32,
    pub status: Status,
    /// They are fixed at its start.
    #[sea_orm(column_type = "JsonBinary")]
    pub terms: Option<Terms>,
    /// The order of the first round. Before the start, it is empty unless it has been given or earned.
    #[sea_orm(column_type = "JsonBinary")]
    pub teams: crate::competition::Teams,
    pub seed: crate::game::SecretSeed,
    /// The number of its last event.
    pub sequence: i32,
    /// The pick that is on the clock.
    pub pick_number: Option<i32>,
    pub clock_team_id: Option<TeamId>,
    /// In an auction, the player who is up for bids.
    pub lot_template_id: Option<TemplateId>,
    /// It is stored less the server's downtime.
    pub deadline: Option<DateTimeUtc>,
    /// What was left on the clock when it was paused.
    pub paused_with_ms: Option<i64>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Status {
    Pending,
    Active,
    Paused,
    Completed,
}

/// What is fixed when a draft starts.
#[derive(
    Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, sea_orm::FromJsonQueryResult,
)]
pub struct Terms {
    pub format: DraftFormat,
    pub rounds: u8,
    pub budget: u16,
    /// The teams in the order in which they rolled. It is empty unless the order was drawn.
    pub drawn_among: Vec<TeamId>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
