//! The best starter and batting order for a deck's cards, against an ordinary opponent.

use super::{Deck, Holding};
use crate::{
    card::Card,
    forecast::{
        runs_a_game,
        staff::{self, RatedPitcher, Staff},
    },
    game::{BATTING_SLOTS, Outing, RosterSlot},
    league::{GameRules, LeagueRules},
    matchup::Odds,
};

/// The runs a game that a swap must gain. Smaller gains are the solver's own rounding.
const WORTH_A_SWAP: f64 = 1e-4;

impl<Id: Copy + Eq> Deck<Id> {
    /// A deck of `cards`, with its best starter and batting order.
    ///
    /// This is slower than [`Deck::arrange`], from which it starts.
    pub fn best_arranged<'a>(
        cards: Vec<Id>,
        rules: GameRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Self {
        let starter = starter_of_best_staff(&cards, rules, &find);
        Self::best_behind(starter, cards, rules, find)
    }

    /// The same in a league. Where pitchers rest by workload, the best of the starters starts.
    pub fn best_in_league<'a>(
        cards: Vec<Id>,
        rules: &LeagueRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Self {
        let is_starter = |&id: &Id| find(id).card().is_some_and(Card::is_starter);
        let starters: Vec<_> = cards.iter().copied().filter(is_starter).collect();
        if starters.is_empty() || !rules.rest.is_by_workload() {
            return Self::best_arranged(cards, rules.game, find);
        }
        let starter = starter_of_best_staff(&starters, rules.game, &find);
        Self::best_behind(starter, cards, rules.game, find)
    }

    fn best_behind<'a>(
        starter: Option<Id>,
        cards: Vec<Id>,
        rules: GameRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Self {
        let mut deck = Self::arrange(cards, None, starter, rules, &find);
        deck.improve_batting_order(rules, &find);
        deck
    }

    /// Swaps pairs of batters until no swap scores more runs.
    fn improve_batting_order<'a>(&mut self, rules: GameRules, find: impl Fn(Id) -> Holding<'a>) {
        let Some(mut most_runs) = self.runs_a_game(rules, &find) else {
            return;
        };
        let mut has_improved = true;
        while has_improved {
            has_improved = false;
            for later in 0..BATTING_SLOTS {
                for earlier in 0..later {
                    self.lineup.swap(later, earlier);
                    if let Some(runs) = self.runs_a_game(rules, &find)
                        && runs > most_runs + WORTH_A_SWAP
                    {
                        most_runs = runs;
                        has_improved = true;
                    } else {
                        self.lineup.swap(later, earlier);
                    }
                }
            }
        }
    }

    /// The runs that its lineup scores in a game against ordinary pitching, or `None` if it has no
    /// whole lineup.
    pub fn runs_a_game<'a>(
        &self,
        rules: GameRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Option<f64> {
        let cards = self.lineup.iter().map(|entry| find(entry.card).card());
        let cards: Vec<_> = cards.collect::<Option<_>>()?;
        let order = cards.try_into().ok()?;
        Some(runs_a_game(order, rules.innings))
    }
}

/// The pitcher among `cards` with whom as its starter the staff gives up the fewest runs.
fn starter_of_best_staff<'a, Id: Copy>(
    cards: &[Id],
    rules: GameRules,
    find: impl Fn(Id) -> Holding<'a>,
) -> Option<Id> {
    let mut ids = Vec::new();
    let mut pitchers = Vec::new();
    for &id in cards {
        if let Some(card) = find(id).card()
            && card.is_pitcher()
        {
            ids.push(id);
            pitchers.push(against_ordinary_hitters(card));
        }
    }
    let runs_with = |starter: usize| {
        let mut staff = pitchers.clone();
        staff.swap(0, starter);
        runs_allowed(&staff, rules)
    };
    let best = (0..pitchers.len()).min_by(|&a, &b| runs_with(a).total_cmp(&runs_with(b)))?;
    Some(ids[best])
}

/// Rates a pitcher who is in no game, against ordinary hitters.
pub(super) fn against_ordinary_hitters(card: &Card) -> RatedPitcher<'_> {
    let runs = staff::runs_by_tiredness(|tiredness| Odds::against_ordinary_hitter(card, tiredness));
    RatedPitcher {
        // Only a plan's runs are read here, and not who pitches when, so any slot will do.
        slot: RosterSlot(0),
        card,
        runs,
    }
}

/// The runs that `pitchers` give up in a game that the first of them starts.
pub(super) fn runs_allowed(pitchers: &[RatedPitcher], rules: GameRules) -> f64 {
    let staff = Staff {
        on_mound: pitchers.first().map(|&starter| (starter, Outing::START)),
        stays_until: 2,
        bullpen: pitchers.iter().skip(1).copied().collect(),
    };
    staff.plan(1, rules.innings).runs
}
