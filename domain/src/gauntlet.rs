//! A gauntlet: a drafted deck plays ever stronger computer clubs, until it has lost or won enough.

use rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use crate::{
    card::Card,
    deck::{self, Need},
    game::Roster,
    league::LeagueRules,
    manager::Level,
};

const CARDS_OFFERED: usize = 4;
/// A card near a price is the nearest of so many drawn by lot.
const CARDS_LOOKED_AT: usize = 40;
/// The first club has this share of the drafted deck's points, and the last one that.
const FIRST_CLUB_PERCENT: u32 = 60;
const LAST_CLUB_PERCENT: u32 = 130;

/// A run keeps its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GauntletRules {
    pub enabled: bool,
    /// Either ends the run.
    pub wins: u8,
    pub losses: u8,
    pub entry_fee: u16,
    pub win_coins: u16,
}

impl Default for GauntletRules {
    fn default() -> Self {
        Self {
            enabled: true,
            wins: 10,
            losses: 2,
            entry_fee: 100,
            win_coins: 25,
        }
    }
}

/// The picks of a draft, in order. The deck has a starter pack's shape.
pub fn needs(league: &LeagueRules) -> impl Iterator<Item = Need> + use<> {
    let pack = league.starter_pack;
    Need::list(pack.hitters, pack.pitchers + pack.extra_common_pitchers)
}

fn candidates<'a>(
    set: &'a [Card],
    need: Need,
    held: &[&Card],
    rng: &mut impl Rng,
) -> Vec<&'a Card> {
    let is_new = |card: &Card| held.iter().all(|other| other.player != card.player);
    set.iter()
        .filter(|card| need.is_met_by(card) && is_new(card))
        .sample(rng, CARDS_LOOKED_AT)
}

/// The cards to pick the next one from. They are near in points, so that the choice is one of style.
/// Empty when the draft is over, or the set has nobody left for it.
pub fn offer<'a>(
    set: &'a [Card],
    league: &LeagueRules,
    picks: &[&Card],
    rng: &mut impl Rng,
) -> Vec<&'a Card> {
    let Some(need) = needs(league).nth(picks.len()) else {
        return Vec::new();
    };
    let mut cards = candidates(set, need, picks, rng);
    let price = cards
        .iter()
        .sample(rng, 2)
        .iter()
        .map(|card| card.points)
        .max()
        .unwrap_or(0);
    cards.sort_by_key(|card| card.points.abs_diff(price));
    cards.truncate(CARDS_OFFERED);
    cards
}

/// With its best lineup. No cap holds in a gauntlet.
pub fn roster(name: &str, cards: &[&Card], league: &LeagueRules) -> Option<Roster> {
    let mut uncapped = league.clone();
    uncapped.deck.points_cap = None;
    deck::roster_of(name, cards, &uncapped).ok()
}

impl GauntletRules {
    /// How far a run with so many wins has come, from 0 to `whole`.
    fn progress(self, wins: u8, whole: u32) -> u32 {
        whole * u32::from(wins) / u32::from(self.wins.saturating_sub(1).max(1))
    }

    pub fn level(self, wins: u8) -> Level {
        match self.progress(wins, 3) {
            0 => Level::Easy,
            1 => Level::Normal,
            _ => Level::Hard,
        }
    }

    /// The cards of the club that a deck of `points` meets after so many wins.
    pub fn club<'a>(
        self,
        set: &'a [Card],
        league: &LeagueRules,
        points: u32,
        wins: u8,
        rng: &mut impl Rng,
    ) -> Vec<&'a Card> {
        let percent =
            FIRST_CLUB_PERCENT + self.progress(wins, LAST_CLUB_PERCENT - FIRST_CLUB_PERCENT);
        let budget = points * percent / 100;
        let size = needs(league).count();
        let mut club = Vec::new();
        for (index, need) in needs(league).enumerate() {
            let left = budget.saturating_sub(deck::points(club.iter().copied()));
            let price = left / (size - index) as u32;
            let cards = candidates(set, need, &club, rng);
            club.extend(
                cards
                    .into_iter()
                    .min_by_key(|card| u32::from(card.points).abs_diff(price)),
            );
        }
        club
    }
}
