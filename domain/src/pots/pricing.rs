//! Targets and multipliers, from games between the two decks.
//!
//! No way of managing fills a pot more than plain choices do, so those bound the multipliers. The coach's games keep
//! the targets within reach of a game that is managed well.

use std::{ops::Range, sync::Arc};

use super::{Counts, Pot, PotKind, Pots, counting::counts_of};
use crate::{
    dice::RandomDice,
    game::Setup,
    manager::{Computer, Manager, Plain},
    scoring::BoxScore,
    simulation,
};

/// So many games in a hundred stay at or under a pot's target.
const TARGET_PERCENTILE: usize = 85;
/// What the three thresholds pay, in proportion.
const WEIGHTS: [f64; 3] = [1.0, 2.5, 5.0];
/// What a stake would get back on average, if the sample had flattered it by [`DOUBT`].
const RETURN: f64 = 0.97;
/// In standard errors.
const DOUBT: f64 = 2.5;
/// For a pot that no game of the sample reached.
const HIGHEST_MULTIPLIER: f64 = 25.0;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Nobody steals, bunts or is relieved.
    Plain,
    BenchCoach,
}

impl Style {
    pub const BOTH: [Self; 2] = [Self::Plain, Self::BenchCoach];

    /// How many price a pot. The coach thinks, and so is far slower.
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
    /// The games with these `numbers` of a seeded run.
    pub fn play(setup: &Arc<Setup>, style: Style, seed: u64, numbers: Range<u64>) -> Self {
        let counts = numbers.map(|number| {
            let mut dice = RandomDice(simulation::rng(seed, number));
            let mut coach = Computer::bench_coach();
            let (_, events) = simulation::record(setup.clone(), &mut dice, |game, _| match style {
                Style::Plain => Plain.choose(game),
                Style::BenchCoach => coach.choose(game),
            });
            match style {
                Style::Plain => counts_of(&BoxScore::new(setup, &events)),
                Style::BenchCoach => {
                    Counts::new(setup, &Vec::from_iter(&events), &mut dice).for_pots
                }
            }
        });
        Self(counts.collect())
    }

    /// Pots that gain in none of `samples`. With `earlier` ones, their targets stay.
    pub fn price(samples: &[Self], earlier: Option<Pots>) -> Pots {
        PotKind::ALL.map(|kind| {
            // The lower, so that both styles often fill it, and their returns differ less.
            let usual = || {
                samples
                    .iter()
                    .map(|sample| sample.percentile(kind))
                    .min()
                    .unwrap_or(0)
                    .max(1)
            };
            let target = earlier.map_or_else(usual, |pots| pots[kind as usize].target);
            let unpriced = Pot {
                target,
                multipliers: [0; 3],
            };
            let cost = samples
                .iter()
                .map(|sample| sample.most_weight(kind, unpriced))
                .fold(0.0, f64::max);
            let scale = (RETURN / cost).min(HIGHEST_MULTIPLIER / WEIGHTS[2]);
            Pot {
                target,
                multipliers: WEIGHTS.map(|weight| (weight * scale * 100.0) as u16),
            }
        })
    }

    fn counts(&self, kind: PotKind) -> impl Iterator<Item = u16> {
        self.0.iter().map(move |counts| counts[kind as usize])
    }

    fn percentile(&self, kind: PotKind) -> u16 {
        let mut counts: Vec<_> = self.counts(kind).collect();
        counts.sort_unstable();
        counts
            .get(counts.len() * TARGET_PERCENTILE / 100)
            .copied()
            .unwrap_or(0)
    }

    /// The most that the mean weight of the threshold reached can well be.
    fn most_weight(&self, kind: PotKind, pot: Pot) -> f64 {
        let weights = || {
            self.counts(kind)
                .map(|count| pot.reached(count).map_or(0.0, |place| WEIGHTS[place]))
        };
        let games = self.0.len() as f64;
        let mean = weights().sum::<f64>() / games;
        let variance = weights().map(|weight| (weight - mean).powi(2)).sum::<f64>() / games;
        mean + DOUBT * (variance / games).sqrt()
    }
}
