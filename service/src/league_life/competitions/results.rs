//! A fixture gets its result: from its game, or from a commissioner.

use chrono::{DateTime, Utc};
use domain::game::PerSide;
use entity::{
    admin_entry::Action,
    competition::Status,
    fixture::{self, Forfeit, Outcome},
    game, game_result,
    id::{FixtureId, GameId, TeamId},
};
use sea_orm::{DatabaseTransaction, EntityTrait, TransactionTrait};

use super::{Competition, competition_of, lock_as_commissioner, news};
use crate::{
    App, Code, Result,
    games::lobby::scheduled,
    league_life::{jobs::AdvanceCompetition, stats},
    people::accounts::Viewer,
    platform::queue,
};

/// Decides the game's fixture, if it has one. This runs in the transaction that records or corrects its official
/// result.
pub(crate) async fn take_result(
    app: &App,
    txn: &DatabaseTransaction,
    game: &game::Model,
    result: &game_result::Model,
) -> Result<()> {
    let Some(id) = game.terms.fixture else {
        return Ok(());
    };
    let Some(fixture) = fixture::Entity::find_by_id(id).one(txn).await? else {
        return Ok(());
    };
    let mut competition = super::lock(txn, fixture.competition_id).await?;
    let fixture = match competition.fixture(id) {
        Ok(fixture) if fixture.game_id == Some(game.id) => fixture.clone(),
        _ => return Ok(()),
    };
    let outcome = Outcome {
        winner: result.winner(),
        runs: result.score(),
    };
    competition
        .decide(txn, fixture, outcome, app.clock.now())
        .await
}

/// Sets the result of a game that was played elsewhere, or awarded. One that was played here is corrected as a game.
pub async fn set_result(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    outcome: Outcome,
    reason: &str,
) -> Result<fixture::Model> {
    award(app, viewer, id, outcome, None, reason).await
}

/// As [`set_result`], for a game that the loser forfeits.
pub async fn set_forfeit(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    outcome: Outcome,
    reason: &str,
) -> Result<fixture::Model> {
    award(app, viewer, id, outcome, Some(Forfeit::Awarded), reason).await
}

async fn award(
    app: &App,
    viewer: &Viewer,
    id: FixtureId,
    outcome: Outcome,
    forfeit: Option<Forfeit>,
    reason: &str,
) -> Result<fixture::Model> {
    stats::check_score(outcome.runs)?;
    let competition_id = competition_of(app, id).await?;
    let (txn, mut competition, by) = lock_as_commissioner(app, viewer, competition_id).await?;
    let before = competition.fixture(id)?.clone();
    let now = app.clock.now();
    if competition.row.status == Status::Cancelled {
        competition.require_unfinished()?;
    }
    release_game(&txn, &before, now).await?;
    // An imported result keeps its own date when it is corrected.
    let awarded_at = if before.result.is_some() {
        before.awarded_at
    } else {
        Some(now)
    };
    let awarded = fixture::Model {
        game_id: None,
        forfeit,
        awarded_at,
        ..before.clone()
    };
    competition.decide(&txn, awarded, outcome, now).await?;

    let names = news::team_names(&txn, &before).await?;
    let how = if forfeit.is_some() { " by forfeit" } else { "" };
    let result = stats::result_in_words(&names, outcome.winner, outcome.runs) + how;
    if before.result != Some(outcome) || before.forfeit.is_some() != forfeit.is_some() {
        competition
            .tell_of_set_result(&txn, &before, &result)
            .await?;
    }
    let summary = format!("Set a result in {}: {result}.", competition.row.name);
    by.log_entry(app, Action::CorrectResult, id, summary)
        .in_league(competition.row.league_id)
        .because(reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    competition.fixture(id).cloned()
}

/// Makes a game that has been carried over the fixture's, in place of its lobby.
pub(crate) async fn adopt_game(
    app: &App,
    txn: &DatabaseTransaction,
    id: FixtureId,
    game: GameId,
    teams: PerSide<TeamId>,
) -> Result<()> {
    let fixture = fixture::Entity::find_by_id(id).one(txn).await?;
    let Some(fixture) = fixture.filter(|fixture| fixture.teams() == teams) else {
        let message = "The schedule has no such game between these teams, with this home team.";
        return Err(Code::FixtureNotFound.at("fixtureId", message).into());
    };
    let mut competition = super::lock(txn, fixture.competition_id).await?;
    let now = app.clock.now();
    let fixture = competition.open_fixture(id)?;
    release_game(txn, &fixture, now).await?;
    let earliest = now + competition.time_for_a_game();
    let adopted = fixture::Model {
        game_id: Some(game),
        deadline: fixture.deadline.map(|deadline| deadline.max(earliest)),
        is_overdue: false,
        ..fixture
    };
    competition.save_fixture(txn, adopted).await?;
    competition.save_and_check_soon(txn, now).await
}

/// Closes the fixture's lobby, if it has one. Gives false if its game has been started.
pub(super) async fn close_lobby_of(
    txn: &DatabaseTransaction,
    fixture: &fixture::Model,
    now: DateTime<Utc>,
) -> Result<bool> {
    match fixture.game_id {
        Some(game) => scheduled::close_lobby(txn, game, now).await,
        None => Ok(true),
    }
}

/// Closes the fixture's lobby, and refuses if its game has been started.
async fn release_game(
    txn: &DatabaseTransaction,
    fixture: &fixture::Model,
    now: DateTime<Utc>,
) -> Result<()> {
    let message = "This game has started. Abandon it first, or correct its result once it is over.";
    if close_lobby_of(txn, fixture, now).await? {
        Ok(())
    } else {
        Err(Code::GameNotPending.at("fixtureId", message).into())
    }
}

impl Competition {
    /// Gives the fixture its result, and takes back whatever followed from an earlier one.
    async fn decide(
        &mut self,
        txn: &DatabaseTransaction,
        fixture: fixture::Model,
        outcome: Outcome,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let is_overturned = fixture
            .result
            .is_some_and(|old| old.winner != outcome.winner);
        let was_forfeit = self.fixture(fixture.id)?.forfeit.is_some();
        let is_changed =
            fixture.result != Some(outcome) || was_forfeit != fixture.forfeit.is_some();
        let mut decided = fixture::Model {
            result: Some(outcome),
            ..fixture.clone()
        };
        if fixture.result.is_some() && is_changed {
            decided.correction = Some(self.timing_of_correction(txn, &fixture).await?);
        }
        self.save_fixture(txn, decided).await?;
        if fixture.is_playoff && is_overturned {
            self.overturn_playoff_game(txn, &fixture, now).await?;
        } else if !fixture.is_playoff && fixture.result.is_some() {
            self.follow_standings(txn, now).await?;
        }
        if self.row.status == Status::Completed {
            self.keep_records(txn).await?;
        }
        queue::enqueue(txn, AdvanceCompetition { after: fixture.id }).await?;
        self.save(txn).await
    }

    /// Removes the playoff fixtures that followed from the old winner, and refuses if it is too late for that.
    async fn overturn_playoff_game(
        &mut self,
        txn: &DatabaseTransaction,
        fixture: &fixture::Model,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let follows = |later: &fixture::Model| {
            (later.round, later.number) > (fixture.round, fixture.number)
                && (later.has(fixture.home_team_id) || later.has(fixture.away_team_id))
        };
        if self.row.status == Status::Completed
            || !self.remove_playoff_fixtures(txn, follows, now).await?
        {
            let message = "Later playoff games depend on this result, so its winner can no longer be changed.";
            return Err(Code::ResultIsFinal.at("winner", message).into());
        }
        Ok(())
    }

    /// Brings the title or the seeds in line with corrected standings.
    ///
    /// Seeds stand once a playoff game has begun, and prizes once they are paid.
    async fn follow_standings(
        &mut self,
        txn: &DatabaseTransaction,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let standings = self.standings();
        let seeds = &self.row.seeds.0;
        let are_seeds_stale = !seeds.is_empty() && *seeds != self.seeds_by_standings();
        if self.row.status == Status::Completed && seeds.is_empty() {
            let former = self.row.champion_id;
            self.row.champion_id = standings.first().map(|line| line.team);
            self.tell_of_title(txn, former).await?;
        } else if self.row.status == Status::Active
            && are_seeds_stale
            && self.remove_playoff_fixtures(txn, |_| true, now).await?
        {
            self.unseed(txn).await?;
        }
        Ok(())
    }

    /// Removes the playoff fixtures that `is_affected` picks. If one of them has begun, it removes none and gives
    /// false.
    async fn remove_playoff_fixtures(
        &mut self,
        txn: &DatabaseTransaction,
        is_affected: impl Fn(&fixture::Model) -> bool,
        now: DateTime<Utc>,
    ) -> Result<bool> {
        let affected: Vec<_> = self
            .playoffs()
            .filter(|fixture| is_affected(fixture))
            .cloned()
            .collect();
        let savepoint = txn.begin().await?;
        for fixture in &affected {
            if fixture.result.is_some() || !close_lobby_of(&savepoint, fixture, now).await? {
                savepoint.rollback().await?;
                return Ok(false);
            }
            fixture::Entity::delete_by_id(fixture.id)
                .exec(&savepoint)
                .await?;
        }
        savepoint.commit().await?;
        self.fixtures.retain(|fixture| !affected.contains(fixture));
        Ok(true)
    }
}
