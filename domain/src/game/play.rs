use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Base, Bases, Half, PerSide, RosterSlot, Runner};

/// Something that moved runners or made an out.
///
/// What follows a batted ball is a play of its own, since a decision may come between them: a
/// single on which a man is thrown out at home is `Single`, then `ExtraBase`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub kind: PlayKind,
    pub inning: u16,
    pub half: Half,
    pub batter: RosterSlot,
    pub pitcher: RosterSlot,
    /// Lead runner first. A man who stays where he is has none.
    pub advances: ArrayVec<Advance, 4>,
    pub before: Situation,
    pub after: Situation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayKind {
    Strikeout,
    PopOut,
    GroundOut,
    FlyOut,
    DoublePlay,
    FieldersChoice,
    SacrificeBunt,
    BuntPopOut,
    Walk,
    IntentionalWalk,
    Single,
    Double,
    Triple,
    HomeRun,
    Steal,
    ExtraBase,
    TagUp,
    /// The batter's free base on a 1B+.
    TakesSecond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    pub outs: u8,
    pub bases: Bases,
    pub score: PerSide<u16>,
}

/// What became of one man on a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advance {
    pub runner: Runner,
    /// `None` for the batter.
    pub from: Option<Base>,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Safe(Base),
    OutAt(Base),
    /// Struck out, or caught on the fly.
    Out,
}

impl PlayKind {
    pub fn is_hit(self) -> bool {
        matches!(
            self,
            Self::Single | Self::Double | Self::Triple | Self::HomeRun
        )
    }

    /// Whether this is the batter's own result, as opposed to a play by runners.
    pub fn is_plate_appearance(self) -> bool {
        !matches!(
            self,
            Self::Steal | Self::ExtraBase | Self::TagUp | Self::TakesSecond
        )
    }
}

impl Advance {
    pub fn scores(&self) -> bool {
        self.fate == Fate::Safe(Base::Home)
    }

    pub fn is_out(&self) -> bool {
        !matches!(self.fate, Fate::Safe(_))
    }
}

impl Play {
    pub fn runs(&self) -> u16 {
        self.advances
            .iter()
            .map(|advance| u16::from(advance.scores()))
            .sum()
    }

    pub fn outs(&self) -> u16 {
        self.advances
            .iter()
            .map(|advance| u16::from(advance.is_out()))
            .sum()
    }
}
