//! `dugout sim managers`: plays two managers with the same deck.

use std::{
    iter::Sum,
    time::{Duration, Instant},
};

use domain::{
    game::{PerSide, Setup, Side},
    simulation::{self, Tally},
};
use serde_json::json;

use super::{Run, Who};

/// Only the first games' decisions are timed, which bounds the memory.
const GAMES_TIMED: u64 = 5000;

/// The first manager's results, and how long each of his decisions took.
#[derive(Default)]
struct Results {
    tally: Tally,
    decision_times: Vec<Duration>,
}

impl Sum for Results {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.tally = [total.tally, part.tally].into_iter().sum();
            total.decision_times.extend(part.decision_times);
        }
        total
    }
}

pub fn run(first: Who, second: Who, same_lineup: bool, run: &Run) -> anyhow::Result<()> {
    let results = run.play(|league, number, mut rng| {
        let rules = league.rules.game;
        let roster = league.starter_roster(&mut rng)?;
        let mut first_manager = first.manager();
        let mut second_manager = second.manager();
        let rosters = if same_lineup {
            [roster.clone(), roster]
        } else {
            let mirrored = Setup::new(rules, PerSide::from_fn(|_| roster.clone()));
            [
                first_manager.line_up(&mirrored, Side::Home),
                second_manager.line_up(&mirrored, Side::Home),
            ]
        };

        let mut decision_times = Vec::new();
        let tally = simulation::duel(rules, rosters.each_ref(), number, rng, |game, is_first| {
            if !is_first {
                return second_manager.choose(game);
            }
            let began = Instant::now();
            let choice = first_manager.choose(game);
            if number < GAMES_TIMED {
                decision_times.push(began.elapsed());
            }
            choice
        });
        Ok(Results {
            tally,
            decision_times,
        })
    })?;
    print(first, second, results, run);
    Ok(())
}

fn print(first: Who, second: Who, results: Results, run: &Run) {
    let tally = results.tally;
    let mut times = results.decision_times;
    times.sort_unstable();
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    let mean = ms(times.iter().sum()) / times.len() as f64;
    let p99 = ms(times[times.len() * 99 / 100]);
    let first = first.name();
    let second = second.name();
    let rate = tally.win_rate();
    let [low, high] = tally.interval();
    let runs_for = tally.a_game(tally.runs_for);
    let runs_against = tally.a_game(tally.runs_against);
    let figures = json!({
        "first": first,
        "second": second,
        "wins": tally.wins,
        "winRate": rate,
        "confidenceInterval": [low, high],
        "runsFor": runs_for,
        "runsAgainst": runs_against,
        "decisionMs": { "mean": mean, "p99": p99 },
    });
    let [rate, low, high] = [rate, low, high].map(|share| share * 100.0);
    let text = format!(
        "{first} beat {second} in {rate:.1}% of {} games (95% interval {low:.1} to {high:.1}), \
         by {runs_for:.2} runs to {runs_against:.2}.\n\
         It decided in {mean:.3} ms on average, and in {p99:.3} ms at the 99th percentile.",
        tally.games
    );
    run.print(figures, &text);
}
