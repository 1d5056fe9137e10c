//! The AI. A manager sees the game and never its dice.

use serde::{Deserialize, Serialize};

use crate::{
    forecast::Forecaster,
    game::{BATTING_SLOTS, Choice, Game, Phase, Roster, Setup, Side},
    matchup::Odds,
};

/// A slower man, or an earlier inning, is not worth the time that it takes to weigh a pinch runner.
const FASTER_BY: u8 = 3;
const INNINGS_FOR_PINCH_RUNNERS: u16 = 3;

pub trait Manager {
    /// One of `game.options()`, or `None` if the game is over.
    fn choose(&mut self, game: &Game) -> Option<Choice>;

    /// The roster of `side` as it takes the field, once both lineups have been shown in the lobby.
    fn line_up(&mut self, setup: &Setup, side: Side) -> Roster {
        setup.rosters[side].clone()
    }
}

/// Always takes the plain choice: the yardstick for other managers.
pub struct Plain;

impl Manager for Plain {
    fn choose(&mut self, game: &Game) -> Option<Choice> {
        game.options().next()
    }
}

/// The levels see the same, and differ in how large a gain it takes to get them off the bench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Level {
    /// In win probability. Even the hard one's is above zero, so that it makes no change for a rounding error.
    fn least_gain(self) -> f64 {
        match self {
            Self::Easy => 0.09,
            Self::Normal => 0.02,
            Self::Hard => 0.000_01,
        }
    }
}

/// The best answer to a decision.
pub struct Advice {
    pub choice: Choice,
    /// The win probability that it adds to the plain choice's.
    pub gain: f64,
}

pub struct Computer {
    level: Level,
    forecaster: Forecaster,
}

impl Computer {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            forecaster: Forecaster::reading_opponent(),
        }
    }

    /// It decides for a manager who is away, or has told it to.
    pub fn bench_coach() -> Self {
        Self::new(Level::Hard)
    }

    /// The plain choice, unless another gains enough for this level.
    pub fn advise(&mut self, game: &Game) -> Option<Advice> {
        self.advise_among(game, |_| true)
    }

    /// `is_allowed` must let the plain choice through.
    pub(crate) fn advise_among(
        &mut self,
        game: &Game,
        is_allowed: impl Fn(&Choice) -> bool,
    ) -> Option<Advice> {
        // A result is read, not chosen.
        if let Some(selection) = game.selection() {
            return Some(Advice {
                choice: Choice::Select(selection.stand_in),
                gain: 0.0,
            });
        }
        let mut choices: Vec<_> = game
            .calls()
            .chain(promising_changes(game))
            .filter(is_allowed)
            .collect();
        let chances = if choices.len() > 1 {
            self.forecaster.weigh(game, &choices)
        } else {
            Vec::new()
        };
        let plain = chances.first().copied().flatten().unwrap_or(0.0);
        let gains = chances.iter().enumerate().filter_map(|(index, &chance)| {
            Some((index, chance? - plain - unseen_cost(&choices[index], plain)))
        });
        let best = gains
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|best| best.1 >= self.level.least_gain());
        let (index, gain) = best.unwrap_or((0, 0.0));
        (!choices.is_empty()).then(|| Advice {
            choice: choices.swap_remove(index),
            gain,
        })
    }
}

impl Manager for Computer {
    fn choose(&mut self, game: &Game) -> Option<Choice> {
        Some(self.advise(game)?.choice)
    }

    /// It may name another starter, and then tries each batter one place higher.
    fn line_up(&mut self, setup: &Setup, side: Side) -> Roster {
        let mut chance = |roster: &Roster| {
            let mut setup = setup.clone();
            setup.rosters[side] = roster.clone();
            self.forecaster.chance(&Game::start(setup.into()).0, side)
        };
        let usual = &setup.rosters[side];
        let mut best = (chance(usual), usual.clone());
        let mut consider = |best: &mut (f64, Roster), roster: Roster| {
            let chance = chance(&roster);
            if chance >= best.0 + self.level.least_gain() {
                *best = (chance, roster);
            }
        };
        usual
            .with_other_starters()
            .for_each(|roster| consider(&mut best, roster));
        for slot in 1..BATTING_SLOTS {
            let roster = best.1.with_batter_moved_up(slot);
            consider(&mut best, roster);
        }
        best.1
    }
}

/// What the forecast leaves out, in win probability: a man who is used now cannot be used later, and the runs
/// that a walk risks also tire the pitcher. The figures were found by simulation, and are for an even game.
fn unseen_cost(choice: &Choice, chance: f64) -> f64 {
    let cost = match choice {
        Choice::IntentionalWalk => 0.012,
        Choice::PinchHit(_) => 0.005,
        Choice::PinchRun(..) => 0.002,
        _ => 0.0,
    };
    cost * 4.0 * chance * (1.0 - chance)
}

/// The lineup changes that are worth weighing, which costs far more than weighing a call. They may not be legal.
fn promising_changes(game: &Game) -> Vec<Choice> {
    let state = game.state();
    let batting = state.batting();
    let fielding = state.fielding();
    let batter = game.batter_card();
    let pitcher = game.pitcher_card();
    let tiredness = game.tiredness(fielding);
    let runs = |batter, pitcher, tiredness| Odds::of(batter, pitcher, tiredness).run_value();
    let as_it_is = runs(batter, pitcher, tiredness);
    match state.phase {
        Phase::FixLineup => game.options().collect(),
        Phase::Defence => {
            let arms = game
                .bullpen(fielding)
                .filter(|&arm| runs(batter, game.card(fielding, arm), 0) < as_it_is);
            arms.map(Choice::Relieve).collect()
        }
        Phase::Offence => {
            let bats = game
                .bench(batting)
                .filter(|&bat| runs(game.card(batting, bat), pitcher, tiredness) > as_it_is);
            let is_late = state.inning + INNINGS_FOR_PINCH_RUNNERS > game.setup().rules.innings;
            let speed = |player| game.card(batting, player).speed();
            let legs = state
                .bases
                .runners()
                .filter(|_| is_late)
                .flat_map(|(base, runner)| {
                    let faster = move |&other: &_| {
                        speed(other) >= speed(runner.player).saturating_add(FASTER_BY)
                    };
                    game.bench(batting)
                        .filter(faster)
                        .map(move |other| Choice::PinchRun(base, other))
                });
            bats.map(Choice::PinchHit).chain(legs).collect()
        }
        Phase::Send { .. } | Phase::Throw { .. } | Phase::Select(_) | Phase::Over(_) => Vec::new(),
    }
}
