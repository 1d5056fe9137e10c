//! Picks a lineup and a starter for a manager who names none.

use super::{Deck, Holding, LineupEntry, can_go_deep};
use crate::{
    card::{Card, Position},
    field,
    league::GameRules,
    matchup,
};

/// Worth is in thousandths of a run a turn at bat.
const POINT_OF_FIELDING: i32 = 3;
/// Far below any bat, so a man plays out of position only if nobody else can.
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
            held.extend(
                find(id)
                    .card()
                    .filter(|_| held.iter().all(|&(other, _)| other != id))
                    .map(|card| (id, card)),
            );
        }
        let batting_pitcher = lineup
            .iter()
            .flatten()
            .find(|entry| entry.position == Position::Pitcher && !rules.designated_hitter);
        let starting_pitcher = starting_pitcher
            .or(batting_pitcher.map(|entry| entry.card))
            .or_else(|| best_starter(&held));
        let lineup = lineup
            .unwrap_or_else(|| best_lineup(&held, starting_pitcher, rules).unwrap_or_default());
        Self {
            cards,
            lineup,
            starting_pitcher,
        }
    }
}

fn bat(card: &Card) -> i32 {
    (matchup::runs_added(card) * 1000.0) as i32
}

/// `None` if he cannot play there.
pub(super) fn worth(hitter: &Card, position: Position) -> Option<i32> {
    Some(bat(hitter) + i32::from(hitter.fielding_at(position)?) * POINT_OF_FIELDING)
}

pub(super) fn best_starter<Id: Copy>(cards: &[(Id, &Card)]) -> Option<Id> {
    let pitchers = cards.iter().filter(|(_, card)| card.is_pitcher());
    pitchers
        .max_by_key(|(_, card)| (can_go_deep(card), card.points))
        .map(|&(id, _)| id)
}

fn best_lineup<Id: Copy>(
    cards: &[(Id, &Card)],
    starting_pitcher: Option<Id>,
    rules: GameRules,
) -> Option<Vec<LineupEntry<Id>>> {
    let mut hitters: Vec<_> = cards.iter().filter(|(_, card)| card.is_hitter()).collect();
    hitters.sort_by_key(|(_, card)| -bat(card));
    let fielders = field::fill(hitters.len(), |man, position| {
        let (_, card) = hitters[man];
        Some(worth(card, position).unwrap_or(bat(card) + OUT_OF_POSITION))
    })?;

    let mut order: Vec<_> = fielders.into_iter().zip(Position::FIELD).collect();
    if rules.designated_hitter {
        order.push((
            (0..hitters.len()).find(|man| !fielders.contains(man))?,
            Position::DesignatedHitter,
        ));
    }
    // The best bat leads off, as `hitters` is sorted.
    order.sort_unstable();
    let mut lineup: Vec<_> = order
        .into_iter()
        .map(|(man, position)| LineupEntry {
            card: hitters[man].0,
            position,
        })
        .collect();
    if !rules.designated_hitter {
        lineup.push(LineupEntry {
            card: starting_pitcher?,
            position: Position::Pitcher,
        });
    }
    Some(lineup)
}
