//! The games that wait for a user, as a stream.
//!
//! A subscriber is only woken, and then reads what waits. So it can miss no turn, and nothing queues behind a slow one.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use entity::{
    game::Status,
    id::{GameId, TeamId},
};
use futures_util::{Stream, stream};
use sea_orm::{ConnectionTrait, FromQueryResult};
use tokio::sync::Notify;

use super::{record::GameRecord, storage};
use crate::{App, Result, people::accounts::Viewer, platform::sql::statement};

const GAMES_A_READ: usize = 20;

/// The games that wait for the teams `$1`, each with its team. The oldest thousand of each team are enough to go on with.
const WAITING: &str = "
    SELECT team_id, waiting.* FROM unnest($1::uuid[]) AS team_id, LATERAL (
        SELECT id, status, sequence, version FROM games
        WHERE (home_team_id = team_id OR away_team_id = team_id) AND status IN ('pending', 'active') AND team_id = ANY (waits_for)
        ORDER BY id LIMIT 1000
    ) AS waiting";

/// The subscribers on this node, by the teams that they manage.
#[derive(Default)]
pub(crate) struct TurnWatchers(Mutex<HashMap<TeamId, TeamWatchers>>);

#[derive(Default)]
struct TeamWatchers {
    alarms: Vec<Weak<Notify>>,
    /// A hash of what waited for the team at the last check. It is `None` before the first.
    fingerprint: Option<i64>,
}

impl TeamWatchers {
    fn wake(&self) {
        for alarm in self.alarms.iter().filter_map(Weak::upgrade) {
            alarm.notify_one();
        }
    }
}

impl TurnWatchers {
    /// Wakes whoever a change that this node has committed makes the game wait for.
    pub(super) fn publish(&self, record: &GameRecord) {
        let teams = self.teams();
        for &team in &record.row.waits_for {
            if let Some(watchers) = teams.get(&TeamId(team)) {
                watchers.wake();
            }
        }
    }

    fn join(&self, teams: &[TeamId]) -> Arc<Notify> {
        let alarm = Arc::new(Notify::new());
        let mut all = self.teams();
        for &team in teams {
            let alarms = &mut all.entry(team).or_default().alarms;
            alarms.retain(|alarm| alarm.strong_count() > 0);
            alarms.push(Arc::downgrade(&alarm));
        }
        alarm
    }

    fn watched(&self) -> Vec<TeamId> {
        let mut teams = self.teams();
        teams.retain(|_, watchers| watchers.alarms.iter().any(|alarm| alarm.strong_count() > 0));
        teams.keys().copied().collect()
    }

    fn teams(&self) -> MutexGuard<'_, HashMap<TeamId, TeamWatchers>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Wakes the subscribers for whom a new game, or a turn on another node, has changed what waits. It takes one statement for them all.
pub(super) async fn recheck(app: &App) -> Result<()> {
    let watched = app.games.turn_watchers.watched();
    if watched.is_empty() {
        return Ok(());
    }
    let query = format!(
        "SELECT team_id, sum(hashtext(id::text || version))::bigint AS fingerprint FROM ({WAITING}) AS waiting GROUP BY team_id"
    );
    let ids: Vec<_> = watched.iter().map(|team| team.0).collect();
    let mut fingerprints = HashMap::<TeamId, i64>::new();
    for row in app
        .db
        .query_all_raw(statement(&query, [ids.into()]))
        .await?
    {
        fingerprints.insert(row.try_get("", "team_id")?, row.try_get("", "fingerprint")?);
    }
    let mut teams = app.games.turn_watchers.teams();
    for team in watched {
        let fingerprint = Some(fingerprints.get(&team).copied().unwrap_or_default());
        if let Some(watchers) = teams.get_mut(&team)
            && watchers.fingerprint != fingerprint
        {
            watchers.fingerprint = fingerprint;
            watchers.wake();
        }
    }
    Ok(())
}

/// Streams each game that waits for the viewer: those that do now, and then any that comes to, once for each decision.
pub fn watch_turns(
    app: &App,
    viewer: &Viewer,
) -> impl Stream<Item = Result<Arc<GameRecord>>> + use<> {
    let alarm = app.games.turn_watchers.join(&viewer.teams);
    alarm.notify_one();
    let reader = TurnReader {
        app: app.clone(),
        teams: viewer.teams.clone(),
        alarm,
        sent: HashMap::new(),
        unsent: VecDeque::new(),
    };
    stream::try_unfold(reader, |mut reader| async move {
        Ok(Some((reader.next().await?, reader)))
    })
}

/// What a game waits for, which tells one wait from the next.
#[derive(Clone, Copy, FromQueryResult)]
struct Turn {
    id: GameId,
    status: Status,
    sequence: i32,
}

impl Turn {
    /// A lobby is one wait, whatever happens in it. In play, any event makes a new one, so that the end of a pause does.
    fn is_same_wait(&self, other: &Self) -> bool {
        let is_in_lobby = self.status == Status::Pending;
        self.id == other.id
            && self.status == other.status
            && (is_in_lobby || self.sequence == other.sequence)
    }
}

struct TurnReader {
    app: App,
    teams: Vec<TeamId>,
    alarm: Arc<Notify>,
    /// The turn that was last sent of each game that still waits.
    sent: HashMap<GameId, Turn>,
    unsent: VecDeque<GameRecord>,
}

impl TurnReader {
    async fn next(&mut self) -> Result<Arc<GameRecord>> {
        loop {
            if let Some(record) = self.unsent.pop_front() {
                return Ok(Arc::new(record));
            }
            self.alarm.notified().await;
            // This is boxed, since every subscriber holds the future.
            Box::pin(self.read()).await?;
        }
    }

    async fn read(&mut self) -> Result<()> {
        let teams: Vec<_> = self.teams.iter().map(|team| team.0).collect();
        let waiting = Turn::find_by_statement(statement(WAITING, [teams.clone().into()]));
        let waiting = waiting.all(&self.app.db).await?;
        self.sent
            .retain(|_, sent| waiting.iter().any(|turn| turn.is_same_wait(sent)));
        let mut new: Vec<_> = waiting.iter().map(|turn| turn.id).collect();
        new.retain(|game| !self.sent.contains_key(game));
        let has_more = new.len() > GAMES_A_READ;
        new.truncate(GAMES_A_READ);
        if new.is_empty() {
            return Ok(());
        }

        for record in storage::many_readable(&self.app, new).await? {
            let row = &record.row;
            // The game may have moved on between the two reads.
            if row.waits_for.iter().any(|team| teams.contains(team)) {
                let turn = Turn {
                    id: row.id,
                    status: row.status,
                    sequence: row.sequence,
                };
                self.sent.insert(row.id, turn);
                self.unsent.push_back(record);
            }
        }
        if has_more && !self.unsent.is_empty() {
            self.alarm.notify_one();
        }
        Ok(())
    }
}
