//! What the offence reads off a card that is only an image: a result, with the runners' moves.

use serde::{Deserialize, Serialize};

use super::{Base, Bases, Fate, Fielders};
use crate::card::{Outcome, Position};

/// The batter's result and the runners' moves. A [`Scorecard`] can say more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    pub outcome: Outcome,
    /// A runner who is not named stays where he is.
    pub moves: Vec<Move>,
    /// Whether the batter reaches first on a ground ball that retires a runner instead.
    pub is_batter_safe: bool,
}

/// One runner's part in a declared play: he is safe or out at `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: Base,
    pub to: Base,
    pub is_out: bool,
}

/// A whole play, as a scorer would write it down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scorecard {
    pub result: ScoredResult,
    /// A runner who is not named stays where he is, unless the result moves everyone by rule.
    pub moves: Vec<Move>,
    /// Where the batter ends, if not where the result alone puts him.
    pub batter: Option<Fate>,
    /// Who made the outs. If it is empty, the usual men did.
    pub fielders: Fielders,
    /// Who made an error.
    pub error: Option<Position>,
}

/// What a [`Scorecard`] begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoredResult {
    /// A result that a chart can have.
    Swing(Outcome),
    LineOut,
    /// The batter reaches on an error.
    Error,
    HitByPitch,
    Interference,
    /// The batter strikes out, and reaches on a wild pitch.
    StrikeoutWildPitch,
    /// The batter strikes out, and reaches on a passed ball.
    StrikeoutPassedBall,
    WildPitch,
    PassedBall,
    Balk,
    PickOff,
}

impl From<&Declaration> for Scorecard {
    fn from(declared: &Declaration) -> Self {
        Self {
            result: ScoredResult::Swing(declared.outcome),
            moves: declared.moves.clone(),
            batter: declared.is_batter_safe.then_some(Fate::Safe(Base::First)),
            fielders: Fielders::default(),
            error: None,
        }
    }
}

impl ScoredResult {
    pub fn name(self) -> &'static str {
        match self {
            Self::Swing(outcome) => outcome.name(),
            Self::LineOut => "Line-out",
            Self::Error => "Error",
            Self::HitByPitch => "Hit by pitch",
            Self::Interference => "Catcher's interference",
            Self::StrikeoutWildPitch => "Strikeout and wild pitch",
            Self::StrikeoutPassedBall => "Strikeout and passed ball",
            Self::WildPitch => "Wild pitch",
            Self::PassedBall => "Passed ball",
            Self::Balk => "Balk",
            Self::PickOff => "Pick-off",
        }
    }

    /// The bases of a hit; 0 for anything else.
    pub(super) fn bases(self) -> u8 {
        match self {
            Self::Swing(outcome) => outcome.bases(),
            _ => 0,
        }
    }

    /// Whether the batter is given first, so that only forced runners move.
    pub(super) fn awards_first(self) -> bool {
        matches!(
            self,
            Self::Swing(Outcome::Walk) | Self::HitByPitch | Self::Interference
        )
    }

    /// Whether a fielder catches the ball, after which a runner can be doubled off his base.
    pub(super) fn is_catch(self) -> bool {
        matches!(
            self,
            Self::Swing(Outcome::PopUp | Outcome::FlyBall) | Self::LineOut
        )
    }

    pub(super) fn is_strikeout(self) -> bool {
        matches!(
            self,
            Self::Swing(Outcome::Strikeout) | Self::StrikeoutWildPitch | Self::StrikeoutPassedBall
        )
    }

    /// Where the result alone puts the batter, or `None` if he stays at the plate.
    pub(super) fn batters_fate(self) -> Option<Fate> {
        match self {
            Self::WildPitch | Self::PassedBall | Self::Balk | Self::PickOff => None,
            Self::Swing(Outcome::GroundBall) => Some(Fate::OutAt(Base::First)),
            Self::Swing(Outcome::Strikeout) => Some(Fate::Out),
            _ if self.is_catch() => Some(Fate::Out),
            _ => Some(Fate::Safe(Base::numbered(self.bases()))),
        }
    }
}

impl Scorecard {
    /// Where the batter ends, or `None` if he stays at the plate.
    pub(super) fn batters_fate(&self) -> Option<Fate> {
        self.batter.or(self.result.batters_fate())
    }

    /// What becomes of the runner on `from`, or `None` if he stays where he is.
    pub(super) fn fate_from(&self, from: Base, bases: Bases) -> Option<Fate> {
        if self.moves.is_empty() {
            let moves_by_rule = match self.result {
                ScoredResult::WildPitch | ScoredResult::PassedBall | ScoredResult::Balk => true,
                ScoredResult::Swing(_) | ScoredResult::LineOut | ScoredResult::PickOff => false,
                _ => bases.is_forced(from),
            };
            return moves_by_rule.then_some(Fate::Safe(from.next()));
        }
        let declared = self.moves.iter().find(|declared| declared.from == from)?;
        if declared.is_out {
            Some(Fate::OutAt(declared.to))
        } else {
            Some(Fate::Safe(declared.to))
        }
    }

    /// The bases that a man takes without the help of an error that follows the play, or `None` if
    /// the error is the play itself.
    pub(super) fn bases_before_error(&self) -> Option<u8> {
        match self.result {
            ScoredResult::Swing(Outcome::GroundBall | Outcome::FlyBall) => Some(1),
            ScoredResult::Swing(Outcome::PopUp) | ScoredResult::LineOut => Some(0),
            result if result.bases() > 0 => Some(result.bases()),
            _ => None,
        }
    }
}
