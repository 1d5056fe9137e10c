//! Runs a game's subscription once for all the spectators who ask the same.
//!
//! Each subscriber first has a run of its own, which checks its access and sends the game as it stands, or the events
//! that it has missed. That run hands the rest of its stream over, and ends. From then on each [`Sight`] is put through
//! the document once, as nobody. If a field wanted to know who was asking, those whom that concerns get a run each.

mod reliance;
mod show;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_graphql::Context;
use entity::{game_event, id::GameId};
use futures_util::{
    StreamExt, future,
    stream::{self, BoxStream},
};
pub(crate) use reliance::Reliance;
use service::games::{GameRecord, RecordedEvent};
pub(crate) use show::{Seat, Shows};

use crate::fault::Result;

/// One result of a game's subscription, before the document has been applied to it.
#[derive(Clone)]
pub(crate) struct Sight {
    pub game: Arc<GameRecord>,
    pub event: Option<game_event::Model>,
}

impl From<Arc<GameRecord>> for Sight {
    fn from(game: Arc<GameRecord>) -> Self {
        Self { game, event: None }
    }
}

impl From<RecordedEvent> for Sight {
    fn from(event: RecordedEvent) -> Self {
        Self {
            game: event.game,
            event: Some(event.row),
        }
    }
}

type Sights = BoxStream<'static, Result<Sight>>;

/// A subscriber's own view of a game.
pub(crate) struct Following {
    pub game: GameId,
    /// How many of `sights` are from before it joined.
    pub behind: usize,
    pub sights: Sights,
}

/// Where a subscriber's own run leaves the rest of its stream.
#[derive(Clone, Default)]
pub(crate) struct Handover(Arc<Mutex<Option<Following>>>);

impl Handover {
    pub fn take(&self) -> Option<Following> {
        lock(&self.0).take()
    }
}

/// What a resolver is to show in this run. `join` is awaited only in a subscriber's own.
pub(crate) async fn sights(
    context: &Context<'_>,
    join: impl Future<Output = Result<Following>>,
) -> Result<Sights> {
    if let Some(sight) = context.data_opt::<Sight>() {
        return Ok(stream::once(future::ok(sight.clone())).boxed());
    }
    let following = Box::pin(join).await?;
    let Some(handover) = context.data_opt::<Handover>() else {
        return Ok(following.sights);
    };
    let catch_up = stream::unfold(
        (following, handover.clone()),
        |(mut following, handover)| async {
            if following.behind == 0 {
                *lock(&handover.0) = Some(following);
                return None;
            }
            following.behind -= 1;
            Some((following.sights.next().await?, (following, handover)))
        },
    );
    Ok(catch_up.boxed())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
