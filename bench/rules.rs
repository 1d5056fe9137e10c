//! Measures the rules alone, on one core: plain choices, seeded dice, and no commentary.

use std::{hint::black_box, sync::Arc, time::Instant};

use anyhow::{Context, anyhow};
use domain::{
    deck,
    dice::RandomDice,
    game::{Game, PerSide, Setup},
    manager::{Manager, Plain},
    simulation,
};
use service::holdings::{league_versions, leagues};

use crate::{Bench, report::whole};

const PAIRS_OF_DECKS: usize = 100;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    measure(
        bench,
        "classic",
        "The published rules alone, on one core",
        30_000.0,
    )?;
    measure(
        bench,
        leagues::DEFAULT_LEAGUE,
        "The rules with misplays, on one core",
        20_000.0,
    )
}

/// `target` is in games a second.
fn measure(bench: &Bench, league: &str, title: &str, target: f64) -> anyhow::Result<()> {
    let (rules, set) = league_versions::shipped(league)?.context("the league is not shipped")?;
    let mut rng = simulation::rng(1, 0);
    let mut roster = || {
        let pack = deck::draw_starter_pack(&set.cards, rules.starter_pack, &mut rng)?;
        deck::roster_of("Starters", &pack, &rules).map_err(|faults| anyhow!("{faults:?}"))
    };
    let mut setups = Vec::new();
    for _ in 0..PAIRS_OF_DECKS {
        let rosters = PerSide {
            home: roster()?,
            away: roster()?,
        };
        setups.push(Arc::new(Setup::new(rules.game, rosters)));
    }

    let games = bench.plan.simulated_games;
    let began = Instant::now();
    for (number, setup) in (0..games).zip(setups.iter().cycle()) {
        let mut dice = RandomDice(simulation::rng(2, number));
        let end = simulation::play(setup.clone(), &mut dice, |game: &Game, _| {
            Plain.choose(game)
        });
        black_box(end.state().result()).context("a game did not end")?;
    }
    let rate = games as f64 / began.elapsed().as_secs_f64();
    bench.report.target(
        title,
        format!("{} games a second", whole(rate)),
        &whole(target),
        rate >= target,
    );
    Ok(())
}
