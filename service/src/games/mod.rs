//! Games: the lobby, turns, clocks, presence, watching and storage.
//!
//! A use case makes a `GameChange`, and `commit::apply` stores it under a version check before anyone hears of it.

mod absence;
mod attendance_rows;
mod autoplay;
mod change;
pub mod chat;
mod commit;
mod deadlines;
pub mod disputes;
mod filter;
mod finished;
pub mod forecasts;
mod heartbeat;
mod hub;
mod ids;
pub mod jobs;
mod list;
pub(crate) mod lobby;
pub(crate) mod names;
mod news;
mod outages;
mod oversight;
pub mod presence;
mod record;
mod refusals;
mod relay;
mod replay;
pub mod scoreboard;
pub mod scrimmages;
pub(crate) mod simulated;
pub mod spectator_chat;
pub(crate) mod state;
mod storage;
mod turns;
mod waiting;
mod watch;

#[doc(hidden)]
pub use crate::compat::games::*;
pub(crate) use autoplay::{play_both_sides, play_first_decisions};
pub(crate) use change::{Effect, Occasion};
pub(crate) use commit::CHANGED_HERE;
pub use deadlines::{check_deadline, overdue, until_overdue};
pub use filter::{Audience, GameFilter};
pub(crate) use finished::FinishedGame;
pub(crate) use heartbeat::downtime;
pub use heartbeat::keep_heartbeat;
pub use ids::{DecisionId, OptionId};
pub use list::{GameList, ResultList};
pub use lobby::{
    accept, cancel,
    challenges::{NewGame, create},
    closing::close_challenges,
    decline,
    live::own_live_games,
    lobby_deck, ready,
    rematches::{find_rematch, rematch},
    rotation::resting_cards,
    scheduled_decks::{DeckWarning, deck_warning, warn_of_broken_decks},
    seating::Preparation,
    set_lineup,
};
pub(crate) use lobby::{
    live::{hold_live_lobbies, require_no_live_game, teams_playing_live},
    opening::{Opening, Opponent, open_gauntlet_game},
    seating::Entrant,
};
pub(crate) use news::facts_for_sending;
pub use news::notify;
pub use oversight::{abandon, pause, resume};
pub use record::{GameRecord, Onlooker};
pub use relay::{follow_hints, follow_other_nodes};
pub use replay::{ReplayFault, replay};
pub use storage::{
    by_id, completed_at,
    history::{EventPage, EventRange, RecordedEvent, events, verify_dice},
    packing::pack,
    public,
};
pub(crate) use storage::{
    find, get, is_exhibition, many, many_readable, not_found,
    packing::{archive_old, delete_histories},
    with_copies,
};
pub use turns::{
    call_roll, concede, decide, declare, declare_scorecard, set_orders, substitute, undo,
};
pub use waiting::watch_turns;
pub use watch::{watch_events, watch_state};
