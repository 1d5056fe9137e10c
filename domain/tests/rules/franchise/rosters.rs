//! What makes a roster legal, and how one is mended.

use super::*;

#[test]
fn a_two_way_player_is_one_player_with_two_cards() {
    let two_way: Vec<_> = PLAYERS
        .iter()
        .filter(|player| player.cards().count() == 2)
        .collect();
    assert_eq!(
        two_way
            .iter()
            .map(|player| player.name())
            .collect::<Vec<_>>(),
        ["Shohei Ohtani"]
    );
}

#[test]
fn a_roster_says_why_it_is_not_legal() {
    let limits = RosterLimits::of(&RULES);
    let roster = &DRAFTED[0];
    let fault = |players: &[&Player]| limits.arrange(players, None).err();

    let mut no_catcher = roster.clone();
    no_catcher.retain(|player| !player.main_card().can_play(Position::Catcher));
    assert_eq!(
        fault(&no_catcher),
        Some(RosterFault::Unfilled(vec!["catcher"]))
    );

    let one_more = [roster, &DRAFTED[1][..1]].concat();
    assert_eq!(
        fault(&one_more),
        Some(RosterFault::TooManyPlayers {
            count: 33,
            most: 32
        })
    );

    let uncapped =
        LeagueRules::parse(&FILE.replace("points_cap = 5000", "points_cap = false")).unwrap();
    let stars = &trial::drafted(&uncapped, everyone(), 2, None)[0];
    assert!(matches!(
        fault(stars),
        Some(RosterFault::OverCap { cap: 5000, .. })
    ));
    let (dropped, added) = limits.mend(stars, &without(&everyone(), stars)).unwrap();
    assert_eq!(fault(&[without(stars, &dropped), added].concat()), None);
}

#[test]
fn mending_signs_only_as_many_as_a_roster_lacks() {
    let limits = RosterLimits::of(&RULES);
    let pool = without(&everyone(), &DRAFTED.concat());
    let active = |roster: &[&'static Player]| {
        let deck = limits.arrange(roster, None).unwrap().deck;
        let is_active = |player: &&Player| deck.cards.iter().any(|card| card.player == player.id());
        roster.iter().copied().filter(is_active).collect::<Vec<_>>()
    };
    let counts = |roster: &[&'static Player]| {
        let (dropped, added) = limits.mend(roster, &pool).unwrap();
        [dropped.len(), added.len()]
    };
    let mut roster = active(&DRAFTED[0]);
    assert_eq!(counts(&roster), [0, 0]);
    while limits.needs(&roster).is_empty() {
        roster.pop();
    }
    assert_eq!(counts(&roster), [0, 1]);
}

#[test]
fn a_move_leaves_the_rest_of_a_lineup_as_its_gm_had_it() {
    let limits = RosterLimits::of(&RULES);
    let mut deck = limits.arrange(&DRAFTED[0], None).unwrap().deck;
    deck.lineup.reverse();
    let is_active = |player: &&Player| deck.cards.iter().any(|card| card.player == player.id());
    let reserve: Vec<_> = DRAFTED[0]
        .iter()
        .copied()
        .filter(|player| !is_active(player))
        .collect();
    let preference = Preference {
        deck: deck.clone(),
        reserve: reserve.iter().map(|player| player.id()).collect(),
    };

    let after = limits
        .arrange(&without(&DRAFTED[0], &reserve[..1]), Some(&preference))
        .unwrap();
    assert_eq!(after.deck.lineup, deck.lineup);
}
