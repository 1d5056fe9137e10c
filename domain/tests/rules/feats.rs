use std::collections::HashMap;

use chrono::{DateTime, Utc};
use dugout_domain::{
    feats::{Feat, Hand},
    league::LeagueRules,
    tutorial::Guide,
};

/// Worked out another way: a week as letters, and each hand as the patterns that make it.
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
        .filter(|hand| hand.1)
        .map(|hand| hand.0)
        .max()
        .unwrap_or(0)
}

#[test]
fn every_possible_week_gets_its_best_paying_hand() {
    let mut counts = HashMap::<_, u32>::new();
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
    // A royal flush starts on one of three days, and the other two are free. Five of a kind may run on for six or seven.
    assert_eq!(
        [Hand::RoyalFlush, Hand::StraightFlush].map(|hand| counts[&Some(hand)]),
        [3 * 36, 5 * (36 + 2 * 30)]
    );
    assert_eq!(counts.len(), 10);
}

#[test]
fn days_and_weeks_follow_the_clocks_of_their_zone() {
    let rules = |zone| {
        LeagueRules::parse(&format!(
            "format = 1\nslug = 'a'\nname = 'A'\ncard_set = 'b'\ntime_zone = '{zone}'"
        ))
    };
    let time = |text: &str| text.parse::<DateTime<Utc>>().unwrap();
    for (zone, moment, monday, day, ends_at, hours) in [
        (
            "America/Chicago",
            "2026-03-09T04:59:59Z",
            "2026-03-02",
            6,
            "2026-03-09T05:00:00Z",
            167,
        ),
        (
            "America/Chicago",
            "2026-11-02T05:30:00Z",
            "2026-10-26",
            6,
            "2026-11-02T06:00:00Z",
            169,
        ),
        (
            "Pacific/Auckland",
            "2026-06-07T12:00:00Z",
            "2026-06-08",
            0,
            "2026-06-14T12:00:00Z",
            168,
        ),
    ] {
        let calendar = rules(zone).unwrap().calendar;
        let week = calendar.span(monday.parse().unwrap(), 7);
        assert_eq!(
            calendar.week_of(time(moment)),
            (monday.parse().unwrap(), day)
        );
        assert_eq!(
            (week.end, (week.end - week.start).num_hours()),
            (time(ends_at), hours)
        );
    }
    // Havana has no midnight on the first day, and two on the second.
    let havana = rules("America/Havana").unwrap().calendar;
    assert_eq!(
        havana.start_of("2026-03-08".parse().unwrap()),
        time("2026-03-08T05:00:00Z")
    );
    assert_eq!(
        havana.start_of("2026-11-01".parse().unwrap()),
        time("2026-11-01T04:00:00Z")
    );
    assert!(
        rules("Mars/Olympus")
            .unwrap_err()
            .to_string()
            .starts_with("Line 5, `time_zone`: expected a time zone")
    );
}

#[test]
fn every_link_of_the_tutorial_leads_to_a_topic() {
    let guide = Guide::shipped();
    let links = guide.steps.iter().flat_map(|step| &step.topic);
    for key in links.chain(guide.topics.iter().flat_map(|topic| &topic.related)) {
        assert!(guide.topic(key).is_some(), "{key}");
    }
}
