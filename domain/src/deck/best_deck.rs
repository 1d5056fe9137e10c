//! The best deck under the cap from a collection.
//!
//! A point is given a price in runs, and the lineup and the staff that are best at that price are found apart.
//! The best pair that fits the cap, over a range of prices, is then improved with the points that are left.

use std::collections::HashSet;

use super::{
    Deck, Holding, arrange,
    best_lineup::{ordinary_arm, runs_allowed},
    can_go_deep,
};
use crate::{
    card::{Card, Position},
    field,
    forecast::staff::Arm,
    league::LeagueRules,
    matchup,
};

/// From free to so dear that only the cheapest cards are taken.
const PRICES: [f64; 14] = [
    0.0, 2e-4, 4e-4, 7e-4, 1e-3, 1.3e-3, 1.6e-3, 2e-3, 2.5e-3, 3e-3, 4e-3, 6e-3, 1e-2, 10.0,
];
const TURNS_AT_BAT_AN_INNING: f64 = 0.47;
/// Of each sort: starters, and any pitchers.
const ARMS_TRIED: usize = 10;
const BENCH: usize = 3;

/// Indexes into the collection, by the positions of [`Builder::positions`].
type Nine = Vec<usize>;

impl<Id: Copy + Eq> Deck<Id> {
    /// `None` if the collection holds no legal deck. Of several copies of one player, the first is used.
    pub fn best_from(collection: &[(Id, &Card)], rules: &LeagueRules) -> Option<Self> {
        let mut collection = collection.to_vec();
        // A two-way player may be in a deck once, so he comes as his dearer card.
        collection.sort_by_key(|(_, card)| std::cmp::Reverse(card.points));
        let mut players = HashSet::new();
        collection.retain(|(_, card)| players.insert(&card.player));

        let cards: Vec<_> = collection.iter().map(|&(_, card)| card).collect();
        let arms = cards
            .iter()
            .map(|card| card.is_pitcher().then(|| ordinary_arm(card)))
            .collect();
        let chosen = Builder { cards, arms, rules }.build()?;
        let find = |id| {
            collection
                .iter()
                .find(|(other, _)| *other == id)
                .map_or(Holding::Unknown, |(_, card)| Holding::Owned(card))
        };
        Some(Self::best_arranged(
            chosen
                .into_iter()
                .map(|index| collection[index].0)
                .collect(),
            rules.game,
            find,
        ))
    }
}

struct Builder<'a> {
    cards: Vec<&'a Card>,
    arms: Vec<Option<Arm<'a>>>,
    rules: &'a LeagueRules,
}

impl Builder<'_> {
    fn build(&self) -> Option<Vec<usize>> {
        let cap = self.rules.deck.points_cap.unwrap_or(u32::MAX);
        let nines: Vec<_> = PRICES
            .iter()
            .filter_map(|&price| self.nine_at(price))
            .collect();
        let staffs: Vec<_> = PRICES
            .iter()
            .filter_map(|&price| self.staff_at(price))
            .collect();
        let improve = |staff: &Vec<usize>| {
            let left = cap.checked_sub(self.points(staff))?;
            let fitting = nines.iter().filter(|nine| self.points(nine) <= left);
            let improved = fitting.map(|nine| self.improve_nine(nine.clone(), left));
            let nine =
                improved.max_by(|a, b| self.runs_scored(a).total_cmp(&self.runs_scored(b)))?;
            Some((
                self.runs_scored(&nine) - self.runs_allowed(staff),
                nine,
                staff.clone(),
            ))
        };
        let (_, nine, staff) = staffs
            .iter()
            .filter_map(improve)
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        let pitchers: Vec<_> = self.pitchers().collect();
        let staff = self.improve_staff(staff, &pitchers, 0.0, cap - self.points(&nine));

        let mut deck = [nine, staff].concat();
        let mut spare: Vec<_> = self
            .hitters()
            .filter(|hitter| !deck.contains(hitter))
            .collect();
        spare.sort_by(|&a, &b| {
            matchup::runs_added(self.cards[b]).total_cmp(&matchup::runs_added(self.cards[a]))
        });
        let most = self.rules.deck.max_cards.min(deck.len() + BENCH);
        for hitter in spare {
            if deck.len() < most && self.points(&deck) + self.points(&[hitter]) <= cap {
                deck.push(hitter);
            }
        }
        Some(deck)
    }

    fn hitters(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|&index| self.arms[index].is_none())
    }

    fn pitchers(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|&index| self.arms[index].is_some())
    }

    fn points(&self, chosen: &[usize]) -> u32 {
        super::points(chosen.iter().map(|&index| self.cards[index]))
    }

    /// A deck needs nine hitters even where only eight of them bat.
    fn positions() -> impl Iterator<Item = Position> {
        Position::FIELD
            .into_iter()
            .chain([Position::DesignatedHitter])
    }

    /// In runs a game. `None` if he cannot play there.
    fn worth(&self, hitter: usize, position: Position) -> Option<f64> {
        let sits = position == Position::DesignatedHitter && !self.rules.game.designated_hitter;
        let turns = if sits {
            1.0
        } else {
            TURNS_AT_BAT_AN_INNING * f64::from(self.rules.game.innings)
        };
        Some(f64::from(arrange::worth(self.cards[hitter], position)?) / 1000.0 * turns)
    }

    fn runs_scored(&self, nine: &[usize]) -> f64 {
        nine.iter()
            .zip(Self::positions())
            .filter_map(|(&hitter, position)| self.worth(hitter, position))
            .sum()
    }

    fn nine_at(&self, price: f64) -> Option<Nine> {
        let net = |hitter, position| {
            Some(self.worth(hitter, position)? - price * f64::from(self.points(&[hitter])))
        };
        // Only the nine best at a position can end up there.
        let mut tried = Vec::new();
        for position in Self::positions() {
            let mut ranked: Vec<_> = self
                .hitters()
                .filter_map(|hitter| Some((net(hitter, position)?, hitter)))
                .collect();
            ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            tried.extend(
                ranked
                    .into_iter()
                    .take(Self::positions().count())
                    .map(|(_, hitter)| hitter),
            );
        }
        tried.sort_unstable();
        tried.dedup();
        let in_thousandths =
            |man: usize, position| Some((net(tried[man], position)? * 1000.0) as i32);
        let mut nine: Nine = field::fill(tried.len(), in_thousandths)?
            .map(|man| tried[man])
            .into();
        let rest = tried.into_iter().filter(|hitter| !nine.contains(hitter));
        let ninth =
            rest.filter_map(|hitter| Some((net(hitter, Position::DesignatedHitter)?, hitter)));
        nine.push(ninth.max_by(|a, b| a.0.total_cmp(&b.0))?.1);
        Some(nine)
    }

    /// Makes the best replacement that fits `budget`, until none gains.
    fn improve_nine(&self, mut nine: Nine, budget: u32) -> Nine {
        loop {
            let left = budget - self.points(&nine);
            let unused: Vec<_> = self
                .hitters()
                .filter(|hitter| !nine.contains(hitter))
                .collect();
            let gains = Self::positions().enumerate().flat_map(|(place, position)| {
                let held = self.worth(nine[place], position);
                let room = left + self.points(&[nine[place]]);
                let affordable = unused
                    .iter()
                    .filter(move |&&hitter| self.points(&[hitter]) <= room);
                affordable.filter_map(move |&hitter| {
                    Some((self.worth(hitter, position)? - held?, place, hitter))
                })
            });
            match gains.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((gain, place, hitter)) if gain > 0.0 => nine[place] = hitter,
                _ => return nine,
            }
        }
    }

    fn runs_allowed(&self, staff: &[usize]) -> f64 {
        let arms: Vec<_> = staff
            .iter()
            .filter_map(|&pitcher| self.arms[pitcher])
            .collect();
        runs_allowed(&arms, self.rules.game)
    }

    fn staff_at(&self, price: f64) -> Option<Vec<usize>> {
        let ranked = |innings: f64, is_wanted: fn(&Card) -> bool| {
            let cost = |&pitcher: &usize| {
                self.arms[pitcher].map_or(0.0, |arm| arm.runs[0] * innings)
                    + price * f64::from(self.points(&[pitcher]))
            };
            let mut ranked: Vec<_> = self
                .pitchers()
                .filter(|&pitcher| is_wanted(self.cards[pitcher]))
                .collect();
            ranked.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
            ranked.truncate(ARMS_TRIED.max(self.rules.deck.min_pitchers));
            ranked
        };
        let starters = ranked(6.0, can_go_deep);
        let relievers = ranked(1.5, |_| true);
        let first = relievers.get(..self.rules.deck.min_pitchers)?.to_vec();
        Some(self.improve_staff(first, &[starters, relievers].concat(), price, u32::MAX))
    }

    /// Adds, drops or replaces one of `tried` at a time, for as long as that pays at `price`. The first starts.
    fn improve_staff(
        &self,
        mut staff: Vec<usize>,
        tried: &[usize],
        price: f64,
        budget: u32,
    ) -> Vec<usize> {
        let sizes = self.rules.deck.min_pitchers
            ..=self
                .rules
                .deck
                .max_cards
                .saturating_sub(Self::positions().count());
        let cost =
            |staff: &[usize]| self.runs_allowed(staff) + price * f64::from(self.points(staff));
        loop {
            let with = |place: usize, pitcher: Option<usize>| {
                let mut other = staff.clone();
                other.splice(place..(place + 1).min(staff.len()), pitcher);
                other
            };
            let unused = tried
                .iter()
                .copied()
                .filter(|pitcher| !staff.contains(pitcher))
                .map(Some)
                .chain([None]);
            let changes =
                unused.flat_map(|pitcher| (0..=staff.len()).map(move |place| with(place, pitcher)));
            let new_starters =
                (1..staff.len()).map(|place| [&staff[place..], &staff[..place]].concat());
            let legal = changes
                .chain(new_starters)
                .filter(|other| sizes.contains(&other.len()) && self.points(other) <= budget);
            match legal
                .map(|other| (cost(&other), other))
                .min_by(|a, b| a.0.total_cmp(&b.0))
            {
                Some((lower, other)) if lower < cost(&staff) => staff = other,
                _ => return staff,
            }
        }
    }
}
