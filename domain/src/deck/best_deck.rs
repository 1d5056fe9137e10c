//! The best deck under the cap from a collection.
//!
//! A point is given a price in runs, and the lineup and the staff that are best at that price are
//! found apart. The best pair that fits the cap, over a range of prices, is then improved with the
//! points that are left.

use std::{cmp::Reverse, collections::HashSet};

use super::{
    Deck, Holding, arrange,
    best_lineup::{against_ordinary_hitters, runs_allowed},
    can_go_deep, look_up, season_staff,
};
use crate::{
    card::{Card, Position},
    field,
    forecast::staff::RatedPitcher,
    game::BATTING_SLOTS,
    league::LeagueRules,
    matchup,
};

/// The prices of a point that are tried, in runs a game. At the last, only the cheapest cards are
/// taken.
const PRICES: [f64; 14] = [
    0.0, 2e-4, 4e-4, 7e-4, 1e-3, 1.3e-3, 1.6e-3, 2e-3, 2.5e-3, 3e-3, 4e-3, 6e-3, 1e-2, 10.0,
];
/// How often one man in the order bats.
pub(crate) const TURNS_AT_BAT_AN_INNING: f64 = 0.47;
/// How many starters, and how many relievers, are tried at each price.
const PITCHERS_TRIED: usize = 10;
/// The innings in a game that a starter and a reliever are expected to pitch, for ranking them.
const STARTERS_INNINGS: f64 = 6.0;
const RELIEVERS_INNINGS: f64 = 1.5;
/// The most spare hitters that are added with the points that are left.
const BENCH: usize = 3;

/// Nine hitters as indexes into the collection, in the order of [`positions`].
type Nine = Vec<usize>;
/// Pitchers as indexes into the collection. The first of them starts.
type Staff = Vec<usize>;

impl<Id: Copy + Eq> Deck<Id> {
    /// The best deck that a search finds in `collection`, or `None` if that holds no legal deck.
    ///
    /// Of several copies of one player, the first is used.
    pub fn best_from(collection: &[(Id, &Card)], rules: &LeagueRules) -> Option<Self> {
        let mut collection = collection.to_vec();
        collection.retain(|(_, card)| rules.deck.allows_rarity_of(card));
        // A two-way player may be in a deck once, so he comes as his dearer card.
        collection.sort_by_key(|(_, card)| Reverse(card.points));
        let mut players = HashSet::new();
        collection.retain(|(_, card)| players.insert(&card.player));

        let (ids, cards): (Vec<_>, Vec<_>) = collection.iter().copied().unzip();
        let chosen = Builder::new(cards, rules).build()?;
        let chosen = chosen.into_iter().map(|index| ids[index]).collect();
        let find = |id| look_up(&collection, id).map_or(Holding::Unknown, Holding::Owned);
        Some(Self::best_in_league(chosen, rules, find))
    }
}

/// The positions of a [`Nine`]. A deck needs nine hitters even where only eight of them bat.
fn positions() -> impl Iterator<Item = Position> {
    Position::FIELD
        .into_iter()
        .chain([Position::DesignatedHitter])
}

/// The search through one collection. It names each card by its index there.
struct Builder<'a> {
    cards: Vec<&'a Card>,
    /// Each card's rating as a pitcher, which is `None` for a hitter.
    rated_pitchers: Vec<Option<RatedPitcher<'a>>>,
    rules: &'a LeagueRules,
}

/// Nine hitters and a staff that fit the cap together.
struct Candidate {
    nine: Nine,
    staff: Staff,
    /// The runs that the nine add in a game, less those that the staff allows.
    net_runs: f64,
}

/// Putting `hitter` at index `place` of a [`Nine`], which gains so many runs a game.
struct Replacement {
    place: usize,
    hitter: usize,
    gain: f64,
}

impl<'a> Builder<'a> {
    fn new(cards: Vec<&'a Card>, rules: &'a LeagueRules) -> Self {
        let rate = |card: &'a Card| card.is_pitcher().then(|| against_ordinary_hitters(card));
        let rated_pitchers = cards.iter().copied().map(rate).collect();
        Self {
            cards,
            rated_pitchers,
            rules,
        }
    }

    fn build(&self) -> Option<Vec<usize>> {
        let nines: Vec<_> = PRICES
            .iter()
            .filter_map(|&price| self.nine_at(price))
            .collect();
        let staffs = PRICES.iter().filter_map(|&price| self.staff_at(price));
        let best = staffs
            .filter_map(|staff| self.with_best_nine(staff, &nines))
            .max_by(|a, b| a.net_runs.total_cmp(&b.net_runs))?;

        // The points that the hitters leave have no better use, so the staff gets them for free.
        let pitchers: Vec<_> = self.pitchers().collect();
        let budget = self.cap() - self.points(&best.nine);
        let staff = self.improve_staff(best.staff, &pitchers, 0.0, budget);

        let mut deck = [best.nine, staff].concat();
        self.add_bench(&mut deck);
        Some(deck)
    }

    /// Joins `staff` with the best that can be made of `nines` with the points that it leaves.
    fn with_best_nine(&self, staff: Staff, nines: &[Nine]) -> Option<Candidate> {
        let budget = self.cap().checked_sub(self.points(&staff))?;
        let nine = nines
            .iter()
            .filter(|nine| self.points(nine) <= budget)
            .map(|nine| self.improve_nine(nine.clone(), budget))
            .max_by(|a, b| self.runs_scored(a).total_cmp(&self.runs_scored(b)))?;
        let net_runs = self.runs_scored(&nine) - self.runs_allowed(&staff);
        Some(Candidate {
            nine,
            staff,
            net_runs,
        })
    }

    /// Adds the best spare bats that fit.
    fn add_bench(&self, deck: &mut Vec<usize>) {
        let runs_added = |hitter: usize| matchup::runs_added(self.cards[hitter]);
        let mut spare = self.hitters_outside(deck);
        spare.sort_by(|&a, &b| runs_added(b).total_cmp(&runs_added(a)));
        let most_cards = self.rules.deck.max_cards.min(deck.len() + BENCH);
        // Where the bench is cheap, a better bat would be put in the lineup at his full price.
        let limits = self.rules.deck;
        let weakest = deck[..BATTING_SLOTS]
            .iter()
            .map(|&hitter| runs_added(hitter));
        let weakest = weakest.fold(f64::MAX, f64::min);
        let mut spent = self.points(deck);
        for hitter in spare {
            let points = self.cards[hitter].points;
            let cost = if runs_added(hitter) < weakest {
                limits.bench_points(points)
            } else {
                points.into()
            };
            if deck.len() < most_cards && spent + cost <= self.cap() {
                deck.push(hitter);
                spent += cost;
            }
        }
    }

    fn cap(&self) -> u32 {
        self.rules.deck.points_cap.unwrap_or(u32::MAX)
    }

    fn hitters(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|&index| self.cards[index].is_hitter())
    }

    fn hitters_outside(&self, chosen: &[usize]) -> Vec<usize> {
        self.hitters()
            .filter(|hitter| !chosen.contains(hitter))
            .collect()
    }

    fn pitchers(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|&index| self.cards[index].is_pitcher())
    }

    fn points(&self, chosen: &[usize]) -> u32 {
        super::points(chosen.iter().map(|&index| self.cards[index]))
    }

    /// The runs that the points of the `chosen` cards cost, at `price`.
    fn cost_of_points(&self, chosen: &[usize], price: f64) -> f64 {
        price * f64::from(self.points(chosen))
    }

    /// The runs that `hitter` adds in a game at `position`, or `None` if he cannot play there.
    fn worth(&self, hitter: usize, position: Position) -> Option<f64> {
        let only_pinch_hits =
            position == Position::DesignatedHitter && !self.rules.game.designated_hitter;
        let turns = if only_pinch_hits {
            1.0
        } else {
            TURNS_AT_BAT_AN_INNING * f64::from(self.rules.game.innings)
        };
        let worth = arrange::worth(self.cards[hitter], position)?;
        Some(f64::from(worth) / arrange::WORTH_OF_A_RUN * turns)
    }

    /// His [worth](Self::worth), less what his points cost at `price`.
    fn net_worth(&self, hitter: usize, position: Position, price: f64) -> Option<f64> {
        Some(self.worth(hitter, position)? - self.cost_of_points(&[hitter], price))
    }

    fn runs_scored(&self, nine: &[usize]) -> f64 {
        nine.iter()
            .zip(positions())
            .filter_map(|(&hitter, position)| self.worth(hitter, position))
            .sum()
    }

    /// The nine hitters who are worth the most, when a point costs `price`.
    fn nine_at(&self, price: f64) -> Option<Nine> {
        let shortlist = self.shortlist_hitters(price);
        let fielders = field::fill(shortlist.len(), |man, position| {
            let runs = self.net_worth(shortlist[man], position, price)?;
            Some((runs * arrange::WORTH_OF_A_RUN) as i32)
        })?;
        let mut nine: Nine = fielders.map(|man| shortlist[man]).into();

        let worth_as_dh = |hitter| self.net_worth(hitter, Position::DesignatedHitter, price);
        let (ninth, _) = shortlist
            .into_iter()
            .filter(|hitter| !nine.contains(hitter))
            .filter_map(|hitter| Some((hitter, worth_as_dh(hitter)?)))
            .max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        nine.push(ninth);
        Some(nine)
    }

    /// The nine best hitters at each position. Nobody else can end up in the lineup.
    fn shortlist_hitters(&self, price: f64) -> Vec<usize> {
        let mut shortlist = Vec::new();
        for position in positions() {
            let mut ranked: Vec<_> = self
                .hitters()
                .filter_map(|hitter| Some((hitter, self.net_worth(hitter, position, price)?)))
                .collect();
            ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
            shortlist.extend(ranked.iter().take(BATTING_SLOTS).map(|&(hitter, _)| hitter));
        }
        shortlist.sort_unstable();
        shortlist.dedup();
        shortlist
    }

    /// Makes the best replacement that fits `budget`, until none gains.
    fn improve_nine(&self, mut nine: Nine, budget: u32) -> Nine {
        while let Some(best) = self.best_replacement(&nine, budget)
            && best.gain > 0.0
        {
            nine[best.place] = best.hitter;
        }
        nine
    }

    fn best_replacement(&self, nine: &[usize], budget: u32) -> Option<Replacement> {
        let spare_points = budget - self.points(nine);
        let unused = self.hitters_outside(nine);
        let mut replacements = Vec::new();
        for (place, position) in positions().enumerate() {
            let Some(current_worth) = self.worth(nine[place], position) else {
                continue;
            };
            let most_points = spare_points + self.points(&[nine[place]]);
            for &hitter in &unused {
                if self.points(&[hitter]) <= most_points
                    && let Some(worth) = self.worth(hitter, position)
                {
                    let gain = worth - current_worth;
                    replacements.push(Replacement {
                        place,
                        hitter,
                        gain,
                    });
                }
            }
        }
        replacements
            .into_iter()
            .max_by(|a, b| a.gain.total_cmp(&b.gain))
    }

    fn runs_allowed(&self, staff: &[usize]) -> f64 {
        let rated: Vec<_> = staff
            .iter()
            .filter_map(|&pitcher| self.rated_pitchers[pitcher])
            .collect();
        if self.rules.rest.is_by_workload() {
            season_staff::runs_allowed(&rated, self.rules)
        } else {
            runs_allowed(&rated, self.rules.game)
        }
    }

    /// The staff that costs the fewest runs, when a point costs `price`.
    fn staff_at(&self, price: f64) -> Option<Staff> {
        let starters = self.shortlist_pitchers(can_go_deep, STARTERS_INNINGS, price);
        let relievers = self.shortlist_pitchers(Card::is_pitcher, RELIEVERS_INNINGS, price);
        let mut shortlist = [starters, relievers.clone()].concat();
        let mut smallest_staff = Vec::new();
        if self.least_starters() > 0 {
            let is_reliever = |card: &Card| card.is_pitcher() && !card.is_starter();
            shortlist.extend(self.shortlist_pitchers(is_reliever, RELIEVERS_INNINGS, price));
            smallest_staff = self.shortlist_pitchers(Card::is_starter, STARTERS_INNINGS, price);
            smallest_staff.truncate(self.least_starters());
        }
        for pitcher in relievers {
            let is_short = smallest_staff.len() < self.rules.deck.min_pitchers;
            if is_short && !smallest_staff.contains(&pitcher) {
                smallest_staff.push(pitcher);
            }
        }
        self.is_legal_staff(&smallest_staff)
            .then(|| self.improve_staff(smallest_staff, &shortlist, price, u32::MAX))
    }

    /// The starters that the league asks for. By workload, a deck also gets one if it can.
    fn least_starters(&self) -> usize {
        let has_one = self.cards.iter().any(|card| card.is_starter());
        let wanted = usize::from(has_one && self.rules.rest.is_by_workload());
        self.rules.deck.min_starters.max(wanted)
    }

    fn is_legal_staff(&self, staff: &[usize]) -> bool {
        let limits = self.rules.deck;
        let sizes = limits.min_pitchers..=limits.max_cards.saturating_sub(BATTING_SLOTS);
        let starters = staff.iter().filter(|&&man| self.cards[man].is_starter());
        sizes.contains(&staff.len()) && starters.count() >= self.least_starters()
    }

    /// The pitchers of a kind who cost the fewest runs over so many `innings`, best first.
    fn shortlist_pitchers(
        &self,
        is_kind: fn(&Card) -> bool,
        innings: f64,
        price: f64,
    ) -> Vec<usize> {
        let cost = |pitcher: usize| {
            let runs = self.rated_pitchers[pitcher].map_or(0.0, |rated| rated.runs[0] * innings);
            runs + self.cost_of_points(&[pitcher], price)
        };
        let mut ranked: Vec<_> = self
            .pitchers()
            .filter(|&pitcher| is_kind(self.cards[pitcher]))
            .collect();
        ranked.sort_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        let limits = self.rules.deck;
        ranked.truncate(PITCHERS_TRIED.max(limits.min_pitchers + limits.min_starters));
        ranked
    }

    /// Makes the best single change that fits `budget`, for as long as one pays at `price`.
    fn improve_staff(
        &self,
        mut staff: Staff,
        shortlist: &[usize],
        price: f64,
        budget: u32,
    ) -> Staff {
        let cost = |staff: &[usize]| self.runs_allowed(staff) + self.cost_of_points(staff, price);
        loop {
            let cheapest = staffs_one_change_from(&staff, shortlist)
                .into_iter()
                .filter(|other| self.is_legal_staff(other) && self.points(other) <= budget)
                .map(|other| (cost(&other), other))
                .min_by(|(a, _), (b, _)| a.total_cmp(b));
            match cheapest {
                Some((new_cost, other)) if new_cost < cost(&staff) => staff = other,
                _ => return staff,
            }
        }
    }
}

/// Every staff that differs from `staff` by one man of `shortlist`, by one man less, or in who
/// starts.
fn staffs_one_change_from(staff: &[usize], shortlist: &[usize]) -> Vec<Staff> {
    let mut staffs = Vec::new();
    for &newcomer in shortlist.iter().filter(|pitcher| !staff.contains(pitcher)) {
        for place in 0..staff.len() {
            let mut replaced = staff.to_vec();
            replaced[place] = newcomer;
            staffs.push(replaced);
        }
        staffs.push([staff, &[newcomer]].concat());
    }
    for place in 0..staff.len() {
        let mut smaller = staff.to_vec();
        smaller.remove(place);
        staffs.push(smaller);
    }
    for starter in 1..staff.len() {
        let mut rotated = staff.to_vec();
        rotated.rotate_left(starter);
        staffs.push(rotated);
    }
    staffs
}
