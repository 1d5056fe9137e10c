//! Creating, changing and deleting a deck.

use async_graphql::{Context, ID, InputObject, Object};
use domain::deck::LineupEntry;
use entity::id::CardId;
use service::holdings::decks::{self, DeckEdit, DeckInput, NewDeck};

use super::Deck;
use crate::{
    fault::Result,
    schema::{
        cards::Position,
        context::{RequestContext, parse_id, parse_ids},
    },
};

#[derive(Default)]
pub(in crate::schema) struct DeckMutation;

#[Object]
impl DeckMutation {
    /// Saves a new deck, or reports every fault that it has.
    async fn deck_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DeckCreateInput,
    ) -> Result<DeckCreatePayload> {
        let deck = NewDeck {
            team: parse_id(&input.team_id),
            name: input.name,
            contents: deck_input(&input.card_ids, input.lineup, input.starting_pitcher_id),
            idempotency_key: input.idempotency_key,
        };
        let result = decks::create(context.app(), context.signed_in()?, deck).await;
        DeckCreatePayload::of(result.map(Deck))
    }

    /// Changes a deck, or reports every fault that the change would leave. Games that have begun are untouched.
    async fn deck_update(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DeckUpdateInput,
    ) -> Result<DeckUpdatePayload> {
        let edit = DeckEdit {
            deck: parse_id(&input.deck_id),
            name: input.name,
            cards: input.card_ids.as_deref().map(parse_ids),
            lineup: input.lineup.map(lineup),
            starting_pitcher: input.starting_pitcher_id.as_ref().map(parse_id),
        };
        let viewer = context.signed_in()?;
        let saved = decks::update_from_version(context.app(), viewer, edit, input.version).await;
        DeckUpdatePayload::of(saved.map(Deck))
    }

    /// Deletes a deck, but not its cards. Games that have begun are untouched; a pending one that names it cannot start.
    async fn deck_delete(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DeckDeleteInput,
    ) -> Result<DeckDeletePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let deck = parse_id(&input.deck_id);
        let result = decks::delete(app, viewer, deck).await;
        DeckDeletePayload::of(result.map(ID::from))
    }
}

pub(in crate::schema) fn lineup_edit(
    entries: Option<Vec<LineupEntryInput>>,
    starting_pitcher: Option<ID>,
) -> decks::LineupEdit {
    decks::LineupEdit {
        lineup: entries.map(lineup),
        starting_pitcher: starting_pitcher.as_ref().map(parse_id),
    }
}

pub(super) fn deck_input(
    cards: &[ID],
    entries: Option<Vec<LineupEntryInput>>,
    starting_pitcher: Option<ID>,
) -> DeckInput {
    DeckInput {
        cards: parse_ids(cards),
        lineup: entries.map(lineup),
        starting_pitcher: starting_pitcher.as_ref().map(parse_id),
    }
}

pub(in crate::schema) fn lineup(entries: Vec<LineupEntryInput>) -> Vec<LineupEntry<CardId>> {
    entries
        .into_iter()
        .map(|entry| LineupEntry {
            card: parse_id(&entry.card_id),
            position: entry.position.into(),
        })
        .collect()
}

/// A batter in a deck's lineup.
#[derive(InputObject)]
pub(in crate::schema) struct LineupEntryInput {
    /// One of the deck's cards.
    card_id: ID,
    /// Where he plays. In a league without a DH, the starting pitcher bats as PITCHER.
    position: Position,
}

/// A new deck.
#[derive(InputObject)]
struct DeckCreateInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Up to 60 characters.
    name: String,
    /// Every card of the deck.
    card_ids: Vec<ID>,
    /// The nine batters in order. Chosen from the cards if left out.
    lineup: Option<Vec<LineupEntryInput>>,
    /// Chosen from the cards if left out.
    starting_pitcher_id: Option<ID>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// Changes to a deck. What is left out stays as it is.
#[derive(InputObject)]
struct DeckUpdateInput {
    /// The deck.
    deck_id: ID,
    /// Up to 60 characters.
    name: Option<String>,
    /// Every card of the deck. If a batter or the starter goes and no other is named, one is chosen.
    card_ids: Option<Vec<ID>>,
    /// The nine batters in order.
    lineup: Option<Vec<LineupEntryInput>>,
    /// Where the pitcher bats, he also takes the old starter's place in the lineup.
    starting_pitcher_id: Option<ID>,
    /// The `Deck.version` that these changes were made from. If the deck has been saved since, they are refused with STALE_DECK.
    version: Option<i32>,
}

/// The deck to delete.
#[derive(InputObject)]
struct DeckDeleteInput {
    /// The deck.
    deck_id: ID,
}

payload! {
    /// The result of `deckCreate`.
    DeckCreatePayload {
        /// The new deck.
        deck: Deck,
    }
}

payload! {
    /// The result of `deckUpdate`.
    DeckUpdatePayload {
        /// The deck as it now is.
        deck: Deck,
    }
}

payload! {
    /// The result of `deckDelete`.
    DeckDeletePayload {
        /// The id that the deck had.
        deletedDeckId: ID,
    }
}
