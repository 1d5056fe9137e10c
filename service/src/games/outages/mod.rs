//! Time in which no server was up, or turns could not be stored. It is charged to nobody.
//!
//! The heartbeat row keeps the sum of all outages, the downtime. A game's deadline is stored less the downtime,
//! and read with it added. So one write to that row moves every game's deadline.

mod storage;

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicI64, Ordering},
    },
    time::{Duration, Instant},
};

use chrono::{DateTime, TimeDelta, Utc};
use sea_orm::{ConnectionTrait, FromQueryResult, TransactionTrait};
pub(crate) use storage::StorageCheck;

use crate::{
    App, Error, NodeKind, Result,
    platform::sql::{self, statement},
};

const BEAT_IS_STALE_AFTER: Duration = Duration::from_secs(2);

/// Reads the heartbeat. If `$1` is true it also beats, at most twice a second. It leaves the end of an outage to [`end_outage`].
const BEAT: &str = "
    WITH beat AS (
        UPDATE heartbeat SET beat_at = now()
        WHERE $1 AND beat_at < now() - interval '500 ms' AND NOT is_after_outage(heartbeat)
    )
    SELECT downtime_ms, is_after_outage(heartbeat), is_storage_failing(heartbeat),
           greatest(extract(epoch FROM now() - beat_at) * 1000, 0)::bigint AS silence_ms
    FROM heartbeat";

/// Absent sides and open fixtures are few beside games, and people read their times as they are stored.
const MOVE_OTHER_CLOCKS: &str = "
    WITH outage AS (
        SELECT date_trunc('milliseconds', clock_timestamp() - beat_at) AS length FROM heartbeat
    ), absent AS (
        UPDATE attendance SET since = since + length FROM outage WHERE state IN ('dropped', 'polling', 'left')
    )
    UPDATE fixtures SET deadline = deadline + length FROM outage WHERE game_id IS NOT NULL AND result IS NULL";

/// It comes last and goes by the time at that moment, so that slow work before it cannot look like another outage.
const ADD_TO_DOWNTIME: &str = "
    UPDATE heartbeat
    SET downtime_ms = downtime_ms + greatest(extract(epoch FROM clock_timestamp() - beat_at) * 1000, 0)::bigint,
        beat_at = clock_timestamp()";

/// What this node knows of outages.
pub(crate) struct Outages {
    downtime_ms: AtomicI64,
    /// The downtime without any outage that is still going on.
    ended_ms: AtomicI64,
    is_storage_failing: AtomicBool,
    last_beat: Mutex<Option<Instant>>,
    pub storage: StorageCheck,
}

#[derive(FromQueryResult)]
struct Heartbeat {
    /// The sum of the outages that have ended.
    downtime_ms: i64,
    /// The time since the last beat.
    silence_ms: i64,
    is_after_outage: bool,
    is_storage_failing: bool,
}

/// Whether people can play, as the heartbeat has it.
pub(crate) struct Uptime {
    /// The last moment at which they are known to have been able to play.
    pub served_at: DateTime<Utc>,
    /// It is true once on each node for an outage.
    pub has_outage_ended: bool,
}

impl Heartbeat {
    async fn read(db: &impl ConnectionTrait, may_beat: bool) -> Result<Self> {
        let row = Self::find_by_statement(statement(BEAT, [may_beat.into()]))
            .one(db)
            .await?;
        row.ok_or_else(|| Error::internal("the heartbeat's row is missing"))
    }

    /// While turns cannot be stored, the clocks stand still.
    fn downtime_so_far_ms(&self) -> i64 {
        if self.is_storage_failing {
            self.downtime_ms + self.silence_ms
        } else {
            self.downtime_ms
        }
    }
}

impl Outages {
    pub async fn load(db: &impl ConnectionTrait) -> Result<Self> {
        let heartbeat = Heartbeat::read(db, false).await?;
        Ok(Self {
            downtime_ms: heartbeat.downtime_so_far_ms().into(),
            ended_ms: heartbeat.downtime_ms.into(),
            is_storage_failing: heartbeat.is_storage_failing.into(),
            last_beat: Mutex::default(),
            storage: StorageCheck::default(),
        })
    }

    pub fn downtime(&self) -> TimeDelta {
        TimeDelta::milliseconds(self.downtime_ms.load(Ordering::SeqCst))
    }

    /// Whether turns could not be stored at this node's last heartbeat, whichever node found that out.
    pub fn is_storage_failing(&self) -> bool {
        self.is_storage_failing.load(Ordering::SeqCst)
    }

    /// Whether this server may have just come through an outage that is not yet in its downtime.
    pub fn has_missed_beats(&self) -> bool {
        self.last_beat()
            .is_some_and(|at| at.elapsed() > BEAT_IS_STALE_AFTER)
    }

    fn last_beat(&self) -> MutexGuard<'_, Option<Instant>> {
        self.last_beat
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// Shows that a server is up, and gives back to every clock any time when none was.
///
/// A worker is no use to players, so it only reads the heartbeat.
pub(crate) async fn keep_heartbeat(app: &App) -> Result<Uptime> {
    let now = app.clock.now();
    let began = Instant::now();
    let is_server = app.node_kind == NodeKind::Server;
    let outages = &app.games.outages;
    let db = app.db.pool();

    let is_failing_here = outages.storage.is_failing(db).await;
    let mut heartbeat = Heartbeat::read(db, is_server && !is_failing_here).await?;
    let is_storage_failing = is_failing_here || heartbeat.is_storage_failing;
    let is_serving = is_server && !is_storage_failing;
    if is_serving && heartbeat.is_after_outage {
        end_outage(app).await?;
        heartbeat = Heartbeat::read(db, false).await?;
    }

    outages
        .downtime_ms
        .fetch_max(heartbeat.downtime_so_far_ms(), Ordering::SeqCst);
    let ended_before = outages
        .ended_ms
        .fetch_max(heartbeat.downtime_ms, Ordering::SeqCst);
    outages
        .is_storage_failing
        .store(is_storage_failing, Ordering::SeqCst);
    if is_server {
        *outages.last_beat() = Some(began);
    }
    let silence = TimeDelta::milliseconds(heartbeat.silence_ms);
    Ok(Uptime {
        served_at: if is_serving { now } else { now - silence },
        has_outage_ended: ended_before < heartbeat.downtime_ms,
    })
}

/// Adds an outage that is over to the downtime. Whichever server gets the row's lock first does it.
async fn end_outage(app: &App) -> Result<()> {
    let txn = app.db.begin().await?;
    let is_still_due = "SELECT FROM heartbeat WHERE is_after_outage(heartbeat) FOR UPDATE";
    if sql::count(&txn, is_still_due, []).await? > 0 {
        txn.execute_unprepared(MOVE_OTHER_CLOCKS).await?;
        txn.execute_unprepared(ADD_TO_DOWNTIME).await?;
    }
    Ok(txn.commit().await?)
}
