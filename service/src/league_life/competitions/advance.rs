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

use super::{Competition, deadlines};
use crate::{
    App, Result,
    games::lobby::scheduled,
    holdings::{
        leagues,
        ledger::{self, Party, Transfer},
        teams,
    },
};

const DUE_AT_ONCE: u64 = 50;

/// Those whose start or next deadline has come, longest overdue first.
pub async fn due(app: &App) -> Result<Vec<CompetitionId>> {
    let due = Entity::find()
        .filter(Column::LookAt.lte(app.clock.now()))
        .order_by_asc(Column::LookAt);
    Ok(due
        .limit(DUE_AT_ONCE)
        .select_only()
        .column(Column::Id)
        .into_tuple()
        .all(&app.db)
        .await?)
}

pub async fn advance_after(app: &App, fixture: FixtureId) -> Result<()> {
    match super::fixtures_by_ids(app, &[fixture]).await?.pop() {
        Some(fixture) => advance(app, fixture.competition_id).await,
        None => Ok(()),
    }
}

/// For a change that is committed, and that the timer follows up if this cannot.
pub(super) async fn now_or_later(app: &App, id: CompetitionId) -> Result<Model> {
    if let Err(error) = move_on(app, id, Vec::new()).await {
        tracing::warn!(%error, %id, "cannot advance a competition yet");
    }
    super::get(app, id).await
}

pub async fn advance(app: &App, id: CompetitionId) -> Result<()> {
    let enforced =
        deadlines::enforce(app, &super::whole(app, super::get(app, id).await?).await?).await?;
    move_on(app, id, enforced).await
}

async fn move_on(app: &App, id: CompetitionId, enforced: Vec<deadlines::Dealt>) -> Result<()> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let mut competition = super::lock(&txn, id).await?;
    let before = competition.clone();
    if competition.row.status != Status::Active {
        return Ok(());
    } else if now < competition.row.starts_at {
        competition.row.look_at = Some(competition.row.starts_at);
    } else {
        competition.note_enforced(&txn, &enforced, now).await?;
        competition.drop_abandoned_games(&txn).await?;
        competition.seed_playoffs();
        competition.add_playoff_games(&txn, now).await?;
        competition.open_lobbies(app, &txn, now).await?;
        competition.row.look_at = competition.next_look(&enforced, now);
        if let Some(finish) = competition.finish() {
            competition.complete(&txn, &finish, now).await?;
        }
    }
    if (&competition.row, &competition.fixtures) != (&before.row, &before.fixtures) {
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
        let void: Vec<_> = self
            .unplayed()
            .filter(|fixture| {
                fixture
                    .game_id
                    .is_some_and(|game| abandoned.contains(&game))
            })
            .cloned()
            .collect();
        for fixture in void {
            self.save_fixture(
                txn,
                fixture::Model {
                    game_id: None,
                    is_overdue: false,
                    ..fixture
                },
            )
            .await?;
        }
        Ok(())
    }

    fn seed_playoffs(&mut self) {
        if self.row.kind == Kind::Season
            && self.row.seeds.0.is_empty()
            && self.unplayed().next().is_none()
        {
            let best = self
                .standings()
                .into_iter()
                .take(self.row.terms.playoff_teams.into());
            self.row.seeds = Teams(best.map(|line| line.team).collect());
        }
    }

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
            if self
                .playoffs()
                .all(|game| (game.round, game.slot, game.number) != (round, slot, number))
            {
                let deadline = Some(now + self.time_for_a_game());
                let game = fixture::Model {
                    is_playoff: true,
                    number,
                    deadline,
                    ..super::new_fixture(self.row.id, round, slot, teams)
                };
                self.fixtures
                    .push(game.into_active_model().insert(txn).await?);
            }
        }
        Ok(())
    }

    /// A team plays its fixtures in order, so that it is known which of its pitchers are rested.
    async fn open_lobbies(
        &mut self,
        app: &App,
        txn: &DatabaseTransaction,
        now: DateTime<Utc>,
    ) -> Result<()> {
        let mut busy = HashSet::new();
        let is_next = |fixture: &&fixture::Model| {
            busy.insert(fixture.home_team_id) & busy.insert(fixture.away_team_id)
        };
        let next: Vec<_> = self
            .unplayed()
            .filter(is_next)
            .filter(|fixture| fixture.game_id.is_none())
            .cloned()
            .collect();
        let league = leagues::get(txn, self.row.league_id).await?;
        let mode = if self.row.terms.is_live {
            Mode::Live
        } else {
            Mode::Async
        };
        for fixture in next {
            let game_id = Some(scheduled::open(app, txn, &league, &fixture, mode).await?);
            let deadline = fixture.deadline.max(Some(now + self.grace()));
            self.save_fixture(
                txn,
                fixture::Model {
                    game_id,
                    deadline,
                    ..fixture
                },
            )
            .await?;
        }
        Ok(())
    }

    /// Every team by its place, once all is played.
    pub(super) fn finish(&self) -> Option<Vec<TeamId>> {
        let mut order = match self.row.seeds.0.len() {
            _ if self.unplayed().next().is_some() => return None,
            0 => Vec::new(),
            _ => self.bracket().finish()?,
        };
        order.extend(
            self.standings()
                .iter()
                .map(|line| line.team)
                .filter(|team| !self.row.seeds.0.contains(team)),
        );
        Some(order)
    }

    async fn complete(
        &mut self,
        txn: &DatabaseTransaction,
        finish: &[TeamId],
        now: DateTime<Utc>,
    ) -> Result<()> {
        self.row.status = Status::Completed;
        self.row.champion_id = finish.first().copied();
        self.row.look_at = None;
        teams::lock(txn, finish).await?;
        self.tell_of_title(txn, None).await?;
        for ((&team, &prize), place) in finish.iter().zip(&self.row.terms.prizes).zip(1..) {
            let amount = ledger::what_fits(txn, team, prize).await?;
            let from = Party::Mint(self.row.league_id);
            let subject = Some(self.row.id.to_string());
            Transfer {
                from,
                to: Party::Team(team),
                amount,
                reason: Reason::Prize,
                subject,
            }
            .post(txn, now)
            .await?;
            if amount > 0 {
                self.tell_of_prize(txn, team, place, amount).await?;
            }
        }
        Ok(())
    }
}
