use serde::{Deserialize, Serialize};

use super::{Alignment, Base, Declaration, LineupChange, RosterSlot, Runners};
use crate::card::Outcome;

/// An answer to a decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Pitch(Alignment),
    IntentionalWalk,
    Relieve(RosterSlot),
    /// Fills the field as well as the bench allows, with this man on the mound.
    FixLineup(RosterSlot),
    SwingAway,
    Bunt,
    HitAndRun,
    Steal(Runners),
    PinchHit(RosterSlot),
    PinchRun(Base, RosterSlot),
    Hold,
    Send(Runners),
    /// Throws at the runner coming from this base.
    ThrowAt(Base),
    /// Lets the run score, with the infield in.
    TakeOutAtFirst,
    /// Any lineup change. There are too many to list, so it is never among a decision's options.
    Substitute(LineupChange),
    /// The result read off a card's image. The runners move by the rules.
    Select(Outcome),
    /// Such a result with the runners' moves. It is never among the options either.
    Declare(Declaration),
}

impl Choice {
    pub fn is_lineup_change(&self) -> bool {
        matches!(
            self,
            Self::Relieve(_)
                | Self::FixLineup(_)
                | Self::PinchHit(_)
                | Self::PinchRun(..)
                | Self::Substitute(_)
        )
    }

    /// Tells this choice from the others of its decision, in any release.
    pub fn key(&self) -> String {
        let targets = |runners: &Runners| {
            runners
                .iter()
                .map(|from| from.next().to_string())
                .collect::<Vec<_>>()
                .join("-")
        };
        match self {
            Self::Pitch(alignment) => format!("pitch-{alignment}"),
            Self::IntentionalWalk => "intentional-walk".into(),
            Self::Relieve(pitcher) => format!("relieve-{}", pitcher.0),
            Self::FixLineup(pitcher) => format!("fix-lineup-{}", pitcher.0),
            Self::SwingAway => "swing-away".into(),
            Self::Bunt => "bunt".into(),
            Self::HitAndRun => "hit-and-run".into(),
            Self::Steal(runners) => format!("steal-{}", targets(runners)),
            Self::PinchHit(hitter) => format!("pinch-hit-{}", hitter.0),
            Self::PinchRun(base, runner) => format!("pinch-run-{base}-{}", runner.0),
            Self::Hold => "hold".into(),
            Self::Send(runners) => format!("send-{}", targets(runners)),
            Self::ThrowAt(from) => format!("throw-{}", from.next()),
            Self::TakeOutAtFirst => "out-at-first".into(),
            Self::Substitute(_) => "substitute".into(),
            Self::Select(outcome) => {
                format!("select-{}", outcome.name().to_lowercase().replace(' ', "-"))
            }
            Self::Declare(_) => "declare".into(),
        }
    }
}
