//! One node's own sockets and spectators.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use entity::id::{GameId, UserId};
use tokio::sync::Notify;
use uuid::Uuid;

/// Who watches a game. Two subscriptions of the same spectator count once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spectator {
    User(UserId),
    Connection(u64),
}

#[derive(Default)]
struct Entries {
    sockets: HashMap<UserId, usize>,
    spectators: HashMap<(GameId, Spectator), usize>,
    /// Each game's number of spectators, as the other nodes last heard it.
    reported_audiences: HashMap<GameId, u32>,
    has_reported_users: bool,
}

#[derive(Clone)]
pub(crate) struct Register {
    pub(super) node: Uuid,
    /// This is signalled when a socket opens or closes, or a first spectator comes.
    pub changed: Arc<Notify>,
    entries: Arc<Mutex<Entries>>,
}

/// What this node tells the others in one update.
pub(super) struct Report {
    pub users: Vec<UserId>,
    pub audiences: HashMap<GameId, u32>,
    pub changed_audiences: HashSet<GameId>,
}

/// A socket or a spectator that is there. Dropping this takes it out of the register.
pub struct Visit(Register, Entry);

enum Entry {
    Socket(UserId),
    Spectator(GameId, Spectator),
}

impl Default for Register {
    fn default() -> Self {
        Self {
            node: Uuid::new_v4(),
            changed: Arc::default(),
            entries: Arc::default(),
        }
    }
}

impl Register {
    pub(super) fn has_socket(&self, user: UserId) -> bool {
        self.entries().sockets.contains_key(&user)
    }

    pub(super) fn connect(&self, user: UserId) -> Visit {
        *self.entries().sockets.entry(user).or_default() += 1;
        self.changed.notify_one();
        Visit(self.clone(), Entry::Socket(user))
    }

    pub(super) fn spectate(&self, game: GameId, spectator: Spectator) -> Visit {
        let mut entries = self.entries();
        if entries.spectators.is_empty() {
            self.changed.notify_one();
        }
        *entries.spectators.entry((game, spectator)).or_default() += 1;
        Visit(self.clone(), Entry::Spectator(game, spectator))
    }

    pub(super) fn report(&self) -> Report {
        let entries = self.entries();
        let mut audiences = HashMap::new();
        for &(game, _) in entries.spectators.keys() {
            *audiences.entry(game).or_default() += 1;
        }
        let before = &entries.reported_audiences;
        let changed = audiences
            .keys()
            .chain(before.keys())
            .filter(|&game| audiences.get(game) != before.get(game));
        Report {
            users: entries.sockets.keys().copied().collect(),
            changed_audiences: changed.copied().collect(),
            audiences,
        }
    }

    /// Until a report is committed, what it holds is in the next one too.
    pub(super) fn acknowledge(&self, report: &Report) {
        let mut entries = self.entries();
        entries.reported_audiences.clone_from(&report.audiences);
        entries.has_reported_users = !report.users.is_empty();
    }

    /// Whether nobody is on this node, and the other nodes know that.
    pub fn is_deserted(&self) -> bool {
        let entries = self.entries();
        entries.sockets.is_empty()
            && entries.spectators.is_empty()
            && entries.reported_audiences.is_empty()
            && !entries.has_reported_users
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        fn count_down<K: Hash + Eq + Copy>(counts: &mut HashMap<K, usize>, key: K) {
            if let Some(count @ 2..) = counts.remove(&key) {
                counts.insert(key, count - 1);
            }
        }

        match self.1 {
            Entry::Socket(user) => {
                count_down(&mut self.0.entries().sockets, user);
                self.0.changed.notify_one();
            }
            Entry::Spectator(game, spectator) => {
                count_down(&mut self.0.entries().spectators, (game, spectator))
            }
        }
    }
}
