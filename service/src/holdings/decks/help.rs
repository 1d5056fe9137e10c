//! Suggests lineups and decks. Nothing is saved, and the work shares one core, so that it never
//! crowds out play.

use domain::{
    deck::{Deck, Holding},
    league::LeagueRules,
};
use entity::id::{CardId, DeckId, TeamId};

use super::{DeckCards, deck_cards::one_of_each_card, owned};
use crate::{
    App, Code, Error, Result,
    holdings::{leagues, teams},
    people::accounts::Viewer,
    platform::rate_limits::{self, Limit},
};

/// What a suggestion counts as, in simulated games.
const SUGGESTION_COST: u64 = 25;

pub struct Suggestion {
    pub deck: Deck<CardId>,
    pub points: u32,
    /// What the lineup is expected to score against ordinary pitching.
    pub runs_a_game: f64,
}

impl Suggestion {
    fn of<'a>(
        deck: Deck<CardId>,
        rules: &LeagueRules,
        find: impl Fn(CardId) -> Holding<'a>,
    ) -> Self {
        let points = deck.validate(rules, &find).points;
        Self {
            points,
            runs_a_game: deck.runs_a_game(rules.game, find).unwrap_or(0.0),
            deck,
        }
    }
}

/// Suggests the best lineup and starter from the cards of a saved deck.
pub async fn best_lineup(app: &App, viewer: &Viewer, id: DeckId) -> Result<Suggestion> {
    let deck = owned(&app.db, viewer, id).await?;
    count_suggestion(app, viewer).await?;
    let work = move || {
        let rules = &deck.league.rules;
        let find = deck.deck_cards.of(deck.team.id);
        let best = Deck::best_in_league(deck.row.contents.0.cards.clone(), rules, &find);
        Error::refuse_any(deck.deck_cards.verdict(&best, deck.team.id, rules).errors)?;
        Ok(Suggestion::of(best, rules, &find))
    };
    app.simulation_cores.run(work).await?
}

/// Suggests the best legal deck from all that a team owns.
pub async fn best_deck(app: &App, viewer: &Viewer, id: TeamId) -> Result<Suggestion> {
    let team = teams::managed(&app.db, viewer, id).await?;
    let league = leagues::get(&app.db, team.league_id).await?;
    count_suggestion(app, viewer).await?;
    let ids = one_of_each_card(&app.db, id).await?;
    let deck_cards = DeckCards::load(&app.db, ids.clone()).await?;
    let work = move || {
        let collection = deck_cards.owned_by(id, &ids);
        let Some(best) = Deck::best_from(&collection, &league.rules) else {
            let message = "The collection holds no legal deck.";
            return Err(Code::InvalidDeck.at("teamId", message).into());
        };
        Ok(Suggestion::of(best, &league.rules, deck_cards.of(id)))
    };
    app.simulation_cores.run(work).await?
}

async fn count_suggestion(app: &App, viewer: &Viewer) -> Result<()> {
    let limit = Limit::SimulatedGamesByUser;
    rate_limits::spend(app, limit, viewer.user, SUGGESTION_COST).await
}
