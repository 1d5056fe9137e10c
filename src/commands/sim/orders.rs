//! `dugout sim orders`: counts how often each standing order asks a manager.

use std::iter::Sum;

use domain::{
    dice::RandomDice,
    manager::{Computer, Manager},
    orders::StandingOrders,
    simulation,
};
use serde_json::{Map, json};

use super::Run;

const ORDERS: [(StandingOrders, &str); 3] = [
    (StandingOrders::Always, "ALWAYS"),
    (StandingOrders::WithRunnersOn, "WITH_RUNNERS_ON"),
    (StandingOrders::WhenItMatters, "WHEN_IT_MATTERS"),
];

/// How many questions each of [`ORDERS`] has asked.
struct Questions([u64; ORDERS.len()]);

impl Sum for Questions {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = [0; ORDERS.len()];
        for Self(counts) in parts {
            for (sum, count) in total.iter_mut().zip(counts) {
                *sum += count;
            }
        }
        Self(total)
    }
}

/// The managers answer as the bench coach would.
pub fn run(run: &Run) -> anyhow::Result<()> {
    let Questions(questions) = run.play(|league, _, mut rng| {
        let setup = league.two_decks(&mut rng)?;
        let mut coach = Computer::bench_coach();
        let mut questions = [0; ORDERS.len()];
        simulation::play(setup, &mut RandomDice(rng), |game, _| {
            for ((orders, _), count) in ORDERS.iter().zip(&mut questions) {
                if orders.delegate(game, &mut coach).is_none() {
                    *count += 1;
                }
            }
            coach.choose(game)
        });
        Ok(Questions(questions))
    })?;

    let mut figures = Map::new();
    let mut lines = Vec::new();
    for ((_, name), count) in ORDERS.into_iter().zip(questions) {
        // Each game has two managers.
        let mean = count as f64 / 2.0 / run.games as f64;
        figures.insert(name.into(), mean.into());
        lines.push(format!("{name:16} asks a manager {mean:.1} times a game"));
    }
    run.print(json!({ "questions": figures }), &lines.join("\n"));
    Ok(())
}
