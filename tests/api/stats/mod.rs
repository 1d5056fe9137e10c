//! Stat lines, leaders, search, the feed and exports, over games that are played through the API.

mod exports;
mod games;
mod lines;

use chrono::TimeDelta;

use crate::support::*;

struct Season {
    server: Server,
    home: Manager,
    away: Manager,
    /// Four games, a minute apart: two public, one private and one against the computer.
    games: Vec<Value>,
}

impl Season {
    async fn play() -> Self {
        let server = Server::start().await;
        server.run(Workers::Queues).await;
        let home = server.register("home").await;
        let away = server.register("away").await;
        let mut games = Vec::new();
        for (mode, visibility) in [
            ("ASYNC", "PUBLIC"),
            ("ASYNC", "PUBLIC"),
            ("ASYNC", "PRIVATE"),
            ("VS_AI", "PUBLIC"),
        ] {
            let opponent = Some(&away.team).filter(|_| mode == "ASYNC");
            let input = json!({ "deckId": home.deck, "opponentTeamId": opponent, "mode": mode, "visibility": visibility, "standingOrders": "NEVER" });
            let id =
                home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
            if opponent.is_some() {
                away.mutate(
                    "gameAccept",
                    json!({ "gameId": id, "deckId": away.deck, "standingOrders": "NEVER" }),
                    "",
                )
                .await
                .ok();
            }
            games.push(id);
            server.queue_rests().await;
            server.advance(TimeDelta::minutes(1)).await;
        }
        Self {
            server,
            home,
            away,
            games,
        }
    }

    async fn game(&self, index: usize, fields: &str) -> Value {
        self.home.read(&self.games[index], "Game", fields).await
    }
}

async fn ask(client: &Client, query: &str) -> Value {
    client.query(query, json!({})).await.ok()
}

fn sum(lines: &Value, count: &str) -> i64 {
    lines
        .each(&format!("/{count}"))
        .iter()
        .map(Json::number)
        .sum()
}
