//! The rest that pitchers need between games.

use dugout_domain::{
    card::{Ratings, Role},
    game::{RestRules, Roster, RosterSlot, Work, Workload},
};

use crate::{
    clubs::{self, STARTER},
    shipped::DYNASTY,
};

#[test]
fn a_reliever_who_pitched_two_games_running_is_tired_from_his_first_batter() {
    let mut cards = clubs::cards();
    for card in &mut cards[STARTER + 1..] {
        if let Ratings::Pitcher(pitcher) = &mut card.ratings {
            pitcher.role = Role::Reliever;
        }
    }
    let roster = clubs::roster("Club", &cards, &DYNASTY.rules);
    let reliever = RosterSlot(STARTER as u8 + 1);
    let day_off = Work {
        starter: Some(cards[STARTER].player.clone()),
        relievers: Vec::new(),
    };
    let pitched = Work {
        relievers: vec![cards[STARTER + 1].player.clone()],
        ..day_off.clone()
    };
    let ip_after = |recent: &[Work]| {
        let roster = roster.clone().after(recent);
        roster.card(reliever).pitcher().unwrap().ip
    };
    assert_eq!(ip_after(&[pitched.clone(), pitched.clone()]), 0);
    assert!(ip_after(&[pitched.clone(), day_off.clone(), pitched]) > 0);
    assert_eq!(
        roster.resting(&[day_off]),
        [],
        "a deck's only starter never rests"
    );
}

/// A game in which these men, by roster slot, recorded so many outs. The first of them started.
fn game(outings: &[(u8, u16)]) -> Workload {
    let outs: Vec<_> = outings
        .iter()
        .map(|&(slot, outs)| (slot.to_string(), outs))
        .collect();
    let mut players = outs.iter().map(|(player, _)| player.clone());
    let work = Work {
        starter: players.next(),
        relievers: players.collect(),
    };
    Workload { work, outs }
}

fn club() -> Roster {
    clubs::roster("Club", &clubs::cards(), &DYNASTY.rules)
}

#[test]
fn a_pitcher_rests_a_game_for_each_inning_up_to_the_rotation() {
    let card = &clubs::cards()[13];
    let owed = |rotation, recent: &[Workload]| {
        let rules = RestRules {
            rotation,
            ..RestRules::default()
        };
        rules.games_owed(card, recent)
    };
    for (outs, games) in [(0, 1), (3, 1), (4, 2), (9, 3), (27, 4)] {
        assert_eq!(owed(5, &[game(&[(12, 0), (13, outs)])]), games);
    }
    assert_eq!(owed(3, &[game(&[(13, 27)])]), 2);
    assert_eq!(owed(5, &[game(&[(12, 27)]), game(&[(13, 27)])]), 3);
    assert_eq!(owed(5, &[game(&[(13, 3)]), game(&[(13, 3)])]), 2);
}

#[test]
fn a_reliever_may_pitch_two_games_running_but_not_three() {
    let outing = game(&[(12, 24), (16, 3)]);
    let is_out = |recent: &[Workload]| {
        let roster = RestRules::default().roster_after(club(), recent);
        roster.unavailable().any(|slot| slot == RosterSlot(16))
    };
    assert!(!is_out(std::slice::from_ref(&outing)));
    assert!(is_out(&[outing.clone(), outing]));
}

#[test]
fn a_deck_with_few_starters_gains_nothing_by_it() {
    let starter_after = |recent: &[Workload]| {
        let roster = RestRules::default().roster_after(club(), recent);
        let starter = roster.starting_lineup().pitcher;
        (starter.0, roster.card(starter).pitcher().unwrap().ip)
    };
    let first = game(&[(12, 27)]);
    let second = game(&[(14, 27)]);
    assert_eq!(starter_after(std::slice::from_ref(&first)), (14, 7));
    assert_eq!(starter_after(&[second.clone(), first.clone()]), (13, 1));

    let bullpen_day = game(&[(13, 9), (15, 9), (16, 9)]);
    assert_eq!(starter_after(&[bullpen_day, second, first]), (12, 2));
}

#[test]
fn a_reliever_sits_out_after_four_outings_in_seven_games() {
    let outing = game(&[(12, 24), (16, 3)]);
    let day_off = game(&[(14, 27)]);
    let is_out = |outings: usize| {
        let every_other_game = [outing.clone(), day_off.clone()].into_iter().cycle();
        let recent: Vec<_> = every_other_game.take(2 * outings).collect();
        let roster = RestRules::default().roster_after(club(), &recent);
        roster.unavailable().any(|slot| slot == RosterSlot(16))
    };
    assert!(!is_out(3));
    assert!(is_out(4));
}
