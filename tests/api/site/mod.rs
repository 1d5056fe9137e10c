//! A league's site: its scores, totals, odds, reviews, news and chat.

mod chat;
mod exports;
mod news;
mod paging;
mod people;
mod previews;
mod reviews;
mod scoreboard;
mod seasons;
mod totals;

use chrono::TimeDelta;

use crate::{franchise::Franchise, support::*};

/// A franchise of four teams. People run the first two teams.
struct Summer {
    server: Server,
    league: Franchise,
    season: Value,
}

impl Summer {
    const GAMES_A_TEAM: i64 = 12;

    /// Its games have three innings.
    async fn opening_day() -> Self {
        let rules = [("game.innings", "3"), ("season.best_of", "3")];
        let (server, league) = Franchise::drafted(2, 4, &rules).await;
        let season = league.open_season(Self::GAMES_A_TEAM, 2).await;
        Self {
            server,
            league,
            season,
        }
    }

    /// Simulates so far, and waits for the reviews, the odds and the news.
    async fn play(&self, until: &str) {
        self.league.simulate(&self.season, until).await;
        self.server.hasten_jobs(TimeDelta::seconds(30)).await;
        self.server.queue_rests().await;
    }

    async fn read_league(&self, fields: &str) -> Value {
        self.server
            .stranger()
            .read(&self.league.id, "League", fields)
            .await
    }

    async fn read_team(&self, team: usize, fields: &str) -> Value {
        self.server
            .stranger()
            .read(&self.league.teams[team], "Team", fields)
            .await
    }

    async fn read_season(&self, fields: &str) -> Value {
        self.server
            .stranger()
            .read(&self.season, "Competition", fields)
            .await
    }
}

/// Has the coach play a whole game for both managers, and gives its id once it is counted.
async fn coached_game(server: &Server, [home, away]: [&Manager; 2], visibility: &str) -> Value {
    let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "ASYNC", "visibility": visibility, "standingOrders": "NEVER" });
    let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
    let input = json!({ "gameId": id, "deckId": away.deck, "standingOrders": "NEVER" });
    away.mutate("gameAccept", input, "").await.ok();
    server.queue_rests().await;
    id
}

/// Gives a finished game to `winner` by 1 to 0.
async fn award(commissioner: &Client, game: &Value, winner: &str) {
    let is_home = winner == "HOME";
    let input = json!({ "gameId": game, "winner": winner, "homeRuns": i32::from(is_home), "awayRuns": i32::from(!is_home), "reason": "An ineligible card" });
    commissioner
        .mutate("gameResultCorrect", input, "")
        .await
        .ok();
}

async fn dynasty(client: &Client, fields: &str) -> Value {
    let query = format!(r#"{{ league(slug: "dynasty") {{ {fields} }} }}"#);
    client.query(&query, json!({})).await.ok()
}

fn figure(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("not a figure: {value}"))
}

fn sum(list: &Value, pointer: &str) -> f64 {
    list.each(pointer).iter().map(figure).sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}
