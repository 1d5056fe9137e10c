//! Whole games between managers, on seeded dice.

use std::sync::Arc;

use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::{
    dice::{Dice, RandomDice},
    game::{Choice, Event, Game, PerSide, Roster, Setup, Side},
    league::GameRules,
};

/// The normal quantile for a 95% interval.
const Z: f64 = 1.96;
/// A simulated game is stopped after so many innings. Two decks in which nobody can score would go
/// on for ever, and no other game comes near it.
pub(crate) const MOST_INNINGS: u16 = 200;

/// The generator for game `number` of a run, so that a run is the same on any number of threads.
pub fn rng(seed: u64, number: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    rng
}

/// Plays to the end, with `choose` answering each decision for its side. Gives the last state.
pub fn play(
    setup: impl Into<Arc<Setup>>,
    dice: &mut dyn Dice,
    choose: impl FnMut(&Game, Side) -> Option<Choice>,
) -> Game {
    let (game, _) = Game::start(setup.into());
    play_on(game, dice, choose, Vec::clear)
}

/// Plays to the end as [`play`] does, and also gives the events on the field.
pub fn record(
    setup: Arc<Setup>,
    dice: &mut dyn Dice,
    choose: impl FnMut(&Game, Side) -> Option<Choice>,
) -> (Game, Vec<Event>) {
    let (game, mut record) = Game::start(setup);
    let end = play_on(game, dice, choose, |events| record.append(events));
    (end, record)
}

/// Plays `game` to its end. `drain` is given the events of each step, and must leave none.
fn play_on(
    mut game: Game,
    dice: &mut dyn Dice,
    mut choose: impl FnMut(&Game, Side) -> Option<Choice>,
    mut drain: impl FnMut(&mut Vec<Event>),
) -> Game {
    let mut events = Vec::new();
    while let Some(decision) = game.decision()
        && game.state().inning <= MOST_INNINGS
    {
        let choice = choose(&game, decision.side).expect("a manager answers every decision");
        game.advance(&choice, dice, &mut events)
            .expect("a manager picks among the options");
        drain(&mut events);
    }
    game
}

/// Plays game `number` between two rosters, and gives the first one's result.
///
/// The first plays at home in the even games. `choose` is told whether the first is to decide.
pub fn duel(
    rules: GameRules,
    rosters: [&Roster; 2],
    number: u64,
    rng: ChaCha8Rng,
    mut choose: impl FnMut(&Game, bool) -> Option<Choice>,
) -> Tally {
    let [first, second] = rosters.map(Roster::clone);
    let (side, home, away) = if number.is_multiple_of(2) {
        (Side::Home, first, second)
    } else {
        (Side::Away, second, first)
    };
    let setup = Setup::new(rules, PerSide { home, away });
    let end = play(setup, &mut RandomDice(rng), |game, asked| {
        choose(game, asked == side)
    });
    let score = end.state().score();
    Tally {
        games: 1,
        wins: end.state().is_won_by(side).into(),
        runs_for: score[side].into(),
        runs_against: score[side.opponent()].into(),
    }
}

/// One side's results over some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub runs_for: u64,
    pub runs_against: u64,
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |a, b| Self {
            games: a.games + b.games,
            wins: a.wins + b.wins,
            runs_for: a.runs_for + b.runs_for,
            runs_against: a.runs_against + b.runs_against,
        })
    }
}

impl Tally {
    /// The mean of `total` over the games.
    pub fn a_game(&self, total: u64) -> f64 {
        total as f64 / self.games as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.a_game(self.wins)
    }

    /// Wilson's 95% interval for the win rate.
    pub fn interval(&self) -> [f64; 2] {
        let rate = self.win_rate();
        let games = self.games as f64;
        let correction = Z * Z / games;
        let centre = rate + correction / 2.0;
        let spread = Z * ((rate * (1.0 - rate) + correction / 4.0) / games).sqrt();
        [centre - spread, centre + spread].map(|end| (end / (1.0 + correction)).clamp(0.0, 1.0))
    }
}

/// The number of equal bands into which forecasts are sorted.
const BANDS: usize = 10;

/// Forecasts against what then happened, in bands of a tenth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Calibration(pub [Band; BANDS]);

/// The forecasts that fell in one band, and how their games ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Band {
    pub forecasts: u64,
    /// The sum of the forecasts, which is the number of wins that they expect.
    forecast_wins: f64,
    wins: u64,
}

impl Band {
    /// The mean forecast.
    pub fn forecast(&self) -> f64 {
        self.forecast_wins / self.forecasts as f64
    }

    /// The share of the forecasts after which the home side won.
    pub fn actual(&self) -> f64 {
        self.wins as f64 / self.forecasts as f64
    }
}

impl Calibration {
    /// The calibration of one game. `chances` are the home side's, all through it.
    pub fn of_game(chances: &[f64], end: &Game) -> Self {
        let mut calibration = Self::default();
        let has_won = end.state().is_won_by(Side::Home);
        for &chance in chances {
            calibration.add(chance, has_won);
        }
        calibration
    }

    /// Notes one forecast, and whether what it gave a `chance` to then happened.
    pub fn add(&mut self, chance: f64, has_happened: bool) {
        let index = (chance * BANDS as f64) as usize;
        let band = &mut self.0[index.min(BANDS - 1)];
        band.forecasts += 1;
        band.forecast_wins += chance;
        band.wins += u64::from(has_happened);
    }

    /// The most by which any band's forecast missed what happened.
    pub fn largest_gap(&self) -> f64 {
        self.0
            .iter()
            .map(|band| (band.forecast() - band.actual()).abs())
            .fold(0.0, f64::max)
    }
}

impl std::iter::Sum for Calibration {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            for (band, more) in total.0.iter_mut().zip(part.0) {
                band.forecasts += more.forecasts;
                band.forecast_wins += more.forecast_wins;
                band.wins += more.wins;
            }
        }
        total
    }
}
