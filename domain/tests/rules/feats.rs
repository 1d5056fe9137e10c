//! The hand that a week of feats makes.

use std::collections::HashMap;

use dugout_domain::feats::{Feat, Hand};

/// A week's multiplier, worked out another way: its feats as letters, and each hand as a pattern.
fn best_by_patterns(week: &str) -> i32 {
    let kinds = || "abcde".chars();
    let has = |kind: char, times| week.matches(kind).count() >= times;
    let two_kinds =
        |first, second| kinds().any(|a| kinds().any(|b| a != b && has(a, first) && has(b, second)));
    let is_straight = (0..3).any(|start| {
        let mut run: Vec<_> = week[start..start + 5].chars().collect();
        run.sort_unstable();
        run.into_iter().eq(kinds())
    });
    let hands = [
        (2, kinds().any(|kind| has(kind, 2))),
        (3, two_kinds(2, 2)),
        (5, kinds().any(|kind| has(kind, 3))),
        (10, is_straight),
        (15, two_kinds(3, 2)),
        (25, kinds().any(|kind| has(kind, 4))),
        (30, kinds().any(|kind| has(kind, 5))),
        (
            50,
            kinds().any(|kind| week.contains(&kind.to_string().repeat(5))),
        ),
        (100, week.contains("abcde")),
    ];
    hands
        .into_iter()
        .filter(|&(_, is_made)| is_made)
        .map(|(multiplier, _)| multiplier)
        .max()
        .unwrap_or(0)
}

#[test]
fn every_possible_week_gets_its_best_paying_hand() {
    let mut counts = HashMap::<_, u32>::new();
    // A week is a number of seven digits in base 6: one for each feat, and one for none.
    for number in 0..6_usize.pow(7) {
        let digits: [usize; 7] = std::array::from_fn(|day| number / 6_usize.pow(day as u32) % 6);
        let hand = Hand::of(digits.map(|digit| Feat::ALL.get(digit).copied()));
        let week = digits.map(|digit| b"abcde-"[digit]);
        let week = str::from_utf8(&week).unwrap();
        assert_eq!(
            hand.map_or(0, Hand::multiplier),
            best_by_patterns(week),
            "{week}"
        );
        *counts.entry(hand).or_default() += 1;
    }
    // A royal flush starts on one of three days, and the other two are free. Five of a kind may run
    // on for six or seven.
    assert_eq!(
        [Hand::RoyalFlush, Hand::StraightFlush].map(|hand| counts[&Some(hand)]),
        [3 * 36, 5 * (36 + 2 * 30)]
    );
    assert_eq!(counts.len(), 10);
}
