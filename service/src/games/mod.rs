//! Games: the lobby, turns, deadlines, and watching.
//!
//! Every change is made on a [`Draft`](draft::Draft) and committed by `store::change`, under a
//! version check, before anyone hears of it.

mod absence;
mod archive;
mod autoplay;
mod carry_over;
mod challenges;
pub mod chat;
mod closing;
mod deadlines;
pub mod disputes;
mod draft;
mod filter;
pub mod forecasts;
mod history;
mod hub;
mod ids;
mod list;
mod live;
mod lobby;
pub(crate) mod names;
mod news;
mod opening;
mod oversight;
mod record;
mod relay;
mod rematches;
mod replay;
mod rotation;
mod saving;
pub(crate) mod scheduled;
mod scheduled_decks;
mod seating;
mod store;
mod turns;
mod watch;

pub(crate) use absence::{call_off_deserted, forfeit, hand_back};
pub(crate) use archive::archive_old;
pub(crate) use autoplay::{get_going, play_both_sides};
pub use carry_over::{SideInSituation, Situation, carry_over};
pub use challenges::{NewGame, create};
pub use closing::close_challenges;
pub use deadlines::{check_deadline, keep_heartbeat, overdue};
pub use filter::{Audience, GameFilter};
pub(crate) use forecasts::Forecasts;
pub use history::{EventPage, EventRange, RecordedEvent, events, verify_dice};
pub(crate) use hub::Hub;
pub use ids::{DecisionId, OptionId};
pub use list::GameList;
pub use live::own_live_games;
pub(crate) use live::{hold_live_lobbies, require_no_live_game, teams_playing_live};
pub use lobby::{accept, cancel, decline, lobby_deck, ready, set_lineup};
pub use news::notify;
pub(crate) use opening::{Opening, Opponent, open_gauntlet_game};
pub use oversight::{abandon, pause, resume};
pub use record::{GameRecord, Onlooker};
pub(crate) use relay::Relay;
pub use relay::{follow_hints, follow_other_nodes};
pub use rematches::{find_rematch, rematch};
pub use replay::{ReplayFault, replay};
pub use rotation::resting_cards;
pub(crate) use saving::{Change, shared_commits};
pub use scheduled_decks::{DeckWarning, deck_warning, warn_of_broken_decks};
pub(crate) use seating::Entrant;
pub use seating::Preparation;
pub(crate) use store::{find, get, many, not_found, with_copies};
pub use turns::{concede, decide, declare, set_orders, substitute, undo};
pub use watch::{watch_events, watch_state};

use std::sync::Arc;

use chrono::{DateTime, Utc};
use entity::{game::Status, id::GameId};

use crate::{App, Result};

/// The version of the stored seats, clock, state, copies and events.
const FORMAT: i16 = 1;

/// The game, if there is one and the onlooker may see it.
pub async fn by_id(
    app: &App,
    onlooker: impl Into<Onlooker<'_>>,
    id: GameId,
) -> Result<Option<Arc<GameRecord>>> {
    let onlooker = onlooker.into();
    let Some(record) = store::find(app, id).await? else {
        return Ok(None);
    };
    record.check_visible_to(onlooker)?;
    Ok(Some(Arc::new(record)))
}

/// Those of `ids` that anyone may see.
pub async fn public(app: &App, ids: &[GameId]) -> Result<Vec<Arc<GameRecord>>> {
    let records = many(app, ids.iter().copied()).await?.into_iter();
    Ok(records
        .filter(|record| record.check_visible_to(None.into()).is_ok())
        .map(Arc::new)
        .collect())
}

/// `None` unless there is such a game and it is completed. For the operator: it asks no permission.
pub async fn completed_at(app: &App, id: GameId) -> Result<Option<DateTime<Utc>>> {
    Ok(find(app, id).await?.and_then(|game| {
        game.row
            .ended_at
            .filter(|_| game.row.status == Status::Completed)
    }))
}
