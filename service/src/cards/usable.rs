//! The one check of whether a team may part with some cards.

use std::collections::HashSet;

use entity::{
    deck,
    id::{CardId, TeamId},
    listing::{self, Status},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use super::OwnedCard;
use crate::{Code, Error, Result, UserError};

const MOST_AT_ONCE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Craft,
    QuickSell,
    /// On the market or in a trade. A card may be in a deck meanwhile.
    Exchange,
}

/// The cards that the input's `field` names, in order, or every reason why `team` cannot use them so.
pub(crate) async fn usable(
    db: &impl ConnectionTrait,
    team: TeamId,
    ids: &[CardId],
    purpose: Use,
    field: &str,
) -> Result<Vec<OwnedCard>> {
    if ids.len() > MOST_AT_ONCE {
        return Err(Code::InvalidCardCount
            .at(field, format!("Name at most {MOST_AT_ONCE} cards."))
            .into());
    }
    let (found, listed) = (super::many(db, ids.iter().copied()).await?, listed(db, ids).await?);
    let in_decks =
        if purpose == Use::Exchange { HashSet::new() } else { in_decks(db, team).await? };
    let find = |id| found.iter().find(|card| card.row.id == id);
    let fault = |(index, &id): (usize, &CardId)| {
        let (code, message) = match find(id) {
            None => (Code::CardNotFound, "There is no such card."),
            Some(_) if ids[..index].contains(&id) => {
                (Code::DuplicateCards, "This card is named twice.")
            }
            Some(card) if card.row.team_id != Some(team) => {
                (Code::CardNotOwned, "The team does not own this card.")
            }
            Some(card) if !card.row.is_tradeable && purpose != Use::Craft => {
                (Code::CardNotTradeable, "This card cannot be sold or traded.")
            }
            Some(_) if listed.contains(&id) => {
                (Code::CardIsListed, "This card is listed for sale.")
            }
            Some(_) if in_decks.contains(&id) => (Code::CardInDeck, "This card is in a deck."),
            Some(_) => return None,
        };
        Some(UserError { card: find(id).map(|_| id), ..code.at(field, message) })
    };
    Error::refuse_any(ids.iter().enumerate().filter_map(fault))?;
    Ok(ids.iter().filter_map(|&id| find(id).cloned()).collect())
}

/// Those of `cards` that are on the market.
pub(crate) async fn listed(db: &impl ConnectionTrait, cards: &[CardId]) -> Result<HashSet<CardId>> {
    let listings = listing::Entity::find()
        .filter(listing::Column::CardId.eq_any(cards.iter().copied()))
        .filter(listing::Column::Status.eq(Status::Active));
    Ok(listings.all(db).await?.into_iter().map(|listing| listing.card_id).collect())
}

async fn in_decks(db: &impl ConnectionTrait, team: TeamId) -> Result<HashSet<CardId>> {
    let decks = deck::Entity::find().filter(deck::Column::TeamId.eq(team)).all(db).await?;
    Ok(decks.into_iter().flat_map(|deck| deck.contents.0.cards).collect())
}
