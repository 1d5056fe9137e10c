//! Changes to a seeded game, with no database.

use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};
use domain::{
    clock::ExpiryPolicy,
    deck,
    game::{Decider, Ending, Event, PerSide, Refusal, Setup, Side},
    manager::{Manager, Plain},
    orders::StandingOrders,
};
use entity::{
    game::{Mode, SecretSeed, Status},
    game_setup::Copies,
    id::{LeagueId, TeamId},
};
use rand::{SeedableRng, rngs::StdRng};

use super::{Effect, GameChange};
use crate::{
    games::{GameRecord, lobby::opening},
    holdings::{league_versions, leagues::League},
};

const START: DateTime<Utc> = DateTime::UNIX_EPOCH;

/// The change that starts a game between two starter decks, in which both managers decide everything.
fn starting(mode: Mode) -> GameChange {
    let (rules, set) = league_versions::shipped("dynasty").unwrap().unwrap();
    let mut rng = StdRng::seed_from_u64(1);
    let mut roster = |name| {
        let pack = deck::draw_starter_pack(&set.cards, rules.starter_pack, &mut rng).unwrap();
        deck::roster_of(name, &pack, &rules).unwrap()
    };
    let rosters = PerSide {
        home: roster("Herons"),
        away: roster("Otters"),
    };
    let copies = Copies {
        setup: Arc::new(Setup::new(rules.game, rosters)),
        cards: PerSide::default(),
    };
    let league = League {
        id: LeagueId::generate(),
        version: 1,
        rules,
    };
    let seed = SecretSeed(vec![7; 32]);
    let mut row = opening::blank_with_seed(&league, TeamId::generate(), mode, seed, START);
    row.away_team_id = Some(TeamId::generate());
    let mut change = GameChange::new(GameRecord::new(row, None), START);
    for side in Side::BOTH {
        change.seat_mut(side).orders = StandingOrders::Always;
    }
    change.start_from_lobby(copies);
    change
}

/// The next change to the game, so many seconds after its start.
fn next(mut change: GameChange, seconds: i64) -> GameChange {
    change.finish();
    GameChange::new(change.record, START + TimeDelta::seconds(seconds))
}

fn answer_plainly(change: &mut GameChange) {
    let choice = Plain.choose(change.record.in_play().unwrap()).unwrap();
    change.answer(choice, Decider::Manager, None).unwrap();
}

fn deciding_side(change: &GameChange) -> Side {
    change.record.decision().unwrap().side
}

#[test]
fn a_start_is_news_to_the_side_that_waited_and_not_to_the_one_that_started_it() {
    let mut change = starting(Mode::Live);
    change.acting_side = Some(Side::Home);
    change.finish();
    assert!(matches!(
        change.effects[..],
        [Effect::Started, Effect::StartedWhileWaiting(Side::Away)]
    ));
    assert_eq!(change.record.row.status, Status::Active);
}

#[test]
fn events_are_numbered_without_a_gap_from_one_change_to_the_next() {
    let mut change = starting(Mode::Live);
    let mut sequences = Vec::new();
    while !change.record.is_over() {
        sequences.extend(change.events.iter().map(|row| row.sequence));
        change = next(change, 0);
        answer_plainly(&mut change);
    }
    sequences.extend(change.events.iter().map(|row| row.sequence));
    assert_eq!(sequences, Vec::from_iter(1..=change.record.row.sequence));
    assert!(matches!(change.effects[..], [Effect::Finished]));
    assert_eq!(change.record.row.deadline, None);
}

#[test]
fn only_an_async_game_tells_a_side_that_it_is_its_turn() {
    for mode in [Mode::Live, Mode::Async] {
        let mut change = next(starting(mode), 1);
        change.acting_side = Some(deciding_side(&change));
        answer_plainly(&mut change);
        change.finish();
        match mode {
            Mode::Async => assert!(matches!(
                change.effects[..],
                [Effect::TurnPassed(Side::Away)]
            )),
            _ => assert!(change.effects.is_empty()),
        }
        let away = change.record.row.away_team_id.unwrap();
        assert_eq!(change.record.row.waits_for, [away.0]);
    }
}

#[test]
fn an_undo_brings_back_the_state_the_clocks_and_the_deadline() {
    let mut change = next(starting(Mode::Async), 5);
    let before = change.record.clone();
    answer_plainly(&mut change);

    let mut change = next(change, 9);
    let undo = change.record.undo_for(Side::Home, change.now).unwrap();
    change.undo(undo.clone());
    let after = &change.record;
    assert_eq!(
        after.in_play().unwrap().state(),
        before.in_play().unwrap().state()
    );
    assert_eq!(after.row.clock, before.row.clock);
    assert_eq!(after.row.deadline, before.row.deadline);
    assert!(after.undo_for(Side::Home, change.now).is_none());
    assert!(matches!(
        change.effects[..],
        [Effect::TurnTakenBack(Side::Away)]
    ));
}

#[test]
fn a_pause_stops_the_clock_and_a_second_one_changes_nothing() {
    let mut change = next(starting(Mode::Live), 5);
    change.pause().unwrap();
    assert_eq!(change.record.row.deadline, None);

    let mut change = next(change, 600);
    change.pause().unwrap();
    assert!(!change.is_changed());
    change.resume().unwrap();
    assert!(change.record.row.deadline.unwrap() > change.now);
    assert!(matches!(change.effects[..], [Effect::Resumed(Side::Home)]));
}

#[test]
fn a_side_whose_time_runs_out_is_played_for_or_forfeits_as_its_league_says() {
    for policy in [ExpiryPolicy::BenchCoach, ExpiryPolicy::Forfeit] {
        let mut change = next(starting(Mode::Live), 600);
        change.record.row.terms.absence.on_expiry = policy;
        change.run_out_of_time();
        change.play_on().unwrap();
        let first_event = &change.events[0].event.0;
        let result = change.record.play.as_ref().unwrap().state().result();
        if policy == ExpiryPolicy::Forfeit {
            let result = result.unwrap();
            assert_eq!(
                (result.winner, result.ending),
                (Side::Away, Ending::Forfeit)
            );
        } else {
            assert!(matches!(
                first_event,
                Event::Decided {
                    by: Decider::BenchCoach,
                    ..
                }
            ));
            assert_eq!(result, None);
        }
    }
}

#[test]
fn a_game_that_is_called_off_takes_no_more_answers() {
    let mut change = next(starting(Mode::Live), 1);
    let choice = Plain.choose(change.record.in_play().unwrap()).unwrap();
    change.call_off(Event::Abandoned { side: None });
    assert!(matches!(change.effects[..], [Effect::CalledOff]));
    assert_eq!(
        change.answer(choice, Decider::Manager, None),
        Err(Refusal::GameOver)
    );
}
