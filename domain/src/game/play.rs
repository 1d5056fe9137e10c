//! A play: who moved, who was out, and how things stood before and after.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Base, Bases, Fielders, GroundBallHold, Half, Misplay, PerSide, RosterSlot, Runner};

/// The most men whom one play can move: three runners and the batter.
pub(super) const MOST_ADVANCES: usize = 4;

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
    /// What became of each man, the lead runner first. One who stays where he is has no entry.
    pub advances: ArrayVec<Advance, MOST_ADVANCES>,
    pub before: Situation,
    pub after: Situation,
    /// Who handled the ball. With nobody out, it is the man whom a hit went to.
    #[serde(default, skip_serializing_if = "Fielders::is_empty")]
    pub fielders: Fielders,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub misplay: Option<Misplay>,
}

/// How a scorer would name a play.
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
    /// A try at a stolen base, whether or not it came off.
    Steal,
    /// A try for one more base after a hit.
    ExtraBase,
    /// A try for a base after a fly ball was caught.
    TagUp,
    /// The batter's free base on a 1B+.
    TakesSecond,
    HitByPitch,
    /// The batter would have been out but for an error.
    ReachedOnError,
    /// The batter is given first on catcher's interference.
    Interference,
    LineOut,
    /// A ground ball on which three are out.
    TriplePlay,
    WildPitch,
    PassedBall,
    Balk,
    /// A throw to a base in place of a pitch. It gets the runner, or is an error.
    PickOff,
    /// Runners take more bases on an error that follows another play.
    Error,
}

/// The outs, the runners and the score at one moment.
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
    /// The base that he started from, or `None` for the batter.
    pub from: Option<Base>,
    pub fate: Fate,
}

/// Where a man ends a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// He is safe at this base. Safe at home is a run.
    Safe(Base),
    /// He is out on a throw to this base.
    OutAt(Base),
    /// He struck out, or was caught on the fly.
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
            Self::Steal
                | Self::ExtraBase
                | Self::TagUp
                | Self::TakesSecond
                | Self::WildPitch
                | Self::PassedBall
                | Self::Balk
                | Self::PickOff
                | Self::Error
        )
    }

    /// The bases of a hit; 0 for anything else.
    pub fn bases(self) -> u8 {
        match self {
            Self::Single => 1,
            Self::Double => 2,
            Self::Triple => 3,
            Self::HomeRun => 4,
            _ => 0,
        }
    }

    /// The hit that takes the batter to `base`.
    pub(super) fn hit_to(base: Base) -> Self {
        match base {
            Base::First => Self::Single,
            Base::Second => Self::Double,
            Base::Third => Self::Triple,
            Base::Home => Self::HomeRun,
        }
    }
}

impl Fate {
    /// The base at which he is safe, unless he is out.
    pub fn base_reached(self) -> Option<Base> {
        match self {
            Self::Safe(base) => Some(base),
            Self::OutAt(_) | Self::Out => None,
        }
    }

    pub(super) fn scores(self) -> bool {
        self == Self::Safe(Base::Home)
    }

    pub(super) fn is_out(self) -> bool {
        self.base_reached().is_none()
    }
}

impl Advance {
    pub fn scores(&self) -> bool {
        self.fate.scores()
    }

    pub fn is_out(&self) -> bool {
        self.fate.is_out()
    }
}

impl Play {
    /// Whether a scorer counts this as part of the play before it.
    ///
    /// A try for a base belongs to the hit or the catch, an error to whatever it follows, and a
    /// steal to the strikeout on a hit-and-run.
    pub fn continues(&self, earlier: &Self) -> bool {
        match self.kind {
            PlayKind::ExtraBase | PlayKind::TagUp | PlayKind::Error => true,
            PlayKind::Steal => earlier.kind == PlayKind::Strikeout && earlier.batter == self.batter,
            _ => false,
        }
    }

    /// Whether the batter is credited with the run of `advance`, if it is one (rule 9.04).
    pub fn bats_in(&self, advance: &Advance) -> bool {
        use PlayKind::*;

        advance.scores()
            && match self.kind {
                DoublePlay | TriplePlay | Strikeout | Steal | Error => false,
                WildPitch | PassedBall | Balk | PickOff => false,
                ReachedOnError => advance.from.is_some_and(|from| {
                    from == Base::Third && self.before.outs < 2 && self.would_have_moved_up(from)
                }),
                _ => true,
            }
    }

    /// Whether the man on `from` would have taken a base, had this error been an out.
    pub(crate) fn would_have_moved_up(&self, from: Base) -> bool {
        match self.misplay {
            Some(Misplay::DroppedCatch(fielder)) => fielder.is_outfield() && from == Base::Third,
            _ if self.before.bases.has(Base::First) => true,
            misplay => misplay
                .and_then(Misplay::error_by)
                .is_some_and(|fielder| !GroundBallHold::by(fielder).holds(from)),
        }
    }

    /// The runs that scored on the play.
    pub fn runs(&self) -> u16 {
        self.advances
            .iter()
            .map(|advance| u16::from(advance.scores()))
            .sum()
    }

    /// The outs that were made on the play.
    pub fn outs(&self) -> u16 {
        self.advances
            .iter()
            .map(|advance| u16::from(advance.is_out()))
            .sum()
    }
}
