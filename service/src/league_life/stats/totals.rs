//! Stat lines added up by card, template, team or league.

use domain::{
    league::LeagueRules,
    progression::is_self_selected,
    review::{Impact, Role},
    scoring::{Stat, Totals},
};
use entity::{id::GameId, off_leaderboard_game};
use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, IntoActiveModel, QueryResult,
    sea_query::{Expr, ExprTrait},
};
use uuid::Uuid;

use super::Scope;
use crate::{
    App, Result,
    games::{FinishedGame, GameFilter},
    platform::sql,
};

/// Win probability and leverage are stored as whole numbers of this many parts, so that they add up exactly.
pub(super) const PARTS_OF_ONE: f64 = 1e6;

/// What stat lines are added up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Card,
    Template,
    Team,
    League,
}

impl Group {
    /// What a player is in a league. A franchise makes a new card each time that he is signed.
    pub fn of_players(rules: &LeagueRules) -> Self {
        if rules.is_franchise() {
            Self::Template
        } else {
            Self::Card
        }
    }

    pub(crate) fn column(self) -> &'static str {
        match self {
            Self::Card => "card_id",
            Self::Template => "template_id",
            Self::Team => "team_id",
            Self::League => "league_id",
        }
    }

    /// The condition that a row is of one of these subjects.
    pub(super) fn is_among(self, ids: &[Uuid]) -> Expr {
        Expr::col(self.column()).is_in(ids.iter().copied())
    }
}

/// The columns of a role's win probability added, and of its leverage.
pub(super) fn impact_columns(role: Role) -> [&'static str; 2] {
    match role {
        Role::Batting => ["batting_chance_added", "batting_leverage"],
        Role::Pitching => ["pitching_chance_added", "pitching_leverage"],
    }
}

pub(super) fn summed_columns() -> impl Iterator<Item = &'static str> {
    let impacts = [Role::Batting, Role::Pitching]
        .into_iter()
        .flat_map(impact_columns);
    Stat::all().map(Stat::name).chain(impacts)
}

/// Adds some games' lines to the kept totals, in the transaction that writes them.
///
/// A game with self-selected results stays off the leaderboards, unless its league scheduled it.
pub(crate) async fn count_in(txn: &DatabaseTransaction, games: &[FinishedGame]) -> Result<()> {
    for game in games {
        if is_self_selected(game.events()) && !game.record.is_scheduled() {
            let row = off_leaderboard_game::Model { game_id: game.id() }.into_active_model();
            off_leaderboard_game::Entity::insert(row)
                .exec_without_returning(txn)
                .await?;
        }
    }
    let ids: Vec<_> = games.iter().map(FinishedGame::id).collect();
    add_to_kept_totals(txn, &ids, Addition::CountsAndSplits).await
}

/// What of a game's lines has just been written.
#[derive(Clone, Copy)]
pub(super) enum Addition {
    CountsAndSplits,
    Splits,
    Impacts,
    SplitsAndImpacts,
}

/// A transaction calls this once, so that the totals' rows are locked in one order.
pub(super) async fn add_to_kept_totals(
    txn: &DatabaseTransaction,
    games: &[GameId],
    addition: Addition,
) -> Result<()> {
    const ADD: &str = "SELECT
        add_to_stat_totals(ARRAY(SELECT unnest($1::uuid[]) EXCEPT SELECT game_id FROM off_leaderboard_games WHERE game_id = ANY ($1)), $2, $4),
        add_to_stat_parts($1, $2, $3, $4)";

    let (counts, splits, impacts) = match addition {
        Addition::CountsAndSplits => (1, 1, 0),
        Addition::Splits => (0, 1, 0),
        Addition::Impacts => (0, 0, 1),
        Addition::SplitsAndImpacts => (0, 1, 1),
    };
    let ids: Vec<_> = games.iter().map(|game| game.0).collect();
    sql::execute(
        txn,
        ADD,
        [ids.into(), counts.into(), splits.into(), impacts.into()],
    )
    .await?;
    Ok(())
}

/// The sums of some stat lines, and how many games they are from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub games: u64,
    pub totals: Totals,
    pub batting_impact: Impact,
    pub pitching_impact: Impact,
}

pub(super) fn count(row: &QueryResult, column: &str) -> Result<u64, DbErr> {
    row.try_get::<i64>("", column).map(i64::unsigned_abs)
}

impl Stats {
    /// Reads a row of [`Scope::sums`], and gives its subject with its stats.
    pub(crate) fn read(row: &QueryResult) -> Result<(Uuid, Self)> {
        let impact = |role| -> Result<Impact> {
            let [added, leverage] = impact_columns(role);
            Ok(Impact {
                win_probability_added: row.try_get::<i64>("", added)? as f64 / PARTS_OF_ONE,
                leverage: row.try_get::<i64>("", leverage)? as f64 / PARTS_OF_ONE,
            })
        };
        let stats = Self {
            games: count(row, "games")?,
            totals: Totals::try_from_fn(|stat| count(row, stat.name()))?,
            batting_impact: impact(Role::Batting)?,
            pitching_impact: impact(Role::Pitching)?,
        };
        Ok((row.try_get("", "subject")?, stats))
    }
}

/// The stats of each of these cards, templates, teams or leagues. One that has not played is left out.
pub async fn stats(
    app: &App,
    group: Group,
    ids: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<(Uuid, Stats)>> {
    stats_in(app, group, ids, &filter.clone().into()).await
}

/// The same over any scope.
pub async fn stats_in(
    app: &App,
    group: Group,
    ids: &[Uuid],
    scope: &Scope,
) -> Result<Vec<(Uuid, Stats)>> {
    let mut sums = scope.sums(group)?;
    sums.and_where(group.is_among(ids));
    let rows = app.db.query_all(&sums).await?;
    rows.iter().map(Stats::read).collect()
}
