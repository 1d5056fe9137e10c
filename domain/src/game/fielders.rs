//! Who handled the ball on a play, and who is credited with each out.

use std::fmt;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Advance, Base, Play};
use crate::card::Position::{self, Catcher, FirstBase, SecondBase, Shortstop, ThirdBase};

/// The most times that the ball changes hands on one play, which is enough for a rundown.
pub const MOST_FIELDERS: usize = 8;

/// The fielders who handled the ball, in order. It is written as on a scorecard: `6-4-3`.
///
/// It is empty in a game that names no fielders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fielders(ArrayVec<Position, MOST_FIELDERS>);

impl Fielders {
    /// Gives `None` if there are too many, or one is the DH, or one throws to himself.
    pub fn new(positions: &[Position]) -> Option<Self> {
        let throws_to_himself = positions.array_windows().any(|[from, to]| from == to);
        if throws_to_himself || positions.contains(&Position::DesignatedHitter) {
            return None;
        }
        positions.try_into().ok().map(Self)
    }

    pub(super) fn of(fielder: Position) -> Self {
        Self::default().then(fielder)
    }

    /// The ball goes on to `next`, unless he has it already.
    pub(super) fn then(mut self, next: Position) -> Self {
        if self.0.last() != Some(&next) && !self.0.is_full() {
            self.0.push(next);
        }
        self
    }

    /// The ball goes on to whoever covers `base`.
    pub(super) fn to(self, base: Base) -> Self {
        let is_from_the_left = matches!(
            self.0.last(),
            Some(Shortstop | ThirdBase | Position::LeftField)
        );
        self.then(match base {
            Base::First => FirstBase,
            Base::Second if is_from_the_left => SecondBase,
            Base::Second => Shortstop,
            Base::Third => ThirdBase,
            Base::Home => Catcher,
        })
    }

    pub fn positions(&self) -> &[Position] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Fielders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.0.iter().map(|man| man.number().to_string()).collect();
        f.write_str(&numbers.join("-"))
    }
}

/// One out, and the fielders who made it.
#[derive(Clone, Copy, Debug)]
pub struct Putout<'a> {
    pub advance: &'a Advance,
    /// The last of them has the putout, and the others have assists. There is at least one.
    pub fielders: &'a [Position],
}

impl Play {
    /// Each out with its fielders, the lead runner's first. There are none if it names no fielders.
    ///
    /// The last men to hold the ball make the outs. If there are fewer men than outs, the first
    /// makes more than one.
    pub fn putouts(&self) -> impl Iterator<Item = Putout<'_>> {
        let chain = self.fielders.positions();
        let outs = usize::from(self.outs());
        let men_out = self.advances.iter().filter(|advance| advance.is_out());
        let mut start = 0;
        men_out.enumerate().filter_map(move |(index, advance)| {
            let end = (chain.len() + index).saturating_sub(outs);
            let fielders = chain.get(start..=end)?;
            start = end;
            Some(Putout { advance, fielders })
        })
    }
}
