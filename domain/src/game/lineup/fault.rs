//! The reasons for which a lineup change is refused.

use crate::{card::Position, game::RosterSlot};

/// Why a lineup change is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChangeFault {
    #[error("Lineups change before the pitch, not during a play.")]
    DuringPlay,
    #[error("A side may make two lineup changes in a turn at bat.")]
    TooManyChanges,
    #[error("The change leaves the lineup as it is.")]
    NothingChanges,
    #[error("The change names a batting slot twice.")]
    SlotNamedTwice,
    #[error("The roster has no such player.")]
    NoSuchPlayer,
    #[error("A player cannot be in the lineup twice.")]
    PlayerTwice(RosterSlot),
    #[error("A player who has left the game cannot return.")]
    AlreadyUsed(RosterSlot),
    #[error("A player keeps his place in the batting order.")]
    OrderChanged(RosterSlot),
    #[error("That player cannot play {}.", .1.name())]
    CannotPlay(RosterSlot, Position),
    #[error("Nobody would be playing {}.", .0.name())]
    Unfilled(Position),
    #[error("The pitcher must bat unless there is a designated hitter.")]
    PitcherMustBat,
    #[error(
        "The designated hitter keeps his batting slot, until he takes the field and the DH is lost."
    )]
    DesignatedHitterMoved,
    #[error("The side at bat can only send in a hitter for the batter or a runner.")]
    OnlyPinchHittersAndRunners,
    #[error("The starting pitcher stays until the 5th inning, or until he is tired.")]
    StarterMustStay,
    #[error("A reliever faces at least one batter.")]
    RelieverMustFaceBatter,
    #[error("In this league, a hitter may come off the bench only from inning {0} on.")]
    BenchMustWait(u16),
    #[error("The side would be unable to fill the field.")]
    CannotFillField,
    #[error("The side would have no pitcher left.")]
    CannotFillMound,
}

impl ChangeFault {
    /// The man whom the fault is about, if it is about one.
    pub fn player(self) -> Option<RosterSlot> {
        match self {
            Self::PlayerTwice(player)
            | Self::AlreadyUsed(player)
            | Self::OrderChanged(player)
            | Self::CannotPlay(player, _) => Some(player),
            _ => None,
        }
    }
}
