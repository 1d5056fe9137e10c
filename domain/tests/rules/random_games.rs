//! Seeded games between starter decks, with every invariant checked after every step.

use std::{collections::HashSet, sync::Arc};

use dugout_domain::{
    card::{Outcome, Position, Reading},
    commentary, deck,
    dice::RandomDice,
    game::*,
    manager::{Computer, Manager, Plain},
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::{
    invariants,
    shipped::{CLASSIC, DYNASTY, League},
};

/// A game that takes more steps does not end. This is some twenty times the usual length.
const MOST_STEPS: usize = 5000;
/// Made-up changes name roster slots below this, some of which no starter deck has.
const MADE_UP_SLOTS: u8 = 18;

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
fn random_play_reaches_every_kind_of_play_and_decision() {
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
    if game.selection().is_some() {
        Some(Choice::Declare(made_up_declaration(game, rng)))
    } else if rng.random_ratio(1, 4) {
        Some(Choice::Substitute(made_up_change(game, side, rng)))
    } else {
        None
    }
}

fn made_up_declaration(game: &Game, rng: &mut ChaCha8Rng) -> Declaration {
    let mut moves = Vec::new();
    for (from, _) in game.state().bases.runners() {
        let to = *[Base::Second, Base::Third, Base::Home].choose(rng).unwrap();
        if rng.random_ratio(3, 4) {
            let is_out = rng.random_ratio(1, 4);
            moves.push(Move { from, to, is_out });
        }
    }
    Declaration {
        outcome: *Outcome::ALL.choose(rng).unwrap(),
        moves,
        is_batter_safe: rng.random_ratio(1, 8),
    }
}

fn made_up_change(game: &Game, side: Side, rng: &mut ChaCha8Rng) -> LineupChange {
    let lineup = game.state().teams[side].lineup;
    let mut change = LineupChange::default();
    for _ in 0..rng.random_range(0..4) {
        let (slot, mut spot) = lineup.spots().choose(rng).unwrap();
        let keeps_player: bool = rng.random();
        if !keeps_player {
            spot.player = RosterSlot(rng.random_range(0..MADE_UP_SLOTS));
        }
        let keeps_position: bool = rng.random();
        if !keeps_position {
            spot.position = *Position::ALL.choose(rng).unwrap();
        }
        change.spots.push((slot, spot));
    }
    if rng.random_ratio(1, 8) {
        change.pitcher = Some(RosterSlot(rng.random_range(0..MADE_UP_SLOTS)));
    }
    change
}
