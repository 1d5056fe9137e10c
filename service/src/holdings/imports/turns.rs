//! What keeps imports, which may be large, from holding up each other and everything else.

use std::{sync::Arc, time::Duration};

use entity::id::{LeagueId, UserId};
use moka::sync::Cache;
use tokio::{
    sync::{Mutex, OwnedMutexGuard, OwnedSemaphorePermit, Semaphore},
    time,
};

use crate::{
    App, Error, Result,
    people::accounts::Viewer,
    platform::{cores::Cores, sql},
};

const MOST_UPLOADS: usize = 4;
const WAIT_FOR_TURN: Duration = Duration::from_secs(20);
/// This is far longer than any import or upload holds its turn.
const FORGET_TURNS_AFTER: Duration = Duration::from_secs(3600);

/// The core and the queues that a node's imports share.
pub(crate) struct Imports {
    /// This core reads files. Deck help and the pricing of pots have another, and never wait for an
    /// import.
    pub cores: Cores,
    turns: Cache<Holder, Arc<Mutex<()>>>,
    uploads: Arc<Semaphore>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    /// `None` is the operator, with a set that no league owns.
    Importer(Option<LeagueId>),
    Uploader(UserId),
}

impl Default for Imports {
    fn default() -> Self {
        Self {
            cores: Cores::one(),
            turns: Cache::builder().time_to_idle(FORGET_TURNS_AFTER).build(),
            uploads: Arc::new(Semaphore::new(MOST_UPLOADS)),
        }
    }
}

impl Imports {
    /// A league runs one import at a time, so however many it sends, another league waits behind
    /// only one of them.
    pub async fn turn_of(&self, league: Option<LeagueId>) -> Result<OwnedMutexGuard<()>> {
        self.turn(Holder::Importer(league)).await
    }

    async fn turn(&self, holder: Holder) -> Result<OwnedMutexGuard<()>> {
        let turn = self.turns.get_with(holder, Arc::default);
        time::timeout(WAIT_FOR_TURN, turn.lock_owned())
            .await
            .map_err(busy)
    }
}

/// Room on this node for one request that is large enough for an import's files, until it is
/// dropped.
pub struct Upload {
    _turn: OwnedMutexGuard<()>,
    _place: OwnedSemaphorePermit,
}

/// Waits for room for an upload. A user has one at a time.
///
/// It gives `None` unless the viewer runs some league, since nobody else can import.
pub async fn begin_upload(app: &App, viewer: &Viewer) -> Result<Option<Upload>> {
    let official = "SELECT FROM users WHERE id = $1
        AND (role = 'admin' OR EXISTS (SELECT FROM commissioners WHERE user_id = $1))";
    if !viewer.may_act() || sql::count(&app.db, official, [viewer.user.into()]).await? == 0 {
        return Ok(None);
    }
    let imports = &app.holdings.imports;
    let turn = imports.turn(Holder::Uploader(viewer.user)).await?;
    let place = time::timeout(WAIT_FOR_TURN, imports.uploads.clone().acquire_owned()).await;
    let place = place.map_err(busy)?.map_err(Error::internal)?;
    Ok(Some(Upload {
        _turn: turn,
        _place: place,
    }))
}

fn busy(_: time::error::Elapsed) -> Error {
    Error::Unavailable("earlier imports are still under way".into())
}
