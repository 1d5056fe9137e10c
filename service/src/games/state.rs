//! This floor's part of an [`App`](crate::App).

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use entity::{game_setup::Copies, id::GameId};
use moka::{policy::EvictionPolicy, sync::Cache};

use crate::{
    Database, Result,
    games::{
        commit::JobsOfEffect,
        forecasts::Forecasts,
        hub::Hub,
        outages::Outages,
        presence::Register,
        record::GameRecord,
        relay::Relay,
        scoreboard::Scoreboards,
        spectator_chat::SharedReads,
        storage::saving::{self, Change},
        waiting::TurnWatchers,
    },
    platform::batching::Batcher,
};

const CACHED_GAMES: u64 = 2000;
const FORGET_GAMES_AFTER: Duration = Duration::from_secs(300);

pub(crate) struct GamesState {
    pub jobs_of_effect: JobsOfEffect,
    pub commits: Batcher<Arc<Change>, bool>,
    /// Games as this node last committed them, each with the downtime at that moment. Another node may have changed them since.
    pub hot_games: Cache<GameId, (Arc<GameRecord>, TimeDelta)>,
    /// A game's setup never changes, so an entry cannot be stale.
    pub setups: Cache<GameId, Arc<Copies>>,
    pub hub: Hub,
    pub relay: Option<Relay>,
    pub register: Register,
    pub outages: Outages,
    pub forecasts: Forecasts,
    pub scoreboards: Scoreboards,
    pub turn_watchers: TurnWatchers,
    pub spectator_reads: SharedReads,
}

impl GamesState {
    pub async fn load(
        db: &Database,
        redis: Option<redis::Client>,
        jobs_of_effect: JobsOfEffect,
    ) -> Result<Self> {
        Ok(Self {
            jobs_of_effect,
            commits: saving::shared_commits(db.clone()),
            hot_games: recent_games(),
            setups: recent_games(),
            hub: Hub::default(),
            relay: redis.map(Relay::new).transpose()?,
            register: Register::default(),
            outages: Outages::load(db).await?,
            forecasts: Forecasts::default(),
            scoreboards: Scoreboards::default(),
            turn_watchers: TurnWatchers::default(),
            spectator_reads: SharedReads::default(),
        })
    }
}

fn recent_games<T: Clone + Send + Sync + 'static>() -> Cache<GameId, T> {
    // The default policy would turn new games away from a cache that is full of old ones.
    Cache::builder()
        .eviction_policy(EvictionPolicy::lru())
        .max_capacity(CACHED_GAMES)
        .time_to_idle(FORGET_GAMES_AFTER)
        .build()
}
