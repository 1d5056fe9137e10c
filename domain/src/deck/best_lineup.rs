//! The best starter and batting order for a deck's cards, against an ordinary opponent.

use super::{Deck, Holding};
use crate::{
    card::Card,
    forecast::{
        runs_a_game,
        staff::{self, Arm, Staff},
    },
    game::{BATTING_SLOTS, Outing, RosterSlot},
    league::GameRules,
    matchup::Odds,
};

/// In runs a game. Smaller gains are the solver's own rounding.
const WORTH_A_SWAP: f64 = 1e-4;

impl<Id: Copy + Eq> Deck<Id> {
    /// Slower than [`Deck::arrange`], from which it starts: it swaps batters until no swap scores more runs.
    pub fn best_arranged<'a>(
        cards: Vec<Id>,
        rules: GameRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Self {
        let pitchers = cards
            .iter()
            .filter_map(|&id| Some((id, find(id).card().filter(|card| card.is_pitcher())?)));
        let (ids, arms): (Vec<_>, Vec<_>) =
            pitchers.map(|(id, card)| (id, ordinary_arm(card))).unzip();
        let runs = |&starter: &usize| {
            let mut staff = arms.clone();
            staff.swap(0, starter);
            runs_allowed(&staff, rules)
        };
        let starter = (0..arms.len()).min_by(|a, b| runs(a).total_cmp(&runs(b)));
        let mut deck = Self::arrange(cards, None, starter.map(|index| ids[index]), rules, &find);

        let Some(mut best) = deck.runs_a_game(rules, &find) else {
            return deck;
        };
        let swaps = || (0..BATTING_SLOTS).flat_map(|a| (0..a).map(move |b| (a, b)));
        loop {
            let before = best;
            for (a, b) in swaps() {
                deck.lineup.swap(a, b);
                match deck.runs_a_game(rules, &find) {
                    Some(runs) if runs > best + WORTH_A_SWAP => best = runs,
                    _ => deck.lineup.swap(a, b),
                }
            }
            if best == before {
                return deck;
            }
        }
    }

    /// What its lineup scores against ordinary pitching. `None` if it has no whole lineup.
    pub fn runs_a_game<'a>(
        &self,
        rules: GameRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Option<f64> {
        let order = self.lineup.iter().map(|entry| find(entry.card).card());
        Some(runs_a_game(
            order.collect::<Option<Vec<_>>>()?.try_into().ok()?,
            rules.innings,
        ))
    }
}

pub(super) fn ordinary_arm(card: &Card) -> Arm<'_> {
    let runs = staff::workload(|tiredness| Odds::against_ordinary_hitter(card, tiredness));
    Arm {
        slot: RosterSlot(0),
        card,
        runs,
    }
}

/// In a game that the first of `staff` starts.
pub(super) fn runs_allowed(staff: &[Arm], rules: GameRules) -> f64 {
    let on_mound = staff.first().map(|&arm| (arm, Outing::START));
    let bullpen = staff.iter().skip(1).copied().collect();
    Staff {
        on_mound,
        stays_until: 2,
        bullpen,
    }
    .plan(1, rules.innings)
    .0
}
