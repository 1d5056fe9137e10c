//! Games: the lobby, turns, deadlines, and watching.
//!
//! Every change is made on a [`Draft`](draft::Draft) and committed by `store::change`, under a
//! version check, before anyone hears of it.

mod deadlines;
mod draft;
mod history;
mod hub;
mod ids;
mod list;
mod lobby;
mod opening;
mod record;
mod relay;
mod replay;
mod store;
mod turns;
mod watch;

pub use deadlines::{check_deadline, keep_heartbeat, overdue};
pub use history::{EventPage, EventRange, RecordedEvent, events, verify_dice};
pub(crate) use hub::Hub;
pub use ids::{DecisionId, OptionId};
pub use list::GameList;
pub use lobby::{accept, cancel, decline, ready};
pub use opening::{NewGame, create};
pub use record::GameRecord;
pub(crate) use relay::Relay;
pub use relay::{follow_hints, follow_other_nodes};
pub use replay::{ReplayFault, replay};
pub(crate) use store::find;
pub use turns::{abandon, concede, decide, substitute};
pub use watch::{watch_events, watch_state};

use std::sync::Arc;

use entity::id::GameId;

use crate::{App, Result, accounts::Viewer};

/// The version of the stored seats, clock, state, copies and events.
const FORMAT: i16 = 1;

/// The game, if there is one and the viewer may see it.
pub async fn by_id(
    app: &App,
    viewer: Option<&Viewer>,
    id: GameId,
) -> Result<Option<Arc<GameRecord>>> {
    let Some(record) = store::find(app, id).await? else { return Ok(None) };
    record.check_visible_to(viewer)?;
    Ok(Some(Arc::new(record)))
}
