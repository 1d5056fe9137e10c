//! The computer's claims and keepers.

use super::Market;
use crate::franchise::{
    Player, RosterLimits,
    assignment::{self, Problem},
};

/// The runs a game that a claim must gain. A lower bar would have clubs swap players for ever.
const WORTH_A_CLAIM: f64 = 0.02;

/// The most claims that a club makes at one time, and the most drops that it weighs for each.
const MOST_CLAIMS: usize = 2;
const DROPS_WEIGHED: usize = 3;

/// A player to claim, and the one to drop for him if the roster needs the room or the points.
pub struct Upgrade<'a> {
    pub add: &'a Player,
    pub drop: Option<&'a Player>,
    gain: f64,
}

/// The claims that would most improve a legal roster, best first.
pub fn upgrades<'a>(
    limits: &RosterLimits,
    roster: &[&'a Player],
    pool: &[&'a Player],
) -> Vec<Upgrade<'a>> {
    let Ok(present) = limits.arrange(roster, None) else {
        return Vec::new();
    };
    let ideal = assignment::within_cap(limits.rules, |price| {
        let newcomers = assignment::shortlist(limits.rules, &limits.slots, pool, price);
        let problem = Problem {
            newcomers: &newcomers,
            newcomer_cost: WORTH_A_CLAIM,
            may_drop: true,
            ..limits.problem(roster)
        };
        problem.solve(price)
    });
    let is_regular = |player: &Player| {
        ideal
            .active()
            .any(|placed| placed.player.id() == player.id())
    };
    let is_placed = |player: &Player| {
        ideal
            .placements
            .iter()
            .any(|placed| placed.player.id() == player.id())
    };
    let mut spare = roster.to_vec();
    spare.retain(|player| !is_regular(player));
    spare.sort_by_key(|player| is_placed(player));
    let drops: Vec<_> = [None]
        .into_iter()
        .chain(spare.into_iter().take(DROPS_WEIGHED).map(Some))
        .collect();

    let weigh = |add: &'a Player, drop: Option<&'a Player>| {
        let mut after = [roster, &[add]].concat();
        after.retain(|player| Some(player.id()) != drop.map(Player::id));
        let gain = limits.arrange(&after, None).ok()?.worth - present.worth;
        (gain >= WORTH_A_CLAIM).then_some(Upgrade { add, drop, gain })
    };
    let mut upgrades = Vec::new();
    for placed in ideal.newcomers().take(MOST_CLAIMS) {
        let ways = drops.iter().filter_map(|&drop| weigh(placed.player, drop));
        upgrades.extend(ways.max_by(|a, b| a.gain.total_cmp(&b.gain)));
    }
    upgrades.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    upgrades
}

/// The players whom the computer keeps: those who give the most for their points.
pub fn keepers<'a>(market: &Market, roster: &[&'a Player], most: usize) -> Vec<&'a Player> {
    let mut ranked = roster.to_vec();
    ranked.sort_by(|a, b| market.net_worth(b).total_cmp(&market.net_worth(a)));
    ranked.truncate(most);
    ranked
}
