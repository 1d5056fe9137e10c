//! Loads and checks the operator's settings.

mod mail;
mod sources;
mod values;

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::PathBuf,
};

use anyhow::Context;
use directories::ProjectDirs;
use sea_orm::sqlx::postgres::PgConnectOptions;
use service::{ImageHosts, Site, platform::discord};
use sources::Sources;
pub use sources::{Flags, unknown_variables};
use url::Url;

use crate::telemetry::Telemetry;

const DEFAULT_LISTEN: &str = "127.0.0.1:4000";
const DEFAULT_CONNECTIONS: u32 = 16;
const DEFAULT_LOG: &str = "info";
const DEFAULT_BACKUPS_KEPT: usize = 7;

/// The operator's settings, checked and with their defaults filled in.
pub struct Settings {
    pub data_dir: PathBuf,
    pub listen: SocketAddr,
    pub database: Option<OwnDatabase>,
    pub database_connections: u32,
    pub postgres_bin: Option<PathBuf>,
    pub backup_dir: PathBuf,
    /// How many daily backups are kept. With 0, none is made.
    pub backups_kept: usize,
    pub web_dir: Option<PathBuf>,
    pub is_demo: bool,
    pub api: api::Settings,
    pub telemetry: Telemetry,
    public_url: Option<Url>,
    front_end_url: Option<Url>,
    /// The service's options but for the two URLs above, which may depend on the port that is bound.
    service: service::Options,
}

/// The operator's database, in place of the private one.
pub struct OwnDatabase {
    pub options: PgConnectOptions,
    pub url: Url,
}

impl Settings {
    /// Reads the flags, the environment and the settings file.
    pub fn load(flags: Flags) -> anyhow::Result<Self> {
        let usual_dir = ProjectDirs::from("", "", "dugout").map(|dirs| dirs.data_dir().to_owned());
        let given = Sources::read(flags, usual_dir.clone())?;
        let data_dir = given.data_dir.text().map(PathBuf::from).or(usual_dir);
        let data_dir = data_dir.context("there is no home folder: set --data-dir")?;
        let database = given.database_url.parse(values::database)?;
        let backup_dir = given.backup_dir.text();
        // Otherwise every node of a shared database would back it up, each to its own disk.
        let is_backed_up = database.is_none() || backup_dir.is_some();
        let backups_kept = match given.backups_kept.parse(str::parse)? {
            Some(kept) => kept,
            None if is_backed_up => DEFAULT_BACKUPS_KEPT,
            None => 0,
        };
        let listen = match given.listen.parse(values::address)? {
            Some(address) => address,
            None => values::address(DEFAULT_LISTEN)?,
        };
        let database_connections = given.database_connections.parse(values::pool_size)?;

        Ok(Self {
            listen,
            database,
            database_connections: database_connections.unwrap_or(DEFAULT_CONNECTIONS),
            postgres_bin: given.postgres_bin.text().map(PathBuf::from),
            backup_dir: backup_dir.map_or_else(|| data_dir.join("backups"), PathBuf::from),
            backups_kept,
            data_dir,
            web_dir: given.web_dir.text().map(PathBuf::from),
            is_demo: given.demo.parse(values::switch)?.unwrap_or_default(),
            api: api_settings(&given)?,
            telemetry: telemetry(&given)?,
            public_url: given.public_url.parse(values::web_url)?,
            front_end_url: given.front_end_url.parse(values::web_url)?,
            service: service_options(&given)?,
        })
    }

    /// Where a browser on this machine reaches the server. `0.0.0.0` can be listened on, but not visited.
    pub fn local_address(&self) -> SocketAddr {
        let host = match self.listen.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            host => host,
        };
        SocketAddr::new(host, self.listen.port())
    }

    /// Whether other machines may reach the server, though its links work only on this one.
    pub fn lacks_public_url(&self) -> bool {
        self.public_url.is_none() && self.listen.ip().is_unspecified()
    }

    /// Gives the service's options. Call it once `listen` has the port that was bound.
    pub fn service_options(&self) -> anyhow::Result<service::Options> {
        let public_url = match &self.public_url {
            Some(url) => url.clone(),
            None => Url::parse(&format!("http://{}", self.local_address()))?,
        };
        let mut options = self.service.clone();
        options.site.front_end_url = self.front_end_url.as_ref().unwrap_or(&public_url).clone();
        options.site.public_url = public_url;
        Ok(options)
    }
}

fn api_settings(given: &Sources) -> anyhow::Result<api::Settings> {
    let cors_origins = given.cors_origins.parse(values::cors_origins)?;
    Ok(api::Settings {
        cors_origins: cors_origins.unwrap_or_default(),
        trusted_proxies: given.trusted_proxies.list(values::network)?,
        metrics_from: given.metrics_from.list(values::network)?,
        ..api::Settings::default()
    })
}

fn telemetry(given: &Sources) -> anyhow::Result<Telemetry> {
    let filter = match given.log.parse(values::log_filter)? {
        Some(filter) => filter,
        None => values::log_filter(DEFAULT_LOG)?,
    };
    Ok(Telemetry {
        filter,
        format: given.log_format.parse(values::log_format)?,
        otlp_url: given.otlp_url.parse(values::web_url)?,
    })
}

fn service_options(given: &Sources) -> anyhow::Result<service::Options> {
    service::set_up_tls();
    given
        .discord_client_id
        .needs(&given.discord_client_secret)?;
    let application = given
        .discord_client_id
        .text()
        .zip(given.discord_client_secret.text());
    Ok(service::Options {
        redis: given.redis_url.parse(|url| redis::Client::open(url))?,
        level_curve: given
            .level_curve
            .parse(values::level_curve)?
            .unwrap_or_default(),
        leagues_a_user: given.leagues_a_user.parse(str::parse)?.unwrap_or_default(),
        rate_limits: given
            .rate_limits
            .parse(values::rate_limits)?
            .unwrap_or_default(),
        site: Site {
            return_urls: given.return_urls.list(values::web_url)?,
            ..Site::default()
        },
        allowed_hosts: given.allowed_hosts.list(str::parse)?,
        image_hosts: ImageHosts(given.image_hosts.list(str::parse)?),
        discord: discord::Settings {
            url: given
                .discord_url
                .parse(values::web_url)?
                .unwrap_or(discord::Settings::default().url),
            application: application.map(|(id, secret)| discord::Application::new(id, secret)),
            bot_token: given.discord_bot_token.text(),
        },
        discord_public_key: given.discord_public_key.parse(str::parse)?,
        push_hosts: given.push_hosts.list(str::parse)?,
        mailer: mail::mailer(given)?,
        ..service::Options::default()
    })
}
