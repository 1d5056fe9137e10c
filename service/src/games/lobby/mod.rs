//! A game from its challenge to its first pitch.

pub(crate) mod challenges;
pub(crate) mod closing;
pub(crate) mod live;
pub(crate) mod opening;
pub(crate) mod rematches;
pub(crate) mod rotation;
pub(crate) mod scheduled;
pub(crate) mod scheduled_decks;
pub(crate) mod seating;

use std::sync::Arc;

use domain::{
    dice::Nonce,
    game::{Event, Side},
};
use entity::{
    game::{Mode, Seat, Status},
    id::{DeckId, GameId},
};

use crate::{
    App, Code, Error, Result,
    games::{
        change::GameChange,
        commit,
        lobby::{
            scheduled_decks::ScheduledDeck,
            seating::{Entrant, Preparation},
        },
        names,
        record::{GameRecord, Onlooker},
        refusals::{not_active, require_accepted},
    },
    holdings::{
        decks::{self, CheckedDeck, LineupEdit},
        upstream,
    },
    people::accounts::Viewer,
};

/// The challenged team, or for an open seat any team of the league, names its deck. It may name another until it is ready.
/// In a scheduled game, either side may.
pub async fn accept(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    share_code: Option<&str>,
    deck: DeckId,
    preparation: Preparation,
) -> Result<Arc<GameRecord>> {
    upstream::refresh(app, viewer, deck).await?;
    let preparation = &preparation;
    commit::apply(app, game, |mut change| async move {
        let record = &change.record;
        record.check_visible_to(Onlooker {
            viewer: Some(viewer),
            share_code,
        })?;
        let side = side_to_take(&change, viewer)?;
        let before = record.seat(side).clone();
        // A scheduled game comes with a deck that its manager has yet to confirm.
        let is_repeat = before.deck == Some(deck) && (before.is_ready || !record.is_scheduled());
        if is_repeat && record.row.status != Status::Abandoned {
            return Ok(change);
        }
        require_pending(&change)?;
        require_not_ready(&change, side, "deckId")?;
        let checked = decks::owned(&app.db, viewer, deck)
            .await?
            .under(record.row.terms.own_rules);
        require_eligible(app, viewer, record, side, &checked).await?;

        let team = checked.team.id;
        let Entrant { mut seat, deck } =
            Entrant::new(viewer.user, checked, record.row.mode, preparation)?;
        let rest = deck.league().rules.rest;
        let recent = rotation::recent(app, &app.db, &record.row, side, rest).await?;
        rotation::seat_rested_starter(&mut seat, deck, &recent, &preparation.lineup)?;
        if before.deck.is_some() {
            // Naming another deck keeps whatever else the side has said.
            seat.orders = preparation.orders.unwrap_or(before.orders);
            if preparation.nonce.is_none() {
                seat.nonce = before.nonce;
            }
        } else {
            change.append(Event::Accepted);
        }
        *change.seat_mut(side) = seat;
        change.acting_side = Some(side);
        change.record.row.away_team_id.get_or_insert(team);
        if change.record.row.mode == Mode::Async {
            mark_ready(app, change, side).await
        } else {
            Ok(change)
        }
    })
    .await
}

/// The side for which the viewer accepts, if they may.
fn side_to_take(change: &GameChange, viewer: &Viewer) -> Result<Side> {
    let record = &change.record;
    let own_side = record.side_of(viewer);
    let side = match own_side {
        Some(side) if record.is_scheduled() => side,
        _ => Side::Away,
    };
    if record.team(side).is_none() {
        return Ok(side);
    }
    if record.row.terms.was_open && own_side.is_none() {
        return Err(Code::GameNotPending
            .at("gameId", "Another team has taken this seat.")
            .into());
    }
    require_side(change, viewer, side, "Only the challenged team can accept.")
}

/// Refuses a deck whose team cannot take this side.
async fn require_eligible(
    app: &App,
    viewer: &Viewer,
    record: &GameRecord,
    side: Side,
    deck: &CheckedDeck,
) -> Result<()> {
    let team = &deck.team;
    if record
        .team(side)
        .is_some_and(|challenged| challenged != team.id)
    {
        let message = "This deck does not belong to the challenged team.";
        return Err(Code::DeckNotOwned.at("deckId", message).into());
    }
    if team.league_id != record.row.league_id {
        return Err(Code::WrongLeague
            .at("deckId", "This deck is of another league.")
            .into());
    }
    if !record.is_scheduled() {
        closing::require_open_opponent(&app.db, record, side).await?;
        let home = record.row.home_team_id;
        seating::require_no_common_manager(&app.db, viewer, team.id, home, "deckId").await?;
    }
    Ok(())
}

/// Changes a side's lineup for this game alone, until the side is ready.
pub async fn set_lineup(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    edit: LineupEdit,
) -> Result<Arc<GameRecord>> {
    let edit = &edit;
    commit::apply(app, game, |mut change| async move {
        let side = change.record.managed_side(viewer)?;
        require_pending(&change)?;
        require_accepted(&change.record, side)?;
        require_not_ready(&change, side, "gameId")?;
        let deck = seated_deck(app, &change, side).await?;
        let deck = seating::adjust(change.seat_mut(side), deck, edit)?;
        let rest = deck.league().rules.rest;
        let recent = rotation::recent(app, &app.db, &change.record.row, side, rest).await?;
        rotation::seat_rested_starter(change.seat_mut(side), deck, &recent, edit)?;
        Ok(change)
    })
    .await
}

/// The deck of `side` with its lineup, while the game is pending. The other side sees it once it has named its own.
pub async fn lobby_deck(
    app: &App,
    viewer: &Viewer,
    record: &GameRecord,
    side: Side,
) -> Result<Option<CheckedDeck>> {
    let may_see = record
        .side_of(viewer)
        .is_some_and(|own| record.has_accepted(own));
    if record.row.status != Status::Pending || !may_see {
        return Ok(None);
    }
    if record.is_scheduled() {
        return Ok(scheduled::decks_of(app, record).await?[side]
            .playable()
            .cloned());
    }
    seating::seated_deck(&app.db, record.seat(side)).await
}

/// The viewer's side is ready. Until the first die it may also set its nonce, even in a game that has started.
pub async fn ready(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    nonce: Option<String>,
) -> Result<Arc<GameRecord>> {
    let nonce = &seating::nonce(nonce)?;
    commit::apply(app, game, |mut change| async move {
        let side = change.record.managed_side(viewer)?;
        if change.record.is_over() {
            return Err(not_active().into());
        }
        require_accepted(&change.record, side)?;
        if let Some(nonce) = nonce {
            set_nonce(&mut change, side, nonce)?;
        }
        // In a scheduled game's lobby, saying it again shows that the side is still there.
        let is_waiting =
            change.record.is_scheduled() && change.record.row.status == Status::Pending;
        if change.record.seat(side).is_ready && !is_waiting {
            Ok(change)
        } else {
            change.seat_mut(side).manager.get_or_insert(viewer.user);
            mark_ready(app, change, side).await
        }
    })
    .await
}

fn set_nonce(change: &mut GameChange, side: Side, nonce: &Nonce) -> Result<()> {
    if *nonce == change.record.seat(side).nonce {
        return Ok(());
    }
    let play = change.record.play.as_ref();
    if play.is_some_and(|game| game.state().dice_rolled > 0) {
        let message = "A die has been rolled, so the nonces are fixed.";
        return Err(Code::NonceLocked.at("nonce", message).into());
    }
    change.seat_mut(side).nonce = nonce.clone();
    Ok(())
}

/// The challenger calls off a game that has not started.
pub async fn cancel(app: &App, viewer: &Viewer, game: GameId) -> Result<Arc<GameRecord>> {
    call_off(
        app,
        viewer,
        game,
        Side::Home,
        "Only the challenger can cancel.",
    )
    .await
}

/// The challenged team turns down a game that has not started.
pub async fn decline(app: &App, viewer: &Viewer, game: GameId) -> Result<Arc<GameRecord>> {
    call_off(
        app,
        viewer,
        game,
        Side::Away,
        "Only the challenged team can decline.",
    )
    .await
}

async fn call_off(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    side: Side,
    otherwise: &'static str,
) -> Result<Arc<GameRecord>> {
    commit::apply(app, game, |mut change| async move {
        if change.record.is_scheduled() {
            change.record.managed_side(viewer)?;
            return Err(Code::GameIsScheduled
                .at(
                    "gameId",
                    "The league has scheduled this game, so it cannot be called off.",
                )
                .into());
        }
        require_side(&change, viewer, side, otherwise)?;
        require_pending(&change)?;
        withdraw(&mut change, side);
        Ok(change)
    })
    .await
}

/// Calls the game off, unless `side` only took an open seat, which is then free again.
pub(super) fn withdraw(change: &mut GameChange, side: Side) {
    if side == Side::Away && change.record.row.terms.was_open {
        *change.seat_mut(side) = Seat::default();
        change.record.row.away_team_id = None;
        change.seat_mut(Side::Home).is_ready = false;
        change.append(Event::Vacated);
    } else {
        change.call_off(Event::Abandoned { side: Some(side) });
    }
}

fn require_side(
    change: &GameChange,
    viewer: &Viewer,
    side: Side,
    otherwise: &'static str,
) -> Result<Side> {
    if change.record.managed_side(viewer)? == side {
        Ok(side)
    } else {
        Err(Error::Forbidden(otherwise))
    }
}

fn require_not_ready(change: &GameChange, side: Side, field: &str) -> Result<()> {
    if change.record.seat(side).is_ready {
        let message = "Your side is ready, so its deck and lineup are fixed.";
        return Err(Code::GameNotPending.at(field, message).into());
    }
    Ok(())
}

fn require_pending(change: &GameChange) -> Result<()> {
    match change.record.row.status {
        Status::Pending => Ok(()),
        _ => Err(Code::GameNotPending
            .at("gameId", "The game has started or been called off.")
            .into()),
    }
}

/// Once both sides are ready, their decks are checked again and copied, and the game starts.
async fn mark_ready(app: &App, mut change: GameChange, side: Side) -> Result<GameChange> {
    if change.record.is_scheduled() {
        return scheduled::mark_ready(app, change, side).await;
    }
    closing::require_open_opponent(&app.db, &change.record, side).await?;
    change.mark_ready(side);
    if change.record.seat(side.opponent()).is_ready {
        require_no_matched_game(app, &change.record).await?;
        let home = seated_deck(app, &change, Side::Home).await?;
        let away = seated_deck(app, &change, Side::Away).await?;
        change.record.row.league_version = home.league().version;
        change.start_from_lobby(seating::copy(&home, &away)?);
    }
    Ok(change)
}

/// A side that was ready here may have been given a live game by its ticket since.
async fn require_no_matched_game(app: &App, lobby: &GameRecord) -> Result<()> {
    if lobby.row.mode != Mode::Live {
        return Ok(());
    }
    let Some(side) = live::side_in_a_matched_game(&app.db, lobby).await? else {
        return Ok(());
    };
    let team = names::of_side(&app.db, lobby, side).await?;
    let message =
        format!("{team} is playing another live game. This one can start when that is over.");
    Err(Code::LiveGameUnderWay.at("gameId", message).into())
}

async fn seated_deck(app: &App, change: &GameChange, side: Side) -> Result<CheckedDeck> {
    if change.record.is_scheduled()
        && let ScheduledDeck::Legal(deck) = &scheduled::decks_of(app, &change.record).await?[side]
        && Some(deck.row.id) == change.record.seat(side).deck
    {
        return Ok((**deck).clone());
    }
    if let Some(deck) = seating::seated_deck(&app.db, change.record.seat(side)).await? {
        return Ok(deck.under(change.record.row.terms.own_rules));
    }
    let team = names::of_side(&app.db, &change.record, side).await?;
    let message = format!("{team} has deleted the deck that it picked for this game.");
    Err(Code::InvalidDeck.at("", message).into())
}
