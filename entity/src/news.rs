//! A league's news, and its commissioners' posts.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, CompetitionId, GameId, LeagueId, NewsId, TeamId, UserId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "news")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: NewsId,
    pub league_id: LeagueId,
    pub kind: Kind,
    pub headline: String,
    pub text: String,
    pub game_id: Option<GameId>,
    pub competition_id: Option<CompetitionId>,
    /// News of a season has a key, by which it is found again after a correction.
    pub key: Option<String>,
    pub team_id: Option<TeamId>,
    pub other_team_id: Option<TeamId>,
    pub card_id: Option<CardId>,
    pub author_id: Option<UserId>,
    pub is_pinned: bool,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Kind {
    Post,
    WalkOff,
    NoHitter,
    BigGame,
    Streak,
    Clinch,
    Title,
    Record,
    Trade,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
