use std::{
    ops::Deref,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use chrono::TimeDelta;
use domain::progression::LevelCurve;
use entity::{
    game_setup::Copies,
    id::{CardSetId, GameId, SessionId},
};
use moka::{policy::EvictionPolicy, sync::Cache};
use rand::{SeedableRng, rngs::StdRng};

use crate::{
    AllowedHost, Clock, Database, ImageHosts, Mailer, Result, Site,
    accounts::{self, AccessKeys, OpenSession, Passwords, Waiters},
    announcements::Announcer,
    batching::Batcher,
    cards::LoadedSet,
    cores::Cores,
    database::{Connections, SilenceWatch},
    discord::{self, Discord},
    games::{self, Change, Forecasts, GameRecord, Hub, Relay},
    imports::Imports,
    outages::Outages,
    outbound::{Outbound, set_up_tls},
    presence::Register,
    rate_limits::{Counters, RateLimits},
    reading::LargeReplies,
};

const CACHED_SETS: u64 = 32;
const CACHED_GAMES: u64 = 2000;
const FORGET_GAMES_AFTER: Duration = Duration::from_secs(300);

/// What every use case works with. Clones share it.
#[derive(Clone)]
pub struct App {
    pub(crate) db: Connections,
    shared: Arc<Shared>,
}

pub struct Shared {
    pub(crate) silence: SilenceWatch,
    pub clock: Clock,
    pub(crate) access_keys: AccessKeys,
    pub(crate) sessions: Batcher<SessionId, Option<OpenSession>>,
    pub(crate) passwords: Passwords,
    pub(crate) waiters: Waiters,
    pub level_curve: LevelCurve,
    pub(crate) node_kind: NodeKind,
    pub(crate) outages: Outages,
    pub rate_limits: RateLimits,
    pub(crate) counters: Counters,
    pub site: Site,
    pub image_hosts: ImageHosts,
    pub(crate) outbound: Outbound,
    pub(crate) discord: Discord,
    pub(crate) mailer: Option<Mailer>,
    pub(crate) announcer: Announcer,
    pub(crate) commits: Batcher<Arc<Change>, bool>,
    /// As this node last committed them, with the downtime at that moment. Another node may have changed them since.
    pub(crate) hot_games: Cache<GameId, (Arc<GameRecord>, TimeDelta)>,
    pub(crate) hub: Hub,
    pub(crate) register: Register,
    /// For the AI's turns and other short work, and for deck help.
    pub(crate) managing: Cores,
    pub(crate) simulating: Cores,
    pub(crate) exporting: Cores,
    pub(crate) large_replies: LargeReplies,
    pub(crate) imports: Imports,
    pub(crate) forecasts: Forecasts,
    random: Mutex<StdRng>,
    pub(crate) relay: Option<Relay>,
    // Neither a revision of a set nor a game's copies ever changes, so these cannot be stale.
    pub(crate) card_sets: Cache<(CardSetId, i32), Arc<LoadedSet>>,
    pub(crate) game_setups: Cache<GameId, Arc<Copies>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum NodeKind {
    /// It takes requests, so players can reach their games while it is up.
    #[default]
    Server,
    Worker,
}

#[derive(Clone, Default)]
pub struct Options {
    pub node_kind: NodeKind,
    pub rate_limits: RateLimits,
    pub site: Site,
    /// Discord's own is added once any of `discord` is set.
    pub allowed_hosts: Vec<AllowedHost>,
    pub image_hosts: ImageHosts,
    pub discord: discord::Settings,
    pub mailer: Option<Mailer>,
    pub clock: Clock,
    /// Shares the rate limits, and tells other nodes of each turn at once.
    pub redis: Option<redis::Client>,
    pub level_curve: LevelCurve,
    /// Makes packs and dice repeatable, and so foreseeable. For tests.
    pub seed: Option<u64>,
}

fn recent_games<T: Clone + Send + Sync + 'static>() -> Cache<GameId, T> {
    // The default policy would turn new games away from a cache that is full of old ones.
    let cache = Cache::builder().eviction_policy(EvictionPolicy::lru());
    cache
        .max_capacity(CACHED_GAMES)
        .time_to_idle(FORGET_GAMES_AFTER)
        .build()
}

impl App {
    /// `db` must have been through [`crate::prepare`].
    pub async fn new(db: Database, options: Options) -> Result<Self> {
        set_up_tls();
        let discord_host = options
            .discord
            .is_used()
            .then(|| (&options.discord.url).into());
        let shared = Shared {
            waiters: Waiters::default(),
            node_kind: options.node_kind,
            outages: Outages::load(&db).await?,
            rate_limits: options.rate_limits,
            counters: Counters::new(options.redis.clone())?,
            site: options.site,
            image_hosts: options.image_hosts,
            outbound: Outbound::new(
                options
                    .allowed_hosts
                    .into_iter()
                    .chain(discord_host)
                    .collect(),
            )?,
            discord: Discord::new(options.discord),
            mailer: options.mailer,
            access_keys: AccessKeys::load(&db).await?,
            sessions: accounts::shared_session_reads(db.clone()),
            commits: games::shared_commits(db.clone()),
            hot_games: recent_games(),
            silence: SilenceWatch::new(db.clone()),
            clock: options.clock,
            passwords: Passwords::default(),
            hub: Hub::default(),
            register: Register::default(),
            managing: Cores::default(),
            simulating: Cores::one(),
            exporting: Cores::one(),
            large_replies: LargeReplies::default(),
            imports: Imports::default(),
            forecasts: Forecasts::default(),
            random: Mutex::new(
                options
                    .seed
                    .map_or_else(|| StdRng::from_rng(&mut rand::rng()), StdRng::seed_from_u64),
            ),
            announcer: Announcer::default(),
            level_curve: options.level_curve,
            relay: options.redis.map(Relay::new).transpose()?,
            card_sets: Cache::new(CACHED_SETS),
            game_setups: recent_games(),
        };
        Ok(Self {
            db: Connections::new(db),
            shared: Arc::new(shared),
        })
    }

    /// A generator, fit for secrets, from which to draw cards or a game's seed.
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.random.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// For the job queue's workers, which share the pool.
    pub fn pool(&self) -> &sea_orm::sqlx::PgPool {
        self.db.pool().get_postgres_connection_pool()
    }

    pub fn has_discord_sign_in(&self) -> bool {
        self.discord.settings.application.is_some()
    }

    pub fn sends_email(&self) -> bool {
        self.mailer.is_some()
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}
