//! The rest that pitchers need between games.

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
