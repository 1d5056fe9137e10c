//! Simulated games of one deck against another. They save nothing.

use crate::{
    App, Code, Result,
    games::list::GameList,
    holdings::decks,
    people::accounts::Viewer,
    platform::{
        paging::PageRequest,
        rate_limits::{self, Limit},
    },
};
use domain::{
    game::Roster,
    manager::{Computer, Manager},
    simulation::{self, Tally},
};
use entity::{
    game::Status,
    id::{DeckId, LeagueId, TeamId},
};

pub const MOST_SIMULATED_GAMES: u16 = 500;

pub enum Rival {
    /// It is one of the viewer's own decks.
    Deck(DeckId),
    /// Its decks are private, so this is the one that it played in its latest completed public game.
    Team(TeamId),
}

/// Plays a deck against a rival. The bench coach manages both, and they take turns at home.
pub async fn simulate(
    app: &App,
    viewer: &Viewer,
    id: DeckId,
    rival: Rival,
    games: i32,
    seed: u64,
) -> Result<Tally> {
    let games = match u16::try_from(games) {
        Ok(games @ 1..=MOST_SIMULATED_GAMES) => games,
        _ => {
            let message = format!("Simulate from 1 to {MOST_SIMULATED_GAMES} games.");
            return Err(Code::InvalidInput.at("games", message).into());
        }
    };
    let deck = decks::owned(&app.db, viewer, id).await?;
    let rules = deck.league().rules.game;
    let own = deck.to_roster("deckId")?;
    let other = match rival {
        Rival::Deck(id) => {
            let other = decks::owned(&app.db, viewer, id)
                .await
                .map_err(|error| error.moved_to("opponentDeckId"))?;
            if other.league().id != deck.league().id {
                let message = "This deck is of another league.";
                return Err(Code::WrongLeague.at("opponentDeckId", message).into());
            }
            other.to_roster("opponentDeckId")?
        }
        Rival::Team(team) => last_roster(app, team, deck.league().id).await?,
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
    app.simulation_cores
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
