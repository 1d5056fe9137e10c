//! Seeded simulations on all cores. A run is the same on any number of them.

mod points;
mod season;

use std::{
    iter::Sum,
    time::{Duration, Instant},
};

use anyhow::{Context, anyhow};
use domain::{
    card::CardSet,
    deck,
    dice::RandomDice,
    forecast::Forecaster,
    game::{PerSide, Phase, Roster, Setup, Side},
    league::LeagueRules,
    manager::{Computer, Level, Manager, Plain},
    orders::StandingOrders,
    simulation::{self, Calibration, Tally},
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rand::rngs::ChaCha8Rng;
use rayon::prelude::*;
pub(super) use season::play_in_parallel;
use serde_json::{Value, json};

/// Only the first games' decisions are timed, which bounds the memory.
const GAMES_TIMED: u64 = 5000;

#[derive(clap::Subcommand)]
pub enum Sim {
    /// Play two managers against each other with the same starter deck, taking turns at home
    Managers {
        first: Who,
        second: Who,
        /// Keep each from changing its starter and batting order, as it may in the lobby
        #[arg(long)]
        same_lineup: bool,
        #[command(flatten)]
        run: Run,
    },
    /// Hold win probability before each pitch against what then happened
    Calibration {
        /// Who manages both sides
        #[arg(long, default_value = "hard")]
        manager: Who,
        #[command(flatten)]
        run: Run,
    },
    /// Replay a real season with its cards, clubs and playing time
    Season(season::Season),
    /// Play random legal decks against each other, by how much dearer one is
    Points {
        #[command(flatten)]
        run: Run,
    },
    /// Count how often each standing order asks a manager
    Orders {
        #[command(flatten)]
        run: Run,
    },
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Who {
    /// Always takes the plain choice
    Plain,
    Easy,
    Normal,
    Hard,
}

impl Who {
    fn manager(self) -> Box<dyn Manager> {
        match self {
            Self::Plain => Box::new(Plain),
            Self::Easy => Box::new(Computer::new(Level::Easy)),
            Self::Normal => Box::new(Computer::new(Level::Normal)),
            Self::Hard => Box::new(Computer::new(Level::Hard)),
        }
    }

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(clap::Args)]
pub struct Run {
    /// How many games to play
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// The same seed gives the same decks and dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A shipped league: dynasty or classic
    #[arg(long, default_value = service::leagues::DEFAULT_LEAGUE)]
    league: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct League(LeagueRules, CardSet);

impl League {
    fn starter_roster(&self, rng: &mut ChaCha8Rng) -> anyhow::Result<Roster> {
        let pack = deck::draw_starter_pack(&self.1.cards, self.0.starter_pack, rng)?;
        deck::roster_of("Starters", &pack, &self.0)
            .map_err(|faults| anyhow!("a starter deck is not legal: {faults:?}"))
    }

    fn two_decks(&self, rng: &mut ChaCha8Rng) -> anyhow::Result<Setup> {
        let rosters = PerSide { home: self.starter_roster(rng)?, away: self.starter_roster(rng)? };
        Ok(Setup::new(self.0.game, rosters))
    }
}

fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")
        .expect("the template is valid");
    ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear)
}

impl Run {
    fn play<T: Send + Sum>(
        &self,
        game: impl Fn(&League, u64, ChaCha8Rng) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<T> {
        let shipped = service::leagues::shipped(&self.league)?;
        let (rules, cards) =
            shipped.with_context(|| format!("no league `{}` is shipped", self.league))?;
        let (league, bar) = (League(rules, cards), progress_bar(self.games));
        let results = (0..self.games)
            .into_par_iter()
            .map(|number| game(&league, number, simulation::rng(self.seed, number)));
        results.inspect(|_| bar.inc(1)).sum()
    }

    fn print(&self, mut figures: Value, text: &str) {
        (figures["games"], figures["seed"], figures["league"]) =
            (self.games.into(), self.seed.into(), self.league.as_str().into());
        if self.json { println!("{figures}") } else { println!("{text}") }
    }
}

impl Sim {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Managers { first, second, same_lineup, run } => {
                managers(first, second, same_lineup, &run)
            }
            Self::Calibration { manager, run } => calibration(manager, &run),
            Self::Season(season) => season.run(),
            Self::Points { run } => points::run(&run),
            Self::Orders { run } => orders(&run),
        }
    }
}

/// With the times of the first manager's decisions.
struct Timed(Tally, Vec<Duration>);

impl Sum for Timed {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut times = Vec::new();
        Self(parts.map(|Self(tally, more)| (tally, times.extend(more)).0).sum(), times)
    }
}

fn managers(first: Who, second: Who, same_lineup: bool, run: &Run) -> anyhow::Result<()> {
    let Timed(tally, mut times) = run.play(|league, number, mut rng| {
        let (roster, mut managers) =
            (league.starter_roster(&mut rng)?, [second.manager(), first.manager()]);
        let mirrored = Setup::new(league.0.game, PerSide::from_fn(|_| roster.clone()));
        let [seconds, firsts] = managers.each_mut().map(|manager| {
            if same_lineup { roster.clone() } else { manager.line_up(&mirrored, Side::Home) }
        });
        let mut times = Vec::new();
        let tally =
            simulation::duel(league.0.game, [&firsts, &seconds], number, rng, |game, is_first| {
                let (began, choice) =
                    (Instant::now(), managers[usize::from(is_first)].choose(game));
                times.extend((is_first && number < GAMES_TIMED).then(|| began.elapsed()));
                choice
            });
        Ok(Timed(tally, times))
    })?;
    times.sort_unstable();
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    let (mean, p99) =
        (ms(times.iter().sum()) / times.len() as f64, ms(times[times.len() * 99 / 100]));
    let (first, second, rate, [low, high]) =
        (first.name(), second.name(), tally.win_rate(), tally.interval());
    let (runs_for, runs_against) = (tally.a_game(tally.runs_for), tally.a_game(tally.runs_against));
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

fn calibration(who: Who, run: &Run) -> anyhow::Result<()> {
    let calibration: Calibration = run.play(|league, _, mut rng| {
        let (mut manager, mut forecaster, mut chances) =
            (who.manager(), Forecaster::default(), Vec::new());
        let end = simulation::play(league.two_decks(&mut rng)?, &mut RandomDice(rng), |game, _| {
            chances.extend(
                (game.state().phase == Phase::Defence).then(|| forecaster.chance(game, Side::Home)),
            );
            manager.choose(game)
        });
        Ok(Calibration::of_game(&chances, &end))
    })?;
    let (mut bands, mut text) =
        (Vec::new(), String::from("    Band  Forecasts  Forecast  Happened\n"));
    for (from, band) in (0..).step_by(10).zip(calibration.0).filter(|(_, band)| band.forecasts > 0)
    {
        let (count, forecast, actual) = (band.forecasts, band.forecast(), band.actual());
        bands.push(json!({ "fromPercent": from, "forecasts": count, "forecast": forecast, "actual": actual }));
        text += &format!(
            "{from:3}-{:3}%  {count:9}  {:7.1}%  {:7.1}%\n",
            from + 10,
            forecast * 100.0,
            actual * 100.0
        );
    }
    text += &format!("The largest gap is {:.1} points.", calibration.largest_gap() * 100.0);
    run.print(
        json!({ "manager": who.name(), "bands": bands, "largestGap": calibration.largest_gap() }),
        &text,
    );
    Ok(())
}

const ORDERS: [(StandingOrders, &str); 3] = [
    (StandingOrders::Always, "ALWAYS"),
    (StandingOrders::WithRunnersOn, "WITH_RUNNERS_ON"),
    (StandingOrders::WhenItMatters, "WHEN_IT_MATTERS"),
];

/// By [`ORDERS`].
struct Questions([u64; ORDERS.len()]);

impl Sum for Questions {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self([0; _]), |a, b| Self(std::array::from_fn(|index| a.0[index] + b.0[index])))
    }
}

/// The managers answer as the coach would.
fn orders(run: &Run) -> anyhow::Result<()> {
    let Questions(questions) = run.play(|league, _, mut rng| {
        let (mut coach, mut questions) = (Computer::bench_coach(), [0; _]);
        simulation::play(league.two_decks(&mut rng)?, &mut RandomDice(rng), |game, _| {
            for ((orders, _), count) in ORDERS.iter().zip(&mut questions) {
                *count += u64::from(orders.delegate(game, &mut coach).is_none());
            }
            coach.choose(game)
        });
        Ok(Questions(questions))
    })?;
    let a_manager = ORDERS
        .iter()
        .zip(questions)
        .map(|(&(_, name), count)| (name, count as f64 / 2.0 / run.games as f64));
    let lines: Vec<_> = a_manager
        .clone()
        .map(|(name, count)| format!("{name:16} asks a manager {count:.1} times a game"))
        .collect();
    run.print(json!({ "questions": Value::from_iter(a_manager) }), &lines.join("\n"));
    Ok(())
}
