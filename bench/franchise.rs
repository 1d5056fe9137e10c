//! Measures a computer draft, a season's odds, and then a simulated season beside live games.

use std::{cell::Cell, time::Duration};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tokio::time::{self, Instant};

use crate::{
    Bench,
    bots::Bots,
    client::Client,
    documents::document,
    latency::SteadyPlay,
    report::{median, percentile},
    server::{self, Server},
};

const DRAFT_TARGET: Duration = Duration::from_secs(10);
const ODDS_TARGET: Duration = Duration::from_secs(2);
const SEASON_TARGET: Duration = Duration::from_secs(20);
const TURN_TARGET_MS: f64 = 50.0;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The live games go on for this long at a time, until the season is over.
const SPELL_OF_PLAY: Duration = Duration::from_secs(1);

/// The commissioner of the measured league.
pub struct Founder {
    client: Client,
    token: String,
}

impl Founder {
    pub async fn new(server: &Server, bots: &Bots) -> anyhow::Result<Self> {
        Ok(Self {
            client: Client::connect(server.address).await?,
            token: bots.tokens().next().context("no bot")?,
        })
    }

    /// Founds a league in which the computer runs every team.
    pub async fn found(&mut self, bench: &Bench, name: &str) -> anyhow::Result<Value> {
        let teams = bench.plan.franchise_teams;
        // A kept database has the leagues of earlier runs.
        let number = bench.postgres.sql("SELECT count(*) FROM leagues").await?;
        let name = format!("{name} {number}");
        let answers = json!({ "name": name, "teams": teams, "divisions": teams.div_ceil(4) });
        let league = self.send("Found", answers).await?["league"].take();
        self.send("Autopilot", json!({ "teamId": league["viewerTeam"]["id"] }))
            .await?;
        Ok(league)
    }

    /// Runs the league's draft to its end, and gives it.
    pub async fn draft(&mut self, league: &Value) -> anyhow::Result<Value> {
        let draft = &league["draft"]["id"];
        self.send("StartDraft", json!({ "draftId": draft })).await?;
        self.wait_for("DraftProgress", draft, |draft| {
            draft["status"] == "COMPLETED"
        })
        .await
    }

    /// Gives the new season's id.
    pub async fn open_season(&mut self, bench: &Bench, league: &Value) -> anyhow::Result<Value> {
        let games = bench.plan.franchise_games_a_team;
        let terms = json!({ "leagueId": league["id"], "gamesATeam": games, "playoffTeams": 2 });
        Ok(self.send("OpenSeason", terms).await?["competition"]["id"].take())
    }

    /// Simulates the whole schedule. A game's stats are counted in the transaction that gives its fixture the result.
    pub async fn simulate(&mut self, season: &Value) -> anyhow::Result<()> {
        self.send(
            "Simulate",
            json!({ "competitionId": season, "until": "PLAYOFFS" }),
        )
        .await?;
        self.wait_for("GamesLeft", season, |season| {
            season["fixtures"]["totalCount"] == 0
        })
        .await?;
        Ok(())
    }

    pub async fn send(&mut self, operation: &str, variables: Value) -> anyhow::Result<Value> {
        self.client
            .send(Some(&self.token), &document(operation), variables)
            .await
    }

    /// Asks a query again and again, until its answer says that the work is done.
    async fn wait_for(
        &mut self,
        query: &str,
        id: &Value,
        is_done: impl Fn(&Value) -> bool,
    ) -> anyhow::Result<Value> {
        loop {
            let answer = self.send(query, json!({ "id": id })).await?;
            if is_done(&answer) {
                return Ok(answer);
            }
            time::sleep(BETWEEN_LOOKS).await;
        }
    }
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, report, .. } = bench;
    let server = bench.serve(bots).await?;
    let mut founder = Founder::new(&server, bots).await?;
    let league = founder.found(bench, "Benchmark").await?;
    time_draft(bench, &mut founder, &league).await?;
    let season = time_odds(bench, &mut founder, &league).await?;

    let pace = plan.turns_a_second_beside_season;
    let mut play = SteadyPlay::prepare(bench, &server, bots, pace, 2 * plan.steady_for).await?;
    let is_over = Cell::new(false);
    let simulation = async {
        let outcome = time_season(bench, &mut founder, &season).await;
        is_over.set(true);
        outcome
    };
    let live_games = async {
        let mut turns = Vec::new();
        while !is_over.get() {
            turns.extend(play.play_for(SPELL_OF_PLAY).await?);
        }
        Ok(turns)
    };
    let ((), turns) = tokio::try_join!(simulation, live_games)?;

    let p99 = percentile(&turns, 99);
    report.target(
        &format!("{pace} turns a second beside that season"),
        format!("p50 {:.1} ms, p99 {p99:.1} ms", median(&turns)),
        "p99 under 50 ms",
        p99 < TURN_TARGET_MS,
    );
    play.close(bench, &server).await?;
    server::audit(&bench.program, &bench.postgres).await
}

async fn time_draft(bench: &Bench, founder: &mut Founder, league: &Value) -> anyhow::Result<()> {
    let began = Instant::now();
    let draft = founder.draft(league).await?;
    let took = began.elapsed();
    bench.report.target(
        &format!(
            "The computer drafts {} teams of {}",
            bench.plan.franchise_teams, draft["rounds"]
        ),
        format!("{:.1} s", took.as_secs_f64()),
        "under 10 s",
        took < DRAFT_TARGET,
    );
    Ok(())
}

/// Opens the season, and gives its id. Its first odds have the most games to simulate.
async fn time_odds(bench: &Bench, founder: &mut Founder, league: &Value) -> anyhow::Result<Value> {
    let season = founder.open_season(bench, league).await?;
    let began = Instant::now();
    let has_odds = |season: &Value| !season["standings"][0]["odds"].is_null();
    founder.wait_for("Odds", &season, has_odds).await?;
    let took = began.elapsed();
    bench.report.target(
        &format!(
            "The playoff odds of {} teams, on opening day",
            bench.plan.franchise_teams
        ),
        format!("{:.1} s", took.as_secs_f64()),
        "under 2 s",
        took < ODDS_TARGET,
    );
    Ok(season)
}

async fn time_season(bench: &Bench, founder: &mut Founder, season: &Value) -> anyhow::Result<()> {
    let began = Instant::now();
    founder.simulate(season).await?;
    let took = began.elapsed();

    let games = bench.plan.franchise_teams * bench.plan.franchise_games_a_team / 2;
    let stored = founder.send("GamesStored", json!({ "id": season })).await?["totalCount"].take();
    ensure!(stored == games, "{stored} of {games} games were stored");
    bench.report.target(
        &format!("A season of {games} games is played, stored and counted"),
        format!(
            "{:.1} s, {:.0} games a second",
            took.as_secs_f64(),
            games as f64 / took.as_secs_f64()
        ),
        "under 20 s",
        took < SEASON_TARGET,
    );
    Ok(())
}
