//! The checks that both the lobby and the turns make of a game.

use domain::game::Side;

use crate::{Code, Result, UserError, games::record::GameRecord};

pub(super) fn not_active() -> UserError {
    Code::GameNotActive.at("gameId", "The game is not in play.")
}

pub(super) fn require_accepted(record: &GameRecord, side: Side) -> Result<()> {
    if record.has_accepted(side) {
        return Ok(());
    }
    Err(Code::GameNotAccepted
        .at("gameId", "Accept the challenge first.")
        .into())
}
