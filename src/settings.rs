//! Settings. A flag overrules the environment, which overrules the file.

use std::{
    env,
    fmt::Display,
    fs, io,
    net::{SocketAddr, ToSocketAddrs},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use clap::CommandFactory;
use directories::ProjectDirs;
use domain::progression::LevelCurve;
use sea_orm::sqlx::postgres::PgConnectOptions;
use serde::Deserialize;
use tracing_subscriber::EnvFilter;

const DEFAULT_LISTEN: &str = "127.0.0.1:4000";
const DEFAULT_CONNECTIONS: u32 = 16;
const DEFAULT_LOG: &str = "info";

/// Values stay text here, so that a wrong one is reported the same way wherever it came from.
#[derive(clap::Parser)]
#[command(about = None, long_about = None, next_help_heading = "Settings")]
pub struct Flags {
    /// The folder of the private database [default: dugout in your data folder]
    #[arg(long, global = true, env = "DUGOUT_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// The settings file [default: dugout.toml in the data folder, if it is there]
    #[arg(long, global = true, env = "DUGOUT_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where to serve [default: 127.0.0.1:4000]
    #[arg(long, global = true, env = "DUGOUT_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,
    /// A Postgres database to use in place of the private one
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// The most connections to the database [default: 16]
    #[arg(long, global = true, env = "DUGOUT_DATABASE_CONNECTIONS", value_name = "N")]
    database_connections: Option<String>,
    /// A Redis server, through which several processes tell each other of turns
    #[arg(long, global = true, env = "REDIS_URL", hide_env_values = true, value_name = "URL")]
    redis_url: Option<String>,
    /// The folder of initdb and postgres [default: looked for]
    #[arg(long, global = true, env = "DUGOUT_POSTGRES_BIN", value_name = "DIR")]
    postgres_bin: Option<PathBuf>,
    /// The XP that levels need: standard, linear, quadratic, exponential, polynomial or fibonacci
    #[arg(long, global = true, env = "DUGOUT_LEVEL_CURVE", value_name = "CURVE")]
    level_curve: Option<String>,
    /// What to log, such as `warn` or `info,sqlx=debug` [default: info]
    #[arg(long, global = true, env = "DUGOUT_LOG", value_name = "FILTER")]
    log: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    data_dir: Option<PathBuf>,
    listen: Option<String>,
    database_url: Option<String>,
    database_connections: Option<i64>,
    redis_url: Option<String>,
    postgres_bin: Option<PathBuf>,
    level_curve: Option<String>,
    log: Option<String>,
}

pub struct Settings {
    pub data_dir: PathBuf,
    pub listen: SocketAddr,
    pub database: Option<PgConnectOptions>,
    pub database_connections: u32,
    pub redis: Option<redis::Client>,
    pub postgres_bin: Option<PathBuf>,
    pub level_curve: LevelCurve,
    pub log: EnvFilter,
}

impl Settings {
    pub fn load(flags: Flags) -> anyhow::Result<Self> {
        let usual_dir =
            || ProjectDirs::from("", "", "dugout").map(|dirs| dirs.data_dir().to_owned());
        let beside_data = flags
            .data_dir
            .clone()
            .or_else(usual_dir)
            .map(|dir| dir.join("dugout.toml"))
            .filter(|path| path.exists());
        let path = flags.config.or(beside_data);
        let file = path.as_deref().map(File::read).transpose()?.unwrap_or_default();
        let sources = Sources { file: path.as_deref() };

        let connections = file.database_connections.map(|count| count.to_string());
        Ok(Self {
            data_dir: flags
                .data_dir
                .or(file.data_dir)
                .or_else(usual_dir)
                .context("there is no home folder: set --data-dir")?,
            listen: sources
                .parse("listen", flags.listen, file.listen, address)?
                .map_or_else(|| address(DEFAULT_LISTEN), Ok)?,
            database: sources.parse(
                "database_url",
                flags.database_url,
                file.database_url,
                database,
            )?,
            database_connections: sources
                .parse("database_connections", flags.database_connections, connections, pool_size)?
                .unwrap_or(DEFAULT_CONNECTIONS),
            redis: sources.parse("redis_url", flags.redis_url, file.redis_url, |url| {
                redis::Client::open(url)
            })?,
            postgres_bin: flags.postgres_bin.or(file.postgres_bin),
            level_curve: sources
                .parse("level_curve", flags.level_curve, file.level_curve, level_curve)?
                .unwrap_or_default(),
            log: sources
                .parse("log", flags.log, file.log, log_filter)?
                .map_or_else(|| log_filter(DEFAULT_LOG), Ok)?,
        })
    }
}

/// The `DUGOUT_` variables that are set and mean nothing: likely misspelt.
pub fn unknown_variables() -> Vec<String> {
    let command = Flags::command();
    let names = env::vars_os()
        .map(|(name, _)| name)
        .filter(|name| command.get_arguments().all(|flag| flag.get_env() != Some(name)));
    names
        .filter_map(|name| name.into_string().ok())
        .filter(|name| name.starts_with("DUGOUT_"))
        .collect()
}

impl File {
    fn read(path: &Path) -> anyhow::Result<Self> {
        let text = fs::read_to_string(path)
            .with_context(|| format!("cannot read the settings file {}", path.display()))?;
        toml::from_str(&text)
            .with_context(|| format!("the settings file {} is wrong", path.display()))
    }
}

struct Sources<'a> {
    file: Option<&'a Path>,
}

impl Sources<'_> {
    /// The error names the setting and its source. It leaves out the value, which may hold a password.
    fn parse<T, E: Display>(
        &self,
        key: &str,
        flag: Option<String>,
        in_file: Option<String>,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<Option<T>> {
        let (text, source) = match (flag.filter(|text| !text.is_empty()), in_file.zip(self.file)) {
            (Some(text), _) => {
                let command = Flags::command();
                let variable = command
                    .get_arguments()
                    .find(|flag| flag.get_id() == key)
                    .and_then(|flag| flag.get_env())
                    .unwrap_or_default();
                (text, format!("--{} or {}", key.replace('_', "-"), variable.display()))
            }
            (None, Some((text, path))) => (text, format!("`{key}` in {}", path.display())),
            (None, None) => return Ok(None),
        };
        parse(&text).map(Some).map_err(|error| anyhow!("the setting {source} is wrong: {error}"))
    }
}

fn address(text: &str) -> io::Result<SocketAddr> {
    let address = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    address.ok_or_else(|| {
        io::Error::other(format!("`{text}` is not a HOST:PORT such as {DEFAULT_LISTEN}"))
    })
}

fn database(url: &str) -> anyhow::Result<PgConnectOptions> {
    anyhow::ensure!(
        url.starts_with("postgres://") || url.starts_with("postgresql://"),
        "it must start with postgres://"
    );
    Ok(url.parse()?)
}

fn level_curve(name: &str) -> Result<LevelCurve, String> {
    name.parse().map_err(|_| format!("it must be one of {}", LevelCurve::NAMES.join(", ")))
}

/// Migrating takes two at once, and a server keeps one to listen on.
fn pool_size(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|size| (4..=1000).contains(size))
        .ok_or("it must be a number from 4 to 1000")
}

/// The libraries' routine chatter is off unless the filter names them.
fn log_filter(text: &str) -> Result<EnvFilter, tracing_subscriber::filter::ParseError> {
    EnvFilter::try_new(format!("sqlx=error,sea_orm=error,sea_orm_migration=warn,{text}"))
}
