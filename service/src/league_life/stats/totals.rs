//! Stat lines added up by card, template, team or league.

use crate::games::FinishedGame;
use domain::{
    progression::is_self_selected,
    scoring::{Stat, Totals},
};
use entity::{game, id::TeamId};
use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbErr, QueryResult,
    sea_query::{Asterisk, Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use crate::{App, Result, games::GameFilter, platform::sql::statement};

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
        sums.from("stat_lines")
            .expr_as(Expr::col(self.column()), "subject")
            .expr_as(Expr::col("game_id").count_distinct(), "games");
        for stat in Stat::all() {
            sums.expr_as(Expr::col(stat.name()).sum(), stat.name());
        }
        sums.and_where(Expr::col("game_id").in_subquery(filter.ids()?))
            .group_by_col(self.column());
        Ok(sums)
    }

    /// The same, without the games that are off the leaderboards. It reads the running totals if `filter` is just a league's public games.
    pub(crate) fn sums_for_leaders(self, filter: &GameFilter) -> Result<SelectStatement> {
        let whole = GameFilter {
            league: filter.league,
            ..GameFilter::default()
        };
        let Some(league) = filter
            .league
            .filter(|_| *filter == whole && self != Self::League)
        else {
            let mut sums = self.sums(filter)?;
            sums.and_where(Expr::cust(
                "NOT EXISTS (SELECT FROM off_leaderboard_games AS off WHERE off.game_id = stat_lines.game_id)",
            ));
            return Ok(sums);
        };
        let mut sums = Query::select();
        sums.from("stat_totals")
            .column(Asterisk)
            .and_where(Expr::col("league_id").eq(league))
            .and_where(Expr::col("kind").eq(self.column()))
            .and_where(Expr::cust("games > 0"));
        Ok(sums)
    }
}

/// Adds a game's lines to the running totals, in the transaction that writes them.
///
/// A game with self-selected results stays off the leaderboards, unless its league scheduled it.
pub(crate) async fn count_in(txn: &DatabaseTransaction, game: &FinishedGame) -> Result<()> {
    let record = &game.record;
    let is_self_selected = is_self_selected(game.events());
    let write = if is_self_selected && !record.is_scheduled() {
        "INSERT INTO off_leaderboard_games (game_id) VALUES ($1)"
    } else {
        "SELECT add_to_stat_totals(ARRAY[$1], 1)"
    };
    txn.execute_raw(statement(write, [record.row.id.into()]))
        .await?;
    Ok(())
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub games: u64,
    pub totals: Totals,
}

fn count(row: &QueryResult, column: &str) -> Result<u64, DbErr> {
    row.try_get::<i64>("", column).map(i64::unsigned_abs)
}

impl Stats {
    pub(crate) fn read(row: &QueryResult) -> Result<(Uuid, Self)> {
        let totals = Totals::try_from_fn(|stat| count(row, stat.name()))?;
        Ok((
            row.try_get("", "subject")?,
            Self {
                games: count(row, "games")?,
                totals,
            },
        ))
    }
}

/// One that has not played is left out.
pub async fn stats(
    app: &App,
    group: Group,
    ids: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<(Uuid, Stats)>> {
    let mut sums = group.sums(filter)?;
    sums.and_where(Expr::col(group.column()).is_in(ids.iter().copied()));
    app.db
        .query_all(&sums)
        .await?
        .iter()
        .map(Stats::read)
        .collect()
}

/// A team's official results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub runs_for: u64,
    pub runs_against: u64,
}

pub async fn records(
    app: &App,
    teams: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<(Uuid, Record)>> {
    let mut query = Query::select();
    for (column, sql) in [
        ("team", "teams.id"),
        (
            "wins",
            "count(*) FILTER (WHERE is_home_win = (home_team_id = teams.id))",
        ),
        (
            "losses",
            "count(*) FILTER (WHERE is_home_win <> (home_team_id = teams.id))",
        ),
        (
            "runs_for",
            "sum(CASE WHEN home_team_id = teams.id THEN home_runs ELSE away_runs END)",
        ),
        (
            "runs_against",
            "sum(CASE WHEN home_team_id = teams.id THEN away_runs ELSE home_runs END)",
        ),
    ] {
        query.expr_as(Expr::cust(sql), column);
    }
    query
        .from("teams")
        .inner_join(
            game::Entity,
            Expr::cust("teams.id IN (home_team_id, away_team_id)"),
        )
        .inner_join("game_results", Expr::cust("game_id = games.id"))
        .cond_where(filter.condition()?)
        .and_where(Expr::col(("teams", "id")).is_in(teams.iter().copied().map(TeamId)))
        .group_by_col(("teams", "id"));
    let read = |row: &QueryResult| {
        let [wins, losses, runs_for, runs_against] =
            ["wins", "losses", "runs_for", "runs_against"].map(|column| count(row, column));
        Ok((
            row.try_get("", "team")?,
            Record {
                wins: wins?,
                losses: losses?,
                runs_for: runs_for?,
                runs_against: runs_against?,
            },
        ))
    };
    app.db.query_all(&query).await?.iter().map(read).collect()
}
