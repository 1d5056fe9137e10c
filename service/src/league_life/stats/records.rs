//! A team's wins and losses: those of its games, and those that a schedule gave it without a game.

use std::{cmp::Reverse, collections::HashMap};

use domain::game::Side;
use entity::{
    competition,
    fixture::{Column, Entity, Model, Outcome},
    game::{self, Mode, Status, Visibility},
    game_result,
    id::TeamId,
    team,
};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryResult, QueryTrait,
    sea_query::{Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use super::totals::count;
use crate::{App, Result, games::GameFilter, platform::paging::LARGEST_PAGE};

/// A team's official results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub runs_for: u64,
    pub runs_against: u64,
}

impl Record {
    fn add(&mut self, result: Outcome, side: Side) {
        if result.winner == side {
            self.wins += 1;
        } else {
            self.losses += 1;
        }
        self.runs_for += u64::from(result.runs[side]);
        self.runs_against += u64::from(result.runs[side.opponent()]);
    }

    fn read(row: &QueryResult) -> Result<Self> {
        Ok(Self {
            wins: count(row, "wins")?,
            losses: count(row, "losses")?,
            runs_for: count(row, "runs_for")?,
            runs_against: count(row, "runs_against")?,
        })
    }
}

/// A team's record against each team that it has met, those that it has met most first. It gives a page at most.
pub async fn head_to_head(
    app: &App,
    team: TeamId,
    filter: &GameFilter,
) -> Result<Vec<(TeamId, Record)>> {
    let opponent = "CASE WHEN home_team_id = teams.id THEN away_team_id ELSE home_team_id END";
    let mut query = sums_of_games(&[team.0], filter)?;
    query
        .expr_as(Expr::cust(opponent), "opponent")
        .and_where(Expr::cust("away_team_id IS NOT NULL"))
        .group_by_col("opponent");

    let mut records = HashMap::new();
    for row in app.db.query_all(&query).await? {
        records.insert(row.try_get("", "opponent")?, Record::read(&row)?);
    }
    for fixture in decided_without_a_game(app, &[team.0], filter).await? {
        let side = if fixture.home_team_id == team {
            Side::Home
        } else {
            Side::Away
        };
        if let Some(result) = fixture.result {
            records
                .entry(fixture.teams()[side.opponent()])
                .or_default()
                .add(result, side);
        }
    }
    let mut records = Vec::from_iter(records);
    records.sort_by_key(|(opponent, record)| (Reverse(record.wins + record.losses), *opponent));
    records.truncate(LARGEST_PAGE.into());
    Ok(records)
}

/// The record of each of these teams. A team that has no result is left out.
pub async fn records(
    app: &App,
    teams: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<(Uuid, Record)>> {
    let mut records = records_in_games(app, teams, filter).await?;
    for fixture in decided_without_a_game(app, teams, filter).await? {
        let Some(result) = fixture.result else {
            continue;
        };
        for side in Side::BOTH {
            let team = fixture.teams()[side].0;
            if !teams.contains(&team) {
                continue;
            }
            records.entry(team).or_default().add(result, side);
        }
    }
    Ok(records.into_iter().collect())
}

async fn records_in_games(
    app: &App,
    teams: &[Uuid],
    filter: &GameFilter,
) -> Result<HashMap<Uuid, Record>> {
    let mut records = HashMap::new();
    for row in app.db.query_all(&sums_of_games(teams, filter)?).await? {
        records.insert(row.try_get("", "team")?, Record::read(&row)?);
    }
    Ok(records)
}

/// A row for each `team`, with the columns of a [`Record`].
fn sums_of_games(teams: &[Uuid], filter: &GameFilter) -> Result<SelectStatement> {
    let wins = "count(*) FILTER (WHERE is_home_win = (home_team_id = teams.id))";
    let losses = "count(*) FILTER (WHERE is_home_win <> (home_team_id = teams.id))";
    let runs_for = "sum(CASE WHEN home_team_id = teams.id THEN home_runs ELSE away_runs END)";
    let runs_against = "sum(CASE WHEN home_team_id = teams.id THEN away_runs ELSE home_runs END)";
    let team_id = (team::Entity, team::Column::Id);
    let mut query = Query::select();
    query
        .expr_as(Expr::col(team_id), "team")
        .expr_as(Expr::cust(wins), "wins")
        .expr_as(Expr::cust(losses), "losses")
        .expr_as(Expr::cust(runs_for), "runs_for")
        .expr_as(Expr::cust(runs_against), "runs_against")
        .from(team::Entity)
        .inner_join(
            game::Entity,
            Expr::cust("teams.id IN (home_team_id, away_team_id)"),
        )
        .inner_join(game_result::Entity, Expr::cust("game_id = games.id"))
        .cond_where(filter.condition()?)
        .and_where(Expr::col(team_id).is_in(teams.iter().copied().map(TeamId)))
        .group_by_col(team_id);
    Ok(query)
}

/// Forfeits, and results that were set or imported. Each counts as a completed, public, unranked game.
async fn decided_without_a_game(
    app: &App,
    teams: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<Model>> {
    let is_ruled_out = filter.game.is_some()
        || filter
            .status
            .is_some_and(|status| status != Status::Completed)
        || filter.visibility == Some(Visibility::Private)
        || filter.mode == Some(Mode::VsAi)
        || filter.is_ranked == Some(true);
    if is_ruled_out {
        return Ok(Vec::new());
    }
    let teams: Vec<_> = teams.iter().copied().map(TeamId).collect();
    let mut fixtures = Entity::find()
        .filter(Column::GameId.is_null())
        .filter(Column::Result.is_not_null())
        .filter(played_by(&teams))
        .filter(conditions(filter)?);
    for &team in &filter.teams {
        fixtures = fixtures.filter(played_by(&[team]));
    }
    QueryTrait::query(&mut fixtures).inner_join(
        competition::Entity,
        Expr::cust("competitions.id = competition_id"),
    );
    Ok(fixtures.all(&app.db).await?)
}

fn played_by(teams: &[TeamId]) -> Condition {
    Condition::any()
        .add(Column::HomeTeamId.is_in(teams.to_vec()))
        .add(Column::AwayTeamId.is_in(teams.to_vec()))
}

/// The rest of a filter on games, as it applies to fixtures joined to their competitions.
fn conditions(filter: &GameFilter) -> Result<Condition> {
    // A sheet that is imported again, after its season was called off, must not count twice.
    let counts = "(awarded_at IS NOT NULL OR competitions.status <> 'cancelled')";
    let is_live = || Expr::cust("(competitions.terms ->> 'is_live')::boolean");
    let is_forfeit = || Expr::cust("(forfeit IS NOT NULL)");
    let ended_at = Expr::cust("coalesce(awarded_at, fixtures.deadline, competitions.starts_at)");
    Ok(Condition::all()
        .add(Expr::cust(counts))
        .add_option(
            filter
                .league
                .map(|league| competition::Column::LeagueId.eq(league)),
        )
        .add_option(filter.competition.map(|id| Column::CompetitionId.eq(id)))
        .add_option(filter.is_playoff.map(|wanted| Column::IsPlayoff.eq(wanted)))
        .add_option(filter.mode.map(|mode| is_live().eq(mode == Mode::Live)))
        .add_option(filter.is_forfeit.map(|wanted| is_forfeit().eq(wanted)))
        .add(filter.period(&ended_at)?))
}
