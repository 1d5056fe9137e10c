//! One man's part in one game. The computer's men have no team or card.

use sea_orm::entity::prelude::*;

use crate::id::{CardId, GameId, LeagueId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "stat_lines")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub is_home: bool,
    #[sea_orm(primary_key, auto_increment = false)]
    pub roster_slot: i16,
    pub league_id: LeagueId,
    pub team_id: Option<TeamId>,
    pub card_id: Option<CardId>,
    pub template_id: Option<TemplateId>,
    pub plate_appearances: i32,
    pub at_bats: i32,
    pub hits: i32,
    pub doubles: i32,
    pub triples: i32,
    pub home_runs: i32,
    pub runs_batted_in: i32,
    pub walks: i32,
    pub intentional_walks: i32,
    pub strikeouts: i32,
    pub sacrifice_hits: i32,
    pub sacrifice_flies: i32,
    pub double_plays: i32,
    pub runs: i32,
    pub stolen_bases: i32,
    pub caught_stealing: i32,
    pub games_pitched: i32,
    pub games_started: i32,
    pub outs_pitched: i32,
    pub batters_faced: i32,
    pub hits_allowed: i32,
    pub runs_allowed: i32,
    pub earned_runs: i32,
    pub walks_allowed: i32,
    pub strikeouts_thrown: i32,
    pub home_runs_allowed: i32,
    pub wins: i32,
    pub losses: i32,
    pub saves: i32,
    pub hit_by_pitch: i32,
    pub reached_on_interference: i32,
    pub hit_batters: i32,
    pub wild_pitches: i32,
    pub balks: i32,
    pub putouts: i32,
    pub assists: i32,
    pub errors: i32,
    pub double_plays_turned: i32,
    pub passed_balls: i32,
    pub ended_at: DateTimeUtc,
    /// His counts in each split, packed. An older game has none until its review.
    pub splits: Option<Vec<i32>>,
    /// This and the next three are in millionths, and 0 until the game's review.
    pub batting_chance_added: i32,
    pub batting_leverage: i32,
    pub pitching_chance_added: i32,
    pub pitching_leverage: i32,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
