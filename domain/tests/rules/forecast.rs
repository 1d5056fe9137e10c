//! Win probability, against the real rules and against what then happens.

use std::collections::{HashMap, HashSet};

use dugout_domain::{
    dice::{Dice, RandomDice, Roll},
    forecast::Forecaster,
    game::*,
    manager::{Computer, Manager},
    simulation::{self, Calibration},
};

use crate::shipped::{CLASSIC, DYNASTY, League, PUBLISHED};

/// Calls `look` at each decision of a game between two starter decks. Gives its end.
fn watch(league: &League, number: u64, mut look: impl FnMut(&Game)) -> Game {
    let mut rng = simulation::rng(5, number);
    let mut coach = Computer::bench_coach();
    let setup = league.starter_setup(&mut rng);
    simulation::play(setup, &mut RandomDice(rng), |game, _| {
        look(game);
        coach.choose(game)
    })
}

/// The full run is `dugout sim calibration`. This one is too short to hold a band to 2 points.
#[test]
fn forecasts_come_true_about_as_often_as_they_say() {
    let calibration: Calibration = (0..2000)
        .map(|number| {
            let mut forecaster = Forecaster::default();
            let mut chances = Vec::new();
            let end = watch(&DYNASTY, number, |game| {
                if game.state().bases.is_empty() {
                    chances.push(forecaster.chance(game, Side::Home));
                }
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
            for chance in chances {
                assert!((0.0..=1.0).contains(&chance.unwrap()));
            }
            let both_sides = warm.chance(game, Side::Home) + warm.chance(game, Side::Away);
            assert!((both_sides - 1.0).abs() < 1e-9);
        });
        assert_eq!(warm.chance(&end, end.state().result().unwrap().winner), 1.0);
    }
}

/// The number of ways in which three dice can fall. No step of the published game rolls more.
const THREE_DICE: u32 = 20 * 20 * 20;

/// Dice that give the digits of a number in base 20.
struct DigitDice(u32);

impl Dice for DigitDice {
    fn roll(&mut self, _index: u32) -> Roll {
        let face = (self.0 % 20) as u8 + 1;
        self.0 /= 20;
        face.try_into().unwrap()
    }
}

#[test]
fn the_outcomes_of_a_choice_are_those_of_rolling_every_die() {
    let mut seen = HashSet::new();
    for number in 0..6 {
        watch([&PUBLISHED, &CLASSIC][number % 2], number as u64, |game| {
            let state = game.state();
            for choice in game.calls() {
                // It is slow, so each kind of case is checked only once.
                let runners = state.bases.count().min(2);
                if seen.insert((choice.key(), runners, state.turn.alignment as u8)) {
                    check_outcomes(game, &choice);
                }
            }
        });
    }
    assert!(seen.len() > 25);
}

/// Adds up each state's chance by rolling every die, takes off that by `outcomes`, and expects none
/// left.
fn check_outcomes(game: &Game, choice: &Choice) {
    let mut gaps: Vec<(State, f64)> = Vec::new();
    let mut add = |next: &Game, chance: f64| {
        let next = State {
            dice_rolled: 0,
            ..next.state().clone()
        };
        match gaps.iter_mut().find(|(other, _)| *other == next) {
            Some((_, gap)) => *gap += chance,
            None => gaps.push((next, chance)),
        }
    };
    for dice in 0..THREE_DICE {
        let (next, _) = game.step(choice, &mut DigitDice(dice)).unwrap();
        add(&next, 1.0 / f64::from(THREE_DICE));
    }
    game.outcomes(choice, |chance, next| add(next, -chance));
    for (_, gap) in gaps {
        assert!(gap.abs() < 1e-9, "{choice:?} in {:?}", game.state());
    }
}

/// A step with misplays can roll six dice, so its ways are sampled.
#[test]
fn with_misplays_the_outcomes_of_a_choice_are_as_likely_as_the_dice_make_them() {
    const TRIES: u32 = 20_000;
    let mut seen = HashSet::new();
    let mut dice = RandomDice(simulation::rng(6, 0));
    let summary = |game: &Game| {
        let state = game.state();
        let runs = state.score().home + state.score().away;
        (state.outs, state.bases.to_string(), runs)
    };
    for number in 0..3 {
        watch(&DYNASTY, number, |game| {
            for choice in game.calls() {
                if !seen.insert((choice.key(), game.state().bases.to_string())) {
                    continue;
                }
                let mut chances = HashMap::<_, (f64, f64)>::new();
                game.outcomes(&choice, |chance, next| {
                    chances.entry(summary(next)).or_default().0 += chance;
                });
                for _ in 0..TRIES {
                    let (next, _) = game.step(&choice, &mut dice).unwrap();
                    chances.entry(summary(&next)).or_default().1 += 1.0 / f64::from(TRIES);
                }
                for (end, (expected, found)) in chances {
                    let five_sigma = 5.0 * (expected / f64::from(TRIES)).sqrt();
                    assert!(
                        (expected - found).abs() <= five_sigma,
                        "{choice:?}: {end:?}"
                    );
                }
            }
        });
    }
    assert!(seen.len() > 25);
}

/// Were the model of a turn at bat off, its value would drift from that of one real turn followed
/// by the model.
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
                drift += (after - before).abs();
                steps += 1.0;
            }
        });
    }
    assert!(drift / steps < 0.003, "{}", drift / steps);
}
