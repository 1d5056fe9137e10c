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
/// Two decks in which nobody can score would go on for ever. No other game comes near it.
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
    play_on(Game::start(setup.into()).0, dice, choose, Vec::clear)
}

/// The same, with what happened on the field.
pub fn record(
    setup: Arc<Setup>,
    dice: &mut dyn Dice,
    choose: impl FnMut(&Game, Side) -> Option<Choice>,
) -> (Game, Vec<Event>) {
    let (game, mut record) = Game::start(setup);
    (
        play_on(game, dice, choose, |events| record.append(events)),
        record,
    )
}

fn play_on(
    mut game: Game,
    dice: &mut dyn Dice,
    mut choose: impl FnMut(&Game, Side) -> Option<Choice>,
    mut take: impl FnMut(&mut Vec<Event>),
) -> Game {
    let mut events = Vec::new();
    while let Some(decision) = game
        .decision()
        .filter(|_| game.state().inning <= MOST_INNINGS)
    {
        let choice = choose(&game, decision.side).expect("a manager answers every decision");
        game.advance(&choice, dice, &mut events)
            .expect("a manager picks among the options");
        take(&mut events);
    }
    game
}

/// Game `number` between two rosters. The first plays at home in the even ones, and `choose` is told whether it is the one to decide.
pub fn duel(
    rules: GameRules,
    [first, second]: [&Roster; 2],
    number: u64,
    rng: ChaCha8Rng,
    mut choose: impl FnMut(&Game, bool) -> Option<Choice>,
) -> Tally {
    let side = if number.is_multiple_of(2) {
        Side::Home
    } else {
        Side::Away
    };
    let rosters = PerSide::from_fn(|this| if this == side { first } else { second }.clone());
    let end = play(
        Setup::new(rules, rosters),
        &mut RandomDice(rng),
        |game, asked| choose(game, asked == side),
    );
    let score = end.state().score();
    let result = end.state().result();
    Tally {
        games: 1,
        wins: result.is_some_and(|result| result.winner == side).into(),
        runs_for: score[side].into(),
        runs_against: score[side.opponent()].into(),
    }
}

/// One side's results.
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
        let pull = Z * Z / games;
        let spread = Z * ((rate * (1.0 - rate) + pull / 4.0) / games).sqrt();
        [-spread, spread]
            .map(|spread| ((rate + pull / 2.0 + spread) / (1.0 + pull)).clamp(0.0, 1.0))
    }
}

/// Forecasts against what then happened, in bands of a tenth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Calibration(pub [Band; 10]);

#[derive(Clone, Copy, Debug, Default)]
pub struct Band {
    pub forecasts: u64,
    forecast_wins: f64,
    wins: u64,
}

impl Band {
    pub fn forecast(&self) -> f64 {
        self.forecast_wins / self.forecasts as f64
    }

    pub fn actual(&self) -> f64 {
        self.wins as f64 / self.forecasts as f64
    }
}

impl Calibration {
    /// `chances` are the home side's, all through one game.
    pub fn of_game(chances: &[f64], end: &Game) -> Self {
        let mut calibration = Self::default();
        let has_won = end
            .state()
            .result()
            .is_some_and(|result| result.winner == Side::Home);
        for &chance in chances {
            let band = &mut calibration.0[((chance * 10.0) as usize).min(9)];
            band.forecasts += 1;
            band.forecast_wins += chance;
            band.wins += u64::from(has_won);
        }
        calibration
    }

    pub fn largest_gap(&self) -> f64 {
        self.0
            .iter()
            .map(|band| (band.forecast() - band.actual()).abs())
            .fold(0.0, f64::max)
    }
}

impl std::iter::Sum for Calibration {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| {
            Self(std::array::from_fn(|index| Band {
                forecasts: a.0[index].forecasts + b.0[index].forecasts,
                forecast_wins: a.0[index].forecast_wins + b.0[index].forecast_wins,
                wins: a.0[index].wins + b.0[index].wins,
            }))
        })
    }
}
