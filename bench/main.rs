//! The benchmark: `cargo bench`. docs/performance.md has its method and its results.

mod bots;
mod client;
mod crowd;
mod deadlines;
mod documents;
mod early_turns;
mod floor;
mod franchise;
mod idle;
mod latency;
mod machine;
mod pages;
mod peer;
mod peer_idle;
mod peer_match;
mod peer_turns;
mod plan;
mod postgres;
mod readers;
mod report;
mod requests;
mod rest;
mod rules;
mod scoreboard;
mod server;
mod site;
mod socket;
mod socket_io;
mod spectators;
mod spent;
mod stock;
mod storage;
mod tables;
mod turns;

use std::{path::PathBuf, time::Duration};

use anyhow::Context;
use clap::{Parser, ValueEnum};

use crate::{bots::Bots, plan::Plan, postgres::Postgres, report::Report, server::Server};

/// The longest that any one part may take.
const GIVE_UP_AFTER: Duration = Duration::from_secs(40 * 60);

/// This is the server's own allocator, so that the baselines differ from it only in their code.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(name = "cargo bench --bench bench --")]
struct Arguments {
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Leave out ten times the data, which takes most of the time and the disk
    #[arg(long)]
    quick: bool,
    /// Keep the database in this folder. A later run of `pages` there measures the data that it finds, and larger
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Measure another build of `dugout`
    #[arg(long, default_value = env!("CARGO_BIN_EXE_dugout"))]
    program: PathBuf,
    /// `cargo bench` passes it. Without it, as under `cargo test`, every part runs at a toy size
    #[arg(long, hide = true)]
    bench: bool,
    /// Be the baseline's server, on this database
    #[arg(long, hide = true)]
    stock: Option<String>,
    /// What `cargo test` passes on for the other tests
    #[arg(hide = true, allow_hyphen_values = true)]
    for_tests: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Part {
    Rules,
    Storage,
    Turns,
    Latency,
    Crowd,
    Spectators,
    Scoreboard,
    Deadlines,
    Franchise,
    /// With the league's site, and turns beside heavy readers, which need the same data
    Pages,
    /// Last, since it leaves the bots with as many unfinished games as they may have
    Idle,
}

/// What every part works with.
struct Bench {
    plan: Plan,
    program: PathBuf,
    postgres: Postgres,
    report: Report,
}

impl Bench {
    /// Starts a new server each time, so that its memory is only this part's.
    async fn serve(&self, bots: &Bots) -> anyhow::Result<Server> {
        let server = Server::dugout(&self.program, &self.postgres).await?;
        bots.refresh_tokens(&server).await?;
        Ok(server)
    }

    async fn run(&self, part: Part, bots: &Bots) -> anyhow::Result<()> {
        match part {
            Part::Rules => rules::run(self),
            Part::Storage => storage::run(self, bots).await,
            Part::Turns => turns::run(self, bots).await,
            Part::Latency => latency::run(self, bots).await,
            Part::Crowd => crowd::run(self, bots).await,
            Part::Spectators => spectators::many_games(self, bots).await,
            Part::Scoreboard => scoreboard::run(self, bots).await,
            Part::Deadlines => deadlines::run(self, bots).await,
            Part::Franchise => franchise::run(self, bots).await,
            Part::Idle => {
                peer_idle::run(self).await?;
                idle::run(self, bots).await
            }
            Part::Pages => pages::run(self, bots).await,
        }
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let Arguments {
        only,
        quick,
        keep,
        program,
        bench,
        stock,
        for_tests,
    } = Arguments::parse();
    machine::allow_many_sockets()?;
    if let Some(database) = stock {
        return stock::serve(&database).await;
    }
    if !bench && !for_tests.is_empty() {
        // Particular tests were asked for.
        return Ok(());
    }
    let plan = if bench {
        Plan::full(quick)
    } else {
        Plan::toy()
    };
    let postgres = tokio::task::block_in_place(|| Postgres::start(keep))?;
    let bench = Bench {
        plan,
        program,
        postgres,
        report: Report::default(),
    };
    let server = Server::dugout(&bench.program, &bench.postgres).await?;
    let users = bench.postgres.number("SELECT count(*) FROM users").await?;
    let bots = Bots::register(&server, users as usize, bench.plan.clients).await?;
    drop(server);

    let parts = Part::value_variants()
        .iter()
        .filter(|part| only.is_empty() || only.contains(part));
    for &part in parts {
        eprintln!("{part:?}...");
        let outcome = tokio::time::timeout(GIVE_UP_AFTER, Box::pin(bench.run(part, &bots))).await;
        outcome
            .unwrap_or_else(|late| Err(late.into()))
            .with_context(|| format!("in {part:?}"))?;
    }
    println!(
        "{}\n\n{}",
        machine::describe(&bench.postgres).await?,
        bench.report
    );
    Ok(())
}
