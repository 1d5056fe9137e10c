//! Measures the pages of a league's site, by the web app's own queries, and the leaderboards that have a filter.

use chrono::{Datelike, Utc};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    Bench,
    bots::{self, Bots},
    documents::{Definitions, document},
    franchise::Founder,
    pages::MEASURES,
    report::Report,
    requests::{self, Measurement, Servers},
    server::Server,
};

const PAGE_TARGET_MS: f64 = 50.0;
const LEADERBOARD_TARGET_MS: f64 = 100.0;
/// The collecting league, which has all the made-up data.
const LARGE_LEAGUE: &str = "dynasty";

/// One kind of request, with the variables that it may be sent with.
struct Request {
    name: String,
    query: String,
    target_ms: f64,
    choices: Vec<Value>,
}

/// A franchise that has played its schedule, and what has been measured so far.
pub struct Site {
    franchise: String,
    season: Value,
    front_end: Definitions,
    rng: ChaCha8Rng,
    /// Each request's name and target, and its measurement at each size of data.
    results: Vec<(String, f64, Vec<Measurement>)>,
}

impl Site {
    pub async fn found(bench: &Bench, server: &Server, bots: &Bots) -> anyhow::Result<Self> {
        let mut founder = Founder::new(server, bots).await?;
        let league = founder.found(bench, "Site").await?;
        founder.draft(&league).await?;
        let season = founder.open_season(bench, &league).await?;
        founder.simulate(&season).await?;
        let hasten_reviews =
            "UPDATE apalis.jobs SET run_at = now() WHERE job_type = 'review_games'";
        bench.postgres.sql(hasten_reviews).await?;
        bench.postgres.queue_rests().await?;
        let slug = founder
            .send("LeagueSlug", json!({ "id": league["id"] }))
            .await?;
        Ok(Self {
            franchise: serde_json::from_value(slug["slug"].clone())?,
            season,
            front_end: Definitions::of_front_end()?,
            rng: ChaCha8Rng::seed_from_u64(2),
            results: Vec::new(),
        })
    }

    /// Measures every request at the present size of data, while the large league has games in play.
    pub async fn measure(
        &mut self,
        bench: &Bench,
        servers: &Servers,
        bots: &Bots,
    ) -> anyhow::Result<()> {
        bots.refresh_tokens(&servers.dugout).await?;
        let in_play = bots
            .start_many(&servers.dugout, bench.plan.watched_games)
            .await?;
        bench.postgres.queue_rests().await?;

        // The stats page opens on a league's season, or on all time if it has none.
        let schedule = json!({ "competitionId": self.season, "isPlayoff": false });
        let of_season = json!({ "slug": self.franchise, "filter": schedule });
        let of_all_time = json!({ "slug": LARGE_LEAGUE, "of": "CARD" });
        let mut requests = self.pages(bench, &self.franchise, "a franchise").await?;
        requests.push(self.page("StatsPage", "a franchise", vec![of_season]));
        requests.extend(self.pages(bench, LARGE_LEAGUE, "the large league").await?);
        requests.push(self.page("StatsPage", "the large league", vec![of_all_time]));
        requests.push(self.page("WatchPage", "all leagues", vec![json!({})]));
        requests.extend(self.leaderboards(bench).await?);
        for (index, request) in requests.into_iter().enumerate() {
            let drawn = (0..bench.plan.samples)
                .filter_map(|_| request.choices.choose(&mut self.rng).cloned());
            let result = servers
                .measure(&request.query, &Vec::from_iter(drawn))
                .await?;
            eprintln!("  {}: {result}", request.name);
            match self.results.get_mut(index) {
                Some((.., earlier)) => earlier.push(result),
                None => self
                    .results
                    .push((request.name, request.target_ms, vec![result])),
            }
        }
        bots::concede_all(&servers.dugout, in_play).await?;
        bench.postgres.queue_rests().await
    }

    pub fn report(&self, report: &Report) {
        for (name, target_ms, results) in &self.results {
            let is_met = results.iter().all(|result| result.p95_ms < *target_ms);
            report.target(
                name,
                requests::in_words(results),
                &format!("under {target_ms} ms"),
                is_met,
            );
        }
    }

    fn page(&self, operation: &str, league: &str, choices: Vec<Value>) -> Request {
        Request {
            name: format!("`{operation}` in {league}"),
            query: self.front_end.document(operation),
            target_ms: PAGE_TARGET_MS,
            choices,
        }
    }

    async fn pages(&self, bench: &Bench, slug: &str, league: &str) -> anyhow::Result<Vec<Request>> {
        let of_each = async |kind, column| {
            let ids = ids_in(bench, slug, kind, column).await?;
            anyhow::Ok(
                ids.iter()
                    .map(|id| json!({ "slug": slug, "id": id }))
                    .collect(),
            )
        };
        Ok(vec![
            self.page("LeaguePage", league, vec![json!({ "slug": slug })]),
            self.page("TeamPage", league, of_each("team", "team_id").await?),
            self.page(
                "PlayerPage",
                league,
                of_each("template", "template_id").await?,
            ),
            self.page("GamePage", league, of_each("game", "game_id").await?),
        ])
    }

    async fn leaderboards(&self, bench: &Bench) -> anyhow::Result<Vec<Request>> {
        let teams = ids_in(bench, LARGE_LEAGUE, "team", "team_id").await?;
        let of_each_team = |scope: fn(&String) -> Value| teams.iter().map(scope).collect();
        let season = json!({ "slug": self.franchise, "filter": { "competitionId": self.season } });
        let year = json!({ "filter": { "year": Utc::now().year() } });
        Ok(vec![
            leaderboard("a season", vec![season]),
            leaderboard("a year", vec![year]),
            leaderboard(
                "a team's players",
                of_each_team(|team| json!({ "forTeamId": team })),
            ),
            leaderboard(
                "a team's games",
                of_each_team(|team| json!({ "filter": { "teamId": team } })),
            ),
        ])
    }
}

/// A leaderboard of any measure and any kind of leader, over any of `scopes`.
fn leaderboard(name: &str, scopes: Vec<Value>) -> Request {
    let mut choices = Vec::new();
    for mut variables in scopes {
        for measure in MEASURES {
            for of in ["CARD", "TEMPLATE", "TEAM"] {
                variables["measure"] = measure.into();
                variables["of"] = of.into();
                choices.push(variables.clone());
            }
        }
    }
    Request {
        name: format!("A leaderboard of {name}"),
        query: document("ScopedLeaders"),
        target_ms: LEADERBOARD_TARGET_MS,
        choices,
    }
}

/// Draws the public ids of some teams, templates or games that have a stat line in the league.
async fn ids_in(
    bench: &Bench,
    slug: &str,
    kind: &str,
    column: &str,
) -> anyhow::Result<Vec<String>> {
    let query = format!(
        "SELECT '{kind}_' || replace(id::text, '-', '') FROM (
            SELECT DISTINCT {column} AS id FROM stat_lines WHERE league_id = (SELECT id FROM leagues WHERE slug = '{slug}')
        ) AS ids WHERE id IS NOT NULL ORDER BY md5(id::text) LIMIT {}",
        bench.plan.samples
    );
    Ok(bench
        .postgres
        .sql(&query)
        .await?
        .lines()
        .map(String::from)
        .collect())
}
