//! Names as people write them, against the shipped set of 2025.

use std::sync::LazyLock;

use domain::card::CardSet;
use dugout_formats::names::{self, CardIndex, Match, Wanted};

static SET: LazyLock<CardSet> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/cards/season-2025.json")).unwrap()
});

/// Says in a few words what the index finds.
fn found(index: &CardIndex, wanted: Wanted) -> String {
    let keys = |cards: Vec<&domain::card::Card>| {
        cards
            .iter()
            .map(|card| card.key.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    match index.find(wanted) {
        Match::Exact(card) => card.key.clone(),
        Match::Likely(card) => format!("likely {}", card.key),
        Match::WithOtherClub(card) => format!("traded {}", card.key),
        Match::Several(cards) => format!("several {}", keys(cards)),
        Match::Disagreeing(cards) => format!("not {}", keys(cards)),
        Match::None => "none".into(),
    }
}

fn named(name: &str) -> Wanted<'_> {
    Wanted {
        name: Some(name),
        ..Wanted::default()
    }
}

#[test]
fn a_name_is_found_however_it_is_written() {
    let index = CardIndex::new(&SET.cards);
    for (written, key) in [
        ("Bobby Witt Jr.", "wittbo02-h"),
        ("Bobby Witt, Jr.", "wittbo02-h"),
        ("Witt Jr., Bobby", "wittbo02-h"),
        ("Witt, Bobby, Jr", "wittbo02-h"),
        ("Bobby Witt Jr. KC", "wittbo02-h"),
        ("Bobby Witt Jr. SS - KC", "wittbo02-h"),
        ("Michael Harris II", "harrimi04-h"),
        ("JT Realmuto", "realmjt01-h"),
        ("J. T. Realmuto", "realmjt01-h"),
        ("Realmuto, J.T.", "realmjt01-h"),
        ("C.J. Abrams", "abramcj01-h"),
        ("RONALD ACUNA JR", "acunaro01-h"),
        ("Judge, Aaron", "judgeaa01-h"),
        ("Aaron Judge, NYY", "judgeaa01-h"),
        ("Aaron Judge*", "judgeaa01-h"),
        ("Aaron Judge [OF, Yankees]", "judgeaa01-h"),
        ("De La Cruz, Elly", "delacel01-h"),
        ("Pete Crow Armstrong", "crowape01-h"),
        ("Max Muncy (LAD)", "muncyma01-h"),
        ("Max Muncy (ATH)", "muncyma02-h"),
        ("Max Muncy (A's)", "muncyma02-h"),
        ("Shohei Ohtani (P)", "ohtansh01-p"),
        ("Shohei Ohtani (DH)", "ohtansh01-h"),
        ("Michael King", "likely kingmi01-p"),
        ("A. Judge", "likely judgeaa01-h"),
        ("Aaron J. Judge", "likely judgeaa01-h"),
        ("Skenes", "likely skenepa01-p"),
        ("Judge Aaron", "likely judgeaa01-h"),
        ("Max Muncy", "several muncyma01-h muncyma02-h"),
        ("Shohei Ohtani", "several ohtansh01-h ohtansh01-p"),
        ("Josh Naylor (SEA)", "traded naylojo01-h"),
        ("A. Judge (BOS)", "not judgeaa01-h"),
        ("Max Muncy (BOS)", "not muncyma01-h muncyma02-h"),
        ("Aaron Jugde", "none"),
        ("Fred Judge", "none"),
        ("(,)", "none"),
    ] {
        assert_eq!(found(&index, named(written)), key, "{written}");
    }
}

#[test]
fn every_card_is_found_by_its_name_with_the_last_name_first() {
    let index = CardIndex::new(&SET.cards);
    for card in &SET.cards {
        let (first, last) = card.name.split_once(' ').unwrap();
        let written = format!("{last}, {first}");
        let position = Some(if card.is_hitter() { "DH" } else { "SP" });
        let wanted = Wanted {
            club: Some(&card.club),
            position,
            ..named(&written)
        };
        assert_eq!(found(&index, wanted), card.key, "{written}");
        assert!(names::is_club(&card.club), "{}", card.club);
    }
}

#[test]
fn a_slip_has_the_right_card_as_its_nearest() {
    let index = CardIndex::new(&SET.cards);
    for (written, name) in [
        ("Aaron Jugde", "Aaron Judge"),
        ("Paul Skeens", "Paul Skenes"),
        ("Tarik Scubal", "Tarik Skubal"),
        ("Schwarber, Kile", "Kyle Schwarber"),
    ] {
        assert_eq!(index.nearest(written)[0].name, name);
    }
    assert!(index.nearest("Qqqq Xxxx").is_empty());
}

#[test]
fn teams_that_differ_by_a_number_are_not_one() {
    assert!(names::may_be_one_team("Heron", "Herons"));
    assert!(names::may_be_one_team("The Herons", "herons"));
    assert!(!names::may_be_one_team("Team 1", "Team 2"));
    assert!(!names::may_be_one_team("Herons", "Otters"));
}

proptest::proptest! {
    #[test]
    fn no_name_panics(name in r#"[a-c .,'"()\[\]/|éJr-]{0,20}"#) {
        let index = CardIndex::new(&SET.cards[..30]);
        proptest::prop_assert!(!found(&index, named(&name)).is_empty());
        proptest::prop_assert!(index.nearest(&name).len() <= 5);
    }
}
