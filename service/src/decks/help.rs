//! Suggestions and simulations. They save nothing, and share one core, so that they never crowd out play.

use domain::{
    deck::{Deck, Holding},
    game::Roster,
    league::GameRules,
    manager::{Computer, Manager},
    simulation::{self, Tally},
};
use entity::{
    game::Status,
    id::{CardId, DeckId, LeagueId, TeamId},
};

use super::{Holdings, holdings::one_of_each_card, owned};
use crate::{
    App, Code, Error, Result,
    accounts::Viewer,
    games::GameList,
    leagues,
    paging::PageRequest,
    rate_limits::{self, Limit},
    teams,
};

pub const MOST_SIMULATED_GAMES: u16 = 500;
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

pub enum Rival {
    /// One of the viewer's own.
    Deck(DeckId),
    /// Its decks are private, so this is the one that it played in its latest completed public game.
    Team(TeamId),
}

/// The bench coach manages both, and they take turns at home.
pub async fn simulate(
    app: &App,
    viewer: &Viewer,
    id: DeckId,
    rival: Rival,
    games: i32,
    seed: u64,
) -> Result<Tally> {
    let games = u16::try_from(games)
        .ok()
        .filter(|games| (1..=MOST_SIMULATED_GAMES).contains(games));
    let games = games.ok_or_else(|| {
        Code::InvalidInput.at(
            "games",
            format!("Simulate from 1 to {MOST_SIMULATED_GAMES} games."),
        )
    })?;
    let deck = owned(&app.db, viewer, id).await?;
    let rules = deck.league.rules.game;
    let own = deck.to_roster("deckId")?;
    let other = match rival {
        Rival::Deck(id) => {
            let other = owned(&app.db, viewer, id)
                .await
                .map_err(|error| error.moved_to("opponentDeckId"))?;
            let elsewhere =
                || Code::WrongLeague.at("opponentDeckId", "This deck is of another league.");
            Some(&other)
                .filter(|other| other.league.id == deck.league.id)
                .ok_or_else(elsewhere)?
                .to_roster("opponentDeckId")?
        }
        Rival::Team(team) => last_roster(app, team, deck.league.id).await?,
    };
    rate_limits::spend(app, Limit::SimulatedGamesByUser, viewer.user, games.into()).await?;
    let play = move |number| {
        let mut coach = Computer::bench_coach();
        simulation::duel(
            rules,
            [&own, &other],
            number,
            simulation::rng(seed, number),
            |game, _| coach.choose(game),
        )
    };
    app.simulating
        .run(move || (0..games.into()).map(play).sum())
        .await
}

async fn last_roster(app: &App, team: TeamId, league: LeagueId) -> Result<Roster> {
    let completed = GameList::of_team(team, None).only(Some(Status::Completed), None);
    let latest = completed
        .page(app, &PageRequest::new(Some(1), None)?)
        .await?
        .items
        .pop();
    let roster = latest
        .filter(|(_, game)| game.row.league_id == league)
        .and_then(|(_, game)| {
            Some(game.play.as_ref()?.setup().rosters[game.side_of_team(team)].clone())
        });
    let unseen = "This team has completed no public game in the league.";
    Ok(roster.ok_or_else(|| Code::InvalidOpponent.at("opponentTeamId", unseen))?)
}
