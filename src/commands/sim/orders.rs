//! How often each standing order asks a manager.

use std::iter::Sum;

use domain::{
    dice::RandomDice,
    manager::{Computer, Manager},
    orders::StandingOrders,
    simulation,
};
use serde_json::{Value, json};

use super::Run;

const ORDERS: [(StandingOrders, &str); 3] = [
    (StandingOrders::Always, "ALWAYS"),
    (StandingOrders::WithRunnersOn, "WITH_RUNNERS_ON"),
    (StandingOrders::WhenItMatters, "WHEN_IT_MATTERS"),
];

/// By [`ORDERS`].
struct Questions([u64; ORDERS.len()]);

impl Sum for Questions {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self([0; _]), |a, b| {
            Self(std::array::from_fn(|index| a.0[index] + b.0[index]))
        })
    }
}

/// The managers answer as the coach would.
pub fn run(run: &Run) -> anyhow::Result<()> {
    let Questions(questions) = run.play(|league, _, mut rng| {
        let mut coach = Computer::bench_coach();
        let mut questions = [0; _];
        simulation::play(
            league.two_decks(&mut rng)?,
            &mut RandomDice(rng),
            |game, _| {
                for ((orders, _), count) in ORDERS.iter().zip(&mut questions) {
                    *count += u64::from(orders.delegate(game, &mut coach).is_none());
                }
                coach.choose(game)
            },
        );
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
    run.print(
        json!({ "questions": Value::from_iter(a_manager) }),
        &lines.join("\n"),
    );
    Ok(())
}
