//! The game of a fixture: how it opens, and how it gets played without its managers.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use domain::{
    game::{PerSide, Setup, Side},
    orders::StandingOrders,
};
use entity::{
    fixture,
    game::{Mode, Status},
    id::GameId,
    notification::Kind,
};
use sea_orm::{ConnectionTrait, DatabaseTransaction};

use super::{GameRecord, draft::Draft, opening, rotation, seating, store};
use crate::{
    App, Code, Result,
    decks::{self, CheckedDeck, LineupEdit},
    leagues::League,
    queue::{self, TendPots},
    sql::statement,
    teams,
};

/// A side that said so earlier than this may not be there, and a live clock would lose it the game.
const READY_FOR_LIVE_LASTS: TimeDelta = TimeDelta::minutes(10);

/// A lobby in which each side has its usual deck and its next starter, and need only be ready.
pub(crate) async fn open(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    fixture: &fixture::Model,
    mode: Mode,
) -> Result<GameId> {
    let mut row = opening::blank(app, league, fixture.home_team_id, mode);
    (row.away_team_id, row.terms.fixture) = (Some(fixture.away_team_id), Some(fixture.id));
    row.terms.has_pots = league.rules.pots.enabled;
    if row.terms.has_pots {
        queue::enqueue(txn, TendPots { game: row.id }).await?;
    }
    for side in Side::BOTH {
        let (team, recent) = (
            teams::get(txn, fixture.teams()[side]).await?,
            rotation::recent(app, txn, &row, side).await?,
        );
        let seat = &mut row.seats.0[side];
        seat.orders = team.standing_orders.of(mode);
        if let Some(deck) = decks::usual(txn, team.id).await? {
            seat.deck = Some(deck.row.id);
            rotation::take_turn(seat, deck, &recent, &LineupEdit::default())?;
        }
    }
    Ok(opening::write(app, txn, row, None, &Side::BOTH.map(|side| (Kind::Scheduled, side)))
        .await?
        .row
        .id)
}

/// Lets a lobby lapse, when its fixture no longer needs it. False if the game has been started and not called off.
pub(crate) async fn close_lobby(
    txn: &DatabaseTransaction,
    game: GameId,
    now: DateTime<Utc>,
) -> Result<bool> {
    let lapse = "UPDATE games SET version = version + 1, deadline = CASE status WHEN 'pending' THEN $2::timestamptz END,
            check_at = CASE status WHEN 'pending' THEN $2 END
        WHERE id = $1 AND status IN ('pending', 'abandoned')";
    Ok(txn.execute_raw(statement(lapse, [game.into(), now.into()])).await?.rows_affected() == 1)
}

/// A scheduled game's lobby has no deadline of its own until it is closed.
fn is_closed(draft: &Draft) -> bool {
    draft.record.row.status == Status::Pending && draft.record.row.deadline.is_some()
}

/// Starts the game if the other side is ready too. Nothing that side does to its deck keeps this one from being ready.
pub(super) async fn mark_ready(app: &App, mut draft: Draft, side: Side) -> Result<Draft> {
    let decks = playable_decks(app, &draft.record).await?;
    if is_closed(&draft) {
        return Err(Code::GameNotPending.at("gameId", "The game has been called off.").into());
    } else if decks[side].is_none() {
        return Err(Code::InvalidDeck.at("", "Your team has no valid deck.").into());
    }
    draft.mark_ready(side);
    draft.seat_mut(side).ready_at = Some(draft.now);
    if let (Some(since), PerSide { home: Some(home), away: Some(away) }) =
        (draft.record.seat(side.opponent()).ready_at, &decks)
    {
        let mode = if draft.now - since <= READY_FOR_LIVE_LASTS {
            draft.record.row.mode
        } else {
            Mode::Async
        };
        start(app, &mut draft, PerSide { home, away }, mode).await?;
    }
    Ok(draft)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lateness {
    /// The AI takes over from each side that the game waits for.
    Deadline,
    /// It takes over from both.
    GraceOver,
}

pub(crate) enum Enforced {
    Done,
    Paused,
    /// This side wins, since the other has no valid deck.
    Walkover(Side),
}

pub(crate) async fn play_for_absent(
    app: &App,
    game: GameId,
    lateness: Lateness,
) -> Result<Enforced> {
    let record = store::change(app, game, |mut draft| async move {
        let record = &draft.record;
        // Both are at a live game, or its own clock deals with them.
        let is_being_played = record.row.mode == Mode::Live && record.row.status == Status::Active;
        let absent: Vec<_> = match lateness {
            _ if record.is_over() || record.row.is_paused || is_closed(&draft) => return Ok(draft),
            Lateness::Deadline if is_being_played => return Ok(draft),
            Lateness::Deadline => record.waiting_sides().collect(),
            Lateness::GraceOver => Side::BOTH.into(),
        };
        if record.row.status == Status::Pending {
            let PerSide { home: Some(home), away: Some(away) } =
                playable_decks(app, &draft.record).await?
            else {
                return Ok(draft);
            };
            // A side that was ready for a live game need not be there at its deadline.
            start(app, &mut draft, PerSide { home: &home, away: &away }, Mode::Async).await?;
        }
        for side in absent {
            let seat = draft.seat_mut(side);
            (seat.orders, seat.manager) = (StandingOrders::Never, None);
        }
        Ok(draft)
    })
    .await?;
    if record.row.status != Status::Pending {
        return Ok(if record.row.is_paused { Enforced::Paused } else { Enforced::Done });
    }
    let has_deck = async |side| {
        Result::<_>::Ok(
            decks::usual(&app.db, record.team(side).unwrap_or_default()).await?.is_some(),
        )
    };
    let is_away_win = has_deck(Side::Away).await? && !has_deck(Side::Home).await?;
    Ok(Enforced::Walkover(if is_away_win { Side::Away } else { Side::Home }))
}

/// Each side's seated deck, or its usual one if that is no longer valid.
async fn playable_decks(app: &App, record: &GameRecord) -> Result<PerSide<Option<CheckedDeck>>> {
    let mut decks = PerSide::default();
    for side in Side::BOTH {
        decks[side] = match seating::seated_deck(&app.db, record.seat(side))
            .await?
            .filter(CheckedDeck::is_valid)
        {
            None => decks::usual(&app.db, record.team(side).unwrap_or_default()).await?,
            seated => seated,
        };
    }
    Ok(decks)
}

async fn start(
    app: &App,
    draft: &mut Draft,
    decks: PerSide<&CheckedDeck>,
    mode: Mode,
) -> Result<()> {
    let (league, is_other_mode) = (decks.home.league(), draft.record.row.mode != mode);
    for side in Side::BOTH {
        let seat = draft.seat_mut(side);
        seat.deck = Some(decks[side].row.id);
        if is_other_mode && seat.orders != StandingOrders::Never {
            seat.orders = decks[side].team.standing_orders.of(mode);
        }
        draft.mark_ready(side);
    }
    let row = &mut draft.record.row;
    (row.mode, row.clock, row.league_version) =
        (mode, opening::usual_clock(league, mode), league.version);
    let copies = rotation::copy(app, row, decks).await?;
    draft.start(copies);
    Ok(())
}

/// The cards as they would take the field if the game began now. `None` while a side has no valid deck.
pub(crate) async fn likely_setup(app: &App, record: &GameRecord) -> Result<Option<Arc<Setup>>> {
    let PerSide { home: Some(home), away: Some(away) } = playable_decks(app, record).await? else {
        return Ok(None);
    };
    Ok(Some(rotation::copy(app, &record.row, PerSide { home: &home, away: &away }).await?.setup))
}
