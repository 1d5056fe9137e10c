//! Stat lines added up by card, template, team or league.

use domain::{
    progression::is_self_selected,
    scoring::{Stat, Totals},
};
use entity::{id::LeagueId, off_leaderboard_game, stat_line, stat_total};
use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, IntoActiveModel, QueryResult,
    sea_query::{Asterisk, Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use crate::{
    App, Result,
    games::{FinishedGame, GameFilter},
    platform::sql::statement,
};

/// What stat lines are added up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Card,
    Template,
    Team,
    League,
}

impl Group {
    pub(crate) fn column(self) -> &'static str {
        match self {
            Self::Card => "card_id",
            Self::Template => "template_id",
            Self::Team => "team_id",
            Self::League => "league_id",
        }
    }

    /// A row for each `subject`, with its `games` and a column for each [`Stat`].
    pub(crate) fn sums(self, filter: &GameFilter) -> Result<SelectStatement> {
        let mut sums = Query::select();
        sums.from(stat_line::Entity)
            .expr_as(Expr::col(self.column()), "subject")
            .expr_as(
                Expr::col(stat_line::Column::GameId).count_distinct(),
                "games",
            );
        for stat in Stat::all() {
            sums.expr_as(Expr::col(stat.name()).sum(), stat.name());
        }
        sums.and_where(Expr::col(stat_line::Column::GameId).in_subquery(filter.ids()?))
            .group_by_col(self.column());
        Ok(sums)
    }

    /// As [`Self::sums`], without the games that are off the leaderboards.
    ///
    /// It reads the running totals if `filter` is just a league's public games.
    pub(crate) fn sums_for_leaders(self, filter: &GameFilter) -> Result<SelectStatement> {
        let whole_league = GameFilter {
            league: filter.league,
            ..GameFilter::default()
        };
        if let Some(league) = filter.league
            && *filter == whole_league
            && self != Self::League
        {
            return Ok(self.running_totals(league));
        }
        let mut sums = self.sums(filter)?;
        sums.and_where(Expr::cust(
    "NOT EXISTS (SELECT FROM off_leaderboard_games AS off WHERE off.game_id = stat_lines.game_id)",
));
        Ok(sums)
    }

    fn running_totals(self, league: LeagueId) -> SelectStatement {
        let mut sums = Query::select();
        sums.from(stat_total::Entity)
            .column(Asterisk)
            .and_where(Expr::col(stat_total::Column::LeagueId).eq(league))
            .and_where(Expr::col(stat_total::Column::Kind).eq(self.column()))
            .and_where(Expr::cust("games > 0"));
        sums
    }
}

/// Adds some games' lines to the running totals, in the transaction that writes them.
///
/// A game with self-selected results stays off the leaderboards, unless its league scheduled it.
pub(crate) async fn count_in(txn: &DatabaseTransaction, games: &[FinishedGame]) -> Result<()> {
    let mut counted = Vec::new();
    for game in games {
        let game_id = game.id();
        if is_self_selected(game.events()) && !game.record.is_scheduled() {
            let row = off_leaderboard_game::Model { game_id }.into_active_model();
            off_leaderboard_game::Entity::insert(row)
                .exec_without_returning(txn)
                .await?;
        } else {
            counted.push(game_id.0);
        }
    }
    txn.execute_raw(statement(
        "SELECT add_to_stat_totals($1, 1)",
        [counted.into()],
    ))
    .await?;
    Ok(())
}

/// The sums of some stat lines, and how many games they are from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub games: u64,
    pub totals: Totals,
}

pub(super) fn count(row: &QueryResult, column: &str) -> Result<u64, DbErr> {
    row.try_get::<i64>("", column).map(i64::unsigned_abs)
}

impl Stats {
    /// Reads a row of [`Group::sums`], and gives its subject with its stats.
    pub(crate) fn read(row: &QueryResult) -> Result<(Uuid, Self)> {
        let totals = Totals::try_from_fn(|stat| count(row, stat.name()))?;
        let games = count(row, "games")?;
        Ok((row.try_get("", "subject")?, Self { games, totals }))
    }
}

/// The stats of each of these cards, templates, teams or leagues. One that has not played is left out.
pub async fn stats(
    app: &App,
    group: Group,
    ids: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<(Uuid, Stats)>> {
    let mut sums = group.sums(filter)?;
    sums.and_where(Expr::col(group.column()).is_in(ids.iter().copied()));
    let rows = app.db.query_all(&sums).await?;
    rows.iter().map(Stats::read).collect()
}
