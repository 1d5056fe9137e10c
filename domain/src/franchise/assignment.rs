//! Puts players in a roster's slots, for the greatest worth.
//!
//! The cap is not part of that problem. A point is given a price in runs instead, and
//! [`within_cap`] looks for the lowest price at which the roster fits.

use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix};

use super::{
    player::Player,
    roster::Preference,
    slots::{Job, Slot},
};
use crate::{card::Card, league::LeagueRules};

/// The solver works in whole numbers, of which so many make a run.
const UNITS_A_RUN: f64 = 1e5;

/// Filling a slot that must be filled outweighs finding an owned player a place, and that outweighs
/// any worth or price.
const FILLS_A_NEED: i64 = 10_i64.pow(16);
const PLACES_AN_OWNED_PLAYER: i64 = 10_i64.pow(14);

/// This outweighs the price of a cheap player, unless the cap leaves no room for one.
const FILLS_ANY_SLOT: i64 = 10_i64.pow(5);

/// At this price of a point, in runs, only the cheapest roster will do.
pub(super) const HIGHEST_PRICE: f64 = 50.0;
const LOWEST_PRICE: f64 = 1e-5;

/// So many halvings find a price to within a few percent.
const PRICE_STEPS: usize = 9;

/// The players who may fill a roster, and what is asked of it.
#[derive(Clone, Copy)]
pub(super) struct Problem<'p, 'a> {
    pub rules: &'p LeagueRules,
    pub slots: &'p [Slot],
    pub owned: &'p [&'a Player],
    /// The players who could be added.
    pub newcomers: &'p [&'a Player],
    /// The runs that each newcomer must be worth.
    pub newcomer_cost: f64,
    pub may_drop: bool,
    /// Whether a slot that may stay empty is filled all the same.
    pub fills_every_slot: bool,
    pub preference: Option<&'p Preference<'p>>,
}

/// A player in a slot.
#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    pub slot: Slot,
    pub player: &'a Player,
    /// The one of his cards that fills the slot.
    pub card: &'a Card,
    pub worth: f64,
    pub is_newcomer: bool,
}

/// A roster as the solver has filled it.
pub(super) struct Assignment<'a> {
    pub placements: Vec<Placement<'a>>,
    /// The slots that must be filled, and that nobody can fill.
    pub unfilled: Vec<Slot>,
    pub points: u32,
    /// The price of a point at which this was the best.
    pub price: f64,
}

impl<'a> Assignment<'a> {
    pub fn newcomers(&self) -> impl Iterator<Item = &Placement<'a>> {
        self.placements.iter().filter(|placed| placed.is_newcomer)
    }

    pub fn owned_count(&self) -> usize {
        self.placements.len() - self.newcomers().count()
    }

    pub fn worth(&self) -> f64 {
        self.placements.iter().map(|placed| placed.worth).sum()
    }

    pub fn active(&self) -> impl Iterator<Item = &Placement<'a>> {
        self.placements
            .iter()
            .filter(|placed| placed.slot.job != Job::Reserve)
    }

    pub fn fits_cap(&self, rules: &LeagueRules) -> bool {
        rules.deck.points_cap.is_none_or(|cap| self.points <= cap)
    }
}

impl<'a> Problem<'_, 'a> {
    /// The best roster when a point costs `price`.
    pub fn solve(&self, price: f64) -> Assignment<'a> {
        // The solver gives every slot a column. One that holds nobody who fits leaves it empty.
        let columns = (self.owned.len() + self.newcomers.len()).max(self.slots.len());
        let weights = Matrix::from_fn(self.slots.len(), columns, |(row, column)| {
            self.place(self.slots[row], column, price)
                .map_or(0, |(weight, _)| weight)
        });
        let (_, chosen) = kuhn_munkres(&weights);

        let mut assignment = Assignment {
            placements: Vec::new(),
            unfilled: Vec::new(),
            points: 0,
            price,
        };
        for (&slot, column) in self.slots.iter().zip(chosen) {
            match self.place(slot, column, price) {
                Some((_, placement)) => {
                    assignment.points += slot.points(placement.card, self.rules);
                    assignment.placements.push(placement);
                }
                None if slot.requires.is_some() => assignment.unfilled.push(slot),
                None => {}
            }
        }
        assignment
    }

    /// The player of `column` in `slot`, with his weight. It is `None` if the slot is better empty.
    fn place(&self, slot: Slot, column: usize, price: f64) -> Option<(i64, Placement<'a>)> {
        let is_newcomer = column >= self.owned.len();
        let player = if is_newcomer {
            *self.newcomers.get(column - self.owned.len())?
        } else {
            self.owned[column]
        };
        let mut bonus = if slot.requires.is_some() {
            FILLS_A_NEED
        } else {
            0
        };
        if self.fills_every_slot {
            bonus += FILLS_ANY_SLOT;
        }
        if is_newcomer {
            bonus -= (self.newcomer_cost * UNITS_A_RUN) as i64;
        } else if !self.may_drop {
            bonus += PLACES_AN_OWNED_PLAYER;
        }

        let with_each_card = player.rated_cards().iter().filter_map(|rated| {
            let card = &rated.card;
            let worth = slot.worth(rated, self.rules)?;
            let liking = self
                .preference
                .map_or(0.0, |preference| preference.liking(card, slot.job));
            let runs = worth + liking - price * f64::from(slot.points(card, self.rules));
            let placement = Placement {
                slot,
                player,
                card,
                worth,
                is_newcomer,
            };
            Some((bonus + (runs * UNITS_A_RUN) as i64, placement))
        });
        with_each_card
            .filter(|&(weight, _)| weight > 0)
            .max_by_key(|&(weight, _)| weight)
    }
}

/// The best roster that `solve` gives within the cap, or the cheapest if none is within it.
pub(super) fn within_cap<'a>(
    rules: &LeagueRules,
    solve: impl Fn(f64) -> Assignment<'a>,
) -> Assignment<'a> {
    let free = solve(0.0);
    if free.fits_cap(rules) {
        return free;
    }
    let mut best = solve(HIGHEST_PRICE);
    if !best.fits_cap(rules) {
        return best;
    }
    let mut too_low = LOWEST_PRICE;
    for _ in 0..PRICE_STEPS {
        let tried = solve((too_low * best.price).sqrt());
        if tried.fits_cap(rules) {
            best = tried;
        } else {
            too_low = tried.price;
        }
    }
    best
}

/// The players of `pool` who could be in the best roster at `price`.
pub(super) fn shortlist<'a>(
    rules: &LeagueRules,
    slots: &[Slot],
    pool: &[&'a Player],
    price: f64,
) -> Vec<&'a Player> {
    /// A man who is the best at two positions leaves one of them to the next best.
    const SPARE: usize = 2;

    let mut chosen = Vec::new();
    for alike in slots.chunk_by(is_alike) {
        // The last of a bullpen may be worth less than his points, where the first is not.
        let ends = [alike[0], alike[alike.len() - 1]];
        let ends = if ends[0] == ends[1] {
            &ends[..1]
        } else {
            &ends[..]
        };
        for &slot in ends {
            let is_for_any_hitter =
                matches!(slot.job, Job::Bats(position) if position.takes_any_hitter());
            let wanted = if is_for_any_hitter {
                crate::game::BATTING_SLOTS
            } else {
                alike.len() + SPARE
            };
            chosen.extend(
                ranked(rules, slot, pool, price, wanted)
                    .into_iter()
                    .map(|(index, _)| index),
            );
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    chosen.into_iter().map(|index| pool[index]).collect()
}

fn is_alike(a: &Slot, b: &Slot) -> bool {
    a == b
        || (a.requires == b.requires
            && matches!((a.job, b.job), (Job::Relieves(_), Job::Relieves(_))))
}

/// The best `count` of `pool` for `slot`, as indexes with their net worth. The worst is last.
pub(super) fn ranked(
    rules: &LeagueRules,
    slot: Slot,
    pool: &[&Player],
    price: f64,
    count: usize,
) -> Vec<(usize, f64)> {
    let mut fit: Vec<_> = pool
        .iter()
        .enumerate()
        .filter_map(|(index, player)| Some((index, slot.net_worth(player, price, rules)?)))
        .collect();
    if count < fit.len() {
        fit.select_nth_unstable_by(count, |a, b| b.1.total_cmp(&a.1));
        fit.truncate(count);
    }
    fit.sort_by(|a, b| b.1.total_cmp(&a.1));
    fit
}
