//! The rolls that a league names for tables of its own.

use std::collections::HashMap;

use dugout_domain::{
    dice::RandomDice,
    game::{Event, Game, PerSide, RollFault, Setup, Side},
    simulation,
};

use crate::{clubs, shipped::rules_with};

fn game() -> Game {
    let rules = rules_with("[rolls]\nfielding = [20, 6, 100]").unwrap();
    let roster = clubs::roster("Club", &clubs::cards(), &rules);
    let rosters = PerSide {
        home: roster.clone(),
        away: roster,
    };
    let (game, _) = Game::start(Setup::in_league(&rules, rosters).into());
    game
}

#[test]
fn every_face_of_every_die_is_as_likely() {
    const ROLLS: u32 = 40_000;
    let game = game();
    let mut dice = RandomDice(simulation::rng(1, 0));
    let mut counts = HashMap::<(u32, u8), u32>::new();
    for _ in 0..ROLLS {
        let (_, events) = game.call_roll(Side::Away, "fielding", &mut dice).unwrap();
        let Some(Event::RollShown { faces, .. }) = events.last() else {
            panic!("{events:?}");
        };
        for (sides, &face) in [20, 6, 100].into_iter().zip(faces) {
            *counts.entry((sides, face)).or_default() += 1;
        }
    }
    assert_eq!(counts.len(), 126);
    for ((sides, face), count) in counts {
        let expected = f64::from(ROLLS / sides);
        assert!((1..=sides).contains(&face.into()));
        assert!((f64::from(count) - expected).abs() < 4.0 * expected.sqrt());
    }
}

#[test]
fn only_a_named_roll_can_be_called_and_only_so_often() {
    let mut game = game();
    let mut dice = RandomDice(simulation::rng(1, 0));
    let unknown = game.call_roll(Side::Home, "injury", &mut dice);
    assert_eq!(unknown.err(), Some(RollFault::NoSuchRoll));
    for _ in 0..6 {
        (game, _) = game.call_roll(Side::Home, "fielding", &mut dice).unwrap();
    }
    let seventh = game.call_roll(Side::Home, "fielding", &mut dice);
    assert_eq!(seventh.err(), Some(RollFault::TooManyRolls));
    assert!(game.call_roll(Side::Away, "fielding", &mut dice).is_ok());
}

#[test]
fn a_roll_that_cannot_be_made_is_named_in_the_league_file() {
    let error = rules_with("[rolls]\njump = [20, 1]").unwrap_err();
    assert!(error.to_string().contains("2 to 100 sides"), "{error}");
}
