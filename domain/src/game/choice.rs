//! What a manager may answer when the game asks for a decision.

use serde::{Deserialize, Serialize};

use super::{Alignment, Base, Declaration, LineupChange, RosterSlot, Runners, Scorecard};
use crate::card::{Icon, Outcome};

/// An answer to a decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Pitches to the batter, with the defence in this alignment.
    Pitch(Alignment),
    IntentionalWalk,
    /// Brings this pitcher in from the bullpen.
    Relieve(RosterSlot),
    /// Fills the field as well as the bench allows, with this man on the mound.
    FixLineup(RosterSlot),
    SwingAway,
    Bunt,
    HitAndRun,
    Steal(Runners),
    /// Sends this man in for the batter.
    PinchHit(RosterSlot),
    /// Sends this man in for the runner on this base.
    PinchRun(Base, RosterSlot),
    /// Keeps the runners where they are.
    Hold,
    /// Sends these runners for one more base.
    Send(Runners),
    /// Throws at the runner coming from this base.
    ThrowAt(Base),
    /// Lets the run score, with the infield in.
    TakeOutAtFirst,
    /// Makes any lineup change. There are too many to list, so it is never among the options.
    Substitute(LineupChange),
    /// Gives the result read off a card's image. The runners move by the rules.
    Select(Outcome),
    /// Gives such a result with the runners' moves. It is never among the options either.
    Declare(Declaration),
    /// Gives any play that a scorecard can hold. It is never among the options either.
    Score(Scorecard),
    /// This man uses this icon of his.
    UseIcon(Icon, RosterSlot),
    /// Lets the play go on, with no icon used.
    KeepIcons,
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

    /// A name that tells this choice from the others of its decision. It is the same in every
    /// release.
    pub fn key(&self) -> String {
        match self {
            Self::Pitch(alignment) => format!("pitch-{alignment}"),
            Self::IntentionalWalk => "intentional-walk".into(),
            Self::Relieve(pitcher) => format!("relieve-{}", pitcher.0),
            Self::FixLineup(pitcher) => format!("fix-lineup-{}", pitcher.0),
            Self::SwingAway => "swing-away".into(),
            Self::Bunt => "bunt".into(),
            Self::HitAndRun => "hit-and-run".into(),
            Self::Steal(runners) => format!("steal-{}", target_bases(*runners)),
            Self::PinchHit(hitter) => format!("pinch-hit-{}", hitter.0),
            Self::PinchRun(base, runner) => format!("pinch-run-{base}-{}", runner.0),
            Self::Hold => "hold".into(),
            Self::Send(runners) => format!("send-{}", target_bases(*runners)),
            Self::ThrowAt(from) => format!("throw-{}", from.next()),
            Self::TakeOutAtFirst => "out-at-first".into(),
            Self::Substitute(_) => "substitute".into(),
            Self::Select(outcome) => {
                format!("select-{}", outcome.name().to_lowercase().replace(' ', "-"))
            }
            Self::Declare(_) | Self::Score(_) => "declare".into(),
            Self::UseIcon(icon, player) => format!("icon-{icon}-{}", player.0).to_lowercase(),
            Self::KeepIcons => "keep-icons".into(),
        }
    }
}

/// The bases that `runners` are trying for, such as `third-second`.
fn target_bases(runners: Runners) -> String {
    let bases: Vec<_> = runners.iter().map(|from| from.next().to_string()).collect();
    bases.join("-")
}
