//! The help with decks: the best lineup, the best deck, and mending one that has lost a card.

use dugout_domain::{
    card::Card,
    deck::{self, Deck, Holding},
    game::{BATTING_SLOTS, Roster},
    manager::{Computer, Manager},
    simulation::{self, Tally},
};
use rand::seq::IndexedRandom;

use crate::shipped::{CLASSIC, DYNASTY, League};

/// A collection in which each card's id is its index.
fn numbered<'a>(cards: &[&'a Card]) -> Vec<(usize, &'a Card)> {
    cards.iter().copied().enumerate().collect()
}

/// The results of `first` in 200 games against `second`, with the bench coach managing both.
fn play_series(league: &League, first: &Roster, second: &Roster) -> Tally {
    let mut coach = Computer::bench_coach();
    let play = |number| {
        let rng = simulation::rng(8, number);
        simulation::duel(
            league.rules.game,
            [first, second],
            number,
            rng,
            |game, _| coach.choose(game),
        )
    };
    (0..200).map(play).sum()
}

#[test]
fn the_best_lineup_is_legal_and_no_swap_of_two_batters_betters_it() {
    for (league, number) in [(&DYNASTY, 0), (&DYNASTY, 1), (&CLASSIC, 2)] {
        let pack = league.starter_pack(&mut simulation::rng(6, number));
        let rules = league.rules.game;
        let find = |index: usize| Holding::Owned(pack[index]);
        let ids = Vec::from_iter(0..pack.len());
        let best = Deck::best_arranged(ids.clone(), rules, find);
        assert_eq!(best.validate(&league.rules, find).faults, []);

        let runs = |deck: &Deck<usize>| deck.runs_a_game(rules, find).unwrap();
        let ceiling = runs(&best) + 0.001;
        let usual = Deck::arrange(ids, None, best.starting_pitcher, rules, find);
        assert!(runs(&usual) < ceiling);
        for later in 0..BATTING_SLOTS {
            for earlier in 0..later {
                let mut swapped = best.clone();
                swapped.lineup.swap(later, earlier);
                assert!(runs(&swapped) < ceiling);
            }
        }
    }
}

#[test]
fn the_best_deck_is_legal_for_any_collection_and_beats_the_starter_pack_within_it() {
    for (league, extra) in [
        (&DYNASTY, 0),
        (&CLASSIC, 10),
        (&DYNASTY, 80),
        (&CLASSIC, usize::MAX),
    ] {
        let mut rng = simulation::rng(7, extra as u64);
        let pack = league.starter_pack(&mut rng);
        let bought = league
            .set
            .cards
            .sample(&mut rng, extra.min(league.set.cards.len()));
        let cards: Vec<&Card> = pack.iter().copied().chain(bought).collect();
        let best = Deck::best_from(&numbered(&cards), &league.rules).unwrap();
        let roster = best
            .to_roster("Best", &league.rules, |index| Holding::Owned(cards[index]))
            .unwrap();
        if extra >= 80 {
            let starters = deck::roster_of("Starters", &pack, &league.rules).unwrap();
            let tally = play_series(league, &roster, &starters);
            let [lowest_win_rate, _] = tally.interval();
            assert!(lowest_win_rate > 0.55, "{tally:?}");
            assert!(roster.points() > 4700, "{}", roster.points());
        }
    }
}

#[test]
fn a_collection_without_a_legal_deck_gives_none() {
    let pack = DYNASTY.starter_pack(&mut simulation::rng(9, 0));
    let hitters: Vec<_> = pack
        .iter()
        .copied()
        .filter(|card| card.is_hitter())
        .enumerate()
        .collect();
    assert_eq!(Deck::best_from(&hitters, &DYNASTY.rules), None);
    let mut poor = DYNASTY.rules.clone();
    poor.deck.points_cap = Some(100);
    assert_eq!(Deck::best_from(&numbered(&pack), &poor), None);
}

#[test]
fn a_deck_that_loses_any_card_is_mended_and_keeps_the_rest_of_its_order() {
    for league in [&DYNASTY, &CLASSIC] {
        let mut rng = simulation::rng(8, 0);
        let pack = league.starter_pack(&mut rng);
        let bought = league.set.cards.sample(&mut rng, 80);
        let cards: Vec<&Card> = pack.iter().copied().chain(bought).collect();
        let find = |index: usize| Holding::Owned(cards[index]);
        let saved = Deck::arrange(
            (0..pack.len()).collect(),
            None,
            None,
            league.rules.game,
            find,
        );

        for lost_id in 0..pack.len() {
            let mut collection = numbered(&cards);
            let lost = collection.remove(lost_id);
            let mended = saved.mended(&[lost], &collection, &league.rules).unwrap();
            assert_eq!(mended.validate(&league.rules, find).faults, []);
            assert_eq!(mended.cards.len(), saved.cards.len());
            for &id in &saved.cards {
                assert_eq!(mended.cards.contains(&id), id != lost_id);
            }
            for (before, after) in saved.lineup.iter().zip(&mended.lineup) {
                assert_eq!(before == after, before.card != lost_id);
            }
        }

        let (hitters, pitchers): (Vec<_>, Vec<_>) = numbered(&pack)
            .into_iter()
            .partition(|(_, card)| card.is_hitter());
        assert_eq!(saved.mended(&pitchers, &hitters, &league.rules), None);
    }
}

#[test]
fn where_pitchers_rest_by_workload_the_best_deck_has_a_rotation() {
    for number in 0..3 {
        let mut rng = simulation::rng(9, number);
        let cards: Vec<_> = DYNASTY.set.cards.sample(&mut rng, 150).collect();
        let deck = Deck::best_from(&numbered(&cards), &DYNASTY.rules).unwrap();
        let starters = deck.cards.iter().filter(|&&id| cards[id].is_starter());
        assert!(starters.count() >= 3, "collection {number}");
        assert!(cards[deck.starting_pitcher.unwrap()].is_starter());
    }
}
