//! Playoff odds.

use dugout_domain::{
    card::Ratings,
    competition::{
        BestOf, Division, Played,
        odds::{Contender, Matchups, Odds, Season},
    },
    deck,
    game::{PerSide, Side},
    simulation,
};
use proptest::prelude::*;
use rand::RngExt;

use crate::{random_games::seeded, shipped::DYNASTY};

fn round_robin(teams: usize) -> Vec<PerSide<usize>> {
    let pairs = (0..teams).flat_map(|home| (0..teams).map(move |away| PerSide { home, away }));
    pairs.filter(|pair| pair.home != pair.away).collect()
}

fn won_by(teams: PerSide<usize>, winner: Side) -> Played<usize> {
    let runs = PerSide::from_fn(|side| (side == winner).into());
    Played {
        teams,
        runs,
        winner,
    }
}

fn even(teams: usize) -> Matchups {
    Matchups::from_chances((0..teams).map(|team| vec![0.5; team]).collect())
}

fn sum(odds: &[Odds], of: fn(&Odds) -> f64) -> f64 {
    (1e6 * odds.iter().map(of).sum::<f64>()).round() / 1e6
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn odds_add_up_to_the_places_that_there_are(seed: u64, divisions in 0..3_usize, playoff_teams in 2..=6_usize, played in 0..=30_usize) {
        const TEAMS: usize = 6;
        let mut rng = simulation::rng(seed, 0);
        let mut unplayed = round_robin(TEAMS);
        let played = unplayed.drain(..played).map(|teams| won_by(teams, Side::BOTH[rng.random_range(0..2)])).collect();
        let division = |number| Division {
            name: format!("Division {number}"),
            teams: (0..TEAMS).filter(|team| team % divisions == number).collect(),
        };
        let season = Season {
            teams: TEAMS,
            divisions: (0..divisions).map(division).collect(),
            played,
            unplayed,
            playoff_teams,
            ..Season::default()
        };
        let chances = (0..TEAMS).map(|team| (0..team).map(|_| rng.random_range(0.2..0.8)).collect()).collect();

        let odds = season.odds(&Matchups::from_chances(chances), &mut rng);
        assert_eq!(sum(&odds, |odds| odds.playoffs), playoff_teams as f64);
        assert_eq!(sum(&odds, |odds| odds.division), divisions.max(1) as f64);
        assert_eq!(sum(&odds, |odds| odds.title), 1.0);
        assert!(odds.iter().all(|odds| odds.title <= odds.playoffs && odds.division <= odds.playoffs));
    }
}

#[test]
fn a_team_that_is_sure_or_out_has_odds_of_one_or_nothing() {
    let mut played: Vec<_> = round_robin(4);
    let last = played.pop().unwrap();
    let lower_number_wins = |teams: PerSide<usize>| {
        won_by(
            teams,
            if teams.home < teams.away {
                Side::Home
            } else {
                Side::Away
            },
        )
    };
    let season = Season {
        teams: 4,
        played: played.into_iter().map(lower_number_wins).collect(),
        unplayed: vec![last],
        playoff_teams: 2,
        ..Season::default()
    };
    let odds = season.odds(&even(4), &mut simulation::rng(1, 0));
    assert_eq!(
        Vec::from_iter(odds.iter().map(|odds| odds.playoffs)),
        [1.0, 1.0, 0.0, 0.0]
    );
    assert!((odds[0].title - 0.5).abs() < 0.03, "{odds:?}");
}

#[test]
fn a_lead_in_a_series_counts() {
    let mut season = Season {
        teams: 2,
        playoff_teams: 2,
        seeds: vec![0, 1],
        ..Season::default()
    };
    season.series_rules.best_of = vec![BestOf::new(3).unwrap()];
    season.series_wins.insert((1, 1), 1);
    let odds = season.odds(&even(2), &mut simulation::rng(1, 0));
    assert!((odds[1].title - 0.75).abs() < 0.03, "{odds:?}");
}

#[test]
fn the_better_deck_has_the_better_odds() {
    let mut rng = simulation::rng(9, 0);
    let cards = DYNASTY.starter_pack(&mut rng);
    let with_more_on_base = |more| {
        let mut cards: Vec<_> = cards.iter().copied().cloned().collect();
        for card in &mut cards {
            if let Ratings::Hitter(hitter) = &mut card.ratings {
                hitter.on_base += more;
            }
        }
        let roster = deck::roster_of("Club", &Vec::from_iter(&cards), &DYNASTY.rules).unwrap();
        Some(Contender::new(&roster, Vec::new(), &DYNASTY.rules))
    };
    let teams = [0, 2].map(with_more_on_base);
    let season = Season {
        teams: 2,
        unplayed: round_robin(2).repeat(20),
        ..Season::default()
    };
    let odds = season.odds(&Matchups::of(&teams, &DYNASTY.rules), &mut rng);
    assert!(odds[1].title > 0.6, "{odds:?}");
}
