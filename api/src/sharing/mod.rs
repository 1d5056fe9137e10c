//! Runs a game's or a scoreboard's subscription once for all the spectators who send the same document.
//!
//! Each subscriber first has a run of its own, which checks its access and sends the game as it
//! stands, or the events that it has missed. That run hands the rest of its stream over, and ends.
//! From then on the document is run once for each [`GameUpdate`], with no viewer. If a field's
//! answer depended on the viewer, the subscribers whom that concerns get a run each.

mod shared_run;
mod viewer_dependence;

use std::sync::{Arc, Mutex};

use async_graphql::Context;
use entity::{
    game_event,
    id::{GameId, LeagueId},
};
use futures_util::{
    StreamExt, future,
    stream::{self, BoxStream},
};
use service::games::{GameRecord, RecordedEvent};
pub(crate) use shared_run::{SharedRuns, Subscriber};
pub(crate) use viewer_dependence::ViewerDependence;

use crate::{fault::Result, sync::lock};

/// A game's new state or new event, before the document has been applied to it.
#[derive(Clone)]
pub(crate) struct GameUpdate {
    pub game: Arc<GameRecord>,
    /// A subscription to states has no event.
    pub event: Option<game_event::Model>,
}

impl From<Arc<GameRecord>> for GameUpdate {
    fn from(game: Arc<GameRecord>) -> Self {
        Self { game, event: None }
    }
}

impl From<RecordedEvent> for GameUpdate {
    fn from(event: RecordedEvent) -> Self {
        Self {
            game: event.game,
            event: Some(event.row),
        }
    }
}

type GameUpdates = BoxStream<'static, Result<GameUpdate>>;

/// What a subscriber watches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Game(GameId),
    /// All of the league's public games in play.
    League(LeagueId),
}

/// One subscriber's own stream of a game's updates.
pub(crate) struct GameWatch {
    pub topic: Topic,
    /// How many of `updates` are from before the subscriber joined.
    pub backlog: usize,
    pub updates: GameUpdates,
}

/// Where a subscriber's own run leaves the rest of its stream, once it has sent the backlog.
#[derive(Clone, Default)]
pub(crate) struct Handover(Arc<Mutex<Option<GameWatch>>>);

impl Handover {
    fn put(&self, watch: GameWatch) {
        *lock(&self.0) = Some(watch);
    }

    pub fn take(&self) -> Option<GameWatch> {
        lock(&self.0).take()
    }
}

/// Gives the updates that a resolver is to send in this run.
///
/// `start_watching` is awaited only in a subscriber's first run. A later one is given its update.
pub(crate) async fn updates_for_run(
    context: &Context<'_>,
    start_watching: impl Future<Output = Result<GameWatch>>,
) -> Result<GameUpdates> {
    if let Some(update) = context.data_opt::<GameUpdate>() {
        return Ok(stream::once(future::ok(update.clone())).boxed());
    }
    let watch = Box::pin(start_watching).await?;
    match context.data_opt::<Handover>() {
        Some(handover) => Ok(backlog_then_hand_over(watch, handover.clone())),
        None => Ok(watch.updates),
    }
}

fn backlog_then_hand_over(watch: GameWatch, handover: Handover) -> GameUpdates {
    let backlog = stream::unfold((watch, handover), |(mut watch, handover)| async {
        if watch.backlog == 0 {
            handover.put(watch);
            return None;
        }
        watch.backlog -= 1;
        let update = watch.updates.next().await?;
        Some((update, (watch, handover)))
    });
    backlog.boxed()
}
