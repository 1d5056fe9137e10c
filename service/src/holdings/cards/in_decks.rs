//! Which of a team's decks hold some cards, so that nobody takes one out of a deck unawares.

use entity::{
    deck,
    id::{CardId, TeamId},
    team,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use super::usable::check_count;
use crate::{
    App, Result,
    people::{accounts::Viewer, roles},
};

/// A card, and the decks that it is in.
pub struct CardInDecks {
    pub card: CardId,
    pub deck_names: Vec<String>,
}

/// Finds those of `cards` that are in a deck of the team.
///
/// It gives `None` unless the viewer could take them away, as the team's manager or as a
/// commissioner.
pub async fn cards_in_decks(
    app: &App,
    viewer: &Viewer,
    team: &team::Model,
    cards: &[CardId],
) -> Result<Option<Vec<CardInDecks>>> {
    if !viewer.manages(team.id) && !roles::is_commissioner(app, viewer, team.league_id).await? {
        return Ok(None);
    }
    check_count(cards, "cardIds")?;
    let mut found = find(&app.db, team.id, cards).await?;
    // A commissioner may be a rival, and needs to know only that a move would break a deck.
    if !viewer.manages(team.id) {
        for card in &mut found {
            card.deck_names.clear();
        }
    }
    Ok(Some(found))
}

pub(crate) async fn find(
    db: &impl ConnectionTrait,
    team: TeamId,
    cards: &[CardId],
) -> Result<Vec<CardInDecks>> {
    let decks = deck::Entity::find()
        .filter(deck::Column::TeamId.eq(team))
        .order_by_asc(deck::Column::Id)
        .all(db)
        .await?;
    let mut found = Vec::new();
    for &card in cards {
        let holding = decks
            .iter()
            .filter(|deck| deck.contents.0.cards.contains(&card));
        let deck_names: Vec<_> = holding.map(|deck| deck.name.clone()).collect();
        if !deck_names.is_empty() {
            found.push(CardInDecks { card, deck_names });
        }
    }
    Ok(found)
}
