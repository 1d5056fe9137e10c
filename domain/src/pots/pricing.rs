//! Targets and multipliers, from games between the two decks.
//!
//! No way of managing fills a pot more than plain choices do, so those bound the multipliers. The
//! coach's games keep the targets within reach of a game that is managed well.

use std::{ops::Range, sync::Arc};

use super::{Counts, Pot, PotKind, Pots, counting::counts_of};
use crate::{
    dice::{Dice, RandomDice},
    game::Setup,
    manager::{Computer, Manager, Plain},
    scoring::BoxScore,
    simulation,
};

/// So many games in a hundred stay at or under a pot's target.
const TARGET_PERCENTILE: usize = 85;
/// What the three thresholds pay, in proportion.
const WEIGHTS: [f64; 3] = [1.0, 2.5, 5.0];
/// What a stake would get back on average, if the sample had understated that by
/// [`MARGIN_OF_ERROR`].
const RETURN: f64 = 0.97;
/// How far a sample is allowed to be wrong, in standard errors.
const MARGIN_OF_ERROR: f64 = 2.5;
/// The most that a threshold pays. It bounds a pot that no game of the sample reached.
const HIGHEST_MULTIPLIER: f64 = 25.0;

/// How both sides are managed in the games that price a pot.
#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Nobody steals, bunts or is relieved.
    Plain,
    /// The AI manages at its best.
    BenchCoach,
}

impl Style {
    pub const BOTH: [Self; 2] = [Self::Plain, Self::BenchCoach];

    /// How many games in this style price a pot. The coach thinks, and so is far slower.
    pub fn games(self) -> u64 {
        match self {
            Self::Plain => 4000,
            Self::BenchCoach => 400,
        }
    }
}

/// The four counts of each of some games in one style.
#[derive(Clone, Debug, Default)]
pub struct Sample(pub Vec<[u16; 4]>);

impl Sample {
    /// Plays the games with these `numbers` of a seeded run.
    pub fn play(setup: &Arc<Setup>, style: Style, seed: u64, numbers: Range<u64>) -> Self {
        let counts = numbers.map(|number| {
            let mut dice = RandomDice(simulation::rng(seed, number));
            counts_of_one_game(setup, style, &mut dice)
        });
        Self(counts.collect())
    }

    /// Pots on which a stake gains in none of `samples`. Given `earlier` pots, it keeps their
    /// targets.
    pub fn price(samples: &[Self], earlier: Option<Pots>) -> Pots {
        PotKind::ALL.map(|kind| {
            let target = match earlier {
                Some(pots) => pots[kind as usize].target,
                None => target_for(samples, kind),
            };
            let multipliers = multipliers_for(samples, kind, target);
            Pot {
                target,
                multipliers,
            }
        })
    }

    fn counts(&self, kind: PotKind) -> impl Iterator<Item = u16> {
        self.0.iter().map(move |counts| counts[kind as usize])
    }

    fn percentile(&self, kind: PotKind) -> u16 {
        let mut counts: Vec<_> = self.counts(kind).collect();
        counts.sort_unstable();
        let index = counts.len() * TARGET_PERCENTILE / 100;
        counts.get(index).copied().unwrap_or(0)
    }

    /// The mean weight of the threshold that a game reaches, plus the margin of error.
    fn highest_likely_weight(&self, kind: PotKind, pot: Pot) -> f64 {
        let weights = || {
            self.counts(kind)
                .map(|count| pot.reached(count).map_or(0.0, |place| WEIGHTS[place]))
        };
        let games = self.0.len() as f64;
        let mean = weights().sum::<f64>() / games;
        let variance = weights().map(|weight| (weight - mean).powi(2)).sum::<f64>() / games;
        mean + MARGIN_OF_ERROR * (variance / games).sqrt()
    }
}

fn counts_of_one_game(setup: &Arc<Setup>, style: Style, dice: &mut dyn Dice) -> [u16; 4] {
    match style {
        Style::Plain => {
            let (_, events) = simulation::record(setup.clone(), dice, |game, _| Plain.choose(game));
            counts_of(&BoxScore::new(setup, &events))
        }
        Style::BenchCoach => {
            let mut coach = Computer::bench_coach();
            let (_, events) = simulation::record(setup.clone(), dice, |game, _| coach.choose(game));
            let events: Vec<_> = events.iter().collect();
            Counts::new(setup, &events, dice).for_pots
        }
    }
}

/// The lowest of the samples' targets, so that both styles often fill the pot and their returns
/// differ less.
fn target_for(samples: &[Sample], kind: PotKind) -> u16 {
    let lowest = samples.iter().map(|sample| sample.percentile(kind)).min();
    lowest.unwrap_or(0).max(1)
}

/// The multipliers, in hundredths, at which the sample that pays the most gives back [`RETURN`].
fn multipliers_for(samples: &[Sample], kind: PotKind, target: u16) -> [u16; 3] {
    let unpriced = Pot {
        target,
        multipliers: [0; 3],
    };
    let mean_weight = samples
        .iter()
        .map(|sample| sample.highest_likely_weight(kind, unpriced))
        .fold(0.0, f64::max);
    let [.., top_weight] = WEIGHTS;
    let scale = (RETURN / mean_weight).min(HIGHEST_MULTIPLIER / top_weight);
    WEIGHTS.map(|weight| (weight * scale * 100.0) as u16)
}
