//! Moves a competition on as far as its results allow. Safe to run at any time, any number of times.

use std::collections::HashSet;

use chrono::{DateTime, Utc};
use entity::{
    competition::{Column, Entity, Kind, Model, Status, Teams},
    fixture,
    game::{self, Mode},
    id::{CompetitionId, FixtureId, GameId, TeamId},
    ledger_transfer::Reason,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    QueryOrder, QuerySelect, TransactionTrait,
};

use super::{
    Competition,
    deadlines::{self, LateFixture},
    simulating::Consents,
};
use crate::{
    App, Result,
    games::lobby::scheduled,
    holdings::{
        leagues,
        ledger::{self, Party, Transfer},
        teams,
    },
    platform::wakeups::{self, Due},
};

const DUE_AT_ONCE: u64 = 50;

/// Waits until [`due`] has a competition.
pub async fn until_due(app: &App) {
    let next_due = || Due::read(app, "SELECT min(look_at) FROM competitions");
    wakeups::until_due(app, &["competitions"], next_due).await;
}

/// The competitions whose start or next deadline has come, longest overdue first.
pub async fn due(app: &App) -> Result<Vec<CompetitionId>> {
    let due = Entity::find()
        .select_only()
        .column(Column::Id)
        .filter(Column::LookAt.lte(app.clock.now()))
        .order_by_asc(Column::LookAt)
        .limit(DUE_AT_ONCE);
    Ok(due.into_tuple().all(&app.db).await?)
}

/// Advances the competition of this fixture, if the fixture still exists.
pub async fn advance_after(app: &App, fixture: FixtureId) -> Result<()> {
    match super::fixtures_by_ids(app, &[fixture]).await?.pop() {
        Some(fixture) => advance(app, fixture.competition_id).await,
        None => Ok(()),
    }
}

/// Follows up a change that is committed. A failure is only logged, since the timer tries again.
pub(super) async fn advance_or_leave_to_timer(app: &App, id: CompetitionId) -> Result<Model> {
    if let Err(error) = advance_under_lock(app, id, Vec::new()).await {
        tracing::warn!(%error, %id, "cannot advance a competition yet");
    }
    super::get(app, id).await
}

/// Enforces the deadlines that have passed, and then does whatever else is due.
pub async fn advance(app: &App, id: CompetitionId) -> Result<()> {
    let row = super::get(app, id).await?;
    let competition = super::whole(app, row).await?;
    let late = deadlines::enforce(app, &competition).await?;
    advance_under_lock(app, id, late).await
}

pub(super) async fn advance_under_lock(
    app: &App,
    id: CompetitionId,
    late: Vec<LateFixture>,
) -> Result<()> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let mut competition = super::lock(&txn, id).await?;
    let before = competition.clone();
    if competition.row.status != Status::Active {
        return Ok(());
    }
    if now < competition.row.starts_at {
        competition.row.look_at = Some(competition.row.starts_at);
    } else {
        competition.note_enforced(&txn, &late, now).await?;
        competition.drop_abandoned_games(&txn).await?;
        competition.seed_playoffs();
        competition.add_playoff_games(&txn, now).await?;
        let consents = Consents::read(&txn, &competition, now).await?;
        competition.open_lobbies(app, &txn, &consents, now).await?;
        let next_simulation = competition.queue_simulation(&txn, &consents, now).await?;
        let next_deadline = competition.next_check_at(&late, now);
        competition.row.look_at = next_deadline.into_iter().chain(next_simulation).min();
        if let Some(order) = competition.final_order() {
            competition.complete(&txn, &order, now).await?;
        }
    }
    if competition.row != before.row || competition.fixtures != before.fixtures {
        competition.save(&txn).await?;
    }
    Ok(txn.commit().await?)
}

impl Competition {
    pub(super) fn unplayed(&self) -> impl Iterator<Item = &fixture::Model> {
        self.fixtures
            .iter()
            .filter(|fixture| fixture.result.is_none())
    }

    /// Frees each fixture whose game was abandoned, so that it gets a new lobby.
    async fn drop_abandoned_games(&mut self, txn: &DatabaseTransaction) -> Result<()> {
        let games: Vec<_> = self
            .unplayed()
            .filter_map(|fixture| fixture.game_id)
            .collect();
        let abandoned = game::Entity::find()
            .filter(game::Column::Id.eq_any(games))
            .filter(game::Column::Status.eq(game::Status::Abandoned));
        let abandoned: Vec<GameId> = abandoned
            .select_only()
            .column(game::Column::Id)
            .into_tuple()
            .all(txn)
            .await?;
        let mut to_replay: Vec<_> = self.unplayed().cloned().collect();
        to_replay.retain(|fixture| {
            fixture
                .game_id
                .is_some_and(|game| abandoned.contains(&game))
        });
        for mut fixture in to_replay {
            fixture.game_id = None;
            fixture.is_overdue = false;
            self.save_fixture(txn, fixture).await?;
        }
        Ok(())
    }

    /// Seeds a season's playoffs from its standings, once its schedule is played.
    fn seed_playoffs(&mut self) {
        if self.row.kind == Kind::Season
            && self.row.seeds.0.is_empty()
            && self.unplayed().next().is_none()
        {
            self.row.seeds = Teams(self.seeds_by_standings());
        }
    }

    /// Gives each undecided series a fixture for its next game.
    async fn add_playoff_games(
        &mut self,
        txn: &DatabaseTransaction,
        now: DateTime<Utc>,
    ) -> Result<()> {
        for series in self.bracket().rounds.concat() {
            let Some((number, teams)) = series.next_game() else {
                continue;
            };
            let round = series.round.into();
            let slot = series.number.into();
            let number = number.into();
            let exists = self
                .playoffs()
                .any(|game| (game.round, game.slot, game.number) == (round, slot, number));
            if exists {
                continue;
            }
            let game = fixture::Model {
                is_playoff: true,
                number,
                deadline: Some(now + self.time_for_a_playoff_game()),
                ..super::new_fixture(self.row.id, round, slot, teams)
            };
            let game = game.into_active_model().insert(txn).await?;
            self.fixtures.push(game);
        }
        Ok(())
    }

    async fn open_lobbies(
        &mut self,
        app: &App,
        txn: &DatabaseTransaction,
        consents: &Consents,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let needs_a_lobby = |fixture: &&fixture::Model| {
            fixture.game_id.is_none() && consents.needs_a_person(fixture)
        };
        let next: Vec<_> = self
            .next_fixtures()
            .into_iter()
            .filter(needs_a_lobby)
            .cloned()
            .collect();
        let league = leagues::get(txn, self.row.league_id).await?;
        let mode = if self.row.terms.is_live {
            Mode::Live
        } else {
            Mode::Async
        };
        for mut fixture in next {
            fixture.game_id = Some(
                scheduled::open(app, txn, &league, &fixture, mode, self.row.terms.own_rules)
                    .await?,
            );
            fixture.deadline = fixture.deadline.max(Some(now + self.grace()));
            self.save_fixture(txn, fixture).await?;
        }
        Ok(())
    }

    /// The fixtures that are next for both their teams.
    ///
    /// A team plays its fixtures in order, so that it is known which of its pitchers are rested.
    pub(super) fn next_fixtures(&self) -> Vec<&fixture::Model> {
        let mut busy = HashSet::new();
        let is_next_for_both = |fixture: &&fixture::Model| {
            let is_next_for_home = busy.insert(fixture.home_team_id);
            let is_next_for_away = busy.insert(fixture.away_team_id);
            is_next_for_home && is_next_for_away
        };
        self.unplayed().filter(is_next_for_both).collect()
    }

    /// Every team in the order of its place, once all is played.
    pub(super) fn final_order(&self) -> Option<Vec<TeamId>> {
        if self.unplayed().next().is_some() {
            return None;
        }
        let seeds = &self.row.seeds.0;
        let mut order = if seeds.is_empty() {
            Vec::new()
        } else {
            self.bracket().finish()?
        };
        for line in self.standings() {
            if !seeds.contains(&line.team) {
                order.push(line.team);
            }
        }
        Some(order)
    }

    /// Names the champion, and pays the prizes.
    async fn complete(
        &mut self,
        txn: &DatabaseTransaction,
        final_order: &[TeamId],
        now: DateTime<Utc>,
    ) -> Result<()> {
        self.row.status = Status::Completed;
        self.row.champion_id = final_order.first().copied();
        self.row.look_at = None;
        let teams = teams::lock(txn, final_order).await?;
        self.tell_listeners_of_end(txn, &teams, final_order, now)
            .await?;
        self.keep_history(txn).await?;
        self.tell_of_title(txn, None).await?;
        let prizes = final_order.iter().zip(&self.row.terms.prizes);
        for (index, (&team, &prize)) in prizes.enumerate() {
            let amount = ledger::what_fits(txn, team, prize).await?;
            let payment = Transfer {
                from: Party::Mint(self.row.league_id),
                to: Party::Team(team),
                amount,
                reason: Reason::Prize,
                subject: Some(self.row.id.to_string()),
            };
            payment.post(txn, now).await?;
            if amount > 0 {
                self.tell_of_prize(txn, team, index + 1, amount).await?;
            }
        }
        Ok(())
    }
}
