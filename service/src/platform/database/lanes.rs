//! Keeps clients' reads from the connections that turns need, and slow reads from holding up quick
//! ones.
//!
//! Reads have two lanes, which together are a small part of the pool. A read starts in the quick
//! lane. If it takes too long there, it starts again in the slow lane, where the same reader's
//! repeats of it go at once.

use std::{
    hash::{BuildHasher, Hash, RandomState},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use moka::sync::Cache;
use sea_orm::{ConnAcquireErr, ConnectionTrait, DbErr, QueryResult, Statement};
use tokio::{
    sync::{Mutex, Semaphore, SemaphorePermit, oneshot},
    time::{self, Instant},
};

use super::{Database, read_transaction::ReadTransactions};
use crate::platform::{
    cores,
    error::{TOO_SLOW, was_cancelled},
    sql,
};

/// A statement that takes longer than this is sent to the slow lane the next time.
const SLOW_AFTER: Duration = Duration::from_millis(100);
const QUICK_LANE_LIMIT: Duration = Duration::from_millis(500);
const SLOW_LANE_LIMIT: Duration = Duration::from_secs(10);
/// Postgres enforces the lanes' limits. A reply that is this much later shows that the connection
/// has gone silent.
const REPLY_MARGIN: Duration = Duration::from_secs(5);
const WAIT_FOR_A_PLACE: Duration = Duration::from_secs(10);
const REMEMBER_FOR: Duration = Duration::from_secs(60);
const MOST_REMEMBERED: u64 = 20_000;

type Rows = Result<Vec<QueryResult>, DbErr>;
/// Where the rows go. It closes when whoever asked has stopped waiting.
type Asker = oneshot::Sender<Rows>;

pub(super) struct Lanes {
    pub pool: Database,
    quick_lane: Lane,
    slow_lane: Lane,
    quick_places_of_a_reader: usize,
    readers: Cache<u64, Arc<Reader>>,
    /// The statements that were slow the last time. Each key is a hash of a reader and a
    /// statement's text.
    slow_statements: Cache<u64, ()>,
    hasher: RandomState,
}

struct Lane {
    places: Semaphore,
    transactions: ReadTransactions,
}

impl Lane {
    fn new(places: usize, limit: Duration) -> Self {
        Self {
            places: Semaphore::new(places),
            transactions: ReadTransactions::limited_to(limit),
        }
    }
}

/// One user's or address's share of what all readers may take, so that the others get their turns.
pub(crate) struct Reader {
    id: u64,
    quick_places: Semaphore,
    slow_place: Semaphore,
    /// This is held while the reader waits for, or has, a core for large replies.
    pub large_reply_turn: Mutex<()>,
    /// This is held while the reader waits for, or has, a core for the work that a field hands off.
    pub computing_turn: Mutex<()>,
}

impl Lanes {
    pub fn new(pool: Database) -> Self {
        let options = pool.get_postgres_connection_pool().options();
        let connections = options.get_max_connections() as usize;
        let quick_places = (connections / 8).max(2);
        // Postgres often shares the machine, and a slow read takes a whole core.
        let slow_places = (connections / 8).clamp(1, cores::half());
        Self {
            pool,
            quick_lane: Lane::new(quick_places, QUICK_LANE_LIMIT),
            slow_lane: Lane::new(slow_places, SLOW_LANE_LIMIT),
            quick_places_of_a_reader: quick_places / 2,
            readers: Cache::builder()
                .max_capacity(MOST_REMEMBERED)
                .time_to_idle(REMEMBER_FOR)
                .build(),
            slow_statements: Cache::builder()
                .max_capacity(MOST_REMEMBERED)
                .time_to_idle(REMEMBER_FOR)
                .build(),
            hasher: RandomState::new(),
        }
    }

    pub fn reader(&self, identity: impl Hash) -> Arc<Reader> {
        let id = self.hasher.hash_one(identity);
        self.readers.get_with(id, || {
            Arc::new(Reader {
                id,
                quick_places: Semaphore::new(self.quick_places_of_a_reader),
                slow_place: Semaphore::new(1),
                large_reply_turn: Mutex::default(),
                computing_turn: Mutex::default(),
            })
        })
    }

    /// Runs a reader's statement. Dropping the future cancels the statement.
    pub async fn read(self: Arc<Self>, reader: Arc<Reader>, statement: Statement) -> Rows {
        let (mut asker, answer) = oneshot::channel();
        // A task of its own keeps the place in the lane until the connection is really free.
        tokio::spawn(async move {
            let rows = self.read_in_a_lane(&reader, statement, &mut asker).await;
            asker.send(rows).ok();
        });
        answer.await.map_err(|_| no_answer())?
    }

    async fn read_in_a_lane(
        &self,
        reader: &Reader,
        statement: Statement,
        asker: &mut Asker,
    ) -> Rows {
        let statement_key = self.hasher.hash_one((reader.id, &statement.sql));
        let give_up_at = Instant::now() + WAIT_FOR_A_PLACE;

        let own_place = wait_for_place(&reader.quick_places, give_up_at, asker).await?;
        if self.slow_statements.get(&statement_key).is_none() {
            let _place = wait_for_place(&self.quick_lane.places, give_up_at, asker).await?;
            match self
                .run(statement_key, statement.clone(), &self.quick_lane, asker)
                .await
            {
                Err(error) if was_cancelled(&error) => {}
                rows => return rows,
            }
        }
        drop(own_place);

        let _own_place = wait_for_place(&reader.slow_place, give_up_at, asker).await?;
        let _place = wait_for_place(&self.slow_lane.places, give_up_at, asker).await?;
        match self
            .run(statement_key, statement, &self.slow_lane, asker)
            .await
        {
            Err(error) if was_cancelled(&error) => Err(DbErr::Custom(TOO_SLOW.into())),
            rows => rows,
        }
    }

    /// Runs a statement under its lane's time limit, and notes whether it was slow.
    async fn run(
        &self,
        statement_key: u64,
        statement: Statement,
        lane: &Lane,
        asker: &mut Asker,
    ) -> Rows {
        let transactions = &lane.transactions;
        let transaction = time::timeout(WAIT_FOR_A_PLACE, transactions.take(&self.pool))
            .await
            .map_err(|_| no_answer())??;
        let began = Instant::now();
        let running = transaction.txn.query_all_raw(statement);
        let reading = self.cancel_if_abandoned(running, &transaction.connection_name, asker);
        let rows = time::timeout(transactions.limit() + REPLY_MARGIN, reading)
            .await
            .map_err(|_| no_answer())?;
        if began.elapsed() > SLOW_AFTER {
            self.slow_statements.insert(statement_key, ());
        } else if rows.is_ok() {
            self.slow_statements.invalidate(&statement_key);
        }
        if rows.is_ok() {
            transactions.give_back(transaction);
        }
        rows
    }

    async fn cancel_if_abandoned(
        &self,
        running: impl Future<Output = Rows>,
        connection_name: &str,
        asker: &mut Asker,
    ) -> Rows {
        let mut running = pin!(running);
        loop {
            // Most statements end sooner by themselves. A cancellation is repeated, since one that
            // comes before the statement does nothing.
            let abandoned = async {
                asker.closed().await;
                time::sleep(SLOW_AFTER).await;
            };
            tokio::select! {
                rows = &mut running => return rows,
                () = abandoned => {}
            }
            let cancel =
                "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE application_name = $1";
            let cancel = sql::statement(cancel, [connection_name.into()]);
            self.pool.execute_raw(cancel).await?;
        }
    }
}

async fn wait_for_place<'a>(
    places: &'a Semaphore,
    give_up_at: Instant,
    asker: &mut Asker,
) -> Result<SemaphorePermit<'a>, DbErr> {
    tokio::select! {
        biased;
        () = asker.closed() => Err(no_answer()),
        Ok(place) = places.acquire() => Ok(place),
        () = time::sleep_until(give_up_at) => Err(no_answer()),
    }
}

fn no_answer() -> DbErr {
    DbErr::ConnectionAcquire(ConnAcquireErr::Timeout)
}
