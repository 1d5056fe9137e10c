//! The computer plans its best roster from the players who are left, and takes the one of them who
//! would be hardest to replace.

use crate::franchise::{
    Player,
    assignment::{self, Placement, Problem},
    auction::LOWEST_BID,
    draft::Drafter,
    slots::Job,
};

/// A player of the plan, and the runs that would be lost if rivals took him and the next best.
struct Target<'a> {
    player: &'a Player,
    urgency: f64,
}

/// The computer's pick in a league of so many `teams`. It is `None` if no pick is legal.
pub fn pick<'a>(drafter: &Drafter<'_, 'a>, teams: usize) -> Option<&'a Player> {
    let wanted = targets(drafter, teams)
        .into_iter()
        .map(|target| target.player);
    drafter.first_legal(wanted).or_else(|| drafter.any_legal())
}

/// The computer's sealed bid for `player`, or 0 to pass. `drafter.picks` is its free places.
///
/// It shares its budget among the players of its plan, by how hard each is to replace.
pub fn bid<'a>(drafter: &Drafter<'_, 'a>, teams: usize, player: &'a Player, budget: i32) -> i32 {
    let targets = targets(drafter, teams);
    let Some(target) = targets
        .iter()
        .find(|target| target.player.id() == player.id())
    else {
        return 0;
    };
    let spare = (budget - LOWEST_BID * drafter.picks as i32).max(0);
    let total: f64 = targets.iter().map(|target| target.urgency).sum();
    let amount = LOWEST_BID + (f64::from(spare) * target.urgency / total.max(f64::EPSILON)) as i32;

    let is_legal = amount <= budget && drafter.check_bid(player, budget - amount).is_ok();
    if is_legal { amount } else { 0 }
}

/// The players whom the best roster would add, most urgent first.
fn targets<'a>(drafter: &Drafter<'_, 'a>, teams: usize) -> Vec<Target<'a>> {
    let Drafter {
        limits,
        roster,
        pool,
        ..
    } = *drafter;
    let plan = assignment::within_cap(limits.rules, |price| {
        let newcomers = assignment::shortlist(limits.rules, &limits.slots, pool, price);
        Problem {
            newcomers: &newcomers,
            fills_every_slot: true,
            ..limits.problem(roster)
        }
        .solve(price)
    });

    let target = |placed: &Placement<'a>| {
        // Each rival needs one man for a position, and several for its staff or its reserve.
        let rivals_take = if matches!(placed.slot.job, Job::Bats(_)) {
            teams
        } else {
            3 * teams
        };
        let next_best =
            assignment::ranked(limits.rules, placed.slot, pool, plan.price, rivals_take);
        let fallback = next_best.last().map_or(0.0, |&(_, net_worth)| net_worth);
        let own = placed
            .slot
            .net_worth(placed.player, plan.price, limits.rules);
        Target {
            player: placed.player,
            urgency: (own.unwrap_or(fallback) - fallback).max(0.0),
        }
    };
    let mut targets: Vec<_> = plan.newcomers().map(target).collect();
    targets.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
    targets
}
