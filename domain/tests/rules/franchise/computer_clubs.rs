//! How the computer drafts, claims and trades.

use super::*;

#[test]
fn a_computer_draft_gives_every_team_a_full_and_legal_roster() {
    let limits = RosterLimits::of(&RULES);
    let owned: HashSet<_> = DRAFTED.iter().flatten().map(|player| player.id()).collect();
    assert_eq!(owned.len(), 16 * 32);
    for roster in DRAFTED.iter() {
        let best = limits.arrange(roster, None).unwrap();
        let report = best.deck.validate(&RULES, Holding::Owned);
        assert_eq!(report.faults, []);
        assert_eq!(best.deck.cards.len(), 26);
        assert_eq!(best.rotation.len(), 5);
        assert!(
            report.points > 4500,
            "only {} points are used",
            report.points
        );
    }
}

#[test]
fn the_computer_fills_a_bench_where_a_bench_is_cheap() {
    let cheap_bench = FILE.replace("min_starters = 5", "min_starters = 5\nbench_percent = 20");
    let rules = LeagueRules::parse(&cheap_bench).unwrap();
    for roster in trial::drafted(&rules, everyone(), 3, None) {
        let deck = RosterLimits::of(&rules)
            .arrange(&roster, None)
            .unwrap()
            .deck;
        assert!(deck.cards.iter().filter(|card| card.is_hitter()).count() > 9);
    }
}

#[test]
fn rosters_are_legal_under_other_rules_too() {
    let changes = [
        ("designated_hitter = true", "designated_hitter = false"),
        ("points_cap = 5000", "points_cap = false"),
        ("points_cap = 5000", "points_cap = 1500"),
        ("min_starters = 5", "min_starters = 0\nbench_percent = 20"),
        ("rule = \"workload\"", "rule = \"starts\""),
        (
            "min_starters = 5",
            "min_starters = 5\nhighest_rarity = \"common\"",
        ),
    ];
    for (from, to) in changes {
        let rules = LeagueRules::parse(&FILE.replace(from, to)).unwrap();
        for roster in trial::drafted(&rules, everyone(), 3, Some(1)) {
            let best = RosterLimits::of(&rules).arrange(&roster, None).unwrap();
            assert_eq!(
                best.deck.validate(&rules, Holding::Owned).faults,
                [],
                "{to}"
            );
        }
    }
}

#[test]
fn the_computer_claims_only_what_improves_its_roster() {
    let limits = RosterLimits::of(&RULES);
    let rosters = trial::drafted(&RULES, everyone(), 4, Some(0));
    let pool = without(&everyone(), &rosters.concat());
    let worth = |roster: &[&Player]| limits.arrange(roster, None).unwrap().worth;
    let upgrades = computer::upgrades(&limits, &rosters[0], &pool);
    assert!(!upgrades.is_empty());
    for upgrade in upgrades {
        let after = [
            without(&rosters[0], upgrade.drop.as_slice()),
            vec![upgrade.add],
        ]
        .concat();
        assert!(worth(&after) > worth(&rosters[0]));
    }
}

#[test]
fn a_team_that_offers_bad_trades_again_and_again_gains_nothing_from_the_computer() {
    let limits = RosterLimits::of(&RULES);
    let market = Market::new(&RULES, 16, &PLAYERS);
    let worth = |roster: &[&Player]| limits.arrange(roster, None).ok().map(|best| best.worth);
    let mut rosters = DRAFTED.clone();
    let mut rng = simulation::rng(1, 0);
    let mut bad_offers = 0;
    for _ in 0..4500 {
        let club = rng.random_range(1..16);
        let count = rng.random_range(1..=3);
        let offered: Vec<_> = rosters[0].sample(&mut rng, count).copied().collect();
        let wanted: Vec<_> = rosters[club].sample(&mut rng, count).copied().collect();
        let own_after = [without(&rosters[0], &offered), wanted.clone()].concat();
        let club_after = [without(&rosters[club], &wanted), offered.clone()].concat();
        let (Some(own_worth), Some(club_worth)) = (worth(&own_after), worth(&club_after)) else {
            continue;
        };
        if own_worth <= worth(&rosters[0]).unwrap() {
            continue;
        }
        let offer = TradeOffer {
            before: &rosters[club],
            after: &club_after,
            players_given: &wanted,
            players_received: &offered,
            picks_given: &[],
            picks_received: &[],
            coins_given: 0,
            season_left: Some(1.0),
        };
        let is_bad = club_worth <= worth(&rosters[club]).unwrap();
        bad_offers += u32::from(is_bad);
        if offer.judge(&limits, &market) == TradeVerdict::Accepted {
            assert!(!is_bad);
            rosters[0] = own_after;
            rosters[club] = club_after;
        }
    }
    assert!(bad_offers > 100, "{bad_offers}");
    for club in 1..16 {
        assert!(worth(&rosters[club]) >= worth(&DRAFTED[club]));
    }
}

#[test]
fn the_computer_does_not_sell_picks_for_players_once_they_cannot_help() {
    let limits = RosterLimits::of(&RULES);
    let market = Market::new(&RULES, 16, &PLAYERS);
    let star = &DRAFTED[0][..1];
    let before = without(&DRAFTED[0], star);
    let offer = |season_left| TradeOffer {
        before: &before,
        after: &DRAFTED[0],
        players_given: &[],
        players_received: star,
        picks_given: &[PickOnOffer { year: 2, round: 10 }],
        picks_received: &[],
        coins_given: 0,
        season_left: Some(season_left),
    };
    assert_eq!(offer(1.0).judge(&limits, &market), TradeVerdict::Accepted);
    assert_ne!(offer(0.0).judge(&limits, &market), TradeVerdict::Accepted);
}

#[test]
fn the_computer_beats_a_drafter_who_takes_the_dearest_legal_card() {
    let season =
        |number| trial::season(&RULES, &PLAYERS, 8, &mut simulation::rng(1, number)).unwrap();
    let tally: Tally = (0..8).map(season).sum();
    assert!(tally.interval()[0] > 0.5, "{tally:?}");
}
