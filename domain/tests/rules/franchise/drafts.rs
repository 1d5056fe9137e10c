//! A draft's picks, order and clock.

use super::*;

#[test]
fn a_pick_must_leave_the_picks_and_the_points_for_a_deck() {
    let limits = RosterLimits::of(&RULES);
    let mut by_price = everyone();
    by_price.sort_by_key(|player| std::cmp::Reverse(player.main_card().points));
    let hitters: Vec<_> = by_price
        .iter()
        .copied()
        .filter(|player| player.cards().all(|card| card.is_hitter()))
        .collect();
    let check = |roster: &[&'static Player], player, picks| {
        let pool = without(&by_price, roster);
        Drafter {
            limits: &limits,
            roster,
            pool: &pool,
            picks,
        }
        .check_pick(player)
    };

    let cheap = &hitters[hitters.len() - 10..];
    let needs = limits.needs(&cheap[1..]).len();
    let spare_hitter = *hitters
        .iter()
        .find(|player| limits.needs(&[&cheap[1..], &[**player]].concat()).len() == needs)
        .unwrap();
    assert!(matches!(
        check(&cheap[1..], spare_hitter, needs),
        Err(RosterFault::TooFewPicks { .. })
    ));
    assert_eq!(check(&cheap[1..], spare_hitter, needs + 1), Ok(()));

    let first_refused = (1..25)
        .find(|&count| check(&by_price[..count], by_price[count], 32 - count).is_err())
        .unwrap();
    let refusal = check(
        &by_price[..first_refused],
        by_price[first_refused],
        32 - first_refused,
    );
    assert!(
        matches!(refusal, Err(RosterFault::OverCap { .. })),
        "{refusal:?}"
    );
}

#[test]
fn a_snake_may_start_with_linear_rounds() {
    let firsts = |format, linear| -> Vec<_> {
        (1..=6)
            .map(|round| draft::order_of_round(&[1, 2, 3], format, linear, round)[0])
            .collect()
    };
    assert_eq!(firsts(DraftFormat::Linear, 0), [1, 1, 1, 1, 1, 1]);
    assert_eq!(firsts(DraftFormat::Snake, 0), [1, 3, 1, 3, 1, 3]);
    assert_eq!(firsts(DraftFormat::Snake, 3), [1, 1, 1, 3, 1, 3]);
}

#[test]
fn a_drawn_order_follows_from_dice_that_anyone_can_check() {
    let seed = Seed::from([7; 32]);
    let mut dice = CheckableDice {
        seed: seed.clone(),
        home_nonce: Default::default(),
        away_nonce: Default::default(),
    };
    let draw = draft::draw_order(&[0, 1, 2, 3, 4], seed);
    assert!(draw.is_sorted_by(|a, b| a.1 >= b.1));
    for (team, rolls) in draw {
        assert_eq!(rolls, [0, 1, 2, 3].map(|die| dice.roll(4 * team + die)));
    }
}

#[test]
fn a_clock_stands_still_in_quiet_hours() {
    let calendar = LeagueRules::parse(&FILE.replace("\"UTC\"", "\"America/Chicago\""))
        .unwrap()
        .calendar;
    let rules = DraftRules {
        quiet_from: 22,
        quiet_until: 8,
        ..DraftRules::default()
    };
    let cases = [
        ("2026-07-01T12:00:00-05:00", 10, "2026-07-01T12:10:00-05:00"),
        ("2026-07-01T21:55:00-05:00", 10, "2026-07-02T08:05:00-05:00"),
        ("2026-07-02T03:00:00-05:00", 10, "2026-07-02T08:10:00-05:00"),
        (
            "2026-07-01T12:00:00-05:00",
            30 * 60,
            "2026-07-03T14:00:00-05:00",
        ),
        // The clocks go back that night.
        ("2026-10-31T21:55:00-05:00", 10, "2026-11-01T08:05:00-06:00"),
    ];
    for (now, minutes, deadline) in cases {
        let allowed = TimeDelta::minutes(minutes);
        assert_eq!(rules.deadline(calendar, time(now), allowed), time(deadline));
        assert_eq!(
            rules.time_left(calendar, time(now), time(deadline)),
            allowed
        );
    }
}
