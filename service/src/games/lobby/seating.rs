//! What a team brings to its side of a game: a deck, perhaps another lineup, its orders and a nonce.

use std::sync::Arc;

use domain::{
    dice::Nonce,
    game::{PerSide, Setup},
    orders::StandingOrders,
};
use entity::{
    game::{Mode, Seat},
    game_setup::Copies,
    id::{TeamId, UserId},
};
use sea_orm::ConnectionTrait;

use crate::{
    Code, Result,
    holdings::{
        decks::{self, CheckedDeck, LineupEdit},
        teams,
    },
    people::accounts::Viewer,
};

/// An async game starts without a lobby, so all of this can come with the deck.
#[derive(Clone, Default, serde::Serialize)]
pub struct Preparation {
    pub lineup: LineupEdit,
    /// Standing orders for this game, in place of the team's.
    pub orders: Option<StandingOrders>,
    pub nonce: Option<String>,
}

/// A team that is about to take a side.
pub(crate) struct Entrant {
    /// The deck, with the seat's lineup.
    pub deck: CheckedDeck,
    pub seat: Seat,
}

impl Entrant {
    pub fn new(
        user: UserId,
        deck: CheckedDeck,
        mode: Mode,
        preparation: &Preparation,
    ) -> Result<Self> {
        deck.to_roster("deckId")?;
        let mut seat = Seat {
            deck: Some(deck.row.id),
            manager: Some(user),
            orders: preparation
                .orders
                .unwrap_or(deck.team.standing_orders.of(mode)),
            nonce: nonce(preparation.nonce.clone())?.unwrap_or_default(),
            ..Seat::default()
        };
        let deck = adjust(&mut seat, deck, &preparation.lineup)?;
        Ok(Self { deck, seat })
    }
}

pub(crate) fn nonce(text: Option<String>) -> Result<Option<Nonce>> {
    Ok(text
        .map(Nonce::try_from)
        .transpose()
        .map_err(|error| Code::InvalidNonce.at("nonce", error))?)
}

/// Changes the seat's lineup, if that leaves it legal. The saved deck stays as it is.
pub(crate) fn adjust(seat: &mut Seat, deck: CheckedDeck, edit: &LineupEdit) -> Result<CheckedDeck> {
    if edit.is_empty() {
        return Ok(deck);
    }
    let deck = deck.with_legal_lineup(edit.clone())?;
    let contents = &deck.row.contents.0;
    seat.lineup = Some(contents.lineup.clone());
    seat.starting_pitcher = contents.starting_pitcher;
    Ok(deck)
}

/// The seat's deck as it stands today, with the seat's lineup. `None` if it has none, or it has been deleted.
pub(crate) async fn seated_deck(
    db: &impl ConnectionTrait,
    seat: &Seat,
) -> Result<Option<CheckedDeck>> {
    let Some(id) = seat.deck else {
        return Ok(None);
    };
    let edit = LineupEdit {
        lineup: seat.lineup.clone(),
        starting_pitcher: seat.starting_pitcher,
    };
    Ok(decks::find(db, id)
        .await?
        .map(|deck| deck.with_lineup(edit)))
}

/// Checks both decks again, and copies them.
pub(crate) fn copy(home: &CheckedDeck, away: &CheckedDeck) -> Result<Copies> {
    copy_with(PerSide { home, away }, |setup| setup)
}

/// Does what [`copy`] does, and lets `amend` change the setup.
pub(crate) fn copy_with(
    decks: PerSide<&CheckedDeck>,
    amend: impl FnOnce(Setup) -> Setup,
) -> Result<Copies> {
    let rosters = PerSide {
        home: decks.home.to_roster("")?,
        away: decks.away.to_roster("")?,
    };
    Ok(Copies {
        setup: Arc::new(amend(Setup::in_league(&decks.home.league().rules, rosters))),
        cards: PerSide::from_fn(|side| decks[side].row.contents.0.cards.clone()),
    })
}

/// Refuses two teams with a manager in common. `field` names the input that picked one of the two teams.
pub(crate) async fn require_no_common_manager(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    own: TeamId,
    other: TeamId,
    field: &str,
) -> Result<()> {
    if viewer.manages(other) || teams::share_a_manager(db, &[own, other]).await? {
        return Err(Code::InvalidOpponent
            .at(
                field,
                "Two teams with a manager in common cannot play each other.",
            )
            .into());
    }
    Ok(())
}
