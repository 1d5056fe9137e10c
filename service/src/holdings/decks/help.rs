//! Suggestions and simulations. They save nothing, and share one core, so that they never crowd out play.

use domain::{
    deck::{Deck, Holding},
    league::GameRules,
};
use entity::id::{CardId, DeckId, TeamId};

use super::{Holdings, holdings::one_of_each_card, owned};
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
    /// Against ordinary pitching.
    pub runs_a_game: f64,
}

impl Suggestion {
    fn of<'a>(deck: Deck<CardId>, rules: GameRules, find: impl Fn(CardId) -> Holding<'a>) -> Self {
        let points = domain::deck::points(deck.cards.iter().filter_map(|&id| find(id).card()));
        Self {
            points,
            runs_a_game: deck.runs_a_game(rules, find).unwrap_or(0.0),
            deck,
        }
    }
}

pub async fn best_lineup(app: &App, viewer: &Viewer, id: DeckId) -> Result<Suggestion> {
    let deck = owned(&app.db, viewer, id).await?;
    rate_limits::spend(
        app,
        Limit::SimulatedGamesByUser,
        viewer.user,
        SUGGESTION_COST,
    )
    .await?;
    let work = move || {
        let rules = &deck.league.rules;
        let find = deck.holdings.of(deck.team.id);
        let best = Deck::best_arranged(deck.row.contents.0.cards.clone(), rules.game, &find);
        Error::refuse_any(deck.holdings.verdict(&best, deck.team.id, rules).errors)?;
        Ok(Suggestion::of(best, rules.game, &find))
    };
    app.simulating.run(work).await?
}

pub async fn best_deck(app: &App, viewer: &Viewer, id: TeamId) -> Result<Suggestion> {
    let league = leagues::get(
        &app.db,
        teams::managed(&app.db, viewer, id).await?.league_id,
    )
    .await?;
    rate_limits::spend(
        app,
        Limit::SimulatedGamesByUser,
        viewer.user,
        SUGGESTION_COST,
    )
    .await?;
    let ids = one_of_each_card(&app.db, id).await?;
    let holdings = Holdings::load(&app.db, ids.clone()).await?;
    let work = move || {
        let find = holdings.of(id);
        let collection: Vec<_> = ids
            .into_iter()
            .filter_map(|id| Some((id, find(id).card()?)))
            .collect();
        let none = || Code::InvalidDeck.at("teamId", "The collection holds no legal deck.");
        Ok(Suggestion::of(
            Deck::best_from(&collection, &league.rules).ok_or_else(none)?,
            league.rules.game,
            &find,
        ))
    };
    app.simulating.run(work).await?
}
