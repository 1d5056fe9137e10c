//! Seasons and tournaments.

mod brackets;
mod corrections;
mod deadlines;
mod lost_cards;
mod news;
mod pots;
mod seasons;
mod tournaments;

use chrono::TimeDelta;

use crate::support::*;

const FIXTURE: &str = "id round isPlayoff deadline winner score { home away } homeTeam { id } awayTeam { id } game { id status }";

/// A competition in `dynasty`, among teams that leave every decision to the coach.
struct Field {
    server: Server,
    boss: Commissioner,
    managers: Vec<Manager>,
    id: Value,
}

impl Field {
    async fn of(teams: usize) -> Self {
        let server = Server::start().await;
        let boss = server.commissioner_of("dynasty").await;
        let mut managers = Vec::new();
        for number in 1..=teams {
            let manager = server.register(&format!("team{number}")).await;
            let orders =
                json!({ "teamId": manager.team, "mode": "ASYNC", "standingOrders": "NEVER" });
            manager
                .mutate("teamStandingOrdersSet", orders, "")
                .await
                .ok();
            managers.push(manager);
        }
        server.run(Workers::All).await;
        Self {
            server,
            boss,
            managers,
            id: Value::Null,
        }
    }

    async fn try_enter(&self, mutation: &str, mut input: Value) -> Reply {
        input["name"] = "The Cup".into();
        input.as_object_mut().unwrap().entry("teamIds").or_insert(
            self.managers
                .iter()
                .map(|manager| manager.team.clone())
                .collect(),
        );
        self.boss
            .mutate_league(mutation, input, "competition { id }")
            .await
    }

    async fn enter(mut self, mutation: &str, input: Value) -> Self {
        self.id = self.try_enter(mutation, input).await.ok()["competition"]["id"].take();
        self
    }

    async fn read(&self, fields: &str) -> Value {
        self.server
            .stranger()
            .query(
                &format!("{{ competition(id: {}) {{ {fields} }} }}", self.id),
                json!({}),
            )
            .await
            .ok()
    }

    async fn fixtures(&self) -> Vec<Value> {
        self.read(&format!("fixtures(first: 100) {{ nodes {{ {FIXTURE} }} }}"))
            .await["fixtures"]["nodes"]
            .list()
            .to_vec()
    }

    /// Runs the jobs, and lists the fixtures whose lobbies are open.
    async fn open(&self) -> Vec<Value> {
        self.server.queue_rests().await;
        self.fixtures()
            .await
            .into_iter()
            .filter(|fixture| fixture["game"]["status"] == "PENDING")
            .collect()
    }

    fn sides(&self, fixture: &Value) -> [&Manager; 2] {
        ["homeTeam", "awayTeam"].map(|side| {
            self.managers
                .iter()
                .find(|manager| manager.team == fixture[side]["id"])
                .unwrap()
        })
    }

    async fn play(&self, fixture: &Value) {
        for manager in self.sides(fixture) {
            manager
                .call("Ready", json!({ "gameId": fixture["game"]["id"] }))
                .await
                .ok();
        }
    }

    async fn award(&self, fixture: &Value, winner: &str) -> Reply {
        let (home, away) = if winner == "HOME" { (1, 0) } else { (0, 1) };
        self.boss.mutate_with_reason("fixtureResultSet", json!({ "fixtureId": fixture["id"], "winner": winner, "homeRuns": home, "awayRuns": away }), "").await
    }

    async fn wait(&mut self, time: TimeDelta) {
        self.server.advance(time).await;
        for manager in self.managers.iter_mut().chain([&mut self.boss.user]) {
            manager.client.token = None;
            manager.renew().await;
        }
    }

    async fn until(&self, fixture: &Value, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let fields = "winner isOverdue deadline game { id status mode }";
        eventually(what, async || {
            Some(self.boss.read(&fixture["id"], "Fixture", fields).await).filter(&holds)
        })
        .await
    }
}
