//! Hands each committed change to this process's subscribers.
//!
//! A game's channel holds only its latest update, so nothing queues up behind a slow reader.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use entity::{game_event, id::GameId};
use tokio::sync::watch;

use crate::games::record::GameRecord;

/// An update keeps so many events, so that a crowd that is a few turns behind does not go to Postgres.
pub(super) const EVENTS_KEPT: usize = 32;

#[derive(Clone)]
pub(super) struct Update {
    pub record: Arc<GameRecord>,
    /// Some of its latest events, without a gap. They save a read, nothing more.
    pub events: Arc<[game_event::Model]>,
}

type Channels = HashMap<GameId, watch::Sender<Option<Update>>>;

#[derive(Clone, Default)]
pub(crate) struct Hub(Arc<Mutex<Channels>>);

pub(super) struct Listener {
    hub: Hub,
    game: GameId,
    updates: Option<watch::Receiver<Option<Update>>>,
}

impl Update {
    pub fn without_events(record: Arc<GameRecord>) -> Self {
        Self {
            record,
            events: Arc::default(),
        }
    }

    /// Adds some of the events of `earlier`, if its own follow on from them.
    fn following(mut self, earlier: &Self) -> Self {
        let before = self.record.row.sequence as usize - self.events.len();
        if earlier.record.row.sequence as usize == before {
            let room = EVENTS_KEPT.saturating_sub(self.events.len());
            let kept = &earlier.events[earlier.events.len().saturating_sub(room)..];
            self.events = kept.iter().chain(&*self.events).cloned().collect();
        }
        self
    }
}

impl Hub {
    pub(super) fn listen(&self, game: GameId) -> Listener {
        Listener {
            hub: self.clone(),
            game,
            updates: Some(self.channels().entry(game).or_default().subscribe()),
        }
    }

    /// Updates can arrive out of order, and only a newer one is kept.
    pub(super) fn publish(&self, update: Update) {
        let Some(channel) = self.channels().get(&update.record.row.id).cloned() else {
            return;
        };
        channel.send_if_modified(|latest| {
            *latest = Some(match latest {
                Some(latest) if latest.record.row.version >= update.record.row.version => {
                    return false;
                }
                Some(latest) => update.following(latest),
                None => update,
            });
            true
        });
    }

    /// The games with subscribers, each with the version that they have been given.
    pub(crate) fn watched(&self) -> HashMap<GameId, i32> {
        self.channels()
            .iter()
            .filter_map(|(&game, channel)| {
                Some((game, channel.borrow().as_ref()?.record.row.version))
            })
            .collect()
    }

    pub(super) fn is_watched(&self, game: GameId) -> bool {
        self.channels().contains_key(&game)
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listener {
    /// Waits for the game to pass `version`.
    pub async fn newer_than(&mut self, version: i32) -> Option<Update> {
        let is_newer = |latest: &Option<Update>| {
            latest
                .as_ref()
                .is_some_and(|latest| latest.record.row.version > version)
        };
        self.updates
            .as_mut()?
            .wait_for(is_newer)
            .await
            .ok()?
            .clone()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // It leaves under the lock, so that the last two listeners cannot each count the other.
        let mut channels = self.hub.channels();
        self.updates = None;
        if channels
            .get(&self.game)
            .is_some_and(|channel| channel.receiver_count() == 0)
        {
            channels.remove(&self.game);
        }
    }
}
