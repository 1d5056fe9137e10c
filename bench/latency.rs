//! Times `gameDecide` in games that are played at a fixed pace.

use futures_util::{TryStreamExt, stream::FuturesUnordered};
use tokio::time::{self, Duration, Instant};

use crate::{
    Bench,
    bots::Bots,
    report::{count, median, ms, percentile},
    server::Server,
    tables::{self, Table, Waiting},
};

/// The time between the turns of one game.
const BETWEEN_TURNS: Duration = Duration::from_millis(200);

/// Games that are played at a fixed pace.
pub struct SteadyPlay<'a> {
    waiting: Waiting<'a>,
    tables: Vec<Table<'a>>,
    /// The time between one turn and the next, of any game.
    gap: Duration,
}

impl<'a> SteadyPlay<'a> {
    /// Opens enough games for `time`.
    pub async fn prepare(
        bench: &Bench,
        server: &Server,
        bots: &'a Bots,
        turns_a_second: u32,
        time: Duration,
    ) -> anyhow::Result<Self> {
        let waiting = Waiting::new(bots);
        let gap = Duration::from_secs(1) / turns_a_second;
        waiting.fill_for(server, time.div_duration_f64(gap)).await?;
        let tables =
            tables::open(server, bots, BETWEEN_TURNS.div_duration_f64(gap) as usize).await?;
        bench.postgres.queue_rests().await?;
        bench.postgres.settle().await?;
        Ok(Self {
            waiting,
            tables,
            gap,
        })
    }

    /// Each turn's time in ms. It is an open loop: the time counts from when the turn was due, however late it was sent.
    pub async fn play_for(&mut self, time: Duration) -> anyhow::Result<Vec<f64>> {
        let Self {
            waiting,
            tables,
            gap,
        } = self;
        let began = Instant::now();
        let running = tables.iter_mut().zip(0..).map(async |(table, place)| {
            let mut due = began + *gap * place;
            let mut times = Vec::new();
            while due < began + time {
                time::sleep_until(due).await;
                waiting.take_turn(table).await?;
                times.push(ms(due.elapsed()));
                due += BETWEEN_TURNS;
            }
            anyhow::Ok(times)
        });
        FuturesUnordered::from_iter(running).try_concat().await
    }

    pub async fn close(self, bench: &Bench, server: &Server) -> anyhow::Result<()> {
        self.waiting.close(bench, server, self.tables).await
    }
}

pub async fn run(bench: &Bench, bots: &Bots) -> anyhow::Result<()> {
    let Bench { plan, report, .. } = bench;
    let server = bench.serve(bots).await?;
    let mut play =
        SteadyPlay::prepare(bench, &server, bots, plan.turns_a_second, plan.steady_for).await?;
    let times = play.play_for(plan.steady_for).await?;
    let p99 = percentile(&times, 99);
    let measure = format!(
        "Latency at a steady {} turns a second",
        count(plan.turns_a_second as usize)
    );
    report.target(
        &measure,
        format!("p50 {:.1} ms, p99 {p99:.1} ms", median(&times)),
        "p99 under 25 ms",
        p99 < 25.0,
    );
    play.close(bench, &server).await
}
