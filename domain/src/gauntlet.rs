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

/// The number of cards to choose among for each pick.
const CARDS_OFFERED: usize = 4;
/// A card near a price is the nearest of so many drawn by lot.
const CARDS_LOOKED_AT: usize = 40;
/// The first club's points, as a percentage of the drafted deck's.
const FIRST_CLUB_PERCENT: u32 = 60;
/// The last club's points, as a percentage of the drafted deck's.
const LAST_CLUB_PERCENT: u32 = 130;

/// A league's settings for gauntlets. A run keeps its own copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GauntletRules {
    pub enabled: bool,
    /// The wins that complete a run.
    pub wins: u8,
    /// The losses that end a run.
    pub losses: u8,
    pub entry_fee: u16,
    /// The coins that each win pays.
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
    Need::list(league.starter_pack)
}

/// Some cards, drawn by lot, that meet `need` and whose players are not yet `held`.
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

/// The cards to make the next pick from. They are near in points, so that the choice is one of
/// style.
///
/// There are none when the draft is over, or the set has nobody left for it.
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
    // The price is that of the dearer of two cards drawn by lot.
    let two_cards = cards.iter().sample(rng, 2);
    let price = two_cards.iter().map(|card| card.points).max().unwrap_or(0);
    cards.sort_by_key(|card| card.points.abs_diff(price));
    cards.truncate(CARDS_OFFERED);
    cards
}

/// The roster of `cards` with its best lineup, or `None` if they make no legal deck. No cap holds
/// in a gauntlet.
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

    /// The AI's level in the game after so many wins. It rises by thirds of the run.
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
            let points_left = budget.saturating_sub(deck::points(club.iter().copied()));
            let picks_left = (size - index) as u32;
            let price = points_left / picks_left;
            let nearest = candidates(set, need, &club, rng)
                .into_iter()
                .min_by_key(|card| u32::from(card.points).abs_diff(price));
            if let Some(card) = nearest {
                club.push(card);
            }
        }
        club
    }
}
