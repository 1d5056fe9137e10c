//! A team's wins and losses: those of its games, and those that a schedule gave it without a game.

use std::collections::HashMap;

use domain::game::Side;
use entity::{
    competition,
    fixture::{Column, Entity, Model},
    game::{Mode, Status, Visibility},
    id::TeamId,
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QueryTrait,
    sea_query::{Expr, ExprTrait},
};
use uuid::Uuid;

use super::{Record, totals};
use crate::{App, Result, games::GameFilter};

/// A team that has no result is left out.
pub async fn records(
    app: &App,
    teams: &[Uuid],
    filter: &GameFilter,
) -> Result<Vec<(Uuid, Record)>> {
    let mut records: HashMap<_, _> = totals::records(app, teams, filter)
        .await?
        .into_iter()
        .collect();
    for fixture in decided_without_a_game(app, teams, filter).await? {
        let Some(result) = fixture.result else {
            continue;
        };
        for side in Side::BOTH {
            let team = fixture.teams()[side].0;
            if !teams.contains(&team) {
                continue;
            }
            let record = records.entry(team).or_default();
            if result.winner == side {
                record.wins += 1;
            } else {
                record.losses += 1;
            }
            record.runs_for += u64::from(result.runs[side]);
            record.runs_against += u64::from(result.runs[side.opponent()]);
        }
    }
    Ok(records.into_iter().collect())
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
