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
    App, Code, Result,
    holdings::{leagues, teams},
    holdings::{rosters::Franchise, teams::profiles},
    people::accounts::Viewer,
    people::admin_log::Official,
    platform::{idempotency::Attempt, text},
};

pub(crate) const MOST_TEAMS: usize = 64;
pub(crate) const MOST_FIXTURES: usize = 5000;
const MOST_UNFINISHED: u64 = 20;
const MOST_MEETINGS: usize = 100;
const DEFAULT_HOURS_A_GAME: u16 = 24 * 7;
const FIXTURES_A_STATEMENT: usize = 1000;

/// A commissioner's request for a new season or tournament.
#[derive(Serialize)]
pub struct Entry {
    pub league: LeagueId,
    pub name: String,
    pub teams: Vec<TeamId>,
    pub format: Format,
    pub plan: Plan,
}

/// Whether a competition is a season or a tournament, and how its games are laid out.
#[derive(Clone, Copy, Serialize)]
pub enum Format {
    /// Each pair of teams meets so many times.
    Season {
        meetings: i32,
    },
    Tournament(Seeding),
}

/// The order in which a tournament's teams are seeded.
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
            hours_a_game: DEFAULT_HOURS_A_GAME,
            playoff_teams: 0,
            best_of,
            final_best_of: best_of,
            prizes: Vec::new(),
            series: None,
            hours_a_playoff_game: None,
            elimination: Default::default(),
            divisions: Vec::new(),
            own_rules: Default::default(),
        },
        teams: Teams(teams),
        seeds: Teams(Vec::new()),
        champion_id: None,
        starts_at: now,
        look_at: None,
        created_at: now,
    }
}

/// Sets up a season or tournament, and opens its first lobbies if it starts now.
pub async fn create(app: &App, viewer: &Viewer, entry: Entry, key: Option<&str>) -> Result<Model> {
    let (league, by) = leagues::run_by(app, viewer, entry.league).await?;
    let now = app.clock.now();
    let name = text::name("name", &entry.name)?;
    let mut row = draft_season(league.id, name, entry.teams.clone(), now);
    let ratings = ratings_of_entrants(app, league.id, &entry.teams).await?;
    entry.plan.apply(&mut row, now)?;
    let fixtures = match entry.format {
        Format::Season { meetings } => {
            row.terms.divisions = profiles::divisions(&app.db, &entry.teams).await?;
            schedule(&row, meetings)?
        }
        Format::Tournament(seeding) => {
            let mut seeds: Vec<_> = entry.teams.iter().copied().zip(ratings).collect();
            if seeding == Seeding::Rating {
                seeds.sort_by_key(|&(_, rating)| Reverse(rating));
            }
            row.kind = Kind::Tournament;
            row.seeds = Teams(seeds.into_iter().map(|(team, _)| team).collect());
            Vec::new()
        }
    };

    let attempt = Attempt {
        user: viewer.user,
        mutation: "competitionCreate",
        key,
        input: &entry,
    };
    store_new(app, by, Competition { row, fixtures }, attempt, |_| Ok(())).await
}

/// Stores a competition that has been laid out. `check` may refuse it in a franchise league.
pub(super) async fn store_new(
    app: &App,
    by: Official,
    new: Competition,
    attempt: Attempt<'_, impl Serialize>,
    check: impl FnOnce(&Franchise) -> Result<()>,
) -> Result<Model> {
    let Competition { row, fixtures } = new;
    let now = row.created_at;
    let txn = app.db.begin().await?;
    if let Some(first) = attempt.first_result(&txn, &row.id, now).await? {
        txn.rollback().await?;
        return super::get(app, first).await;
    }
    check_may_start(&txn, &row).await?;
    let mut competition = Competition {
        row: row.into_active_model().insert(&txn).await?,
        fixtures,
    };
    if let Some(mut franchise) =
        Franchise::lock_if_one(app, &txn, competition.row.league_id).await?
    {
        check(&franchise)?;
        franchise.admit_competition(&competition.row).await?;
    }
    competition.set_deadlines();
    write_schedule(&txn, &competition).await?;
    let Model { id, name, .. } = &competition.row;
    by.log_entry(app, Action::RunCompetition, id, format!("Set up {name}."))
        .in_league(competition.row.league_id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    super::advance::advance_or_leave_to_timer(app, *id).await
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
    if let Some(mut franchise) = Franchise::lock_if_one(app, &txn, season.row.league_id).await? {
        franchise.admit_competition(&season.row).await?;
    }
    season.row.terms.divisions = profiles::divisions(&txn, &season.row.teams.0).await?;
    season.set_deadlines();
    write_schedule(&txn, &season).await?;
    season.save(&txn).await?;
    let summary = format!("Started {}.", season.row.name);
    by.log_entry(app, Action::RunCompetition, id, summary)
        .in_league(season.row.league_id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    super::advance::advance_or_leave_to_timer(app, id).await
}

/// The ratings of these teams, in their order. It refuses teams that cannot make up a competition of the league.
async fn ratings_of_entrants(app: &App, league: LeagueId, ids: &[TeamId]) -> Result<Vec<i32>> {
    let has_repeats = ids.iter().collect::<HashSet<_>>().len() < ids.len();
    if !(2..=MOST_TEAMS).contains(&ids.len()) || has_repeats {
        let message = format!("Name from 2 to {MOST_TEAMS} teams, each once.");
        return Err(Code::InvalidInput.at("teamIds", message).into());
    }
    let mut found = teams::by_ids(app, ids).await?;
    found.retain(|team| team.league_id == league && team.removed_at.is_none());
    let mut ratings = Vec::new();
    for (index, &id) in ids.iter().enumerate() {
        let Some(team) = found.iter().find(|team| team.id == id) else {
            let field = format!("teamIds.{index}");
            return Err(Code::TeamNotFound
                .at(&field, "The league has no such team.")
                .into());
        };
        ratings.push(team.rating);
    }
    Ok(ratings)
}

async fn check_may_start(db: &impl ConnectionTrait, row: &Model) -> Result<()> {
    let under_way = Entity::find()
        .filter(Column::LeagueId.eq(row.league_id))
        .filter(Column::Status.eq(Status::Active));
    if under_way.count(db).await? >= MOST_UNFINISHED {
        let message =
            format!("A league may have {MOST_UNFINISHED} seasons and tournaments under way.");
        return Err(Code::LimitReached.at("", message).into());
    }
    if teams::share_a_manager(db, &row.teams.0).await? {
        let message = "Two of these teams have a manager in common.";
        return Err(Code::InvalidOpponent.at("teamIds", message).into());
    }
    Ok(())
}

/// The fixtures of a round robin in which each pair meets `meetings` times.
fn schedule(season: &Model, meetings: i32) -> Result<Vec<fixture::Model>> {
    let teams = &season.teams.0;
    let pairs = teams.len() * (teams.len() - 1) / 2;
    let most = (MOST_FIXTURES / pairs).min(MOST_MEETINGS);
    let meetings = match usize::try_from(meetings) {
        Ok(meetings) if (1..=most).contains(&meetings) => meetings,
        _ => {
            let message =
                format!("With this many teams, each pair can meet from 1 to {most} times.");
            return Err(Code::InvalidInput.at("meetings", message).into());
        }
    };
    let mut fixtures = Vec::new();
    for (round, games) in (1..).zip(round_robin(teams, meetings)) {
        for (slot, teams) in (1..).zip(games) {
            fixtures.push(super::new_fixture(season.id, round, slot, teams));
        }
    }
    Ok(fixtures)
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
            for fixture in round {
                fixture.deadline.get_or_insert(start + period * count);
            }
        }
    }
}

/// Stores the competition's fixtures, in place of any that it has stored.
pub(crate) async fn write_schedule(
    txn: &DatabaseTransaction,
    competition: &Competition,
) -> Result<()> {
    fixture::Entity::delete_many()
        .filter(fixture::Column::CompetitionId.eq(competition.row.id))
        .exec(txn)
        .await?;
    for fixtures in competition.fixtures.chunks(FIXTURES_A_STATEMENT) {
        let rows = fixtures
            .iter()
            .cloned()
            .map(IntoActiveModel::into_active_model);
        fixture::Entity::insert_many(rows)
            .exec_without_returning(txn)
            .await?;
    }
    Ok(())
}
