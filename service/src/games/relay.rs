//! Brings other nodes' changes to this one's subscribers.
//!
//! Redis carries only a game's id, as a hint to read it. Hints can be lost, and a lost last one
//! leaves no gap to notice, so every watched game's version is also checked on a timer.

use std::{collections::HashSet, sync::Arc, time::Duration};

use entity::{game, id::GameId};
use futures_util::StreamExt;
use redis::{
    AsyncCommands, Client,
    aio::{ConnectionManager, ConnectionManagerConfig},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};
use tokio::{sync::Semaphore, time};
use uuid::Uuid;

use crate::{
    App, Error, Result,
    games::{
        hub::{EVENTS_KEPT, Update},
        scoreboard,
        storage::{
            self,
            history::{self, EventRange},
        },
        waiting,
    },
};

const CHANNEL: &str = "dugout:games";
const RECHECK_EVERY: Duration = Duration::from_secs(1);
const RECONNECT_AFTER: Duration = Duration::from_secs(2);
/// While Redis is slow or down, hints past this many are dropped.
const MOST_HINTS_IN_FLIGHT: usize = 1000;
const MOST_HINTS_A_READ: usize = 4096;

pub(crate) struct Relay {
    client: Client,
    publisher: ConnectionManager,
    /// This id lets a node skip its own hints.
    node: String,
    in_flight: Arc<Semaphore>,
}

impl Relay {
    /// Connects on first use, so a node starts whether or not Redis is up.
    pub fn new(client: Client) -> Result<Self> {
        let publisher =
            ConnectionManager::new_lazy_with_config(client.clone(), ConnectionManagerConfig::new())
                .map_err(Error::internal)?;
        Ok(Self {
            client,
            publisher,
            node: Uuid::new_v4().to_string(),
            in_flight: Arc::new(Semaphore::new(MOST_HINTS_IN_FLIGHT)),
        })
    }

    /// Tells the other nodes of a change. A turn never waits for this.
    pub(super) fn announce(&self, game: GameId) {
        let Ok(permit) = self.in_flight.clone().try_acquire_owned() else {
            return;
        };
        let mut publisher = self.publisher.clone();
        let hint = format!("{} {game}", self.node);
        tokio::spawn(async move {
            if let Err(error) = publisher.publish::<_, _, ()>(CHANNEL, hint).await {
                tracing::debug!(%error, "a hint to other nodes was lost");
            }
            drop(permit);
        });
    }

    pub(crate) async fn ping(&self) -> bool {
        self.publisher.clone().ping::<()>().await.is_ok()
    }

    async fn listen(&self, app: &App) -> redis::RedisResult<()> {
        let mut subscription = self.client.get_async_pubsub().await?;
        subscription.subscribe(CHANNEL).await?;
        // All that came during one reload share the next, so that hints cannot pile up.
        let mut hints = subscription
            .into_on_message()
            .ready_chunks(MOST_HINTS_A_READ);
        while let Some(hints) = hints.next().await {
            let games = hints
                .iter()
                .filter_map(|hint| self.game_from_elsewhere(hint));
            let games: HashSet<_> = games
                .filter(|&game| app.games.hub.is_watched(game))
                .collect();
            if !games.is_empty() {
                log_failure(reload(app, Vec::from_iter(games)).await);
            }
        }
        Ok(())
    }

    fn game_from_elsewhere(&self, hint: &redis::Msg) -> Option<GameId> {
        let (node, game) = str::from_utf8(hint.get_payload_bytes())
            .ok()?
            .split_once(' ')?;
        game.parse().ok().filter(|_| node != self.node)
    }
}

/// Runs for as long as the node serves subscribers.
pub async fn follow_other_nodes(app: App) {
    let by_timer = async {
        loop {
            time::sleep(RECHECK_EVERY).await;
            log_failure(recheck(&app).await);
            log_failure(scoreboard::recheck(&app).await);
            log_failure(waiting::recheck(&app).await);
        }
    };
    tokio::join!(by_timer, follow_hints(&app));
}

/// The half of [`follow_other_nodes`] that listens to Redis, if there is one.
pub async fn follow_hints(app: &App) {
    while let Some(relay) = &app.games.relay {
        let error = relay.listen(app).await.err().map(tracing::field::display);
        tracing::warn!(
            error,
            "Redis is away; other nodes' turns reach subscribers up to a second late"
        );
        time::sleep(RECONNECT_AFTER).await;
    }
}

async fn recheck(app: &App) -> Result<()> {
    let watched = app.games.hub.watched();
    if watched.is_empty() {
        return Ok(());
    }
    let games = game::Entity::find().filter(game::Column::Id.eq_any(watched.keys().copied()));
    let versions: Vec<(GameId, i32)> = games
        .select_only()
        .columns([game::Column::Id, game::Column::Version])
        .into_tuple()
        .all(&app.db)
        .await?;
    let changed: Vec<_> = versions
        .into_iter()
        .filter(|(game, version)| watched.get(game) < Some(version))
        .map(|(game, _)| game)
        .collect();
    if changed.is_empty() {
        Ok(())
    } else {
        reload(app, changed).await
    }
}

async fn reload(app: &App, games: Vec<GameId>) -> Result<()> {
    let records = storage::many_readable(app, games).await?;
    // The latest events are read here once, or each subscriber would read them.
    let tails: Vec<_> = records
        .iter()
        .map(|record| EventRange::tail(record, EVENTS_KEPT))
        .collect();
    for (record, events) in records.into_iter().zip(history::events(app, &tails).await?) {
        app.games.hub.publish(Update {
            record: Arc::new(record),
            events: events.into(),
        });
    }
    Ok(())
}

fn log_failure(result: Result<()>) {
    if let Err(error) = result {
        tracing::warn!(%error, "cannot look for other nodes' turns");
    }
}
