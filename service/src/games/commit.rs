//! Carries a change through: reads the game, lets a use case edit it, stores the result, and publishes it.

use std::sync::Arc;

use chrono::TimeDelta;
use entity::id::GameId;
use sea_orm::DatabaseTransaction;

use crate::{
    App, Error, Result,
    games::{
        attendance_rows,
        change::{Effect, GameChange},
        heartbeat,
        hub::Update,
        record::GameRecord,
        storage::{
            self,
            saving::{self, Commit},
        },
    },
    platform::{queue::Queued, wakeups::Topic},
};

/// A change that loses a race is mostly refused on its second look, so few need more.
const MOST_ATTEMPTS: usize = 10;

/// This is woken by each change that this node commits. No trigger sends it, since NOTIFY would slow turns.
pub(crate) const CHANGED_HERE: Topic = "games";

/// Gives the jobs that follow from an effect. The table is above the games, and `App` hands it down.
pub(crate) type JobsOfEffect = fn(&GameRecord, &Effect) -> Vec<Queued>;

/// Lets `edit` change the game as it now stands, plays on until a person must decide, then commits and publishes the result.
///
/// If another change lands first, `edit` runs again on the newer game. It must write nothing itself.
pub(super) async fn apply<F>(
    app: &App,
    id: GameId,
    edit: impl Fn(GameChange) -> F,
) -> Result<Arc<GameRecord>>
where
    F: Future<Output = Result<GameChange>>,
{
    let outages = &app.games.outages;
    // The futures are boxed, or their size would count in that of every caller.
    for _ in 0..MOST_ATTEMPTS {
        let downtime = outages.downtime();
        let cached = take_cached(app, id, downtime);
        let may_be_stale = cached.is_some();
        let record = match cached {
            Some(record) => record,
            None => Box::pin(storage::get(app, id)).await?,
        };
        if outages.has_missed_beats() {
            Box::pin(heartbeat::keep_heartbeat(app)).await?;
            continue;
        }
        // The record's deadline must be stored with the downtime that it was read with.
        if outages.downtime() != downtime {
            continue;
        }
        let change = match Box::pin(edit(GameChange::new(record, app.clock.now()))).await {
            Ok(change) if change.is_changed() => change,
            // The version check guards only writes, so any other answer must come from the game as Postgres has it.
            _ if may_be_stale => continue,
            Ok(unchanged) => return Ok(Arc::new(unchanged.record)),
            Err(refusal) => return Err(refusal),
        };
        let change = Box::pin(play_on(app, change)).await?;
        let commit = Box::new(to_commit(app, change, downtime));
        // This runs in a task of its own, so that a client that hangs up cannot stop it halfway.
        let task = tokio::spawn(save_and_publish(app.clone(), commit));
        if let Some(record) = task.await.map_err(Error::internal)?? {
            return Ok(record);
        }
    }
    Err(Error::Unavailable(format!("{id} kept changing")))
}

/// Stores the first change to a new game, in the transaction that makes the game.
pub(super) async fn save_first_change(
    app: &App,
    txn: &DatabaseTransaction,
    mut change: GameChange,
) -> Result<Arc<GameRecord>> {
    change.finish();
    let mut commit = to_commit(app, change, app.games.outages.downtime());
    saving::save_within(txn, &mut commit).await?;
    Ok(Arc::new(commit.record))
}

/// The game as this node last committed it. Only a commit puts it back, so no conflict or failure leaves it cached.
fn take_cached(app: &App, id: GameId, downtime: TimeDelta) -> Option<GameRecord> {
    let (record, downtime_then) = app.games.hot_games.remove(&id)?;
    (downtime_then == downtime).then(|| Arc::unwrap_or_clone(record))
}

/// Plays on until a person must decide. A turn that needs no AI never leaves this thread.
async fn play_on(app: &App, mut change: GameChange) -> Result<GameChange> {
    if change.needs_the_ai() {
        let play = move || change.play_on().map(|()| change);
        change = app.quick_cores.run(play).await?.map_err(Error::internal)?;
        change.start_clock_at(app.clock.now());
    }
    change.finish();
    Ok(change)
}

/// Turns the change's effects into the jobs and rows that are committed with it.
fn to_commit(app: &App, change: GameChange, downtime: TimeDelta) -> Commit {
    let mut commit = Commit {
        record: change.record,
        events: change.events,
        jobs: Vec::new(),
        other_writes: Vec::new(),
        is_start: false,
        now: change.now,
        downtime,
    };
    for effect in change.effects {
        let jobs = (app.games.jobs_of_effect)(&commit.record, &effect);
        commit.jobs.extend(jobs);
        let writes = attendance_rows::writes_for(&commit.record, &effect, commit.now);
        commit.other_writes.extend(writes);
        match effect {
            Effect::Started => commit.is_start = true,
            Effect::Simulated => commit
                .other_writes
                .push(storage::terms_statement(&commit.record.row)),
            Effect::Overseen(act) => commit.other_writes.push(act.into_statement()),
            _ => {}
        }
    }
    commit
}

/// Gives `None` if another change to the game has landed first.
async fn save_and_publish(app: App, mut commit: Box<Commit>) -> Result<Option<Arc<GameRecord>>> {
    if !saving::save(&app, &mut commit).await? {
        return Ok(None);
    }
    let record = Arc::new(commit.record);
    let id = record.row.id;
    if record.in_play().is_some() {
        let cached = (record.clone(), commit.downtime);
        app.games.hot_games.insert(id, cached);
    }
    app.games.hub.publish(Update {
        record: record.clone(),
        events: commit.events.into(),
    });
    app.games.scoreboards.publish(&record);
    app.games.turn_watchers.publish(&record);
    app.wakeups.wake(CHANGED_HERE);
    if let Some(relay) = &app.games.relay {
        relay.announce(id);
    }
    Ok(Some(record))
}
