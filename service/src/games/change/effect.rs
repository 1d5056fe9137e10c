//! What a change to a game means for the rest of the server.

use domain::game::Side;

use crate::people::{admin_log::PendingEntry, jobs::Notify};

/// Something that happened in a change, on which others may have to act.
///
/// A game does not know who those are. `league_life::game_effects` gives the jobs that follow from each.
pub(crate) enum Effect {
    /// The game has just been made.
    Opened(Occasion),
    /// Play has begun.
    Started,
    /// This side was waiting in the lobby when play began, and may not know of it.
    StartedWhileWaiting(Side),
    /// An async game now waits for this side.
    TurnPassed(Side),
    /// An undo has taken the turn back from this side of an async game.
    TurnTakenBack(Side),
    /// This side's time is running out.
    DeadlineNear(Side),
    /// This side has run out of time so often that the coach now plays for it.
    SideWentAway(Side),
    /// This side's manager is back at an async game.
    SideCameBack(Side),
    Paused,
    /// Play goes on, and this side must decide.
    Resumed(Side),
    /// The game has ended with a winner.
    Finished,
    /// The game has ended without one.
    CalledOff,
    /// The AI is to play all of a game that was waiting in its lobby.
    Simulated,
    /// A side takes the field with a deck that had to be mended, and this tells it so.
    DeckMended(Notify),
    /// A commissioner made the change, and this is its entry for the log.
    Overseen(PendingEntry),
}

/// Why a game was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// A manager asked for a game against the computer, or against whoever accepts.
    Requested,
    /// The home team challenged the away team.
    Challenged,
    Matched,
    Scheduled,
    /// A commissioner brought it over unfinished from somewhere else.
    CarriedOver,
}
