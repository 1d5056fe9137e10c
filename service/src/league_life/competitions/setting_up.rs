//! A commissioner makes a season or a tournament, or starts a season that was imported.

use std::{cmp::Reverse, collections::HashSet};

use chrono::{DateTime, Utc};
use domain::competition::{BestOf, round_robin};
use entity::{
    admin_entry::Action,
    competition::{Column, Entity, Kind, Model, Status, Teams, Terms},
    fixture,
    id::{CompetitionId, LeagueId, TeamId},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, TransactionTrait,
};
use serde::Serialize;

use super::{Competition, Plan};
use crate::{
    App, Code, Error, Result,
    holdings::{leagues, teams},
    people::accounts::Viewer,
    platform::{idempotency::Attempt, text},
};

pub(crate) const MOST_TEAMS: usize = 64;
pub(crate) const MOST_FIXTURES: usize = 5000;
const MOST_UNFINISHED: u64 = 20;
const FIXTURES_A_STATEMENT: usize = 1000;

#[derive(Serialize)]
pub struct Entry {
    pub league: LeagueId,
    pub name: String,
    pub teams: Vec<TeamId>,
    pub format: Format,
    pub plan: Plan,
}

#[derive(Clone, Copy, Serialize)]
pub enum Format {
    /// Each pair of teams meets so many times.
    Season {
        meetings: i32,
    },
    Tournament(Seeding),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Seeding {
    AsGiven,
    Rating,
}

/// A season that has yet to be given its terms.
pub(crate) fn draft_season(
    league: LeagueId,
    name: String,
    teams: Vec<TeamId>,
    now: DateTime<Utc>,
) -> Model {
    let best_of = BestOf::ONE;
    Model {
        id: CompetitionId::generate(),
        league_id: league,
        kind: Kind::Season,
        name,
        status: Status::Draft,
        terms: Terms {
            is_live: false,
            hours_a_game: 24 * 7,
            playoff_teams: 0,
            best_of,
            final_best_of: best_of,
            prizes: Vec::new(),
        },
        teams: Teams(teams),
        seeds: Teams(Vec::new()),
        champion_id: None,
        starts_at: now,
        look_at: None,
        created_at: now,
    }
}

pub async fn create(app: &App, viewer: &Viewer, entry: Entry, key: Option<&str>) -> Result<Model> {
    let (league, by) = leagues::run_by(app, viewer, entry.league).await?;
    let now = app.clock.now();
    let mut row = draft_season(
        league.id,
        text::name("name", &entry.name)?,
        entry.teams.clone(),
        now,
    );
    let ratings = ratings_of_entrants(app, league.id, &entry.teams).await?;
    entry.plan.apply(&mut row, now)?;
    let fixtures = match entry.format {
        Format::Season { meetings } => schedule(&row, meetings)?,
        Format::Tournament(seeding) => {
            let mut seeds: Vec<_> = entry.teams.iter().copied().zip(ratings).collect();
            seeds.sort_by_key(|&(_, rating)| {
                (seeding == Seeding::Rating).then_some(Reverse(rating))
            });
            row.kind = Kind::Tournament;
            row.seeds = Teams(seeds.into_iter().map(|(team, _)| team).collect());
            Vec::new()
        }
    };

    let txn = app.db.begin().await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "competitionCreate",
        key,
        input: &entry,
    };
    if let Some(first) = attempt.first_result(&txn, &row.id, now).await? {
        txn.rollback().await?;
        return super::get(app, first).await;
    }
    check_may_start(&txn, &row).await?;
    let mut competition = Competition {
        row: row.into_active_model().insert(&txn).await?,
        fixtures,
    };
    competition.set_deadlines();
    write_schedule(&txn, &competition).await?;
    let Model { id, name, .. } = &competition.row;
    by.did(app, Action::RunCompetition, id, format!("Set up {name}."))
        .in_league(league.id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    super::advance::now_or_later(app, *id).await
}

/// Puts an imported season under way. Starting it again changes nothing.
pub async fn start(app: &App, viewer: &Viewer, id: CompetitionId, plan: Plan) -> Result<Model> {
    let (txn, mut season, by) = super::lock_as_commissioner(app, viewer, id).await?;
    season.require_unfinished()?;
    if season.row.status == Status::Active {
        return Ok(season.row);
    }
    plan.apply(&mut season.row, app.clock.now())?;
    check_may_start(&txn, &season.row).await?;
    season.set_deadlines();
    write_schedule(&txn, &season).await?;
    season.save(&txn).await?;
    by.did(
        app,
        Action::RunCompetition,
        id,
        format!("Started {}.", season.row.name),
    )
    .in_league(season.row.league_id)
    .log(&txn)
    .await?;
    txn.commit().await?;
    super::advance::now_or_later(app, id).await
}

/// In their order, if they are a field that can play.
async fn ratings_of_entrants(app: &App, league: LeagueId, ids: &[TeamId]) -> Result<Vec<i32>> {
    if !(2..=MOST_TEAMS).contains(&ids.len())
        || ids.iter().collect::<HashSet<_>>().len() < ids.len()
    {
        return Err(Code::InvalidInput
            .at(
                "teamIds",
                format!("Name from 2 to {MOST_TEAMS} teams, each once."),
            )
            .into());
    }
    let found = teams::by_ids(app, ids).await?;
    let rating = |(index, id): (usize, &TeamId)| {
        let team = found
            .iter()
            .find(|team| team.id == *id && team.league_id == league);
        let team = team.filter(|team| team.removed_at.is_none());
        Ok(team
            .ok_or_else(|| {
                Code::TeamNotFound.at(&format!("teamIds.{index}"), "The league has no such team.")
            })?
            .rating)
    };
    ids.iter().enumerate().map(rating).collect()
}

async fn check_may_start(db: &impl ConnectionTrait, row: &Model) -> Result<()> {
    let under_way = Entity::find()
        .filter(Column::LeagueId.eq(row.league_id))
        .filter(Column::Status.eq(Status::Active));
    if under_way.count(db).await? >= MOST_UNFINISHED {
        return Err(Code::LimitReached
            .at(
                "",
                format!("A league may have {MOST_UNFINISHED} seasons and tournaments under way."),
            )
            .into());
    }
    let shared = teams::share_a_manager(db, &row.teams.0).await?;
    Error::refuse_any(shared.then(|| {
        Code::InvalidOpponent.at("teamIds", "Two of these teams have a manager in common.")
    }))
}

fn schedule(season: &Model, meetings: i32) -> Result<Vec<fixture::Model>> {
    let teams = &season.teams.0;
    let most = (MOST_FIXTURES / (teams.len() * (teams.len() - 1) / 2)).min(100);
    let meetings = usize::try_from(meetings)
        .ok()
        .filter(|meetings| (1..=most).contains(meetings));
    let meetings = meetings.ok_or_else(|| {
        Code::InvalidInput.at(
            "meetings",
            format!("With this many teams, each pair can meet from 1 to {most} times."),
        )
    })?;
    let rounds = round_robin(teams, meetings).into_iter().zip(1..);
    Ok(rounds
        .flat_map(|(games, round)| {
            games
                .into_iter()
                .zip(1..)
                .map(move |(teams, slot)| super::new_fixture(season.id, round, slot, teams))
        })
        .collect())
}

impl Competition {
    /// Each round that is still to be played gets the time for a game. A date from a sheet stands.
    fn set_deadlines(&mut self) {
        let start = self.row.starts_at;
        let period = self.time_for_a_game();
        let mut unplayed: Vec<_> = self
            .fixtures
            .iter_mut()
            .filter(|fixture| fixture.result.is_none())
            .collect();
        for (round, count) in unplayed.chunk_by_mut(|a, b| a.round == b.round).zip(1..) {
            round.iter_mut().for_each(|fixture| {
                fixture.deadline = fixture.deadline.or(Some(start + period * count))
            });
        }
    }
}

/// In place of any fixtures that it has stored.
pub(crate) async fn write_schedule(
    txn: &DatabaseTransaction,
    competition: &Competition,
) -> Result<()> {
    fixture::Entity::delete_many()
        .filter(fixture::Column::CompetitionId.eq(competition.row.id))
        .exec(txn)
        .await?;
    for fixtures in competition.fixtures.chunks(FIXTURES_A_STATEMENT) {
        fixture::Entity::insert_many(
            fixtures
                .iter()
                .cloned()
                .map(IntoActiveModel::into_active_model),
        )
        .exec_without_returning(txn)
        .await?;
    }
    Ok(())
}
