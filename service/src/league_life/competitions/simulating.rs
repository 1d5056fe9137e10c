//! Which fixtures may be simulated: those whose two sides are each the computer's, or have agreed.
//!
//! The computer's games against itself keep pace with the people's, and are otherwise played when
//! someone asks, or at their deadline.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    competition::{Model, Status},
    fixture,
    id::{CompetitionId, TeamId},
    simulation_request::{ActiveModel, Column, Entity},
};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, EntityTrait, NotSet, QueryFilter,
    Set, TransactionTrait,
};

use super::{Competition, advance};
use crate::{
    App, Result,
    holdings::teams::profiles,
    league_life::jobs::SimulateGames,
    people::{accounts::Viewer, roles},
    platform::{queue, sql},
};

/// If a simulation's job is lost, the timer queues another after this long.
const CHECK_AGAIN_AFTER: TimeDelta = TimeDelta::minutes(1);

/// How far a manager asks to simulate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SimulateUntil {
    /// The team's present game is played, so that its next one is up.
    NextGame,
    Week,
    Playoffs,
    End,
}

/// A point in a competition. Stages compare in the order of play.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    is_playoff: bool,
    round: i32,
    number: i32,
}

impl Stage {
    const END_OF_SCHEDULE: Self = Self {
        is_playoff: false,
        round: i32::MAX,
        number: i32::MAX,
    };
    const END: Self = Self {
        is_playoff: true,
        ..Self::END_OF_SCHEDULE
    };

    fn of(fixture: &fixture::Model) -> Self {
        Self {
            is_playoff: fixture.is_playoff,
            round: fixture.round,
            number: fixture.number,
        }
    }

    fn end_of_round(self) -> Self {
        Self {
            number: i32::MAX,
            ..self
        }
    }
}

/// Who lets a competition's games be simulated, and how far.
pub(crate) struct Consents {
    computers: HashSet<TeamId>,
    /// The last stage that each team has agreed to. A commissioner's request has no team.
    requests: HashMap<Option<TeamId>, Stage>,
    /// The furthest stage that a person's team waits at.
    frontier: Option<Stage>,
    now: DateTime<Utc>,
}

impl Consents {
    pub async fn read(
        db: &impl ConnectionTrait,
        competition: &Competition,
        now: DateTime<Utc>,
    ) -> Result<Self> {
        let computers = profiles::on_autopilot(db, &competition.row.teams.0).await?;
        let rows = Entity::find()
            .filter(Column::CompetitionId.eq(competition.row.id))
            .all(db)
            .await?;
        let requests = rows.iter().map(|row| {
            (
                row.team_id,
                Stage {
                    is_playoff: row.is_playoff,
                    round: row.round,
                    number: row.number,
                },
            )
        });
        let people = competition
            .row
            .teams
            .0
            .iter()
            .filter(|team| !computers.contains(team));
        Ok(Self {
            frontier: people.map(|&team| competition.stage_of(team)).max(),
            requests: requests.collect(),
            computers,
            now,
        })
    }

    fn has_agreed(&self, team: TeamId, stage: Stage) -> bool {
        self.computers.contains(&team)
            || self
                .requests
                .get(&Some(team))
                .is_some_and(|&last| stage <= last)
    }

    /// Whether one of its sides may still want to play it.
    pub(super) fn needs_a_person(&self, fixture: &fixture::Model) -> bool {
        let stage = Stage::of(fixture);
        !self.has_agreed(fixture.home_team_id, stage)
            || !self.has_agreed(fixture.away_team_id, stage)
    }

    fn is_due(&self, fixture: &fixture::Model) -> bool {
        let stage = Stage::of(fixture);
        let is_wanted = self.requests.values().any(|&last| stage <= last)
            || self.frontier.is_some_and(|frontier| stage < frontier)
            || fixture
                .deadline
                .is_some_and(|deadline| deadline <= self.now);
        is_wanted && !self.needs_a_person(fixture)
    }

    /// Whether every team has agreed to simulate all of this fixture's week.
    pub fn cover_week_of(&self, competition: &Competition, fixture: &fixture::Model) -> bool {
        let mut in_week = competition
            .schedule()
            .filter(|other| other.round == fixture.round);
        !fixture.is_playoff && in_week.all(|other| !self.needs_a_person(other))
    }
}

impl Competition {
    /// The stage at which a team has its next game, or waits for its next opponent.
    fn stage_of(&self, team: TeamId) -> Stage {
        if let Some(next) = self.unplayed().find(|fixture| fixture.has(team)) {
            return Stage::of(next);
        }
        let bracket = self.bracket();
        let mut undecided = bracket.series().filter(|series| series.winner().is_none());
        match undecided.find(|series| series.seeds.iter().flatten().any(|seed| seed.team == team)) {
            Some(series) => Stage {
                is_playoff: true,
                round: series.round.into(),
                number: 0,
            },
            None => Stage::END_OF_SCHEDULE,
        }
    }

    /// The fixtures of one round that can be simulated now, in waves in which no team plays twice.
    ///
    /// The waves after the first assume that the earlier ones have been played. One that has a game
    /// already ends its teams' run, since that is played apart.
    pub(crate) fn waves_to_simulate(&self, consents: &Consents) -> Vec<Vec<fixture::Model>> {
        if self.row.status != Status::Active || consents.now < self.row.starts_at {
            return Vec::new();
        }
        let first = self
            .next_fixtures()
            .into_iter()
            .find(|fixture| fixture.game_id.is_none() && consents.is_due(fixture));
        let Some(round) = first.map(|first| Stage::of(first).end_of_round()) else {
            return Vec::new();
        };

        let mut waves = Vec::<Vec<_>>::new();
        let mut next_wave = HashMap::new();
        let mut held_up = HashSet::new();
        for fixture in self.unplayed() {
            let teams = [fixture.home_team_id, fixture.away_team_id];
            let is_in_run = fixture.game_id.is_none()
                && consents.is_due(fixture)
                && Stage::of(fixture).end_of_round() == round;
            if !is_in_run || teams.iter().any(|team| held_up.contains(team)) {
                held_up.extend(teams);
                continue;
            }
            let wave = teams
                .iter()
                .filter_map(|team| next_wave.get(team).copied())
                .max()
                .unwrap_or(0);
            next_wave.extend(teams.map(|team| (team, wave + 1)));
            waves.resize_with(waves.len().max(wave + 1), Vec::new);
            waves[wave].push(fixture.clone());
        }
        waves
    }

    /// The fixtures that may be simulated, and have a lobby or a game in play.
    pub(crate) fn open_games_to_simulate(&self, consents: &Consents) -> Vec<&fixture::Model> {
        let is_active = self.row.status == Status::Active;
        self.unplayed()
            .filter(|fixture| is_active && fixture.game_id.is_some() && consents.is_due(fixture))
            .collect()
    }

    fn has_games_to_simulate(&self, consents: &Consents) -> bool {
        let is_under_way = self.row.status == Status::Active && self.row.starts_at <= consents.now;
        is_under_way
            && self
                .next_fixtures()
                .into_iter()
                .any(|fixture| consents.is_due(fixture))
    }

    /// Queues a simulation if one is due, and gives the time at which that must next be looked at.
    pub(super) async fn queue_simulation(
        &self,
        txn: &DatabaseTransaction,
        consents: &Consents,
        now: DateTime<Utc>,
    ) -> Result<Option<DateTime<Utc>>> {
        if self.has_games_to_simulate(consents) {
            queue::enqueue(
                txn,
                SimulateGames {
                    competition: self.row.id,
                },
            )
            .await?;
            return Ok(Some(now + CHECK_AGAIN_AFTER));
        }
        let waiting = self
            .next_fixtures()
            .into_iter()
            .filter(|fixture| !consents.needs_a_person(fixture));
        Ok(waiting.filter_map(|fixture| fixture.deadline).min())
    }

    /// Stores the results that a simulation has given some fixtures, in one statement.
    pub(crate) async fn take_simulated(
        &mut self,
        txn: &DatabaseTransaction,
        decided: Vec<fixture::Model>,
        now: DateTime<Utc>,
    ) -> Result<()> {
        const DECIDE: &str = "UPDATE fixtures SET game_id = new.game_id, result = new.result, forfeit = new.forfeit, awarded_at = new.awarded_at
            FROM jsonb_populate_recordset(NULL::fixtures, $1) AS new WHERE fixtures.id = new.id";
        let as_json = |fixture: &fixture::Model| {
            serde_json::json!({
                "id": fixture.id,
                "game_id": fixture.game_id,
                "result": fixture.result,
                "forfeit": fixture.forfeit.map(|forfeit| sea_orm::ActiveEnum::to_value(&forfeit)),
                "awarded_at": fixture.awarded_at,
            })
        };
        let rows: serde_json::Value = decided.iter().map(as_json).collect();
        sql::execute(txn, DECIDE, [rows.into()]).await?;
        for fixture in &mut self.fixtures {
            if let Some(new) = decided.iter().find(|new| new.id == fixture.id) {
                *fixture = new.clone();
            }
        }
        self.save_and_check_soon(txn, now).await
    }

    /// The last stage of a request by a manager of `team`, or by a commissioner with none.
    fn last_stage(&self, team: Option<TeamId>, until: SimulateUntil) -> Option<Stage> {
        let own_next = team
            .and_then(|team| self.unplayed().find(|fixture| fixture.has(team)))
            .map(Stage::of);
        let earliest = self.unplayed().map(Stage::of).min();
        match until {
            SimulateUntil::NextGame => own_next.or(earliest),
            SimulateUntil::Week => own_next.or(earliest).map(Stage::end_of_round),
            SimulateUntil::Playoffs => Some(Stage::END_OF_SCHEDULE),
            SimulateUntil::End => Some(Stage::END),
        }
    }

    fn team_of(&self, viewer: &Viewer) -> Option<TeamId> {
        self.row
            .teams
            .0
            .iter()
            .copied()
            .find(|&team| viewer.manages(team))
    }
}

/// Agrees, for the viewer's team, that its games may be simulated so far. `None` takes that back.
///
/// A commissioner with no team asks only for the games of those who have agreed.
pub async fn request_simulation(
    app: &App,
    viewer: &Viewer,
    id: CompetitionId,
    until: Option<SimulateUntil>,
) -> Result<Model> {
    let txn = app.db.begin().await?;
    let mut competition = super::lock(&txn, id).await?;
    let team = competition.team_of(viewer);
    if team.is_none() && !roles::runs_league(&txn, viewer, competition.row.league_id).await? {
        return Err(crate::Error::Forbidden(
            "Only its teams' managers and a commissioner can simulate a season.",
        ));
    }
    if competition.row.status == Status::Completed {
        return Ok(competition.row);
    }
    competition.require_unfinished()?;

    let is_own = team.map_or(Column::TeamId.is_null(), |team| Column::TeamId.eq(team));
    Entity::delete_many()
        .filter(
            Condition::all()
                .add(Column::CompetitionId.eq(id))
                .add(is_own),
        )
        .exec(&txn)
        .await?;
    if let Some(last) = until.and_then(|until| competition.last_stage(team, until)) {
        let request = ActiveModel {
            id: NotSet,
            competition_id: Set(id),
            team_id: Set(team),
            is_playoff: Set(last.is_playoff),
            round: Set(last.round),
            number: Set(last.number),
        };
        Entity::insert(request).exec_without_returning(&txn).await?;
    }
    competition
        .save_and_check_soon(&txn, app.clock.now())
        .await?;
    txn.commit().await?;
    advance::advance_or_leave_to_timer(app, id).await
}

/// How a competition's simulation stands.
pub struct SimulationStatus {
    pub is_running: bool,
    /// Whether the viewer's team has agreed to simulate its next game.
    pub has_viewer_agreed: bool,
}

pub async fn simulation_status(
    app: &App,
    viewer: Option<&Viewer>,
    competition: &Competition,
) -> Result<SimulationStatus> {
    let consents = Consents::read(&app.db, competition, app.clock.now()).await?;
    let has_agreed = |team| {
        consents
            .requests
            .get(&Some(team))
            .is_some_and(|&last| competition.stage_of(team) <= last)
    };
    Ok(SimulationStatus {
        is_running: competition.has_games_to_simulate(&consents),
        has_viewer_agreed: !competition.is_over()
            && viewer
                .and_then(|viewer| competition.team_of(viewer))
                .is_some_and(has_agreed),
    })
}

/// Does what is due after a simulation's results, but for deadlines.
pub(crate) async fn advance_after_results(app: &App, id: CompetitionId) -> Result<()> {
    advance::advance_under_lock(app, id, Vec::new()).await
}

/// Has the timer look at a league's competitions at once, since who must play their games has changed.
pub(crate) async fn check_soon(app: &App, league: entity::id::LeagueId) -> Result<()> {
    let wake = "UPDATE competitions SET look_at = $2 WHERE id IN (
        SELECT id FROM competitions WHERE league_id = $1 AND status = 'active' ORDER BY id FOR NO KEY UPDATE)";
    sql::execute(&app.db, wake, [league.into(), app.clock.now().into()]).await?;
    Ok(())
}
