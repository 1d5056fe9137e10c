//! A commissioner opens a season for the whole league, as its rules lay one out.

use domain::competition::{SeasonRules, series_schedule};
use entity::{
    competition::{Column, Entity, Kind, Model, Status},
    fixture,
    game::Mode,
    id::{LeagueId, TeamId},
    team,
};
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect};
use serde::Serialize;

use super::{
    Competition, MOST_FIXTURES, MOST_TEAMS, Plan, PlanOptions, draft_season, setting_up::store_new,
};
use crate::{
    App, Code, Result, UserError,
    holdings::{
        leagues,
        teams::{self, profiles},
    },
    people::accounts::Viewer,
    platform::{idempotency::Attempt, text},
};

const MOST_GAMES_A_TEAM: u16 = 300;

/// A request for a league's next season. What is `None` is as the league's rules say.
#[derive(Default, Serialize)]
pub struct SeasonOpening {
    pub league: LeagueId,
    pub name: Option<String>,
    pub games_a_team: Option<i32>,
    pub playoff_teams: Option<i32>,
    pub prizes: Vec<i32>,
}

/// Opens a season of all the league's teams, in their divisions.
pub async fn open_season(
    app: &App,
    viewer: &Viewer,
    opening: SeasonOpening,
    key: Option<&str>,
) -> Result<Model> {
    let (league, by) = leagues::run_by(app, viewer, opening.league).await?;
    let teams = entrants(app, league.id).await?;
    let name = match &opening.name {
        Some(name) => text::name("name", name)?,
        None => next_name(app, league.id).await?,
    };
    let mut rules = league.rules.season.clone();
    if let Some(games) = opening.games_a_team {
        rules.games_a_team = u16::try_from(games).unwrap_or(0);
    }

    let now = app.clock.now();
    let plan = plan(&rules, &opening, teams.len());
    let mut row = draft_season(league.id, name, teams, now);
    plan.apply(&mut row, now)?;
    row.terms.divisions = profiles::divisions(&app.db, &row.teams.0).await?;
    require_all_or_none_in_divisions(app, &row).await?;
    let fixtures = schedule(&row, &rules)?;

    let attempt = Attempt {
        user: viewer.user,
        mutation: "seasonOpen",
        key,
        input: &opening,
    };
    store_new(
        app,
        by,
        Competition { row, fixtures },
        attempt,
        |franchise| franchise.require_no_season(),
    )
    .await
}

async fn entrants(app: &App, league: LeagueId) -> Result<Vec<TeamId>> {
    let ids = teams::in_league(league)
        .order_by_asc(team::Column::Id)
        .select_only()
        .column(team::Column::Id);
    let ids: Vec<TeamId> = ids
        .limit(MOST_TEAMS as u64 + 1)
        .into_tuple()
        .all(&app.db)
        .await?;
    if !(2..=MOST_TEAMS).contains(&ids.len()) {
        let message = format!("A season of the whole league needs from 2 to {MOST_TEAMS} teams.");
        return Err(Code::InvalidInput.at("leagueId", message).into());
    }
    Ok(ids)
}

async fn next_name(app: &App, league: LeagueId) -> Result<String> {
    let seasons = Entity::find()
        .filter(Column::LeagueId.eq(league))
        .filter(Column::Kind.eq(Kind::Season))
        .filter(Column::Status.is_in([Status::Active, Status::Completed]));
    Ok(format!("Season {}", seasons.count(&app.db).await? + 1))
}

fn plan(rules: &SeasonRules, opening: &SeasonOpening, teams: usize) -> Plan {
    let usual_playoff_teams = usize::from(rules.playoff_teams).min(teams) as i32;
    Plan {
        mode: if rules.live { Mode::Live } else { Mode::Async },
        starts_at: None,
        hours_a_game: rules.hours_a_week.into(),
        playoff_teams: opening.playoff_teams.unwrap_or(usual_playoff_teams),
        best_of: 1,
        final_best_of: None,
        prizes: opening.prizes.clone(),
        options: PlanOptions {
            series_lengths: rules.best_of.iter().map(|&games| games.into()).collect(),
            home_patterns: rules.home_patterns.clone(),
            hours_a_playoff_game: Some(rules.hours_a_playoff_game),
            ..PlanOptions::default()
        },
    }
}

/// One team without a division would otherwise take the divisions from all.
async fn require_all_or_none_in_divisions(app: &App, season: &Model) -> Result<()> {
    let profiles = profiles::of_teams(app, &season.teams.0).await?;
    let mut left_out = season.teams.0.clone();
    left_out.retain(|team| profiles[team].division.is_none());
    if left_out.is_empty() || left_out.len() == profiles.len() {
        return Ok(());
    }
    let names: Vec<_> = teams::by_ids(app, &left_out)
        .await?
        .into_iter()
        .map(|team| team.name)
        .collect();
    let message = format!(
        "Put {} in a division first, or take every team out of its division.",
        text::few_names(&names)
    );
    Err(Code::InvalidInput.at("", message).into())
}

/// A week is a round, and each of its series a slot.
fn schedule(season: &Model, rules: &SeasonRules) -> Result<Vec<fixture::Model>, UserError> {
    let most = MOST_GAMES_A_TEAM.min((2 * MOST_FIXTURES / season.teams.0.len()) as u16);
    if !(1..=most).contains(&rules.games_a_team) {
        return Err(Code::InvalidInput.at(
            "gamesATeam",
            format!("Each team can play from 1 to {most} games."),
        ));
    }
    let weeks = series_schedule(&season.teams.0, &season.terms.divisions, rules)
        .map_err(|uneven| Code::InvalidInput.at("gamesATeam", uneven))?;

    let mut fixtures = Vec::new();
    for (round, week) in (1..).zip(weeks) {
        for (slot, series) in (1..).zip(week) {
            for number in 1..=series.games.into() {
                fixtures.push(fixture::Model {
                    number,
                    ..super::new_fixture(season.id, round, slot, series.teams)
                });
            }
        }
    }
    Ok(fixtures)
}
