//! Seeded games between starter decks, with every invariant checked after every step.

use std::{collections::HashSet, sync::Arc};

use dugout_domain::{
    card::{Outcome, Position, Reading},
    commentary, deck,
    dice::RandomDice,
    game::*,
    manager::{Computer, Manager, Plain},
    scoring::{BoxScore, Credit},
};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{
    RngExt, SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::shipped::{CLASSIC, DYNASTY, League};

/// Some twenty times the length of a game.
const MOST_STEPS: usize = 5000;

/// The same cases on every run.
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
        let rosters = [(); 2].map(|()| {
            let mut cards: Vec<_> = league.starter_pack(&mut rng).into_iter().cloned().collect();
            cards
                .iter_mut()
                .filter(|_| rng.random())
                .for_each(|card| card.reading = Reading::Image);
            deck::roster_of("Club", &Vec::from_iter(&cards), &league.rules).unwrap()
        });
        let [home, away] = rosters;
        let mut setup = Setup::new(league.rules.game, PerSide { home, away });
        setup.rules.selection = SelectionRules {
            dice: vec![6, 6, 6, 20].try_into().unwrap(),
            pitch_picks_card: seed % 3 > 0,
        };
        let has_moves = |event: &&Event| matches!(event, Event::Decided { choice: Choice::Declare(made), .. } if !made.moves.is_empty());
        declared += play_out(setup.into(), seed, rng)
            .iter()
            .filter(has_moves)
            .count();
    }
    assert!(declared > 100, "{declared}");
}

#[test]
fn random_play_reaches_every_kind_of_play_and_decision() {
    let events: Vec<_> = (0..100)
        .flat_map(|seed| play_at_random(&CLASSIC, seed))
        .collect();
    let kinds: HashSet<_> = events
        .iter()
        .filter_map(|event| {
            if let Event::Played(play) = event {
                Some(play.kind as u8)
            } else {
                None
            }
        })
        .collect();
    assert_eq!(kinds.len(), usize::from(PlayKind::TakesSecond as u8) + 1);
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::RunnerPlaced { .. }))
    );
}

fn play_at_random(league: &League, seed: u64) -> Vec<Event> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let setup = league.setup(
        league.starter_roster(&mut rng),
        league.starter_roster(&mut rng),
    );
    play_out(setup, seed, rng)
}

fn play_out(setup: Arc<Setup>, seed: u64, mut rng: ChaCha8Rng) -> Vec<Event> {
    let mut dice = RandomDice(ChaCha8Rng::seed_from_u64(!seed));
    let (mut game, mut record) = Game::start(setup);
    let mut coach = Computer::bench_coach();
    for _ in 0..MOST_STEPS {
        let Some(decision) = game.decision() else {
            check_the_end(
                &game,
                &standing(&record).into_iter().cloned().collect::<Vec<_>>(),
            );
            assert_eq!(
                BoxScore::new(game.setup(), &record),
                BoxScore::new(game.setup(), standing(&record))
            );
            check_the_replay(&game, &record);
            return record;
        };
        // Most made-up changes are refused. The ones that pass must leave a sound game.
        let made_up = (game.selection().is_some() || rng.random_ratio(1, 4)).then(|| {
            let change = if game.selection().is_some() {
                made_up_declaration(&game, &mut rng)
            } else {
                made_up_change(&game, decision.side, &mut rng)
            };
            Some((change.clone(), game.step(&change, &mut dice).ok()?))
        });
        let (choice, (next, events)) = made_up.flatten().unwrap_or_else(|| {
            let choice = pick(&game, &mut coach, &mut rng);
            let step = game.step(&choice, &mut dice).expect("an option is legal");
            (choice, step)
        });
        check_step(&game, &next, &events);
        let undo = game
            .undo_for(&choice, &next, &events)
            .filter(|_| rng.random_ratio(1, 10));
        record.push(Event::Decided {
            side: decision.side,
            kind: decision.kind,
            choice,
            label: String::new(),
            by: Decider::Manager,
        });
        record.extend(events);
        match undo.map(|undo| next.undo(&undo)) {
            Some((earlier, undone)) => {
                assert_eq!(earlier, game);
                record.push(undone);
            }
            None => game = next,
        }
    }
    panic!("the game does not end");
}

fn check_the_replay(game: &Game, mut record: &[Event]) {
    let mut replay = Replay::new(game.setup().clone());
    while !record.is_empty() {
        record = &record[replay.step(record).unwrap()..];
    }
    assert_eq!(replay.game, *game);
}

/// Any option can come up, but not so often that the bench is empty by the second inning.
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

fn made_up_declaration(game: &Game, rng: &mut ChaCha8Rng) -> Choice {
    let moves = game.state().bases.runners().filter_map(|(from, _)| {
        let to = *[Base::Second, Base::Third, Base::Home].choose(rng)?;
        rng.random_ratio(3, 4).then(|| Move {
            from,
            to,
            is_out: rng.random_ratio(1, 4),
        })
    });
    let moves = moves.collect();
    Choice::Declare(Declaration {
        outcome: *Outcome::ALL.choose(rng).unwrap(),
        moves,
        is_batter_safe: rng.random_ratio(1, 8),
    })
}

fn made_up_change(game: &Game, side: Side, rng: &mut ChaCha8Rng) -> Choice {
    let lineup = game.state().teams[side].lineup;
    let spots = (0..rng.random_range(0..4)).map(|_| {
        let (slot, spot) = lineup.spots().choose(rng).unwrap();
        let player = if rng.random() {
            spot.player
        } else {
            RosterSlot(rng.random_range(0..18))
        };
        (
            slot,
            Spot {
                player,
                position: if rng.random() {
                    spot.position
                } else {
                    *Position::ALL.choose(rng).unwrap()
                },
            },
        )
    });
    let spots = spots.collect();
    Choice::Substitute(LineupChange {
        spots,
        pitcher: rng
            .random_ratio(1, 8)
            .then(|| RosterSlot(rng.random_range(0..18))),
    })
}

fn check_step(before: &Game, after: &Game, events: &[Event]) {
    for event in events {
        if let Event::Played(play) = event {
            let side = play.half.batting();
            let runs = play.after.score[side] - play.before.score[side];
            let outs = play.after.outs - play.before.outs;
            let men = play.before.bases.count() + u8::from(play.kind.is_plate_appearance());
            assert_eq!(
                u16::from(men),
                u16::from(play.after.bases.count() + outs) + runs,
                "{play:?}"
            );
            assert!(play.after.outs <= 3);
        }
    }
    let state = after.state();
    for side in Side::BOTH {
        let old = &before.state().teams[side];
        let new = &state.teams[side];
        assert_eq!(
            new.lineup.players().collect::<HashSet<_>>().len(),
            new.lineup.players().count(),
            "a man plays twice"
        );
        assert!(
            new.lineup.players().all(|player| !old.has_appeared(player)
                || old.lineup.players().any(|other| other == player)),
            "a man returned"
        );
    }
    let batting = state.teams[state.batting()].lineup;
    assert!(
        state
            .bases
            .runners()
            .all(|(_, runner)| batting.slot_of(runner.player).is_some()),
        "a runner is not in the game"
    );
    if state.phase == Phase::Offence {
        let fielding = state.teams[state.fielding()].lineup;
        assert!(
            state.outs < 3 && fielding.on_mound().is_some() && after.pitcher_card().is_pitcher()
        );
        assert!(Position::FIELD.into_iter().all(|position| {
            fielding.slot_at(position).is_some_and(|slot| {
                after
                    .card(state.fielding(), fielding[slot].player)
                    .can_play(position)
            })
        }));
    }
    if matches!(state.phase, Phase::Send { .. } | Phase::Throw { .. }) {
        assert!(
            after.options().count() > 1,
            "a question with one answer is asked"
        );
    }
}

fn check_the_end(game: &Game, record: &[Event]) {
    let state = game.state();
    let winner = state.result().unwrap().winner;
    assert!(state.score().lead(winner) > 0 && state.inning >= 9);
    assert!(matches!(record.last(), Some(Event::Ended { .. })));
    assert!(
        record
            .iter()
            .all(|event| commentary::describe(event, Some(game.setup())).ends_with(['.', '!']))
    );

    let dice = record.iter().filter_map(|event| {
        if let Event::DiceRolled { index, .. } = event {
            Some(*index)
        } else {
            None
        }
    });
    assert!(dice.eq(0..state.dice_rolled));

    let score = BoxScore::new(game.setup(), record);
    for side in Side::BOTH {
        let team = &score.teams[side];
        let pitchers = &score.teams[side.opponent()].pitching;
        let allowed = |figure: fn(&dugout_domain::scoring::PitchingLine) -> u16| {
            pitchers.iter().map(|(_, line)| figure(line)).sum::<u16>()
        };
        assert_eq!(
            (team.runs(), team.hits()),
            (state.score()[side], state.teams[side].hits)
        );
        assert_eq!(
            (allowed(|line| line.runs), allowed(|line| line.hits)),
            (team.runs(), team.hits())
        );

        // The scorer's proof: everyone who came up scored, was put out or was left on base.
        let placed = record.iter().filter(|event| matches!(event, Event::RunnerPlaced { side: placed, .. } if *placed == side)).count() as u16;
        let came_up: u16 = team
            .batting
            .iter()
            .map(|(_, line)| line.plate_appearances)
            .sum();
        assert_eq!(
            came_up + placed,
            team.runs() + allowed(|line| line.outs) + team.left_on_base
        );

        let credit = if side == winner {
            Credit::Win
        } else {
            Credit::Loss
        };
        assert_eq!(
            team.pitching
                .iter()
                .filter(|(_, line)| line.credit == Some(credit))
                .count(),
            1
        );
    }

    let stored = serde_json::to_string(&(game.setup(), state)).unwrap();
    let (setup, state): (Arc<Setup>, State) = serde_json::from_str(&stored).unwrap();
    assert_eq!(&Game::resume(setup, state), game);
}
