//! The second editions of the shipped sets: their prices, rarities and icons, and their seasons.

use std::{cmp::Reverse, sync::LazyLock};

use dugout_domain::{
    almanac::{Conditions, Fixture, Rosters, SeasonReplay},
    card::{Card, CardSet, Icon, Rarity},
};

use crate::shipped::DYNASTY;

static SEASON_2000: LazyLock<CardSet> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/cards/season-2000-2.json")).unwrap()
});

fn sets() -> [&'static CardSet; 2] {
    [&DYNASTY.set, &SEASON_2000]
}

#[test]
fn the_dearest_hitters_and_starters_played_nearly_a_full_season() {
    // These are nine tenths of a qualifying season, in turns at bat and in batters faced.
    let is_hitter: fn(&Card) -> bool = Card::is_hitter;
    let kinds = [(is_hitter, 450.0), (Card::is_starter, 590.0)];
    for set in sets() {
        let almanac = set.almanac.as_ref().unwrap();
        for (is_kind, enough) in kinds {
            let mut cards: Vec<_> = set.cards.iter().filter(|card| is_kind(card)).collect();
            cards.sort_by_key(|card| Reverse(card.points));
            let regulars = cards[..20]
                .iter()
                .filter(|card| almanac.lines[&card.key].turns() >= enough);
            assert!(regulars.count() >= 17, "{}, {enough}", set.slug);
        }
    }
}

#[test]
fn hitters_and_pitchers_are_legendary_as_often() {
    for set in sets() {
        for is_kind in [Card::is_hitter, Card::is_pitcher] {
            let cards: Vec<_> = set.cards.iter().filter(|card| is_kind(card)).collect();
            let legendary = cards.iter().filter(|card| card.rarity == Rarity::Legendary);
            let share = legendary.count() as f64 / cards.len() as f64;
            assert!((0.02..0.04).contains(&share), "{}: {share}", set.slug);
        }
    }
}

#[test]
fn icons_go_to_the_leaders_of_each_league() {
    let holders = |icon| {
        let cards = DYNASTY.set.cards.iter().filter(|card| card.icons.has(icon));
        let mut names: Vec<_> = cards.map(|card| card.name.as_str()).collect();
        names.sort_unstable();
        names
    };
    let sluggers = [
        "Aaron Judge",
        "Cal Raleigh",
        "Kyle Schwarber",
        "Shohei Ohtani",
    ];
    assert_eq!(holders(Icon::HomeRun), sluggers);
    assert!(holders(Icon::Strikeout).contains(&"Tarik Skubal"));
    assert!(holders(Icon::TwentyWins).is_empty());
}

/// The full run is `dugout sim season --fixed-rosters`. This one is a third of a season of 8 clubs.
#[test]
fn the_bench_coach_uses_a_real_staff_as_a_real_manager_does() {
    let mut almanac = DYNASTY.set.almanac.clone().unwrap();
    almanac.clubs.truncate(8);
    let conditions = Conditions {
        era: DYNASTY.set.era,
        rosters: Rosters::Fixed,
        most_games: Some(54),
    };
    let play = |day: Vec<Fixture>| day.into_iter().map(Fixture::play).collect();
    let replay =
        SeasonReplay::run_under(conditions, &DYNASTY.set.cards, &almanac, 1, play).unwrap();
    let usage = replay.usage.summary();
    assert!((5.0..6.2).contains(&usage.innings_a_start), "{usage:?}");
    assert!(usage.starters_share_of_wins > 0.5, "{usage:?}");
    assert!(usage.most_relief_innings <= 100.0 / 3.0, "{usage:?}");
    assert!(usage.most_relief_games <= 29, "{usage:?}");
    let counts = replay.counts;
    assert!(
        counts.a_team_game(counts.sacrifice_hits) < 0.24,
        "{counts:?}"
    );
    assert!(
        counts.a_team_game(counts.intentional_walks) < 0.22,
        "{counts:?}"
    );
}
