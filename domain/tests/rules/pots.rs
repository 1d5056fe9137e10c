//! What a pot pays, and that its price leaves no stake a gain.

use dugout_domain::{
    pots::{Pot, PotKind, Sample, Style},
    simulation,
};

use crate::shipped::DYNASTY;

#[test]
fn a_stake_pays_by_the_highest_threshold_reached() {
    let pot = Pot {
        target: 11,
        multipliers: [55, 140, 280],
    };
    assert_eq!(pot.thresholds(), [6, 9, 11]);
    assert_eq!(
        [5, 6, 8, 9, 11, 30].map(|count| pot.pays(99, count)),
        [0, 54, 54, 138, 277, 277]
    );
}

/// `POT_MATCHUPS` makes it longer, and `--nocapture` shows the figures.
#[test]
fn no_stake_gains_on_average_in_games_that_did_not_price_it() {
    let matchups = std::env::var("POT_MATCHUPS").map_or(1, |count| count.parse().unwrap());
    let mut returns = Vec::new();
    for matchup in 0..matchups {
        let mut rng = simulation::rng(7, matchup);
        let setup = DYNASTY.starter_setup(&mut rng);
        let samples =
            Style::BOTH.map(|style| Sample::play(&setup, style, matchup, 0..style.games()));
        let pots = Sample::price(&samples, None);
        for (style, games) in [(Style::Plain, 20_000), (Style::BenchCoach, 1000)] {
            let fresh = Sample::play(&setup, style, u64::MAX - matchup, 0..games).0;
            for kind in PotKind::ALL {
                let pot = pots[kind as usize];
                let counts = fresh.iter().map(|counts| counts[kind as usize]);
                let paid: f64 = counts.map(|count| f64::from(pot.pays(10_000, count))).sum();
                let share = paid / 10_000.0 / games as f64;
                assert!(
                    (0.4..1.0).contains(&share),
                    "{kind:?} in {style:?} games returns {share}: {pots:?}"
                );
                returns.push(share);
            }
        }
    }
    returns.sort_by(f64::total_cmp);
    println!(
        "{} returns, from {:.2} to {:.2}, with a median of {:.2}",
        returns.len(),
        returns[0],
        returns[returns.len() - 1],
        returns[returns.len() / 2]
    );
}
