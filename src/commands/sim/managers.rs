//! Two managers with the same deck.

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

/// With the times of the first manager's decisions.
struct Timed(Tally, Vec<Duration>);

impl Sum for Timed {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut times = Vec::new();
        Self(
            parts
                .map(|Self(tally, more)| (tally, times.extend(more)).0)
                .sum(),
            times,
        )
    }
}

pub fn run(first: Who, second: Who, same_lineup: bool, run: &Run) -> anyhow::Result<()> {
    let Timed(tally, mut times) = run.play(|league, number, mut rng| {
        let roster = league.starter_roster(&mut rng)?;
        let mut managers = [second.manager(), first.manager()];
        let mirrored = Setup::new(league.0.game, PerSide::from_fn(|_| roster.clone()));
        let [seconds, firsts] = managers.each_mut().map(|manager| {
            if same_lineup {
                roster.clone()
            } else {
                manager.line_up(&mirrored, Side::Home)
            }
        });
        let mut times = Vec::new();
        let tally = simulation::duel(
            league.0.game,
            [&firsts, &seconds],
            number,
            rng,
            |game, is_first| {
                let began = Instant::now();
                let choice = managers[usize::from(is_first)].choose(game);
                times.extend((is_first && number < GAMES_TIMED).then(|| began.elapsed()));
                choice
            },
        );
        Ok(Timed(tally, times))
    })?;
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
        "first": first, "second": second, "wins": tally.wins, "winRate": rate, "confidenceInterval": [low, high],
        "runsFor": runs_for, "runsAgainst": runs_against, "decisionMs": { "mean": mean, "p99": p99 },
    });
    let [rate, low, high] = [rate, low, high].map(|share| share * 100.0);
    let text = format!(
        "{first} beat {second} in {rate:.1}% of {} games (95% interval {low:.1} to {high:.1}), by {runs_for:.2} runs to {runs_against:.2}.\n\
         It decided in {mean:.3} ms on average, and in {p99:.3} ms at the 99th percentile.",
        tally.games
    );
    run.print(figures, &text);
    Ok(())
}
