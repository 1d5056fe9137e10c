//! Picks a lineup and a starter for a manager who names none.

use super::{Deck, Holding, LineupEntry, can_go_deep};
use crate::{
    card::{Card, Position},
    field,
    league::GameRules,
    matchup,
};

/// A hitter's worth is a whole number, of which this many make a run in each turn at bat.
pub(super) const WORTH_OF_A_RUN: f64 = 1000.0;
/// The worth of one point of Fielding.
const POINT_OF_FIELDING: i32 = 3;
/// This outweighs any bat, so a man plays out of position only if nobody else can.
const OUT_OF_POSITION: i32 = -100_000;

impl<Id: Copy + Eq> Deck<Id> {
    /// A deck of `cards`, with a lineup and a starting pitcher chosen where none is given.
    ///
    /// If the cards allow no legal lineup this gives the nearest one, so that validation can say
    /// which position is the trouble.
    pub fn arrange<'a>(
        cards: Vec<Id>,
        lineup: Option<Vec<LineupEntry<Id>>>,
        starting_pitcher: Option<Id>,
        rules: GameRules,
        find: impl Fn(Id) -> Holding<'a>,
    ) -> Self {
        let mut held: Vec<(Id, &Card)> = Vec::new();
        for &id in &cards {
            let is_repeated = held.iter().any(|&(other, _)| other == id);
            if !is_repeated && let Some(card) = find(id).card() {
                held.push((id, card));
            }
        }
        let batting_pitcher = lineup
            .iter()
            .flatten()
            .find(|entry| entry.position == Position::Pitcher && !rules.designated_hitter);
        let starting_pitcher = starting_pitcher
            .or(batting_pitcher.map(|entry| entry.card))
            .or_else(|| best_starter(&held));
        let lineup = lineup
            .unwrap_or_else(|| quick_lineup(&held, starting_pitcher, rules).unwrap_or_default());
        Self {
            cards,
            lineup,
            starting_pitcher,
        }
    }
}

/// What a hitter's bat is worth, against an ordinary pitcher.
fn batting_worth(card: &Card) -> i32 {
    (matchup::runs_added(card) * WORTH_OF_A_RUN) as i32
}

/// What a hitter's bat and glove are worth at `position`, or `None` if he cannot play there.
pub(super) fn worth(hitter: &Card, position: Position) -> Option<i32> {
    let fielding = hitter.fielding_at(position)?;
    Some(batting_worth(hitter) + i32::from(fielding) * POINT_OF_FIELDING)
}

/// The pitcher with the most points, among those who can go deep if there are any.
pub(super) fn best_starter<Id: Copy>(cards: &[(Id, &Card)]) -> Option<Id> {
    let pitchers = cards.iter().filter(|(_, card)| card.is_pitcher());
    pitchers
        .max_by_key(|(_, card)| (can_go_deep(card), card.points))
        .map(|&(id, _)| id)
}

/// The best men for the positions, batting in the order of their worth.
fn quick_lineup<Id: Copy>(
    cards: &[(Id, &Card)],
    starting_pitcher: Option<Id>,
    rules: GameRules,
) -> Option<Vec<LineupEntry<Id>>> {
    let mut hitters: Vec<_> = cards.iter().filter(|(_, card)| card.is_hitter()).collect();
    hitters.sort_by_key(|(_, card)| -batting_worth(card));
    let fielders = field::fill(hitters.len(), |man, position| {
        let (_, card) = hitters[man];
        Some(worth(card, position).unwrap_or(batting_worth(card) + OUT_OF_POSITION))
    })?;

    let mut order: Vec<_> = fielders.into_iter().zip(Position::FIELD).collect();
    if rules.designated_hitter {
        let best_spare_bat = (0..hitters.len()).find(|man| !fielders.contains(man))?;
        order.push((best_spare_bat, Position::DesignatedHitter));
    }
    // The best bat leads off, as `hitters` is sorted.
    order.sort_unstable();
    let mut lineup = Vec::new();
    for (man, position) in order {
        let &(card, _) = hitters[man];
        lineup.push(LineupEntry { card, position });
    }
    if !rules.designated_hitter {
        lineup.push(LineupEntry {
            card: starting_pitcher?,
            position: Position::Pitcher,
        });
    }
    Some(lineup)
}
