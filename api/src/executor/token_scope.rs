//! Which mutations an API token may run.

use async_graphql_parser::types::OperationType;
use service::{Error, Result, people::accounts::Viewer};

use crate::operation::Operation;

/// What a bot's token may run. A new mutation is closed to bots until it is listed here.
const FOR_BOTS: [&str; 11] = [
    "gameAccept",
    "gameConcede",
    "gameDecide",
    "gameDecline",
    "gameLineupSet",
    "gameReady",
    "gameResultDeclare",
    "gameRollCall",
    "gameStandingOrdersSet",
    "gameSubstitute",
    "gameUndo",
];

/// Refuses the whole operation if the viewer's token may not run some part of it.
pub(super) fn check(viewer: &Viewer, operation: &Operation) -> Result<()> {
    if viewer.may_act() || operation.kind != OperationType::Mutation {
        return Ok(());
    }
    if viewer.bot_team().is_none() {
        return Err(Error::Forbidden("This token is read-only."));
    }
    let mut names = operation.fields.iter().map(|name| name.as_str());
    if names.all(|name| name == "__typename" || FOR_BOTS.contains(&name)) {
        Ok(())
    } else {
        Err(Error::Forbidden(
            "This token can only play its team's games.",
        ))
    }
}
