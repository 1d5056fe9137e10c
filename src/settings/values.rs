//! Parses each kind of setting. An error says what the setting must look like.

use std::{
    io,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
};

use api::CorsOrigins;
use domain::progression::LevelCurve;
use ipnet::IpNet;
use sea_orm::sqlx::postgres::PgConnectOptions;
use service::platform::rate_limits::RateLimits;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};
use url::Url;

use super::{DEFAULT_LISTEN, OwnDatabase};
use crate::telemetry::LogFormat;

pub fn address(text: &str) -> io::Result<SocketAddr> {
    let address = text
        .to_socket_addrs()
        .ok()
        .and_then(|mut addresses| addresses.next());
    address.ok_or_else(|| {
        io::Error::other(format!(
            "`{text}` is not a HOST:PORT such as {DEFAULT_LISTEN}"
        ))
    })
}

pub fn database(url: &str) -> anyhow::Result<OwnDatabase> {
    anyhow::ensure!(
        url.starts_with("postgres://") || url.starts_with("postgresql://"),
        "it must start with postgres://"
    );
    let parsed = url
        .parse::<Url>()
        .map_err(|error| anyhow::anyhow!("{error}. Percent-encode any of @:/?#% in a password"))?;
    Ok(OwnDatabase {
        options: url.parse::<PgConnectOptions>()?,
        url: parsed,
    })
}

pub fn level_curve(name: &str) -> Result<LevelCurve, String> {
    name.parse()
        .map_err(|_| format!("it must be one of {}", LevelCurve::NAMES.join(", ")))
}

/// Migrating takes two connections at once, and a server keeps one to listen on.
pub fn pool_size(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|size| (4..=1000).contains(size))
        .ok_or("it must be a number from 4 to 1000")
}

/// The libraries' routine chatter is off unless the filter names them.
pub fn log_filter(text: &str) -> anyhow::Result<EnvFilter> {
    // The library would take a misspelt level for the name of a module, and log nothing.
    for word in text.split(',').filter(|directive| !directive.contains('=')) {
        anyhow::ensure!(
            word.parse::<LevelFilter>().is_ok(),
            "`{word}` is not one of off, error, warn, info, debug and trace"
        );
    }
    Ok(EnvFilter::try_new(format!(
        "error,sqlx=error,sea_orm=error,sea_orm_migration=warn,{text}"
    ))?)
}

pub fn log_format(text: &str) -> Result<LogFormat, &'static str> {
    match text {
        "json" => Ok(LogFormat::Json),
        "text" => Ok(LogFormat::Text),
        _ => Err("it must be json or text"),
    }
}

pub fn switch(text: &str) -> Result<bool, &'static str> {
    match text {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err("it must be on or off"),
    }
}

pub fn rate_limits(text: &str) -> Result<RateLimits, &'static str> {
    Ok(if switch(text)? {
        RateLimits::On
    } else {
        RateLimits::Off
    })
}

pub fn web_url(text: &str) -> Result<Url, &'static str> {
    let is_web = |url: &Url| {
        matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none()
    };
    Url::parse(text)
        .ok()
        .filter(is_web)
        .ok_or("it must be a URL such as https://league.example.com, with no query")
}

pub fn cors_origins(text: &str) -> Result<CorsOrigins, &'static str> {
    if text.trim() == "*" {
        return Ok(CorsOrigins::Any);
    }
    let origin = |text: &str| {
        let url = web_url(text.trim())
            .ok()
            .filter(|url| url.path() == "/" && !text.contains('*'));
        url.map(|url| url.origin())
            .ok_or("it must be `*`, or origins such as https://league.example.com")
    };
    text.split(',')
        .map(origin)
        .collect::<Result<_, _>>()
        .map(CorsOrigins::Only)
}

pub fn network(text: &str) -> Result<IpNet, String> {
    let network = text
        .parse()
        .ok()
        .or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
    network.ok_or_else(|| format!("`{text}` is not an address or a network such as 10.0.0.0/8"))
}
