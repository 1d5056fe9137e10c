//! An auction draft: sealed bids, of which the highest wins and pays the second price plus one.

/// The least that a player costs.
pub const LOWEST_BID: i32 = 1;

/// The team that wins a player, and what it pays. `None` if nobody has bid.
///
/// `bids` are in turn from the nominator, and the earlier of two equal ones wins. A pass is 0.
pub fn winner<Team: Copy>(bids: &[(Team, i32)]) -> Option<(Team, i32)> {
    let mut bids = bids.to_vec();
    bids.retain(|&(_, amount)| amount >= LOWEST_BID);
    bids.sort_by_key(|&(_, amount)| std::cmp::Reverse(amount));
    let &(team, highest) = bids.first()?;
    let second = bids.get(1).map_or(0, |&(_, amount)| amount);
    Some((team, highest.min(second + 1)))
}

/// The players that a team could still buy, with so much of its budget and so many places left.
pub fn purchases_left(budget: i32, places: usize) -> usize {
    usize::try_from(budget / LOWEST_BID)
        .unwrap_or(0)
        .min(places)
}
