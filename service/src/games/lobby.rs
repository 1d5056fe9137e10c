//! From a challenge to the first pitch.

use std::sync::Arc;

use domain::{
    dice::Nonce,
    game::{Event, PerSide, Setup, Side},
};
use entity::{
    game::{Mode, Status},
    game_setup::Copies,
    id::{DeckId, GameId},
};

use super::{GameRecord, draft::Draft, store, turns::not_active};
use crate::{
    App, Code, Error, Result,
    accounts::Viewer,
    decks::{self, CheckedDeck},
};

/// The challenged side names its deck, or another deck until it is ready.
pub async fn accept(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    deck: DeckId,
) -> Result<Arc<GameRecord>> {
    store::change(app, game, |mut draft| async move {
        let side =
            require_side(&draft, viewer, Side::Away, "Only the challenged team can accept.")?;
        let seat = draft.record.seat(side).clone();
        if seat.deck == Some(deck) && !draft.record.is_over() {
            return Ok(draft);
        }
        require_pending(&draft)?;
        if seat.is_ready {
            return Err(Code::GameNotPending
                .at("deckId", "You are ready with another deck.")
                .into());
        }
        let checked = decks::owned(&app.db, viewer, deck).await?;
        if Some(checked.team.id) != draft.record.team(side) {
            return Err(Code::DeckNotOwned
                .at("deckId", "This deck does not belong to the challenged team.")
                .into());
        }
        checked.to_roster("deckId")?;
        draft.seat_mut(side).deck = Some(deck);
        if seat.deck.is_none() {
            draft.append(Event::Accepted);
        }
        if draft.record.row.mode == Mode::Async {
            mark_ready(app, draft, side).await
        } else {
            Ok(draft)
        }
    })
    .await
}

/// The viewer's side is ready. Until the first die it may also set its nonce, even in a game that has started.
pub async fn ready(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    nonce: Option<String>,
) -> Result<Arc<GameRecord>> {
    let nonce = &nonce
        .map(Nonce::try_from)
        .transpose()
        .map_err(|error| Code::InvalidNonce.at("nonce", error))?;
    store::change(app, game, |mut draft| async move {
        let side = draft.record.managed_side(viewer)?;
        if draft.record.is_over() {
            return Err(not_active().into());
        }
        if !draft.record.has_accepted(side) {
            return Err(Code::GameNotAccepted.at("gameId", "Accept the challenge first.").into());
        }
        if let Some(nonce) = nonce.as_ref().filter(|&nonce| *nonce != draft.record.seat(side).nonce)
        {
            if draft.record.play.as_ref().is_some_and(|game| game.state().dice_rolled > 0) {
                return Err(Code::NonceLocked
                    .at("nonce", "A die has been rolled, so the nonces are fixed.")
                    .into());
            }
            draft.seat_mut(side).nonce = nonce.clone();
        }
        if draft.record.seat(side).is_ready {
            Ok(draft)
        } else {
            mark_ready(app, draft, side).await
        }
    })
    .await
}

pub async fn cancel(app: &App, viewer: &Viewer, game: GameId) -> Result<Arc<GameRecord>> {
    call_off(app, viewer, game, Side::Home, "Only the challenger can cancel.").await
}

pub async fn decline(app: &App, viewer: &Viewer, game: GameId) -> Result<Arc<GameRecord>> {
    call_off(app, viewer, game, Side::Away, "Only the challenged team can decline.").await
}

async fn call_off(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    side: Side,
    otherwise: &'static str,
) -> Result<Arc<GameRecord>> {
    store::change(app, game, |mut draft| async move {
        require_side(&draft, viewer, side, otherwise)?;
        require_pending(&draft)?;
        draft.abandon(Some(side));
        Ok(draft)
    })
    .await
}

fn require_side(
    draft: &Draft,
    viewer: &Viewer,
    side: Side,
    otherwise: &'static str,
) -> Result<Side> {
    if draft.record.managed_side(viewer)? == side {
        Ok(side)
    } else {
        Err(Error::Forbidden(otherwise))
    }
}

fn require_pending(draft: &Draft) -> Result<()> {
    match draft.record.row.status {
        Status::Pending => Ok(()),
        _ => Err(Code::GameNotPending
            .at("gameId", "The game has started or been called off.")
            .into()),
    }
}

/// Once both sides are ready, their decks are checked again and copied, and the game starts.
async fn mark_ready(app: &App, mut draft: Draft, side: Side) -> Result<Draft> {
    draft.seat_mut(side).is_ready = true;
    draft.append(Event::Readied { side });
    if draft.record.seat(side.opponent()).is_ready {
        let (home, away) = (
            seated_deck(app, &draft, Side::Home).await?,
            seated_deck(app, &draft, Side::Away).await?,
        );
        let rosters = PerSide { home: home.to_roster("")?, away: away.to_roster("")? };
        let setup = Arc::new(Setup { rules: home.league().rules.game, rosters });
        draft.record.row.league_version = home.league().version;
        draft.start(Copies {
            setup,
            cards: PerSide { home: home.row.contents.0.cards, away: away.row.contents.0.cards },
        })?;
    }
    Ok(draft)
}

async fn seated_deck(app: &App, draft: &Draft, side: Side) -> Result<CheckedDeck> {
    let whose = if side == Side::Home { "challenger's" } else { "challenged team's" };
    let deck = decks::find(&app.db, draft.record.seat(side).deck.unwrap_or_default()).await?;
    Ok(deck
        .ok_or_else(|| Code::InvalidDeck.at("", format!("The {whose} deck has been deleted.")))?)
}
