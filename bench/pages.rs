//! Measures the lists that people browse, over a great deal of data, all of it in one league.

use anyhow::ensure;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    Bench,
    bots::{self, Bots, Terms},
    client::Client,
    documents::document,
    readers,
    report::{Report, count},
    requests::{self, Measurement, Servers},
    server::Server,
    site::Site,
};

const TARGET_MS: f64 = 20.0;
const CARDS_A_TEAM: usize = 500;
const SEARCHES: [&str; 8] = [
    "judge", "ohtani", "soto", "smith", "garcia", "jos", "will", "an",
];
pub const MEASURES: [&str; 8] = [
    "HITS",
    "HOME_RUNS",
    "AVERAGE",
    "ON_BASE_PLUS_SLUGGING",
    "WINS",
    "STRIKEOUTS_THROWN",
    "EARNED_RUN_AVERAGE",
    "WHIP",
];

/// Draws random variables for requests, from the data that has been made.
struct Sampler {
    rng: ChaCha8Rng,
    teams: usize,
    games: Vec<Value>,
}

/// One kind of request.
struct Page {
    name: &'static str,
    operation: &'static str,
    variables: fn(&mut Sampler) -> Value,
    target: Target,
}

/// How quick a kind of request must be.
#[derive(Clone, Copy)]
enum Target {
    /// It takes under [`TARGET_MS`] on the smaller data, and at most so many times that on the larger.
    GrowsAtMost(f64),
    /// It takes under so many milliseconds at every size.
    Under(f64),
    /// A request that must read every row that matches has no target, and is sent less often.
    None,
}

const PAGES: [Page; 7] = [
    Page {
        name: "A page of a collection",
        operation: "Collection",
        variables: Sampler::collection,
        target: Target::GrowsAtMost(2.0),
    },
    Page {
        name: "A search of the market",
        operation: "Market",
        variables: Sampler::market,
        target: Target::GrowsAtMost(2.0),
    },
    Page {
        name: "A team's games",
        operation: "TeamGames",
        variables: |sampler| json!({ "team": sampler.team() }),
        target: Target::GrowsAtMost(2.0),
    },
    Page {
        name: "A game's events",
        operation: "History",
        variables: |sampler| json!({ "id": sampler.games.choose(&mut sampler.rng) }),
        target: Target::GrowsAtMost(1.5),
    },
    Page {
        name: "A leaderboard",
        operation: "Leaders",
        variables: Sampler::leaders,
        target: Target::GrowsAtMost(2.0),
    },
    Page {
        name: "The market's `totalCount`",
        operation: "MarketCount",
        variables: |_| json!({}),
        target: Target::Under(25.0),
    },
    Page {
        name: "A leaderboard of all LIVE games, which adds up their lines",
        operation: "Leaders",
        variables: |_| json!({ "measure": "HITS", "of": "CARD", "filter": { "mode": "LIVE" } }),
        target: Target::None,
    },
];

impl Sampler {
    fn one<T: Clone>(&mut self, of: &[T]) -> Option<T> {
        of.choose(&mut self.rng).cloned()
    }

    /// Draws a team's id, as `sql/teams.sql` numbers them.
    fn team(&mut self) -> String {
        format!(
            "team_{:08x}{:024x}",
            1,
            self.rng.random_range(0..self.teams)
        )
    }

    fn filter(&mut self) -> Option<Value> {
        let search = self.one(&SEARCHES);
        self.one(&[
            json!({}),
            json!({ "search": search }),
            json!({ "position": "SHORTSTOP" }),
            json!({ "kind": "PITCHER", "rarities": ["RARE"] }),
        ])
    }

    fn sort(&mut self, fields: &[&str]) -> Value {
        json!({ "field": self.one(fields), "direction": self.one(&["ASCENDING", "DESCENDING"]) })
    }

    fn collection(&mut self) -> Value {
        json!({
            "team": self.team(),
            "filter": self.filter(),
            "sort": self.sort(&["POINTS", "NAME", "RARITY", "ACQUIRED"]),
        })
    }

    fn market(&mut self) -> Value {
        json!({
            "filter": self.filter(),
            "sort": self.sort(&["PRICE", "POINTS", "RARITY", "DATE"]),
        })
    }

    fn leaders(&mut self) -> Value {
        json!({
            "measure": self.one(&MEASURES),
            "of": self.one(&["CARD", "TEMPLATE", "TEAM"]),
        })
    }
}

/// Adds teams up to `teams`, with their cards and with copies of the games that were played.
async fn grow(bench: &Bench, sampler: &Sampler, teams: usize) -> anyhow::Result<()> {
    let originals = sampler
        .games
        .iter()
        .filter_map(|id| id.as_str()?.strip_prefix("game_"));
    let originals = format!("{{{}}}", originals.collect::<Vec<_>>().join(","));
    let variables = [
        ("first", sampler.teams.to_string()),
        ("last", teams.to_string()),
        ("originals", originals),
    ];
    let run = |script| bench.postgres.script(script, &variables);
    run(include_str!("sql/teams.sql")).await?;
    tokio::try_join!(
        run(include_str!("sql/cards.sql")),
        run(include_str!("sql/games.sql"))
    )?;
    Ok(())
}

async fn measure(
    servers: &Servers,
    page: &Page,
    sampler: &mut Sampler,
    samples: usize,
) -> anyhow::Result<Measurement> {
    let requests = match page.target {
        Target::None => samples.div_ceil(50),
        _ => samples,
    };
    let variables: Vec<_> = (0..requests).map(|_| (page.variables)(sampler)).collect();
    servers.measure(&document(page.operation), &variables).await
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench {
        plan,
        postgres,
        report,
        ..
    } = bench;
    let server = bench.serve(bots).await?;
    let play_out = async |_, client: &mut Client| {
        let mut game = bots.start(client, Terms::LIVE).await?;
        game.play(client, usize::MAX).await?;
        Ok(game.id().clone())
    };
    let games = bots::set_up(&server, 0..plan.samples.div_ceil(3), play_out).await?;
    postgres.queue_rests().await?;

    let made_before =
        "SELECT count(*) FROM teams WHERE name LIKE 'Team %' AND id::text LIKE '00000001-%'";
    let mut sampler = Sampler {
        rng: ChaCha8Rng::seed_from_u64(1),
        teams: postgres.number(made_before).await? as usize,
        games,
    };
    let mut site = Site::found(bench, &server, bots).await?;
    let servers = Servers {
        dugout: server,
        stock: Server::stock(postgres).await?,
    };
    let mut results = PAGES.map(|_| Vec::new());
    let mut sizes = plan.teams.clone();
    sizes.retain(|&teams| teams >= sampler.teams);
    ensure!(!sizes.is_empty(), "the kept data is too large for --quick");
    for &teams in &sizes {
        if teams > sampler.teams {
            eprintln!("  making {} cards and plays", count(teams * CARDS_A_TEAM));
            grow(bench, &sampler, teams).await?;
        }
        postgres.settle().await?;
        sampler.teams = teams;
        for (page, results) in PAGES.iter().zip(&mut results) {
            let result = measure(&servers, page, &mut sampler, plan.samples).await?;
            eprintln!("  {}: {result}", page.name);
            results.push(result);
        }
        site.measure(bench, &servers, bots).await?;
        if teams == plan.teams[0] {
            readers::run(bench, &servers.dugout, bots).await?;
        }
    }

    let sizes = Vec::from_iter(sizes.iter().map(|teams| count(teams * CARDS_A_TEAM)));
    report.figure(
        "Cards and plays, with a tenth as many listings",
        sizes.join(", then "),
    );
    for (page, results) in PAGES.iter().zip(results) {
        report_page(report, page, &results);
    }
    site.report(report);
    Ok(())
}

/// `results` has one measurement for each size of data, smallest first.
fn report_page(report: &Report, page: &Page, results: &[Measurement]) {
    let text = requests::in_words(results);
    let first = &results[0];
    let (target, is_met) = match page.target {
        Target::None => return report.figure(page.name, text),
        Target::Under(most_ms) => (
            format!("under {most_ms} ms"),
            results.iter().all(|result| result.p95_ms < most_ms),
        ),
        Target::GrowsAtMost(times) => {
            let scales = |result: &Measurement| {
                result.p95_ms <= times * first.p95_ms && result.statements == first.statements
            };
            (
                format!("under {TARGET_MS} ms, then at most {times} times that"),
                first.p95_ms < TARGET_MS && results.iter().all(scales),
            )
        }
    };
    report.target(page.name, text, &target, is_met);
}
