//! The running sums of a card's, template's or team's stat lines, over a league's public games.

use sea_orm::entity::prelude::*;

use crate::id::LeagueId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "stat_totals")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub subject: Uuid,
    /// The column of `stat_lines` that `subject` is from.
    #[sea_orm(primary_key, auto_increment = false)]
    pub kind: String,
    #[sea_orm(primary_key, auto_increment = false)]
    pub league_id: LeagueId,
    /// The calendar year, or 0 for all time.
    #[sea_orm(primary_key, auto_increment = false)]
    pub year: i32,
    pub games: i64,
    pub plate_appearances: i64,
    pub at_bats: i64,
    pub hits: i64,
    pub doubles: i64,
    pub triples: i64,
    pub home_runs: i64,
    pub runs_batted_in: i64,
    pub walks: i64,
    pub intentional_walks: i64,
    pub strikeouts: i64,
    pub sacrifice_hits: i64,
    pub sacrifice_flies: i64,
    pub double_plays: i64,
    pub runs: i64,
    pub stolen_bases: i64,
    pub caught_stealing: i64,
    pub games_pitched: i64,
    pub games_started: i64,
    pub outs_pitched: i64,
    pub batters_faced: i64,
    pub hits_allowed: i64,
    pub runs_allowed: i64,
    pub earned_runs: i64,
    pub walks_allowed: i64,
    pub strikeouts_thrown: i64,
    pub home_runs_allowed: i64,
    pub wins: i64,
    pub losses: i64,
    pub saves: i64,
    pub hit_by_pitch: i64,
    pub reached_on_interference: i64,
    pub hit_batters: i64,
    pub wild_pitches: i64,
    pub balks: i64,
    pub putouts: i64,
    pub assists: i64,
    pub errors: i64,
    pub double_plays_turned: i64,
    pub passed_balls: i64,
    pub batting_chance_added: i64,
    pub batting_leverage: i64,
    pub pitching_chance_added: i64,
    pub pitching_leverage: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
