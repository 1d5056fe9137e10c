//! Claims and auctions.

use super::*;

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
