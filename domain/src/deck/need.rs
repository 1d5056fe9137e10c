//! The kinds of card that make up a deck that is drawn or drafted.

use super::can_go_deep;
use crate::{
    card::{Card, Position},
    league::StarterPackRules,
};

/// The kind of card that one place in such a deck calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A hitter who is listed at this position.
    Fielder(Position),
    Hitter,
    /// A starter who can go deep into a game.
    Starter,
    /// A reliever or a closer.
    Reliever,
    Pitcher,
}

impl Need {
    /// A man for each position and more hitters, then a starter, a reliever and more pitchers.
    pub(crate) fn list(pack: StarterPackRules) -> impl Iterator<Item = Self> {
        let pitchers = pack.pitchers + pack.extra_common_pitchers;
        let more_starters = pack.starters.saturating_sub(1);
        let bats = Position::FIELD
            .into_iter()
            .map(Self::Fielder)
            .chain(std::iter::repeat(Self::Hitter));
        let arms = [Self::Starter, Self::Reliever]
            .into_iter()
            .chain(std::iter::repeat_n(Self::Starter, more_starters))
            .chain(std::iter::repeat(Self::Pitcher));
        bats.take(pack.hitters).chain(arms.take(pitchers))
    }

    pub(crate) fn is_met_by(self, card: &Card) -> bool {
        match self {
            Self::Fielder(position) => card.is_listed_at(position),
            Self::Hitter => card.is_hitter(),
            Self::Starter => card.is_starter() && can_go_deep(card),
            Self::Reliever => card.is_pitcher() && !card.is_starter(),
            Self::Pitcher => card.is_pitcher(),
        }
    }
}
