//! Scheduled games that the AI plays whole, in memory. Each has the dice and events of any other game.

use chrono::SubsecRound;
use domain::{
    competition::{OwnRules, odds::Contender},
    game::{PerSide, Side, Workload},
    orders::StandingOrders,
};
use entity::{
    fixture,
    game::{Mode, Seat, Seats},
    id::TeamId,
    roster_plan,
};
use sea_orm::DatabaseTransaction;

use super::{
    change::GameChange,
    finished::FinishedGame,
    lobby::{opening, rotation, scheduled_decks::ScheduledDeck},
    record::GameRecord,
    storage::{self, EncodedGame},
};
use crate::{
    App, Error, Result,
    holdings::{decks::CheckedDeck, rosters},
};

/// What a team brings to a run of simulated games.
pub(crate) struct SimulatedSide {
    deck: CheckedDeck,
    plan: Option<roster_plan::Model>,
    /// Its last games, latest first.
    recent: Vec<Workload>,
}

impl SimulatedSide {
    /// The team with all its pitchers rested. It is `None` if the team has no legal deck.
    pub async fn rested(app: &App, team: TeamId, own_rules: OwnRules) -> Result<Option<Self>> {
        let scheduled = ScheduledDeck::of_team(app, team, &Seat::default(), own_rules).await?;
        let Some(deck) = scheduled.playable().cloned() else {
            return Ok(None);
        };
        Ok(Some(Self {
            recent: Vec::new(),
            plan: rosters::plans(&app.db, &[team]).await?.remove(&team),
            deck,
        }))
    }

    /// The team as it stands before `fixture`.
    pub async fn load(
        app: &App,
        fixture: &fixture::Model,
        team: TeamId,
        own_rules: OwnRules,
    ) -> Result<Option<Self>> {
        let Some(mut side) = Self::rested(app, team, own_rules).await? else {
            return Ok(None);
        };
        let rest = side.deck.league().rules.rest;
        side.recent = rotation::recent_in_competition(app, &app.db, fixture.id, team, rest).await?;
        Ok(Some(side))
    }

    /// Its deck and its rotation, from which playoff odds are worked out.
    pub fn contender(&self) -> Result<Contender> {
        let roster = self.deck.to_roster("")?;
        let rotation = self
            .plan
            .as_ref()
            .map(|plan| rotation::slots_in_rotation(&self.deck, plan));
        Ok(Contender::new(
            &roster,
            rotation.unwrap_or_default(),
            &self.deck.league().rules,
        ))
    }

    /// Notes a game that it has just played, so that its pitchers rest.
    pub fn note(&mut self, game: &FinishedGame, side: Side) {
        self.recent.insert(0, game.game.workload(side));
        self.recent
            .truncate(self.deck.league().rules.rest.games_remembered());
    }
}

/// A game that has been played, and is not yet stored.
pub(crate) struct SimulatedGame {
    pub finished: FinishedGame,
    encoded: EncodedGame,
}

/// Plays a fixture. It gives `None` for a game that was called off because nobody could score.
pub(crate) async fn play(
    app: &App,
    fixture: &fixture::Model,
    sides: PerSide<&SimulatedSide>,
    own_rules: OwnRules,
) -> Result<Option<SimulatedGame>> {
    let with_starters = PerSide::from_fn(|side| {
        let SimulatedSide { deck, plan, recent } = sides[side];
        rotation::with_next_starter(deck.clone(), plan.as_ref(), recent)
    });
    let decks = PerSide::from_fn(|side| {
        rotation::with_lineup_against(
            with_starters[side].clone(),
            sides[side].plan.as_ref(),
            &with_starters[side.opponent()],
        )
    });
    let recent = PerSide::from_fn(|side| sides[side].recent.as_slice());
    let copies = rotation::copy_after(PerSide::from_fn(|side| &decks[side]), recent)?;

    let mut row = opening::blank(app, decks.home.league(), fixture.home_team_id, Mode::Async);
    row.away_team_id = Some(fixture.away_team_id);
    row.version = 1;
    row.terms.fixture = Some(fixture.id);
    row.terms.is_simulated = true;
    row.terms.own_rules = own_rules;
    row.seats = Seats(PerSide::from_fn(|side| Seat {
        deck: Some(decks[side].row.id),
        is_ready: true,
        orders: StandingOrders::Never,
        ..Seat::default()
    }));

    // Stored times have microseconds, and the packed events must read back the same.
    let now = row.created_at.trunc_subsecs(6);
    let play_out = move || {
        let mut change = GameChange::new(GameRecord::new(row, None), now);
        change.start(copies);
        change.play_on().map_err(Error::internal)?;
        if change.record.row.status != entity::game::Status::Completed {
            return Ok(None);
        }
        let finished = FinishedGame::new(change.record, change.events)?;
        let encoded = EncodedGame::new(
            &finished.record.row,
            finished.game.state(),
            finished.result.ending,
            (*finished.copies).clone(),
            finished.history.clone(),
        )?;
        Ok(Some(SimulatedGame { finished, encoded }))
    };
    app.season_cores.run(play_out).await?
}

/// Stores the games, and gives them for their results to be recorded in the same transaction.
pub(crate) async fn store(
    txn: &DatabaseTransaction,
    games: Vec<SimulatedGame>,
) -> Result<Vec<FinishedGame>> {
    let (finished, encoded): (Vec<_>, Vec<_>) = games
        .into_iter()
        .map(|game| (game.finished, game.encoded))
        .unzip();
    storage::insert_finished(txn, &encoded).await?;
    Ok(finished)
}
