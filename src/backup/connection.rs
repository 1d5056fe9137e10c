//! Rewrites `DATABASE_URL` as Postgres's own programs must be given it.
//!
//! The server's driver, sqlx, has spellings of its own, reads `+` as a space, and passes over what it does not know. libpq refuses all that.

use std::{collections::BTreeMap, env, ffi::OsString};

use directories::BaseDirs;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::Url;

/// The parameters that libpq has known since Postgres 13, and that a backup can use.
const LIBPQ_PARAMETERS: [&str; 25] = [
    "application_name",
    "channel_binding",
    "connect_timeout",
    "dbname",
    "gssencmode",
    "host",
    "hostaddr",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "krbsrvname",
    "passfile",
    "port",
    "requirepeer",
    "service",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslcert",
    "sslcrl",
    "sslkey",
    "sslrootcert",
    "target_session_attrs",
    "tcp_user_timeout",
    "user",
];

/// What a program that uses libpq needs to reach the database.
pub(super) struct Connection {
    pub url: String,
    /// The password goes here, since anyone can read a process's arguments.
    pub environment: Vec<(&'static str, OsString)>,
}

impl Connection {
    pub fn for_libpq(url: &Url) -> Self {
        let mut parameters = parameters_of(url);
        let mut environment = Vec::new();
        let in_authority = url
            .password()
            .map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned());
        if let Some(password) = parameters.remove("password").or(in_authority) {
            environment.push(("PGPASSWORD", password.into()));
        }
        // sqlx trusts the public authorities unless it is given others, and libpq trusts none.
        if lacks_root_certificates(&parameters)
            && let Some(system_roots) = openssl_probe::probe().cert_file
        {
            environment.push(("PGSSLROOTCERT", system_roots.into()));
        }

        let mut bare = url.clone();
        // This fails only for a URL with no host, which has no password there either.
        bare.set_password(None).ok();
        bare.set_fragment(None);
        let pairs = parameters.iter().map(|(name, value)| {
            format!("{name}={}", utf8_percent_encode(value, NON_ALPHANUMERIC))
        });
        let query = pairs.collect::<Vec<_>>().join("&");
        bare.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
        Self {
            url: bare.into(),
            environment,
        }
    }
}

/// Lists the URL's parameters by libpq's names. The last of a name counts, but `options` add up.
fn parameters_of(url: &Url) -> BTreeMap<String, String> {
    let mut parameters = BTreeMap::new();
    let mut options = Vec::new();
    for (name, value) in url.query_pairs() {
        let name = libpq_spelling(&name);
        let setting = name
            .strip_prefix("options[")
            .and_then(|rest| rest.strip_suffix(']'));
        if let Some(setting) = setting {
            let escaped = format!("{setting}={value}")
                .replace('\\', r"\\")
                .replace(' ', r"\ ");
            options.push(format!("-c {escaped}"));
        } else if name == "options" {
            options.push(value.into_owned());
        } else if name == "sslmode" {
            parameters.insert(name.into(), value.to_ascii_lowercase());
        } else if name == "password" || LIBPQ_PARAMETERS.contains(&name) {
            parameters.insert(name.into(), value.into_owned());
        }
    }
    if !options.is_empty() {
        parameters.insert("options".into(), options.join(" "));
    }
    parameters
}

fn libpq_spelling(name: &str) -> &str {
    match name {
        "ssl-mode" => "sslmode",
        "ssl-root-cert" | "ssl-ca" => "sslrootcert",
        "ssl-cert" => "sslcert",
        "ssl-key" => "sslkey",
        _ => name,
    }
}

/// Whether the server's certificate is to be checked, and libpq would find nothing to check it against.
fn lacks_root_certificates(parameters: &BTreeMap<String, String>) -> bool {
    let mode = parameters
        .get("sslmode")
        .cloned()
        .or_else(|| env::var("PGSSLMODE").ok());
    let usual_file = BaseDirs::new().map(|dirs| dirs.home_dir().join(".postgresql/root.crt"));
    mode.is_some_and(|mode| mode.starts_with("verify-"))
        && !parameters.contains_key("sslrootcert")
        && env::var_os("PGSSLROOTCERT").is_none()
        && !usual_file.is_some_and(|file| file.exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_settings_of_tls_keep_their_meaning_and_the_password_leaves_the_url() {
        let url = "postgres://fox:old@db.example.com/league?ssl-mode=VERIFY-FULL&ssl-ca=ca&ssl-cert=cert&ssl-key=key&password=a+b";
        let connection = Connection::for_libpq(&url.parse().unwrap());
        assert_eq!(
            connection.url,
            "postgres://fox@db.example.com/league?sslcert=cert&sslkey=key&sslmode=verify%2Dfull&sslrootcert=ca"
        );
        assert_eq!(connection.environment, [("PGPASSWORD", "a b".into())]);
    }
}
