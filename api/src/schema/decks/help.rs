//! Suggested decks and lineups, and simulated matchups.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use entity::id::CardId;
use service::{
    Code,
    games::scrimmages::{self, Rival},
    holdings::decks::help::{self, Suggestion},
};

use super::LineupEntry;
use crate::{
    fault::Result,
    schema::{
        cards::Card,
        context::{RequestContext, nullable, parse_id},
        cost,
        list::List,
        loaders::{find, load_all, load_cards},
    },
};

#[derive(Default)]
pub(in crate::schema) struct DeckHelpQuery;

#[Object]
impl DeckHelpQuery {
    /// The best starter, positions and batting order for a deck's cards, against an ordinary opponent. It saves nothing.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn best_lineup(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "A deck of one of the viewer's teams.")] deck_id: ID,
    ) -> Result<DeckSuggestion> {
        let viewer = context.signed_in()?;
        let suggestion = help::best_lineup(context.app(), viewer, parse_id(&deck_id)).await?;
        Ok(DeckSuggestion(suggestion))
    }

    /// The best deck under the cap that a search of a team's collection finds. It saves nothing.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn best_deck(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "A team that the viewer manages.")] team_id: ID,
    ) -> Result<DeckSuggestion> {
        let viewer = context.signed_in()?;
        let suggestion = help::best_deck(context.app(), viewer, parse_id(&team_id)).await?;
        Ok(DeckSuggestion(suggestion))
    }

    /// Plays two decks against each other under the bench coach, taking turns at home. Each game counts against a rate limit.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn deck_matchup(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to simulate.")] input: DeckMatchupInput,
    ) -> Result<DeckMatchup> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let deck = parse_id(&input.deck_id);
        let rival = input.rival()?;
        let seed = input.seed.cast_unsigned().into();
        let tally = scrimmages::simulate(app, viewer, deck, rival, input.games, seed).await?;
        let [win_rate_low, win_rate_high] = tally.interval();
        Ok(DeckMatchup {
            games: tally.games,
            wins: tally.wins,
            win_rate: tally.win_rate(),
            win_rate_low,
            win_rate_high,
            runs_for: tally.a_game(tally.runs_for),
            runs_against: tally.a_game(tally.runs_against),
        })
    }
}

/// Two decks to play against each other.
#[derive(InputObject)]
struct DeckMatchupInput {
    /// A deck of one of the viewer's teams.
    deck_id: ID,
    /// Another of the viewer's decks in that league.
    opponent_deck_id: Option<ID>,
    /// Or a team of the league, with the deck of its latest completed public game.
    opponent_team_id: Option<ID>,
    /// From 1 to 500.
    #[graphql(default = 200)]
    games: i32,
    /// The same seed gives the same games.
    #[graphql(default)]
    seed: i32,
}

impl DeckMatchupInput {
    fn rival(&self) -> service::Result<Rival> {
        match (&self.opponent_deck_id, &self.opponent_team_id) {
            (Some(deck), None) => Ok(Rival::Deck(parse_id(deck))),
            (None, Some(team)) => Ok(Rival::Team(parse_id(team))),
            _ => {
                let message = "Name one opponent: a deck or a team.";
                Err(Code::InvalidInput.at("opponentDeckId", message).into())
            }
        }
    }
}

/// How the first deck did.
#[derive(SimpleObject)]
struct DeckMatchup {
    /// The games played.
    games: u64,
    /// Those that it won.
    wins: u64,
    /// Their share, from 0 to 1.
    win_rate: f64,
    /// The low end of the 95% interval for its true win rate.
    win_rate_low: f64,
    /// The high end.
    win_rate_high: f64,
    /// The runs that it scored in a game.
    runs_for: f64,
    /// The runs that it gave up.
    runs_against: f64,
}

struct DeckSuggestion(Suggestion);

/// A deck that is not saved. Pass its parts to `deckCreate` or `deckUpdate`.
#[Object]
impl DeckSuggestion {
    /// All its cards.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn cards(&self, context: &Context<'_>) -> Result<List<Card>> {
        load_cards(context, &self.0.deck.cards).await
    }

    #[graphql(flatten)]
    async fn arrangement(&self) -> DeckLineup {
        DeckLineup(self.0.deck.clone())
    }

    /// Their points.
    async fn points(&self) -> u32 {
        self.0.points
    }

    /// The runs that the lineup scores in a game against ordinary pitching.
    async fn expected_runs(&self) -> f64 {
        self.0.runs_a_game
    }
}

pub(in crate::schema) struct DeckLineup(pub domain::deck::Deck<CardId>);

/// Who starts a game.
#[Object]
impl DeckLineup {
    /// The nine batters in order.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn lineup(&self, context: &Context<'_>) -> Result<List<LineupEntry>> {
        let ids: Vec<_> = self.0.lineup.iter().map(|entry| entry.card).collect();
        let cards = load_all(context, &ids).await?;
        let entries = cards.into_iter().map(Card).zip(&self.0.lineup);
        let entries = entries.map(|(card, entry)| LineupEntry {
            card,
            position: entry.position.into(),
        });
        Ok(entries.collect())
    }

    /// Who starts on the mound. Null only for a deck that is not valid.
    async fn starting_pitcher(&self, context: &Context<'_>) -> Option<Result<Card>> {
        let card = find(context, self.0.starting_pitcher?).await;
        nullable(card, Card)
    }
}
