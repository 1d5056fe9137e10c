//! The platform's part of an [`App`](crate::App).

use std::sync::{Mutex, PoisonError};

use rand::{SeedableRng, rngs::StdRng};

use crate::{
    Clock, Database, ImageHosts, Mailer, Options, Result, Site,
    platform::{
        announcements::Announcer,
        cores::Cores,
        database::SilenceWatch,
        discord::Discord,
        outbound::{Outbound, set_up_tls},
        push::WebPush,
        rate_limits::{Counters, RateLimits},
        reading::LargeReplies,
        wakeups::Wakeups,
    },
};

/// What a node is started to do.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum NodeKind {
    /// It takes requests, so players can reach their games while it is up.
    #[default]
    Server,
    /// It only runs jobs.
    Worker,
}

/// The clock, the limits and the clients of outside services that a node shares among its use
/// cases.
pub struct Platform {
    pub clock: Clock,
    pub site: Site,
    pub image_hosts: ImageHosts,
    pub rate_limits: RateLimits,
    pub(crate) counters: Counters,
    pub(crate) node_kind: NodeKind,
    pub(crate) silence: SilenceWatch,
    pub(crate) announcer: Announcer,
    pub(crate) wakeups: Wakeups,
    pub(crate) outbound: Outbound,
    pub(crate) discord: Discord,
    pub(crate) push: Option<WebPush>,
    pub(crate) mailer: Option<Mailer>,
    /// These cores run short work that someone waits for, such as a turn of the AI.
    pub(crate) quick_cores: Cores,
    /// Simulations and exports have one core each, so that they never crowd out play.
    pub(crate) simulation_cores: Cores,
    pub(crate) export_cores: Cores,
    /// Simulated seasons take every core that turns leave free.
    pub(crate) season_cores: Cores,
    pub(crate) large_replies: LargeReplies,
    random: Mutex<StdRng>,
}

impl Platform {
    pub(crate) async fn new(db: &Database, options: &Options) -> Result<Self> {
        set_up_tls();
        let mut allowed_hosts = options.allowed_hosts.clone();
        if options.discord.is_used() || options.discord_public_key.is_some() {
            allowed_hosts.push((&options.discord.url).into());
        }
        let random = match options.seed {
            Some(seed) => StdRng::seed_from_u64(seed),
            None => StdRng::from_rng(&mut rand::rng()),
        };
        Ok(Self {
            clock: options.clock.clone(),
            site: options.site.clone(),
            image_hosts: options.image_hosts.clone(),
            rate_limits: options.rate_limits,
            counters: Counters::new(options.redis.clone())?,
            node_kind: options.node_kind,
            silence: SilenceWatch::new(db.clone()),
            announcer: Announcer::default(),
            wakeups: Wakeups::default(),
            outbound: Outbound::new(allowed_hosts.into_iter().collect(), &[])?,
            discord: Discord::new(options.discord.clone(), options.discord_public_key),
            push: WebPush::load(db, options).await?,
            mailer: options.mailer.clone(),
            quick_cores: Cores::default(),
            simulation_cores: Cores::one(),
            export_cores: Cores::one(),
            season_cores: Cores::default().at_low_priority(),
            large_replies: LargeReplies::default(),
            random: Mutex::new(random),
        })
    }

    /// A generator, fit for secrets, from which to draw cards or a game's seed.
    pub(crate) fn rng(&self) -> StdRng {
        let mut random = self.random.lock().unwrap_or_else(PoisonError::into_inner);
        StdRng::from_rng(&mut *random)
    }
}
