//! The game of a fixture: how it opens, and how it gets played without its managers.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use domain::{
    competition::OwnRules,
    game::{PerSide, Setup, Side},
    orders::StandingOrders,
};
use entity::{
    fixture::{self, Forfeit},
    game::{Mode, Seat, Status},
    id::GameId,
};
use sea_orm::DatabaseTransaction;

use super::{
    live, opening, rotation,
    scheduled_decks::{self, ScheduledDeck},
};
use crate::{
    App, Code, Result,
    games::{
        change::{Effect, GameChange, Occasion},
        commit,
        jobs::CheckDeadline,
        record::GameRecord,
    },
    holdings::{
        decks::{self, CheckedDeck, LineupEdit},
        jobs::CheckScheduledDecks,
        leagues::League,
        rosters, teams,
    },
    platform::{queue, sql},
};

/// A side that said it was ready earlier than this may not be there, and a live clock would lose it the game.
const READY_FOR_LIVE_LASTS: TimeDelta = TimeDelta::minutes(10);

/// Opens a lobby in which each side has its usual deck and its next starter, and need only be ready.
pub(crate) async fn open(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    fixture: &fixture::Model,
    mode: Mode,
    own_rules: OwnRules,
) -> Result<GameId> {
    let mut row = opening::blank(app, league, fixture.home_team_id, mode);
    row.away_team_id = Some(fixture.away_team_id);
    row.terms.fixture = Some(fixture.id);
    row.terms.own_rules = own_rules;
    row.terms.has_pots = league.rules.pots.enabled;
    for side in Side::BOTH {
        let team = teams::get(txn, fixture.teams()[side]).await?;
        let recent = rotation::recent(app, txn, &row, side, league.rules.rest).await?;
        let opponent = teams::profiles::get(txn, fixture.teams()[side.opponent()]).await?;
        let seat = &mut row.seats.0[side];
        seat.orders = team.standing_orders.of(if opponent.is_autopilot {
            Mode::VsAi
        } else {
            mode
        });
        let deck = decks::for_a_fixture(txn, team.id, own_rules).await?;
        seat.deck = deck.as_ref().map(|deck| deck.row.id);
        match deck.filter(CheckedDeck::is_valid) {
            Some(deck) => {
                rotation::seat_rested_starter(seat, deck, &recent, &LineupEdit::default())?
            }
            None => queue::enqueue(txn, CheckScheduledDecks { team: team.id }).await?,
        }
    }
    let record = opening::write(app, txn, row, None, Occasion::Scheduled).await?;
    Ok(record.row.id)
}

/// Lets a lobby lapse, when its fixture no longer needs it. It gives false if the game has been started and not called off.
pub(crate) async fn close_lobby(
    txn: &DatabaseTransaction,
    game: GameId,
    now: DateTime<Utc>,
) -> Result<bool> {
    // A deadline is stored less the downtime.
    let lapse = format!(
        "WITH closed AS (
             UPDATE games SET version = version + 1,
                 deadline = CASE status WHEN 'pending' THEN $2::timestamptz - downtime_ms * interval '1 ms' END,
                 check_at = CASE status WHEN 'pending' THEN $2 END
             FROM heartbeat WHERE id = $1 AND status IN ('pending', 'abandoned')
             RETURNING id, check_at
         ), checks AS ({enqueue_check})
         SELECT EXISTS (TABLE closed)",
        enqueue_check = CheckDeadline::enqueue_sql("closed WHERE check_at IS NOT NULL", "$2"),
    );
    sql::value(txn, &lapse, [game.into(), now.into()]).await
}

fn is_closed(change: &GameChange) -> bool {
    change.record.row.status == Status::Pending && !change.record.is_open_scheduled_lobby()
}

pub(crate) fn is_ready_for_live(seat: &Seat, now: DateTime<Utc>) -> bool {
    seat.ready_at
        .is_some_and(|since| now - since <= READY_FOR_LIVE_LASTS)
}

/// Starts the game if the other side is ready too. Nothing that side does to its deck keeps this one from being ready.
pub(crate) async fn mark_ready(
    app: &App,
    mut change: GameChange,
    side: Side,
) -> Result<GameChange> {
    if is_closed(&change) {
        let message = "This game will not be played. See the schedule for its result.";
        return Err(Code::GameNotPending.at("gameId", message).into());
    }
    let decks = decks_of(app, &change.record).await?;
    if decks[side].playable().is_none() {
        return Err(Code::InvalidDeck
            .at("", "Your team has no legal deck.")
            .into());
    }
    change.mark_ready(side);
    change.seat_mut(side).ready_at = Some(change.now);
    let opponent = change.record.seat(side.opponent());
    if is_run_by_computer(app, &change.record, side.opponent()).await? {
        if decks[side.opponent()].playable().is_some() {
            hand_to_the_ai(&mut change, side.opponent());
        }
        // A live game would wait for the computer's side to connect. The person's orders stay.
        change.record.row.mode = Mode::Async;
        start_if_playable(app, &mut change, &decks, Mode::Async).await?;
    } else if opponent.ready_at.is_some() {
        let is_live = change.record.row.mode == Mode::Live
            && is_ready_for_live(opponent, change.now)
            && live::side_in_a_matched_game(&app.db, &change.record)
                .await?
                .is_none();
        let mode = if is_live { Mode::Live } else { Mode::Async };
        start_if_playable(app, &mut change, &decks, mode).await?;
    }
    Ok(change)
}

async fn is_run_by_computer(app: &App, record: &GameRecord, side: Side) -> Result<bool> {
    match record.team(side) {
        Some(team) => Ok(teams::profiles::get(&app.db, team).await?.is_autopilot),
        None => Ok(false),
    }
}

fn hand_to_the_ai(change: &mut GameChange, side: Side) {
    let seat = change.seat_mut(side);
    seat.orders = StandingOrders::Never;
    seat.manager = None;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lateness {
    /// The AI takes over from each side that the game waits for.
    Deadline,
    /// It takes over from both.
    GraceOver,
    /// Nobody is late, but both sides have agreed that it takes over.
    Agreed,
}

pub(crate) enum Enforced {
    Done,
    /// Nothing can be done until a later look, as when the game is paused.
    NotYet,
    /// The game cannot start, for want of a legal deck.
    Forfeited {
        winner: Side,
        reason: Forfeit,
    },
}

/// Starts a game that is past its deadline, and hands the late sides to the AI.
pub(crate) async fn play_for_absent(
    app: &App,
    game: GameId,
    lateness: Lateness,
) -> Result<Enforced> {
    let record = commit::apply(app, game, |mut change| async move {
        let record = &change.record;
        // Both are at a live game, or its own clock deals with them.
        let is_being_played = record.row.mode == Mode::Live && record.row.status == Status::Active;
        if record.is_over() || record.row.is_paused || is_closed(&change) {
            return Ok(change);
        }
        let absent: Vec<_> = match lateness {
            Lateness::Deadline if is_being_played => return Ok(change),
            Lateness::Deadline => record.waiting_sides().collect(),
            Lateness::GraceOver | Lateness::Agreed => Side::BOTH.into(),
        };
        if record.row.status == Status::Pending {
            let decks = decks_of(app, &change.record).await?;
            // A side that was ready for a live game need not be there at its deadline.
            start_if_playable(app, &mut change, &decks, Mode::Async).await?;
            if change.record.row.status == Status::Pending {
                return Ok(change);
            }
            if lateness == Lateness::Agreed {
                change.record.row.terms.is_simulated = true;
                change.effects.push(Effect::Simulated);
            }
        }
        for side in absent {
            hand_to_the_ai(&mut change, side);
        }
        Ok(change)
    })
    .await?;
    if record.row.status != Status::Pending {
        return Ok(if record.row.is_paused {
            Enforced::NotYet
        } else {
            Enforced::Done
        });
    }
    let decks = decks_of(app, &record).await?;
    Ok(match (decks.home.playable(), decks.away.playable()) {
        (Some(_), None) => Enforced::Forfeited {
            winner: Side::Home,
            reason: Forfeit::NoDeck,
        },
        (None, Some(_)) => Enforced::Forfeited {
            winner: Side::Away,
            reason: Forfeit::NoDeck,
        },
        (None, None) => Enforced::Forfeited {
            winner: Side::Home,
            reason: Forfeit::NoDeckOnEitherSide,
        },
        // A deck has just been made legal, so the next look starts the game.
        (Some(_), Some(_)) => Enforced::NotYet,
    })
}

/// Both sides' decks. A franchise team follows its rotation and its lineups, unless its seat has others.
pub(super) async fn decks_of(app: &App, record: &GameRecord) -> Result<PerSide<ScheduledDeck>> {
    let mut decks = PerSide {
        home: ScheduledDeck::of(app, record, Side::Home).await?,
        away: ScheduledDeck::of(app, record, Side::Away).await?,
    };
    let Some(both) = both_playable(&decks).filter(|both| both.home.league().rules.is_franchise())
    else {
        return Ok(decks);
    };
    let teams = PerSide::from_fn(|side| both[side].team.id);
    let mut with_starters = PerSide::from_fn(|side| both[side].clone());
    let plans = rosters::plans(&app.db, &[teams.home, teams.away]).await?;
    let plan_of = |side| {
        plans
            .get(&teams[side])
            .filter(|_| record.seat(side).lineup.is_none())
    };

    for side in Side::BOTH {
        let deck = with_starters[side].clone();
        let recent =
            rotation::recent(app, &app.db, &record.row, side, deck.league().rules.rest).await?;
        with_starters[side] = rotation::with_next_starter(deck, plan_of(side), &recent);
    }
    for side in Side::BOTH {
        if let ScheduledDeck::Legal(deck) = &mut decks[side] {
            **deck = rotation::with_lineup_against(
                with_starters[side].clone(),
                plan_of(side),
                &with_starters[side.opponent()],
            );
        }
    }
    Ok(decks)
}

fn both_playable(decks: &PerSide<ScheduledDeck>) -> Option<PerSide<&CheckedDeck>> {
    Some(PerSide {
        home: decks.home.playable()?,
        away: decks.away.playable()?,
    })
}

async fn start_if_playable(
    app: &App,
    change: &mut GameChange,
    scheduled: &PerSide<ScheduledDeck>,
    mode: Mode,
) -> Result<()> {
    let Some(decks) = both_playable(scheduled) else {
        return Ok(());
    };
    let league = decks.home.league();
    let is_other_mode = change.record.row.mode != mode;
    for side in Side::BOTH {
        let seat = change.seat_mut(side);
        seat.deck = Some(decks[side].row.id);
        if is_other_mode && seat.orders != StandingOrders::Never {
            seat.orders = decks[side].team.standing_orders.of(mode);
        }
        change.mark_ready(side);
        if let ScheduledDeck::Mended(mended) = &scheduled[side] {
            let opponent = &decks[side.opponent()].team.name;
            let news = scheduled_decks::news_of_mending(&change.record, mended, opponent);
            change.effects.push(Effect::DeckMended(news));
        }
    }
    let row = &mut change.record.row;
    row.mode = mode;
    row.clock = opening::usual_clock(league, mode);
    row.league_version = league.version;
    let copies = rotation::copy(app, row, decks).await?;
    change.start_from_lobby(copies);
    Ok(())
}

/// The cards as they would take the field if the game began now. `None` while a side has no legal deck.
pub(crate) async fn likely_setup(app: &App, record: &GameRecord) -> Result<Option<Arc<Setup>>> {
    let decks = decks_of(app, record).await?;
    let Some(decks) = both_playable(&decks) else {
        return Ok(None);
    };
    Ok(Some(rotation::copy(app, &record.row, decks).await?.setup))
}
