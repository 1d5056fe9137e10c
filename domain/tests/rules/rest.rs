use dugout_domain::{
    card::{Ratings, Role},
    game::{RosterSlot, Work},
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
    let game = |relieved: bool| Work {
        starter: Some(cards[STARTER].player.clone()),
        relievers: Vec::from_iter(relieved.then(|| cards[STARTER + 1].player.clone())),
    };
    let innings = |recent: &[Work]| {
        roster
            .clone()
            .after(recent)
            .card(reliever)
            .pitcher()
            .unwrap()
            .ip
    };
    assert_eq!(innings(&[game(true), game(true)]), 0);
    assert!(innings(&[game(true), game(false), game(true)]) > 0);
    assert_eq!(
        roster.resting(&[game(false)]),
        [],
        "a deck's only starter never rests"
    );
}
