//! Elo ratings and matchmaking.

use std::time::Duration;

use dugout_domain::rating::{RankedRules, Seeker};

#[test]
fn an_upset_is_worth_more_than_a_favourites_win() {
    let stakes = [
        (1200, 1200),
        (1400, 1200),
        (1200, 1400),
        (i32::MAX, i32::MIN),
    ]
    .map(|(winner, loser)| RankedRules::default().stake(winner, loser));
    assert_eq!(stakes, [16, 8, 24, 0]);
}

#[test]
fn the_longest_wait_gets_the_nearest_rating_within_its_window() {
    let pairs = |waited, ratings: &[i32], may_meet: fn(usize, usize) -> bool| {
        let seekers = ratings.iter().map(|&rating| Seeker {
            rating,
            waited: Duration::from_secs(waited),
        });
        RankedRules::default().pair(&seekers.collect::<Vec<_>>(), may_meet)
    };
    assert_eq!(pairs(0, &[1200, 1301], |_, _| true), []);
    assert_eq!(pairs(1, &[1200, 1301], |_, _| true), [(0, 1)]);
    assert_eq!(
        pairs(0, &[1200, 1290, 1190, 1280, 1200], |a, b| (a, b) != (0, 4)),
        [(0, 2), (1, 3)]
    );
}
