//! What every use case works with: the database, and the state of each floor.

use std::{ops::Deref, sync::Arc};

use domain::progression::LevelCurve;

use crate::{
    AllowedHost, Clock, Database, ImageHosts, Mailer, NodeKind, Result, Site,
    games::state::GamesState,
    holdings::state::HoldingsState,
    league_life::{founding::LeaguesAUser, game_effects, state::LeagueLifeState},
    people::state::PeopleState,
    platform::{database::Connections, discord, rate_limits::RateLimits, state::Platform},
};

/// A node's database connections and state. Clones share them.
#[derive(Clone)]
pub struct App {
    pub(crate) db: Connections,
    floors: Arc<Floors>,
}

/// The state of each floor that has any.
pub struct Floors {
    platform: Platform,
    pub(crate) people: PeopleState,
    pub(crate) holdings: HoldingsState,
    pub(crate) games: GamesState,
    pub(crate) league_life: LeagueLifeState,
    /// How much XP each level takes.
    pub level_curve: LevelCurve,
    pub leagues_a_user: LeaguesAUser,
}

/// The settings that an [`App`] is made from.
#[derive(Clone, Default)]
pub struct Options {
    pub node_kind: NodeKind,
    pub rate_limits: RateLimits,
    pub site: Site,
    /// The hosts that the server may call. Discord's own is added once any of `discord` is set.
    pub allowed_hosts: Vec<AllowedHost>,
    pub image_hosts: ImageHosts,
    pub discord: discord::Settings,
    /// Setting this turns on Discord's commands and buttons.
    pub discord_public_key: Option<discord::PublicKey>,
    /// The push services that may be called besides the well-known ones.
    pub push_hosts: Vec<AllowedHost>,
    pub mailer: Option<Mailer>,
    pub clock: Clock,
    /// With Redis, nodes share the rate limits and hear of each other's turns at once.
    pub redis: Option<redis::Client>,
    pub level_curve: LevelCurve,
    pub leagues_a_user: LeaguesAUser,
    /// A seed makes packs and dice repeatable, and so foreseeable. Only tests set one.
    pub seed: Option<u64>,
}

impl App {
    /// Starts a node's state. `db` must have been through [`crate::prepare`].
    pub async fn new(db: Database, options: Options) -> Result<Self> {
        let floors = Floors {
            platform: Platform::new(&db, &options).await?,
            people: PeopleState::load(&db).await?,
            holdings: HoldingsState::default(),
            games: GamesState::load(&db, options.redis, game_effects::jobs_of).await?,
            league_life: LeagueLifeState::default(),
            level_curve: options.level_curve,
            leagues_a_user: options.leagues_a_user,
        };
        Ok(Self {
            db: Connections::new(db),
            floors: Arc::new(floors),
        })
    }

    /// The connection pool, which the job queue's workers share.
    pub fn pool(&self) -> &sea_orm::sqlx::PgPool {
        self.db.pool().get_postgres_connection_pool()
    }

    pub fn has_discord_sign_in(&self) -> bool {
        self.discord.settings.application.is_some()
    }

    pub fn sends_email(&self) -> bool {
        self.mailer.is_some()
    }

    /// The key with which a browser subscribes to Web Push, in Base64. It is `None` if Web Push is off.
    pub fn push_public_key(&self) -> Option<&str> {
        Some(&self.push.as_ref()?.public_key)
    }
}

impl Deref for App {
    type Target = Floors;

    fn deref(&self) -> &Floors {
        &self.floors
    }
}

/// Every floor uses the platform, so its parts have short paths such as `app.clock`.
impl Deref for Floors {
    type Target = Platform;

    fn deref(&self) -> &Platform {
        &self.platform
    }
}
