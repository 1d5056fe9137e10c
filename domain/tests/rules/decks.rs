//! Starter packs, and the faults that validation finds in a deck.

use std::collections::HashSet;

use dugout_domain::{
    card::{Card, Position, Rarity, Role},
    deck::{self, Deck, DeckFault, DeckReport, DeckWarning, Holding, LineupEntry},
    field,
};
use proptest::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

use crate::{
    clubs,
    random_games::seeded,
    shipped::{CLASSIC, DYNASTY, League},
};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_dynasty_starter_pack_meets_its_constraints(seed: u64) {
        check_starter_pack(&DYNASTY, seed, 0);
    }

    #[test]
    fn a_classic_starter_pack_meets_its_constraints(seed: u64) {
        check_starter_pack(&CLASSIC, seed, 2);
    }
}

fn check_starter_pack(league: &League, seed: u64, extra_pitchers: usize) {
    let pack = league.starter_pack(&mut ChaCha8Rng::seed_from_u64(seed));
    let hitters = pack.iter().filter(|card| card.is_hitter()).count();
    let roles: Vec<_> = pack
        .iter()
        .filter_map(|card| Some(card.pitcher()?.role))
        .collect();
    assert_eq!(hitters, 12);
    assert_eq!(roles.len(), 3 + extra_pitchers);
    assert!(roles.contains(&Role::Starter));
    assert!(roles.iter().any(|&role| role != Role::Starter));

    let count_of = |rarity| pack.iter().filter(|card| card.rarity == rarity).count();
    assert_eq!(count_of(Rarity::Common), 9 + extra_pitchers);
    assert_eq!(count_of(Rarity::Uncommon), 4);
    assert_eq!(count_of(Rarity::Rare), 2);
    assert!((2500..=3500).contains(&deck::points(pack.iter().copied())));

    let players: HashSet<_> = pack.iter().map(|card| &card.player).collect();
    assert_eq!(players.len(), pack.len());

    let listed_fielders = field::fill(pack.len(), |man, position| {
        let is_listed = pack[man].hitter()?.fielding.lists(position);
        is_listed.then_some(0)
    });
    assert!(listed_fielders.is_some());

    let find = |index: usize| Holding::Owned(pack[index]);
    let ids = (0..pack.len()).collect();
    let deck = Deck::arrange(ids, None, None, league.rules.game, find);
    let report = deck.validate(&league.rules, find);
    assert_eq!((report.faults, report.warnings), (vec![], vec![]));
}

#[test]
fn a_set_too_thin_for_a_starter_pack_says_so() {
    let set = clubs::cards();
    let pack = deck::draw_starter_pack(
        &set,
        DYNASTY.rules.starter_pack,
        &mut ChaCha8Rng::seed_from_u64(1),
    );
    assert_eq!(pack, Err(deck::NoStarterPack));
}

/// Validates the test club's deck after `edit`.
///
/// Ids past the club's cards are another team's up to 99, and unknown from there.
fn report(
    league: &League,
    edit: impl FnOnce(&mut Deck<usize>, &mut Vec<Card>),
) -> DeckReport<usize> {
    let mut deck = clubs::deck(&league.rules);
    let mut cards = clubs::cards();
    edit(&mut deck, &mut cards);
    deck.validate(&league.rules, |id| match cards.get(id) {
        Some(card) => Holding::Owned(card),
        None if id < 100 => Holding::NotOwned,
        None => Holding::Unknown,
    })
}

#[test]
fn every_fault_is_reported_at_once() {
    let faults = report(&DYNASTY, |deck, cards| {
        deck.cards.extend([50, 100, 3]);
        cards[11].player = cards[10].player.clone();
        cards[0].points = 2001;
        deck.lineup[1].position = Position::Catcher;
        deck.lineup[8].card = 13;
        deck.starting_pitcher = Some(2);
    })
    .faults;
    let valid = vec![
        Position::FirstBase,
        Position::Shortstop,
        Position::DesignatedHitter,
    ];
    assert_eq!(
        faults,
        [
            DeckFault::DuplicateCard {
                index: 11,
                card: 11,
                name: "#11".into()
            },
            DeckFault::CardNotOwned {
                index: 17,
                card: 50
            },
            DeckFault::CardNotFound { index: 18 },
            DeckFault::DuplicateCard {
                index: 19,
                card: 3,
                name: "#3".into()
            },
            DeckFault::PointsExceeded {
                points: 5001,
                cap: 5000
            },
            DeckFault::InvalidPosition {
                index: 1,
                card: 1,
                name: "#1".into(),
                position: Position::Catcher,
                valid
            },
            DeckFault::PositionTaken {
                index: 7,
                card: 7,
                position: Position::Catcher,
                valid: vec![
                    Position::Catcher,
                    Position::FirstBase,
                    Position::DesignatedHitter
                ]
            },
            DeckFault::PitcherInLineup {
                index: 8,
                card: 13,
                name: "#13".into()
            },
            DeckFault::InvalidStartingPitcher,
        ]
    );
}

#[test]
fn the_cap_itself_is_allowed() {
    assert_eq!(
        report(&DYNASTY, |_, cards| cards[0].points = 1800),
        DeckReport {
            points: 5000,
            faults: vec![],
            warnings: vec![]
        }
    );
}

#[test]
fn sizes_are_checked() {
    let few = report(&CLASSIC, |deck, _| {
        deck.cards
            .retain(|&card| !(8..12).contains(&card) && card != 16);
        deck.lineup.pop();
    });
    assert_eq!(
        few.faults,
        [
            DeckFault::InsufficientPitchers { count: 4, min: 5 },
            DeckFault::InsufficientHitters { count: 8 },
            DeckFault::InvalidLineupSize { count: 8 }
        ]
    );

    let many = report(&DYNASTY, |deck, cards| {
        for id in 17..27 {
            cards.push(Card {
                player: id.to_string(),
                points: 10,
                ..cards[0].clone()
            });
            deck.cards.push(id);
        }
    });
    assert_eq!(
        many.faults,
        [DeckFault::TooManyCards { count: 27, max: 26 }]
    );
}

#[test]
fn without_a_dh_the_starter_bats() {
    assert_eq!(
        report(&CLASSIC, |deck, _| deck.lineup[8].card = 14).faults,
        [DeckFault::StartingPitcherNotBatting]
    );
    let with_dh = report(&CLASSIC, |deck, _| {
        deck.lineup[8] = LineupEntry {
            card: 8,
            position: Position::DesignatedHitter,
        }
    });
    assert!(matches!(
        with_dh.faults[..],
        [DeckFault::InvalidPosition { index: 8, .. }]
    ));
}

#[test]
fn a_staff_of_relievers_is_legal_with_a_warning() {
    let report = report(&DYNASTY, |deck, _| {
        deck.cards.retain(|card| ![12, 14].contains(card));
        deck.starting_pitcher = Some(13);
    });
    assert_eq!(
        (report.faults, report.warnings),
        (vec![], vec![DeckWarning::NoLongPitcher])
    );
}

#[test]
fn arranging_without_a_catcher_names_the_position() {
    let cards = clubs::cards();
    let is_catcher = |card: &Card| card.key == "7";
    let others: Vec<_> = cards.iter().filter(|card| !is_catcher(card)).collect();
    let faults = deck::roster_of("Club", &others, &DYNASTY.rules).unwrap_err();
    assert!(
        matches!(
            faults[..],
            [DeckFault::InvalidPosition {
                position: Position::Catcher,
                ..
            }]
        ),
        "{faults:?}"
    );
}

#[test]
fn a_league_can_ask_for_starters_and_make_its_bench_cheaper() {
    let cards = clubs::cards();
    let mut rules = DYNASTY.rules.clone();
    rules.deck.min_starters = 3;
    rules.deck.bench_percent = 20;
    let report = clubs::deck(&rules).validate(&rules, |id| Holding::Owned(&cards[id]));
    assert_eq!(
        report.faults,
        [DeckFault::InsufficientStarters { count: 2, min: 3 }]
    );
    assert_eq!(report.points, 14 * 200 + 3 * 40);
}
