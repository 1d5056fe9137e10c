//! Gathers the settings from their sources. A flag overrules the environment, which overrules the file.
//!
//! Values stay text here, so that a wrong one is reported the same way wherever it came from.

use std::{
    env,
    ffi::OsStr,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use clap::CommandFactory;

/// In the file, such a setting may also be `true` or `false`.
const SWITCH: &str = "on|off";

/// Declares each setting once, for both the command line's `Flags` and [`Sources`].
///
/// An entry has the key in the file, the variable, the name of the value in the help, and perhaps
/// the value of the flag when it stands alone.
macro_rules! settings {
    ($($(#[doc = $doc:literal])* $key:ident, $variable:literal, $value:expr $(, alone = $alone:literal)?;)*) => {
        #[derive(clap::Parser)]
        #[command(about = None, long_about = None, next_help_heading = "Settings")]
        pub struct Flags {
            /// The settings file [default: dugout.toml in the data folder, if it is there]
            #[arg(long, global = true, env = "DUGOUT_CONFIG", value_name = "FILE")]
            config: Option<PathBuf>,
            $(
                $(#[doc = $doc])*
                #[arg(long, global = true, env = $variable, hide_env_values = true, value_name = $value)]
                $(#[arg(num_args = 0..=1, require_equals = true, default_missing_value = $alone)])?
                $key: Option<String>,
            )*
        }

        pub(super) struct Sources {
            $(pub $key: Setting,)*
        }

        impl Sources {
            fn merge(flags: Flags, mut file: File) -> anyhow::Result<Self> {
                let sources = Self {
                    $($key: file.take_setting(stringify!($key), $variable, $value, flags.$key)?,)*
                };
                file.refuse_unknown_keys()?;
                Ok(sources)
            }
        }
    };
}

settings! {
    /// The folder of the private database [default: dugout in your data folder]
    data_dir, "DUGOUT_DATA_DIR", "DIR";
    /// Where to serve [default: 127.0.0.1:4000]
    listen, "DUGOUT_LISTEN", "HOST:PORT";
    /// A Postgres database to use in place of the private one
    database_url, "DATABASE_URL", "URL";
    /// The most connections to the database [default: 16]
    database_connections, "DUGOUT_DATABASE_CONNECTIONS", "N";
    /// A Redis server, through which several processes share turns and rate limits
    redis_url, "REDIS_URL", "URL";
    /// The folder of initdb, postgres, pg_dump, pg_restore and psql [default: looked for]
    postgres_bin, "DUGOUT_POSTGRES_BIN", "DIR";
    /// The XP that levels need: standard, linear, quadratic, exponential, polynomial or fibonacci
    level_curve, "DUGOUT_LEVEL_CURVE", "CURVE";
    /// How many leagues one user may found; with 0 only admins may [default: 3]
    leagues_a_user, "DUGOUT_LEAGUES_A_USER", "N";
    /// Where people reach this server [default: the address that it listens on, or 127.0.0.1 for 0.0.0.0]
    public_url, "DUGOUT_PUBLIC_URL", "URL";
    /// Where the links in messages lead [default: the public URL]
    front_end_url, "DUGOUT_FRONT_END_URL", "URL";
    /// A built front end to serve at / [default: the one built in]
    web_dir, "DUGOUT_WEB_DIR", "DIR";
    /// Where a Discord sign-in may return to, besides the front end's /sign-in
    return_urls, "DUGOUT_RETURN_URLS", "URL,...";
    /// The sites whose pages may call the API, or `*` for all
    cors_origins, "DUGOUT_CORS_ORIGINS", "ORIGIN,...";
    /// The proxies whose X-Forwarded-For is believed
    trusted_proxies, "DUGOUT_TRUSTED_PROXIES", "NETWORK,...";
    /// `off` is for benchmarks and tests [default: on]
    rate_limits, "DUGOUT_RATE_LIMITS", SWITCH;
    /// Adds AI clubs, market listings and games to watch [default: off]
    demo, "DUGOUT_DEMO", SWITCH, alone = "on";
    /// The hosts that the server may call for a league, such as discord.com for webhooks
    allowed_hosts, "DUGOUT_ALLOWED_HOSTS", "HOST,...";
    /// The hosts from which card images and league logos may be shown
    image_hosts, "DUGOUT_IMAGE_HOSTS", "HOST,...";
    /// The Web Push services that the server may call, besides those of the main browsers
    push_hosts, "DUGOUT_PUSH_HOSTS", "HOST,...";
    /// With the secret, turns on Discord sign-in
    discord_client_id, "DUGOUT_DISCORD_CLIENT_ID", "ID";
    /// The Discord application's secret
    discord_client_secret, "DUGOUT_DISCORD_CLIENT_SECRET", "SECRET";
    /// The Discord application's public key, which turns on slash commands and buttons
    discord_public_key, "DUGOUT_DISCORD_PUBLIC_KEY", "HEX";
    /// Turns on direct messages
    discord_bot_token, "DUGOUT_DISCORD_BOT_TOKEN", "TOKEN";
    /// A proxy or a stand-in for Discord [default: https://discord.com]
    discord_url, "DUGOUT_DISCORD_URL", "URL";
    /// With --mail-from, turns on email: smtps://USER:PASSWORD@HOST, or smtp://...?tls=required
    smtp_url, "DUGOUT_SMTP_URL", "URL";
    /// The sender of email, such as `Dugout <dugout@example.com>`
    mail_from, "DUGOUT_MAIL_FROM", "ADDRESS";
    /// Where backups go [default: backups in the data folder]
    backup_dir, "DUGOUT_BACKUP_DIR", "DIR";
    /// How many daily backups to keep; 0 makes none [default: 7]
    backups_kept, "DUGOUT_BACKUPS_KEPT", "N";
    /// Who may read /metrics, besides this machine
    metrics_from, "DUGOUT_METRICS_FROM", "NETWORK,...";
    /// An OTLP collector to send traces to over HTTP, such as http://127.0.0.1:4318
    otlp_url, "OTEL_EXPORTER_OTLP_ENDPOINT", "URL";
    /// What to log, such as `warn` or `info,sqlx=debug` [default: info]
    log, "DUGOUT_LOG", "FILTER";
    /// How to log [default: text on a terminal, json elsewhere]
    log_format, "DUGOUT_LOG_FORMAT", "json|text";
}

impl Sources {
    pub fn read(flags: Flags, usual_dir: Option<PathBuf>) -> anyhow::Result<Self> {
        let data_dir = flags.data_dir.as_ref().map(PathBuf::from).or(usual_dir);
        let in_data_dir = data_dir
            .map(|dir| dir.join("dugout.toml"))
            .filter(|path| path.exists());
        let file = match flags.config.clone().or(in_data_dir) {
            Some(path) => File::read(&path)?,
            None => File::default(),
        };
        Self::merge(flags, file)
    }
}

/// One setting's text, if it is set, and how to name it to the operator.
pub(super) struct Setting {
    text: Option<String>,
    source: String,
}

impl Setting {
    pub fn text(&self) -> Option<String> {
        self.text.clone()
    }

    /// Parses the setting if it is set. The error leaves out the value, which may hold a password.
    pub fn parse<T, E: Display>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<Option<T>> {
        let parsed = self.text.as_deref().map(parse).transpose();
        parsed.map_err(|error| anyhow!("the setting {} is wrong: {error}", self.source))
    }

    /// Parses each item of a setting that has commas between them.
    pub fn list<T, E: Display>(
        &self,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<Vec<T>> {
        let each = |text: &str| {
            text.split(',')
                .map(str::trim)
                .filter(|item| !item.is_empty())
                .map(&parse)
                .collect()
        };
        Ok(self.parse::<_, E>(each)?.unwrap_or_default())
    }

    /// Fails if only one of two settings that are of no use apart is set.
    pub fn needs(&self, other: &Self) -> anyhow::Result<()> {
        for (set, unset) in [(self, other), (other, self)] {
            if set.text.is_some() && unset.text.is_none() {
                bail!("the setting {} also needs {}", set.source, unset.source);
            }
        }
        Ok(())
    }
}

/// The settings file, with the keys that have not been taken yet.
#[derive(Default)]
struct File {
    path: PathBuf,
    values: toml::Table,
}

impl File {
    fn read(path: &Path) -> anyhow::Result<Self> {
        let shown = path.display();
        let text = fs::read_to_string(path)
            .with_context(|| format!("cannot read the settings file {shown}"))?;
        // The library's own message quotes the line, which may hold a secret.
        let values = text.parse().map_err(|error: toml::de::Error| {
            let before = error
                .span()
                .and_then(|span| text.get(..span.start))
                .unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            anyhow!(
                "the settings file {shown} is wrong at line {line}: {}",
                error.message()
            )
        })?;
        Ok(Self {
            path: path.into(),
            values,
        })
    }

    /// Takes a key out of the file, and gives the setting. `flag` comes from the flag or the variable, and overrules the file.
    fn take_setting(
        &mut self,
        key: &str,
        variable: &str,
        kind: &str,
        flag: Option<String>,
    ) -> anyhow::Result<Setting> {
        let source = format!("`{key}` in {}", self.path.display());
        let in_file = match self.values.remove(key) {
            None => None,
            Some(toml::Value::Boolean(true)) if kind == SWITCH => Some("on".into()),
            Some(toml::Value::Boolean(false)) if kind == SWITCH => Some("off".into()),
            Some(value) => Some(text_of(value).with_context(|| {
                format!("the setting {source} must be text, a whole number or a list")
            })?),
        };

        // An empty value counts as not set.
        let flag = flag.filter(|text| !text.is_empty());
        if flag.is_none() && in_file.is_some() {
            let text = in_file.filter(|text| !text.is_empty());
            return Ok(Setting { text, source });
        }
        Ok(Setting {
            text: flag,
            source: format!("--{} or {variable}", key.replace('_', "-")),
        })
    }

    fn refuse_unknown_keys(self) -> anyhow::Result<()> {
        if let Some(key) = self.values.keys().next() {
            let path = self.path.display();
            bail!("the settings file {path} has an unknown field `{key}`");
        }
        Ok(())
    }
}

fn text_of(value: toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text),
        toml::Value::Integer(number) => Some(number.to_string()),
        toml::Value::Array(items) => {
            let items: Vec<_> = items.into_iter().map(text_of).collect::<Option<_>>()?;
            Some(items.join(","))
        }
        _ => None,
    }
}

/// Lists the `DUGOUT_` variables that are set and mean nothing, and so are likely misspelt.
pub fn unknown_variables() -> Vec<String> {
    let command = Flags::command();
    let is_known = |name: &OsStr| {
        command
            .get_arguments()
            .any(|flag| flag.get_env() == Some(name))
    };
    env::vars_os()
        .map(|(name, _)| name)
        .filter(|name| !is_known(name))
        .filter_map(|name| name.into_string().ok())
        .filter(|name| name.starts_with("DUGOUT_"))
        .collect()
}
