//! Rosters, drafts, claims, and the computer's clubs.

use std::{collections::HashSet, sync::LazyLock};

use chrono::{DateTime, TimeDelta, Utc};
use dugout_domain::{
    card::{CardSet, Position},
    deck::Holding,
    dice::{CheckableDice, Dice, Seed},
    franchise::{
        DraftFormat, DraftRules, Player, Preference, RosterFault, RosterLimits, auction,
        claims::ClaimOrder,
        computer::{self, Market, PickOnOffer, TradeOffer, TradeVerdict},
        draft::{self, Drafter},
        trial,
    },
    league::{LeagueKind, LeagueRules, settings},
    simulation::{self, Tally},
};
use rand::{RngExt, seq::IndexedRandom};

const FILE: &str = include_str!("../../../data/founding/franchise.toml");

static RULES: LazyLock<LeagueRules> = LazyLock::new(|| LeagueRules::parse(FILE).unwrap());

static PLAYERS: LazyLock<Vec<Player>> = LazyLock::new(|| {
    let set: CardSet =
        serde_json::from_str(include_str!("../../../data/cards/season-2025-2.json")).unwrap();
    Player::all_of(&set.cards)
});

static DRAFTED: LazyLock<Vec<Vec<&Player>>> =
    LazyLock::new(|| trial::drafted(&RULES, everyone(), 16, None));

fn everyone() -> Vec<&'static Player> {
    PLAYERS.iter().collect()
}

fn without<'a>(players: &[&'a Player], gone: &[&Player]) -> Vec<&'a Player> {
    let stays = |player: &&Player| gone.iter().all(|other| other.id() != player.id());
    players.iter().copied().filter(stays).collect()
}

fn time(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}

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

#[test]
fn claims_are_next_settled_at_the_set_time() {
    let next = |now| RULES.moves.next_claims_at(RULES.calendar, time(now));
    assert_eq!(next("2026-07-06T05:59:00Z"), time("2026-07-06T06:00:00Z"));
    assert_eq!(next("2026-07-06T06:00:00Z"), time("2026-07-13T06:00:00Z"));
}

#[test]
fn a_team_that_wins_a_claim_goes_to_the_back() {
    let mut order = ClaimOrder::new([vec!["a:x", "a:y", "a:z"], vec!["b:x", "b:y", "b:z"], vec![]]);
    let mut taken = HashSet::new();
    let mut won = Vec::new();
    while let Some(claim) = order.next_claim() {
        if taken.insert(&claim[2..]) {
            won.push(claim);
            order.note_win();
        }
    }
    assert_eq!(won, ["a:x", "b:y", "a:z"]);
}

#[test]
fn an_auction_is_won_at_the_second_price_plus_one() {
    assert_eq!(
        auction::winner(&[('a', 5), ('b', 40), ('c', 12)]),
        Some(('b', 13))
    );
    assert_eq!(auction::winner(&[('a', 9), ('b', 9)]), Some(('a', 9)));
    assert_eq!(auction::winner(&[('a', 30), ('b', 0)]), Some(('a', 1)));
    assert_eq!(auction::winner(&[('a', 0)]), None);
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

#[test]
fn every_setting_of_the_form_reads_back_as_it_is_shown() {
    let values = settings::Values::of(&RULES).unwrap();
    let groups = [LeagueKind::Collecting, LeagueKind::Franchise]
        .into_iter()
        .flat_map(settings::groups);
    for setting in groups.flat_map(|group| &group.settings) {
        let stored = values.get(&setting.key);
        assert_eq!(
            setting.read(&values.text(setting)).as_ref(),
            stored,
            "{}",
            setting.key
        );
        assert!(
            stored.is_some() || setting.key == "theme.logo",
            "{}",
            setting.key
        );
    }
    for table in ["roster", "draft", "moves", "season"] {
        for key in values.get(table).unwrap().as_table().unwrap().keys() {
            assert!(
                settings::find(LeagueKind::Franchise, &format!("{table}.{key}")).is_some(),
                "{key}"
            );
        }
    }
}
