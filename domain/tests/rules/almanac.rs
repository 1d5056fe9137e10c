//! The shipped sets, held against their real seasons.

use dugout_domain::{
    almanac::{Accuracy, AlmanacError, Fixture, SeasonReplay},
    deck,
    forecast::Forecaster,
    game::{Game, Side},
    simulation,
};

use crate::shipped::{CLASSIC, DYNASTY};

#[test]
fn regular_hitters_come_within_five_points_of_avg_and_obp_and_ten_of_slg() {
    for league in [&DYNASTY, &CLASSIC] {
        let errors = Accuracy::of(&league.set.cards, league.set.almanac.as_ref().unwrap()).hitters;
        let line = errors.line;
        assert!(errors.players > 200, "{errors:?}");
        assert!(line.avg <= 0.005, "{errors:?}");
        assert!(line.obp <= 0.005, "{errors:?}");
        assert!(line.slg <= 0.010, "{errors:?}");
    }
}

#[test]
fn a_replay_gives_every_club_its_games_and_is_the_same_for_one_seed() {
    let mut almanac = CLASSIC.set.almanac.clone().unwrap();
    almanac.clubs.truncate(4);
    for club in &mut almanac.clubs {
        club.games = 20;
    }
    let play = |day: Vec<Fixture>| day.into_iter().map(Fixture::play).collect();
    let run = |seed| SeasonReplay::run(&CLASSIC.set.cards, &almanac, seed, play).unwrap();
    let replay = run(1);
    assert_eq!(replay.games(), 40);
    for record in &replay.records {
        assert_eq!(record.wins + record.losses, 20);
    }
    assert!(replay.run_expectancy.at(0, "---") > replay.run_expectancy.at(2, "---"));
    assert_eq!(replay.batting, run(1).batting);
    assert_ne!(replay.batting, run(2).batting);
}

#[test]
fn a_club_that_cannot_take_the_field_is_named() {
    let mut almanac = CLASSIC.set.almanac.clone().unwrap();
    almanac.clubs[0]
        .playing_time
        .retain(|key, _| key.ends_with("-h"));
    let error = SeasonReplay::run(&CLASSIC.set.cards, &almanac, 1, |_| Vec::new()).err();
    assert_eq!(
        error,
        Some(AlmanacError::ShortClub(almanac.clubs[0].name.clone()))
    );
}

#[test]
fn the_dearer_a_deck_is_the_better_its_chance() {
    for league in [&DYNASTY, &CLASSIC] {
        // The dearer deck's chances are sorted by how many times 400 points it is dearer.
        let mut chances = [const { Vec::new() }; 3];
        for number in 0..600 {
            let mut rng = simulation::rng(1, number);
            let mut draw =
                || deck::random_roster(&league.set.cards, &league.rules, &mut rng).unwrap();
            let mut decks = [draw(), draw()];
            decks.sort_by_key(|deck| deck.points());
            let [cheaper, dearer] = decks;
            let band = ((dearer.points() - cheaper.points()) / 400).min(2) as usize;
            let (game, _) = Game::start(league.setup(dearer, cheaper));
            chances[band].push(Forecaster::default().chance(&game, Side::Home));
        }
        let [near, apart, far] =
            chances.map(|chances| chances.iter().sum::<f64>() / chances.len() as f64);
        assert!(
            (0.5..0.54).contains(&near) && apart > near + 0.02 && far > apart + 0.02,
            "{near} {apart} {far}"
        );
    }
}
