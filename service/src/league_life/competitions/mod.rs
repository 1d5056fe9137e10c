//! Seasons and tournaments. A competition is its fixtures: standings and brackets are worked out from them.
//!
//! Every change to one is made under the lock of its row, which is taken before any team's.

mod advance;
mod corrections;
mod deadlines;
mod entries;
pub mod history;
mod listeners;
mod lists;
mod news;
mod opening;
mod plan;
mod results;
mod running;
pub mod seasons;
mod setting_up;
pub(crate) mod simulating;

pub use advance::{advance, advance_after, due, until_due};
use chrono::{DateTime, TimeDelta, Utc};
pub use corrections::{Settled, unchanged_by_correction};
use domain::{
    competition::{Bracket, Race, RaceLine, Series, Standing},
    game::PerSide,
};
use entity::{
    competition::{Column, Entity, Kind, Model, Status},
    fixture,
    id::{CompetitionId, FixtureId, TeamId},
};
pub(crate) use entries::Entries;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
pub use lists::{CompetitionList, FixtureFilter};
pub use opening::{SeasonOpening, open_season};
pub use plan::{Plan, PlanOptions};
pub(crate) use results::{adopt_game, take_result};
pub use results::{set_forfeit, set_result};
pub use running::{cancel, reschedule, reschedule_ahead};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, TransactionTrait, sea_query::LockType,
};
pub use setting_up::{Entry, Format, Seeding, create, start};
pub(crate) use setting_up::{MOST_FIXTURES, MOST_TEAMS, draft_season, write_schedule};
pub use simulating::{SimulateUntil, SimulationStatus, request_simulation, simulation_status};

use crate::{
    App, Code, Result, UserError,
    league_life::jobs::UpdateRace,
    people::{accounts::Viewer, admin_log::Official, roles},
    platform::{
        announcements::{self, Announcement, announce},
        queue,
    },
};

const LONGEST_GRACE: TimeDelta = TimeDelta::hours(24);

/// A season or tournament with all its fixtures.
#[derive(Clone, Debug)]
pub struct Competition {
    pub row: Model,
    /// The fixtures in the order of play: the schedule, and then the playoffs.
    pub fixtures: Vec<fixture::Model>,
}

impl Competition {
    /// The standings of a season's schedule. A tournament has none.
    pub fn standings(&self) -> Vec<Standing<TeamId>> {
        self.with_race(|race| race.standings())
    }

    /// The same, with each team's place in its division and in the race for the playoffs.
    pub fn race(&self) -> Vec<RaceLine<TeamId>> {
        self.with_race(|race| race.lines())
    }

    /// The teams that the standings would put in the playoffs now, best seed first.
    fn seeds_by_standings(&self) -> Vec<TeamId> {
        self.with_race(|race| race.seeds())
    }

    fn with_race<T>(&self, read: impl FnOnce(Race<TeamId>) -> Vec<T>) -> Vec<T> {
        if self.row.kind != Kind::Season {
            return Vec::new();
        }
        let played: Vec<_> = self.schedule().filter_map(fixture::Model::played).collect();
        let unplayed = self.schedule().filter(|fixture| fixture.result.is_none());
        let unplayed: Vec<_> = unplayed.map(fixture::Model::teams).collect();
        read(Race {
            teams: &self.row.teams.0,
            divisions: &self.row.terms.divisions,
            played: &played,
            unplayed: &unplayed,
            playoff_teams: self.row.terms.playoff_teams.into(),
        })
    }

    /// The playoff bracket, which has no rounds until it is seeded.
    pub fn bracket(&self) -> Bracket<TeamId> {
        let wins = |round: u16, team| {
            self.playoffs()
                .filter(|game| game.round == i32::from(round) && game.winner() == Some(team))
                .count() as u8
        };
        Bracket::with_rules(
            &self.row.seeds.0,
            self.row.terms.elimination,
            &self.row.terms.series_rules(),
            wins,
        )
    }

    pub(crate) fn schedule(&self) -> impl Iterator<Item = &fixture::Model> {
        self.fixtures.iter().filter(|fixture| !fixture.is_playoff)
    }

    /// How many rounds its schedule has. A tournament has none.
    pub fn schedule_rounds(&self) -> i32 {
        self.schedule()
            .map(|fixture| fixture.round)
            .max()
            .unwrap_or(0)
    }

    pub fn playoffs(&self) -> impl Iterator<Item = &fixture::Model> {
        self.fixtures.iter().filter(|fixture| fixture.is_playoff)
    }

    /// The fixtures of one playoff series.
    pub fn games_of(&self, series: &Series<TeamId>) -> impl Iterator<Item = &fixture::Model> {
        let place = (series.round.into(), series.number.into());
        self.playoffs()
            .filter(move |game| (game.round, game.slot) == place)
    }

    /// The fixtures that the filter admits, each with its place among all of them, which is its cursor.
    pub fn numbered_fixtures(&self, filter: FixtureFilter) -> Vec<(i32, &fixture::Model)> {
        (1..)
            .zip(&self.fixtures)
            .filter(|(_, fixture)| filter.admits(fixture))
            .collect()
    }

    fn time_for_a_game(&self) -> TimeDelta {
        TimeDelta::hours(self.row.terms.hours_a_game.into())
    }

    fn time_for_a_playoff_game(&self) -> TimeDelta {
        let hours = self.row.terms.hours_a_playoff_game;
        hours.map_or(self.time_for_a_game(), |hours| {
            TimeDelta::hours(hours.into())
        })
    }

    /// The time that a side which is present has after the deadline, and the least that a fixture is open before it.
    fn grace(&self) -> TimeDelta {
        (self.time_for_a_game() / 2).min(LONGEST_GRACE)
    }

    fn fixture(&self, id: FixtureId) -> Result<&fixture::Model> {
        let found = self.fixtures.iter().find(|fixture| fixture.id == id);
        Ok(found.ok_or_else(no_fixture)?)
    }

    /// A fixture that can still be played.
    fn open_fixture(&self, id: FixtureId) -> Result<fixture::Model> {
        let fixture = self.fixture(id)?;
        self.require_unfinished()?;
        if fixture.result.is_some() {
            let message = "This game already has a result.";
            return Err(Code::ResultIsFinal.at("fixtureId", message).into());
        }
        Ok(fixture.clone())
    }

    fn is_over(&self) -> bool {
        matches!(self.row.status, Status::Completed | Status::Cancelled)
    }

    fn require_unfinished(&self) -> Result<()> {
        if self.is_over() {
            let message = format!("{} is over.", self.row.name);
            return Err(Code::CompetitionClosed.at("", message).into());
        }
        Ok(())
    }

    async fn save_fixture(
        &mut self,
        txn: &DatabaseTransaction,
        changed: fixture::Model,
    ) -> Result<()> {
        let saved = changed.into_active_model().reset_all().update(txn).await?;
        if let Some(fixture) = self
            .fixtures
            .iter_mut()
            .find(|fixture| fixture.id == saved.id)
        {
            *fixture = saved;
        }
        Ok(())
    }

    /// Writes its row, has its odds and news brought up to date, and tells its followers.
    async fn save(&self, txn: &DatabaseTransaction) -> Result<()> {
        let row = self.row.clone().into_active_model().reset_all();
        row.update(txn).await?;
        queue::enqueue(
            txn,
            UpdateRace {
                competition: self.row.id,
            },
        )
        .await?;
        announce(txn, Announcement::Competition { id: self.row.id }).await
    }

    /// Saves it after a change that the timer is to follow up with [`advance()`].
    async fn save_and_check_soon(
        &mut self,
        txn: &DatabaseTransaction,
        now: DateTime<Utc>,
    ) -> Result<()> {
        self.row.look_at = if self.row.status == Status::Active {
            Some(now)
        } else {
            None
        };
        self.save(txn).await
    }
}

/// A fixture of the schedule, with no deadline yet.
pub(crate) fn new_fixture(
    competition: CompetitionId,
    round: i32,
    slot: i32,
    teams: PerSide<TeamId>,
) -> fixture::Model {
    fixture::Model {
        id: FixtureId::generate(),
        competition_id: competition,
        is_playoff: false,
        round,
        slot,
        number: 1,
        home_team_id: teams.home,
        away_team_id: teams.away,
        deadline: None,
        is_overdue: false,
        game_id: None,
        result: None,
        forfeit: None,
        awarded_at: None,
        correction: None,
    }
}

fn no_competition() -> UserError {
    Code::CompetitionNotFound.at("competitionId", "There is no such season or tournament.")
}

fn no_fixture() -> UserError {
    Code::FixtureNotFound.at("fixtureId", "There is no such game in the schedule.")
}

/// The competitions with these ids, in no order.
pub async fn by_ids(app: &App, ids: &[CompetitionId]) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

pub(crate) async fn get(app: &App, id: CompetitionId) -> Result<Model> {
    Ok(by_ids(app, &[id]).await?.pop().ok_or_else(no_competition)?)
}

/// The fixtures with these ids, in no order.
pub async fn fixtures_by_ids(app: &App, ids: &[FixtureId]) -> Result<Vec<fixture::Model>> {
    Ok(fixture::Entity::find()
        .filter(fixture::Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// Reads the fixtures of a competition.
pub async fn whole(app: &App, row: Model) -> Result<Competition> {
    with_fixtures(&app.db, row).await
}

pub(crate) async fn with_fixtures(db: &impl ConnectionTrait, row: Model) -> Result<Competition> {
    let fixtures = fixture::Entity::find()
        .filter(fixture::Column::CompetitionId.eq(row.id))
        .order_by_asc(fixture::Column::IsPlayoff)
        .order_by_asc(fixture::Column::Round)
        .order_by_asc(fixture::Column::Slot)
        .order_by_asc(fixture::Column::Number)
        .all(db)
        .await?;
    Ok(Competition { row, fixtures })
}

pub(crate) async fn lock(txn: &DatabaseTransaction, id: CompetitionId) -> Result<Competition> {
    let row = Entity::find_by_id(id)
        .lock(LockType::NoKeyUpdate)
        .one(txn)
        .await?;
    with_fixtures(txn, row.ok_or_else(no_competition)?).await
}

/// Checks that the viewer runs the competition's league, begins a transaction, and locks the competition.
async fn lock_as_commissioner(
    app: &App,
    viewer: &Viewer,
    id: CompetitionId,
) -> Result<(DatabaseTransaction, Competition, Official)> {
    let by = roles::require_commissioner(app, viewer, get(app, id).await?.league_id).await?;
    let txn = app.db.begin().await?;
    let competition = lock(&txn, id).await?;
    Ok((txn, competition, by))
}

async fn competition_of(app: &App, fixture: FixtureId) -> Result<CompetitionId> {
    let fixture = fixtures_by_ids(app, &[fixture]).await?.pop();
    Ok(fixture.ok_or_else(no_fixture)?.competition_id)
}

/// The competition as it stands, and again after each change.
pub async fn follow(
    app: &App,
    id: CompetitionId,
) -> Result<impl Stream<Item = Result<Model>> + use<>> {
    let changes = announcements::follow(app, move |news| {
        matches!(news, Announcement::Competition { id: other } if other == id).then_some(())
    });
    let changes = changes.await?;
    let first = get(app, id).await?;
    let app = app.clone();
    let later = changes.and_then(move |()| {
        let app = app.clone();
        async move { get(&app, id).await }
    });
    Ok(stream::iter([Ok(first)]).chain(later))
}
