//! The one check of whether a team may part with some cards.

use std::collections::HashSet;

use entity::{
    id::{CardId, TeamId},
    listing::{self, Status},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use super::{OwnedCard, in_decks};
use crate::{Code, Error, Result, UserError, holdings::teams, platform::text};

const MOST_AT_ONCE: usize = 100;

/// What a team wants to do with its cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CardUse {
    Craft,
    QuickSell,
    /// The cards go on the market or into a trade. They may be in a deck meanwhile.
    Exchange,
}

/// The cards that the input's `field` names, in order, or every reason why `team` cannot use them
/// so.
pub(crate) async fn usable(
    db: &impl ConnectionTrait,
    team: TeamId,
    ids: &[CardId],
    purpose: CardUse,
    field: &str,
) -> Result<Vec<OwnedCard>> {
    check_count(ids, field)?;
    let found = super::many(db, ids.iter().copied()).await?;
    let listed = listed(db, ids).await?;
    let in_decks = if purpose == CardUse::Exchange {
        Vec::new()
    } else {
        in_decks::find(db, team, ids).await?
    };

    let mut cards = Vec::new();
    let mut errors = Vec::new();
    for (index, &id) in ids.iter().enumerate() {
        let Some(card) = found.iter().find(|card| card.row.id == id) else {
            errors.push(Code::CardNotFound.at(field, "There is no such card."));
            continue;
        };
        let name = card.name();
        let (code, message) = if ids[..index].contains(&id) {
            (
                Code::DuplicateCards,
                format!("The same copy of {name} is named twice."),
            )
        } else if card.row.team_id != Some(team) {
            let team_name = teams::get(db, team).await?.name;
            (
                Code::CardNotOwned,
                format!("{team_name} does not own this copy of {name}."),
            )
        } else if !card.row.is_tradeable && purpose != CardUse::Craft {
            (
                Code::CardNotTradeable,
                format!("This copy of {name} cannot be sold or traded."),
            )
        } else if listed.contains(&id) {
            (
                Code::CardIsListed,
                format!("{name} is for sale, and must come off the market first."),
            )
        } else if let Some(held) = in_decks.iter().find(|held| held.card == id) {
            let decks = text::few_names(&held.deck_names);
            (
                Code::CardInDeck,
                format!("{name} is in a deck. Take the card out of {decks} first."),
            )
        } else {
            cards.push(card.clone());
            continue;
        };
        errors.push(UserError {
            card: Some(id),
            ..code.at(field, message)
        });
    }
    Error::refuse_any(errors)?;
    Ok(cards)
}

pub(super) fn check_count(ids: &[CardId], field: &str) -> Result<(), UserError> {
    if ids.len() > MOST_AT_ONCE {
        return Err(Code::InvalidCardCount.at(field, format!("Name at most {MOST_AT_ONCE} cards.")));
    }
    Ok(())
}

/// Those of `cards` that are on the market.
pub(crate) async fn listed(db: &impl ConnectionTrait, cards: &[CardId]) -> Result<HashSet<CardId>> {
    let listings = listing::Entity::find()
        .filter(listing::Column::CardId.eq_any(cards.iter().copied()))
        .filter(listing::Column::Status.eq(Status::Active))
        .all(db)
        .await?;
    Ok(listings.iter().map(|listing| listing.card_id).collect())
}
