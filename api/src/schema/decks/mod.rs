//! Decks, and whether they are legal.

mod help;
mod mutation;

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::id::CardId;
pub(super) use help::{DeckHelpQuery, DeckLineup};
use mutation::deck_input;
pub(super) use mutation::{DeckMutation, LineupEntryInput, lineup, lineup_edit};
use service::{
    Error,
    holdings::decks::{self, CheckedDeck, Verdict},
};

use super::{
    cards::{Card, Position},
    context::{RequestContext, nullable, parse_id},
    cost,
    list::List,
    teams::Team,
    user_error::UserError,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct DeckQuery;

#[Object]
impl DeckQuery {
    /// A deck of one of the viewer's teams, or null if there is none with this id.
    async fn deck(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The deck's id.")] id: ID,
    ) -> Option<Result<Deck>> {
        let Some(viewer) = context.viewer() else {
            return Some(Err(Error::Unauthenticated.into()));
        };
        let deck = decks::by_id(context.app(), viewer, parse_id(&id)).await;
        nullable(deck, Deck)
    }

    /// Checks a deck as `deckCreate` would, and saves nothing.
    async fn deck_validation(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to check.")] input: DeckValidationInput,
    ) -> Result<DeckValidation> {
        let contents = deck_input(&input.card_ids, input.lineup, input.starting_pitcher_id);
        let team = parse_id(&input.team_id);
        let verdict = decks::judge(context.app(), context.signed_in()?, team, contents).await?;
        Ok(DeckValidation(verdict))
    }
}

/// A deck to check.
#[derive(InputObject)]
struct DeckValidationInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Every card of the deck.
    card_ids: Vec<ID>,
    /// The nine batters in order. Chosen from the cards if left out.
    lineup: Option<Vec<LineupEntryInput>>,
    /// Chosen from the cards if left out.
    starting_pitcher_id: Option<ID>,
}

struct DeckValidation(Verdict);

/// Whether a deck is legal, and all that is wrong with it.
#[Object]
impl DeckValidation {
    /// Whether it can be played: `errors` is empty.
    async fn is_valid(&self) -> bool {
        self.0.errors.is_empty()
    }

    /// The points of the cards that the team owns.
    async fn points(&self) -> u32 {
        self.0.points
    }

    /// Every fault.
    async fn errors(&self) -> Vec<UserError> {
        self.0.errors.iter().cloned().map(Into::into).collect()
    }

    /// What is legal, but may not be meant.
    async fn warnings(&self) -> List<DeckWarning> {
        let warnings = self.0.warnings.iter().map(|&warning| DeckWarning {
            code: warning.into(),
            message: warning.to_string(),
        });
        warnings.collect()
    }
}

pub(super) struct Deck(pub CheckedDeck);

impl Deck {
    fn card(&self, id: CardId) -> Option<Card> {
        self.0.card(id).cloned().map(Card)
    }
}

/// The cards that a team brings to a game. Only its managers can see it.
#[Object]
impl Deck {
    /// The deck's id.
    pub(super) async fn id(&self) -> ID {
        self.0.row.id.into()
    }

    /// Its name.
    async fn name(&self) -> &str {
        &self.0.row.name
    }

    /// The team that it belongs to.
    async fn team(&self) -> Team {
        Team::managed(self.0.team.clone())
    }

    /// All its cards. In a game, a card's place in this list is its `rosterSlot`.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn cards(&self) -> List<Card> {
        let ids = &self.0.row.contents.0.cards;
        ids.iter().filter_map(|&id| self.card(id)).collect()
    }

    /// The nine batters in order.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn lineup(&self) -> List<LineupEntry> {
        let entries = self.0.row.contents.0.lineup.iter();
        entries
            .filter_map(|entry| {
                Some(LineupEntry {
                    card: self.card(entry.card)?,
                    position: entry.position.into(),
                })
            })
            .collect()
    }

    /// Who starts on the mound. Null only in a deck that is not valid.
    async fn starting_pitcher(&self) -> Option<Card> {
        self.card(self.0.row.contents.0.starting_pitcher?)
    }

    /// When it was last saved.
    async fn updated_at(&self) -> DateTime<Utc> {
        self.0.row.updated_at
    }

    /// Each save raises it. Give it to `deckUpdate`, so that a later save is not overwritten.
    async fn version(&self) -> i32 {
        self.0.row.version
    }

    #[graphql(flatten)]
    async fn validation(&self) -> DeckValidation {
        DeckValidation(self.0.verdict.clone())
    }
}

/// A batter in a deck's lineup.
#[derive(SimpleObject)]
pub(super) struct LineupEntry {
    /// His card.
    pub card: Card,
    /// Where he plays.
    pub position: Position,
}

/// Something about a legal deck that its manager should know.
#[derive(SimpleObject)]
struct DeckWarning {
    /// For a program.
    code: DeckWarningCode,
    /// For a person.
    message: String,
}

/// What a warning is about. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::deck::DeckWarning")]
enum DeckWarningCode {
    /// No pitcher has IP 4 or more.
    NoLongPitcher,
    /// A card is listed for sale. If it sells, the deck is no longer valid.
    CardListed,
}
