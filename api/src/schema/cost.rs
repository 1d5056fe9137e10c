//! What a query costs, before it runs. A field costs 1, and what is inside a list many times over.

use service::platform::paging::{DEFAULT_PAGE, LARGEST_PAGE};

/// The most that one query may cost.
pub(super) const HIGHEST: usize = 200_000;
/// The cost of a field that makes a statement of its own, or reads a whole game.
const READ: usize = 100;
const USUAL_LIST_LENGTH: usize = 5;
/// A search reads every username, so few fit in one query.
pub(super) const USERNAME_SEARCH: usize = HIGHEST / 4;

/// Prices a page of a connection. Here and below, `inside` is the cost of what the field selects.
pub(super) fn page(first: Option<i32>, inside: usize) -> usize {
    let items = first.map_or(DEFAULT_PAGE.into(), |first| {
        first.clamp(1, LARGEST_PAGE.into())
    });
    READ + times(items.unsigned_abs() as usize, inside)
}

/// Prices a field that works out win probability, which takes about a millisecond.
pub(super) fn forecast(inside: usize) -> usize {
    5 * READ + inside
}

/// Prices a simulation, an import or the like, so that few fit in one query.
pub(super) fn heavy_work(inside: usize) -> usize {
    HIGHEST / 5 + inside
}

/// Prices a field that adds up a whole league's games, which can take a second.
pub(super) fn league_stats(inside: usize) -> usize {
    100 * READ + inside
}

/// Prices a leaderboard. Without a filter, it is read from running totals.
pub(super) fn leaderboard(has_filter: bool, inside: usize) -> usize {
    if has_filter {
        league_stats(inside)
    } else {
        search(inside)
    }
}

/// Prices a field that may look through, or count, all the games or totals that there are.
pub(super) fn search(inside: usize) -> usize {
    20 * READ + inside
}

/// Prices a field that makes a statement of its own.
pub(super) fn read(inside: usize) -> usize {
    READ + inside
}

/// Prices a plain list whose items lead on to other lists.
pub(super) fn list(inside: usize) -> usize {
    times(USUAL_LIST_LENGTH, inside)
}

/// Prices so many lists of one kind.
pub(super) fn lists(count: usize, each: usize) -> usize {
    times(count, each)
}

/// Prices a plain list that has a page of items at most, and usually about a roster of them.
pub(super) fn long_list(inside: usize) -> usize {
    READ + times(32, inside)
}

/// Prices a game's review, which is worked out on the spot if its job has yet to run.
pub(super) fn review(inside: usize) -> usize {
    20 * READ + inside
}

/// Prices a field that reads all of a competition's fixtures.
pub(super) fn fixtures(inside: usize) -> usize {
    5 * READ + inside
}

/// Prices a list with an item for each team of a competition.
pub(super) fn table(inside: usize) -> usize {
    fixtures(list(inside))
}

/// Prices a read that gives a line for each of many players.
pub(super) fn box_score(inside: usize) -> usize {
    READ + times(10, inside)
}

/// The product is capped, so that nesting cannot overflow the sum.
fn times(items: usize, inside: usize) -> usize {
    inside.saturating_mul(items).min(HIGHEST + 1)
}
