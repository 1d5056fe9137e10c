//! A season of four teams: its pots, its standings and its leaderboards.

use super::{assert_reply, start_server};
use crate::support::*;

/// A pot's target and multipliers are seeded by the game's id, so they differ from run to run. `stored` pins them.
const POTS: &str = "pots { kind count countInGame isOpen isFinal thresholds { percent } }
    viewerStakes { pot bid amount status }";

/// A season whose teams leave every decision to the bench coach.
struct Season {
    server: Server,
    managers: Vec<Manager>,
    id: Value,
}

impl Season {
    async fn start(league_source: &str) -> Self {
        let server = start_server().await;
        let commissioner = server.commissioner_of("dynasty").await;
        let rules = league_source.replace("innings = 9", "innings = 3");
        commissioner.apply(&rules).await.ok();
        let mut managers = Vec::new();
        for name in ["herons", "voles", "otters", "wrens"] {
            let manager = server.register(name).await;
            let orders =
                json!({ "teamId": manager.team, "mode": "ASYNC", "standingOrders": "NEVER" });
            let set = manager.mutate("teamStandingOrdersSet", orders, "");
            set.await.ok();
            managers.push(manager);
        }
        let teams: Vec<_> = managers.iter().map(|manager| &manager.team).collect();
        let input = json!({ "name": "Spring", "teamIds": teams, "meetings": 1, "playoffTeams": 2, "terms": { "prizes": [300, 100] } });
        let created = commissioner.mutate_league("seasonCreate", input, "competition { id }");
        let id = created.await.ok()["competition"]["id"].take();
        server.run(Workers::Queues).await;
        Self {
            server,
            managers,
            id,
        }
    }

    async fn read(&self, fields: &str) -> Value {
        let stranger = self.server.stranger();
        stranger.read(&self.id, "Competition", fields).await
    }

    /// Runs the jobs, and gives the first game whose lobby is open.
    async fn next_lobby(&self) -> Option<Value> {
        self.server.queue_rests().await;
        let fields =
            "fixtures { nodes { game { id status home { team { id } } away { team { id } } } } }";
        let games = self.read(fields).await["fixtures"]["nodes"].each("/game");
        games.into_iter().find(|game| game["status"] == "PENDING")
    }

    async fn play(&self, game: &Value) {
        for manager in &self.managers {
            let sides = [&game["home"]["team"]["id"], &game["away"]["team"]["id"]];
            if sides.contains(&&manager.team) {
                let ready = manager.call("Ready", json!({ "gameId": game["id"] }));
                ready.await.ok();
            }
        }
        self.server.queue_rests().await;
    }
}

#[tokio::test]
async fn pots_before_and_after_a_game() {
    let with_pots = DYNASTY.replace("[pots]\nenabled = false", "[pots]\nenabled = true");
    let season = Season::start(&with_pots).await;
    let game = season.next_lobby().await.unwrap();
    let fan = season.server.register("fan").await;
    for pot in ["HITS", "HOME_RUNS", "STRIKEOUTS"] {
        let stake = json!({ "gameId": game["id"], "teamId": fan.team, "pot": pot, "bid": "CALL" });
        fan.mutate("potStake", stake, "").await.ok();
    }
    let open = fan.read(&game["id"], "Game", POTS).await;
    season.play(&game).await;
    let replies = json!({
        "1 open": open,
        "2 settled": fan.read(&game["id"], "Game", POTS).await,
    });
    assert_reply("pots", &replies);
}

#[tokio::test]
async fn standings_and_leaderboards() {
    let season = Season::start(DYNASTY).await;
    while let Some(game) = season.next_lobby().await {
        season.play(&game).await;
    }
    let fields = "name kind status mode startsAt hoursPerGame playoffTeams prizes champion { name }
        standings { place wins losses percentage gamesBehind runsFor runsAgainst tieBreak team { name } }
        bracket { round bestOf top { seed wins hasWon team { name } } bottom { seed wins hasWon team { name } } }
        fixtures { nodes { round isPlayoff winner score { home away } homeTeam { name } awayTeam { name } } }";
    assert_reply("season", &season.read(fields).await);

    let query = "{ league(slug: \"dynasty\") {
        hits: leaderboard(measure: HITS, first: 5) { totalCount nodes { rank value card { template { name } team { name } } } }
        average: leaderboard(measure: AVERAGE, of: TEMPLATE, minimum: 5, first: 5) { nodes { rank value template { name } } }
        earnedRunAverage: leaderboard(measure: EARNED_RUN_AVERAGE, of: TEAM) { nodes { rank value team { name } } }
        stats {
            games
            batting { plateAppearances atBats hits doubles triples homeRuns walks strikeouts average onBase slugging }
            running { runs stolenBases caughtStealing }
            pitching { outs earnedRuns wins losses saves earnedRunAverage whip }
        }
    } }";
    let stranger = season.server.stranger();
    assert_reply("leaderboards", &stranger.query(query, json!({})).await.0);
}
