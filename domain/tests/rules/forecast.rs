//! Win probability, against the real rules and against what then happens.

use std::collections::HashMap;

use dugout_domain::{
    dice::{Dice, RandomDice, Roll},
    forecast::Forecaster,
    game::*,
    manager::{Computer, Manager},
    simulation::{self, Calibration},
};

use crate::shipped::{CLASSIC, DYNASTY, League};

/// Calls `look` at each decision of a game between two starter decks. Gives its end.
fn watch(league: &League, number: u64, mut look: impl FnMut(&Game)) -> Game {
    let mut rng = simulation::rng(5, number);
    let mut coach = Computer::bench_coach();
    let rosters = PerSide::from_fn(|_| league.starter_roster(&mut rng));
    simulation::play(
        Setup::new(league.rules.game, rosters),
        &mut RandomDice(rng),
        |game, _| {
            look(game);
            coach.choose(game)
        },
    )
}

/// The full run is `dugout sim calibration`. This one is too short to hold a band to 2 points.
#[test]
fn forecasts_come_true_about_as_often_as_they_say() {
    let calibration: Calibration = (0..2000)
        .map(|number| {
            let mut forecaster = Forecaster::default();
            let mut chances = Vec::new();
            let end = watch(&DYNASTY, number, |game| {
                chances.extend(
                    game.state()
                        .bases
                        .is_empty()
                        .then(|| forecaster.chance(game, Side::Home)),
                );
            });
            Calibration::of_game(&chances, &end)
        })
        .sum();
    assert!(calibration.largest_gap() < 0.045, "{calibration:?}");
}

#[test]
fn every_option_has_a_chance_and_memory_does_not_change_it() {
    for (league, number) in [(&DYNASTY, 1), (&CLASSIC, 2), (&CLASSIC, 3)] {
        let mut warm = Forecaster::default();
        let end = watch(league, number, |game| {
            let options: Vec<_> = game.options().collect();
            let chances = warm.weigh(game, &options);
            assert_eq!(chances, Forecaster::default().weigh(game, &options));
            assert!(
                chances
                    .iter()
                    .all(|chance| (0.0..=1.0).contains(&chance.unwrap()))
            );
            assert!(
                (warm.chance(game, Side::Home) + warm.chance(game, Side::Away) - 1.0).abs() < 1e-9
            );
        });
        assert_eq!(warm.chance(&end, end.state().result().unwrap().winner), 1.0);
    }
}

/// Reads three dice off a number below 8,000.
struct Counted(u32);

impl Dice for Counted {
    fn roll(&mut self, _index: u32) -> Roll {
        let face = (self.0 % 20) as u8 + 1;
        self.0 /= 20;
        face.try_into().unwrap()
    }
}

#[test]
fn the_outcomes_of_a_choice_are_those_of_rolling_every_die() {
    let key = |game: &Game| {
        format!(
            "{:?}",
            State {
                dice_rolled: 0,
                ..game.state().clone()
            }
        )
    };
    let mut seen = std::collections::HashSet::new();
    for number in 0..6 {
        watch([&DYNASTY, &CLASSIC][number % 2], number as u64, |game| {
            let state = game.state();
            for choice in game.calls().filter(|choice| {
                seen.insert((
                    choice.key(),
                    state.bases.count().min(2),
                    state.turn.alignment as u8,
                ))
            }) {
                let mut rolled: Vec<(State, f64)> = Vec::new();
                for dice in 0..8000 {
                    let next = State {
                        dice_rolled: 0,
                        ..game
                            .step(&choice, &mut Counted(dice))
                            .unwrap()
                            .0
                            .state()
                            .clone()
                    };
                    match rolled.iter_mut().find(|(other, _)| *other == next) {
                        Some((_, chance)) => *chance += 1.0 / 8000.0,
                        None => rolled.push((next, 1.0 / 8000.0)),
                    }
                }
                let mut gaps: HashMap<_, _> = rolled
                    .into_iter()
                    .map(|(state, chance)| (format!("{state:?}"), chance))
                    .collect();
                game.outcomes(&choice, |chance, next| {
                    *gaps.entry(key(next)).or_default() -= chance
                });
                assert!(
                    gaps.values().all(|gap| gap.abs() < 1e-9),
                    "{choice:?} in {state:?}"
                );
            }
        });
    }
    assert!(seen.len() > 25);
}

/// Were the sketch of an inning off, its value would drift from that of one real turn at bat followed by the sketch.
#[test]
fn a_forecast_does_not_drift_from_one_decision_to_the_next() {
    let mut drift = 0.0;
    let mut steps = 0.0;
    for number in 0..30 {
        let mut forecaster = Forecaster::default();
        watch(&DYNASTY, number, |game| {
            if game.state().phase == Phase::Offence {
                let side = game.state().batting();
                let mut after = 0.0;
                let before = forecaster.weigh(game, &[Choice::SwingAway])[0].unwrap();
                game.outcomes(&Choice::SwingAway, |chance, next| {
                    after += chance * forecaster.chance(next, side)
                });
                drift = drift + (after - before).abs();
                steps = steps + 1.0;
            }
        });
    }
    assert!(drift / steps < 0.003, "{}", drift / steps);
}
