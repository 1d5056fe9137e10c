//! Seeded games between starter decks, with every invariant checked after every step.

use std::{collections::HashSet, sync::Arc};

use dugout_domain::{
    card::{Icon, Reading},
    commentary, deck,
    dice::RandomDice,
    game::*,
    manager::{Computer, Manager, Plain},
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IteratorRandom};

use crate::{
    invariants, made_up,
    shipped::{CLASSIC, DYNASTY, League},
};

/// A game that takes more steps does not end. This is some twenty times the usual length.
const MOST_STEPS: usize = 5000;

/// Settings for proptest that give the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn dynasty_games_keep_the_invariants(seed: u64) {
        play_at_random(&DYNASTY, seed);
    }

    #[test]
    fn classic_games_keep_the_invariants(seed: u64) {
        play_at_random(&CLASSIC, seed);
    }
}

#[test]
fn games_with_selected_and_declared_results_keep_the_invariants() {
    let mut declared = 0;
    for seed in 0..400 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let league = [&*DYNASTY, &*CLASSIC][seed as usize % 2];
        let home = roster_with_some_images(league, &mut rng);
        let away = roster_with_some_images(league, &mut rng);
        let mut setup = Setup::new(league.rules.game, PerSide { home, away });
        setup.rules.selection = SelectionRules {
            dice: vec![6, 6, 6, 20].try_into().unwrap(),
            pitch_picks_card: seed % 3 > 0,
        };
        let record = play_out(setup.into(), seed, rng);
        declared += record.iter().filter(|event| declares_moves(event)).count();
    }
    assert!(declared > 100, "{declared}");
}

#[test]
fn games_with_every_option_on_keep_the_invariants_and_reach_every_play() {
    let mut kinds = HashSet::new();
    let mut icons = HashSet::new();
    for seed in 0..800 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let setup = setup_with_every_option(&mut rng);
        for event in play_out(setup.into(), seed, rng) {
            match event {
                Event::Played(play) => kinds.insert(play.kind as u8),
                Event::IconUsed { icon, .. } => icons.insert(icon as u8),
                _ => continue,
            };
        }
    }
    assert_eq!(kinds.len(), usize::from(PlayKind::Error as u8) + 1);
    assert_eq!(icons.len(), usize::from(Icon::StolenBase as u8) + 1);
}

/// A game with misplays, icons, a late bench and a league's own roll. Some cards are only images.
fn setup_with_every_option(rng: &mut ChaCha8Rng) -> Setup {
    let mut rules = DYNASTY.rules.clone();
    rules.game.designated_hitter = rng.random();
    rules.game.extra_innings_runner = true;
    rules.game.icons = true;
    rules.game.bench_from_inning = 7;
    rules.game.contests.pick_off = 30;
    rules.game.contests.hard_chance = 6;
    let dice = vec![20, 6, 100].try_into().unwrap();
    rules.rolls.insert("fielding".into(), dice);
    let mut roster = || {
        let mut cards: Vec<_> = DYNASTY.starter_pack(rng).into_iter().cloned().collect();
        for card in &mut cards {
            if rng.random_ratio(1, 4) {
                card.reading = Reading::Image;
            }
            if rng.random_ratio(1, 3) {
                card.icons = "K 20 RP CY G HR S V SB R".parse().unwrap();
            }
        }
        deck::roster_of("Club", &Vec::from_iter(&cards), &rules).unwrap()
    };
    let rosters = PerSide {
        home: roster(),
        away: roster(),
    };
    Setup {
        counts_workload: true,
        ..Setup::in_league(&rules, rosters)
    }
}

/// A starter deck in which about half of the cards are only images.
fn roster_with_some_images(league: &League, rng: &mut ChaCha8Rng) -> Roster {
    let mut cards: Vec<_> = league.starter_pack(rng).into_iter().cloned().collect();
    for card in &mut cards {
        if rng.random() {
            card.reading = Reading::Image;
        }
    }
    deck::roster_of("Club", &Vec::from_iter(&cards), &league.rules).unwrap()
}

fn declares_moves(event: &Event) -> bool {
    match event {
        Event::Decided {
            choice: Choice::Declare(declared),
            ..
        } => !declared.moves.is_empty(),
        _ => false,
    }
}

#[test]
fn random_play_reaches_every_kind_of_published_play() {
    let events: Vec<_> = (0..100)
        .flat_map(|seed| play_at_random(&CLASSIC, seed))
        .collect();
    let mut kinds = HashSet::new();
    for event in &events {
        if let Event::Played(play) = event {
            kinds.insert(play.kind as u8);
        }
    }
    assert_eq!(kinds.len(), usize::from(PlayKind::TakesSecond as u8) + 1);
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::RunnerPlaced { .. }))
    );
}

/// A finished game of random choices. Half of the seeds have every option on.
pub fn any_game(seed: u64) -> (Arc<Setup>, Vec<Event>) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let setup = match seed % 4 {
        0 => DYNASTY.starter_setup(&mut rng),
        1 => CLASSIC.starter_setup(&mut rng),
        _ => setup_with_every_option(&mut rng).into(),
    };
    (setup.clone(), play_out(setup, seed, rng))
}

fn play_at_random(league: &League, seed: u64) -> Vec<Event> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let setup = league.starter_setup(&mut rng);
    play_out(setup, seed, rng)
}

/// Plays a game of random choices and undos, checking it all the way. Gives its record.
fn play_out(setup: Arc<Setup>, seed: u64, mut rng: ChaCha8Rng) -> Vec<Event> {
    let mut dice = RandomDice(ChaCha8Rng::seed_from_u64(!seed));
    let (mut game, mut record) = Game::start(setup);
    let mut coach = Computer::bench_coach();
    for _ in 0..MOST_STEPS {
        let Some(decision) = game.decision() else {
            invariants::check_finished_game(&game, &record);
            return record;
        };
        if !game.setup().rolls.is_empty()
            && rng.random_ratio(1, 30)
            && let Ok((next, events)) = game.call_roll(Side::Home, "fielding", &mut dice)
        {
            assert_eq!(next.decision(), Some(decision));
            record.extend(events);
            game = next;
        }
        // Most made-up choices are refused. The ones that pass must leave a sound game.
        let (choice, (next, events)) = if let Some(choice) =
            made_up_choice(&game, decision.side, &mut rng)
            && let Ok(step) = game.step(&choice, &mut dice)
        {
            (choice, step)
        } else {
            let choice = pick(&game, &mut coach, &mut rng);
            let step = game.step(&choice, &mut dice).expect("an option is legal");
            (choice, step)
        };
        invariants::check_step(&game, &next, &events);

        let undo = game.undo_for(&choice, &next, &events);
        record.push(Event::Decided {
            side: decision.side,
            kind: decision.kind,
            choice,
            label: String::new(),
            by: Decider::Manager,
        });
        record.extend(events);
        if let Some(undo) = undo
            && rng.random_ratio(1, 10)
        {
            let (earlier, undone) = next.undo(&undo);
            assert_eq!(earlier, game);
            record.push(undone);
        } else {
            game = next;
        }
    }
    panic!("the game does not end");
}

/// Picks an option. Any can come up, but not so often that the bench is empty by the second inning.
fn pick(game: &Game, coach: &mut Computer, rng: &mut ChaCha8Rng) -> Choice {
    let choice = match rng.random_range(0..10) {
        0 => game.options().choose(rng),
        1..=3 => game
            .options()
            .take_while(|choice| !choice.is_lineup_change())
            .choose(rng),
        4 => coach.choose(game),
        _ => None,
    };
    let choice = choice
        .or_else(|| Plain.choose(game))
        .expect("a game in play has an option");
    assert!(!commentary::label(game, &choice).is_empty());
    choice
}

/// A free-form choice: always for a result that is to be read, and otherwise now and then.
fn made_up_choice(game: &Game, side: Side, rng: &mut ChaCha8Rng) -> Option<Choice> {
    if game.selection().is_some() && rng.random() {
        Some(Choice::Score(made_up::scorecard(game, rng)))
    } else if game.selection().is_some() {
        Some(Choice::Declare(made_up::declaration(game, rng)))
    } else if rng.random_ratio(1, 4) {
        Some(Choice::Substitute(made_up::change(game, side, rng)))
    } else {
        None
    }
}
