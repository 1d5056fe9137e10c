//! The content security policy: the front end runs only its own files, and talks only to this server.

use axum::http::{HeaderMap, HeaderValue, header};
use service::App;
use url::Position;

const FIXED: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) struct Policy {
    images: String,
    public_host: String,
}

impl Policy {
    pub fn new(app: &App) -> Self {
        let hosts = app
            .image_hosts
            .0
            .iter()
            .map(ToString::to_string)
            .filter(|host| {
                host.split_once("://")
                    .is_some_and(|(_, host)| can_be_named(host))
            });
        Self {
            images: hosts.map(|host| format!(" {host}")).collect(),
            public_host: app.site.public_url[Position::BeforeHost..Position::AfterPort].into(),
        }
    }

    /// Older Safari does not take `'self'` to cover a WebSocket, so the server is named too: as the browser
    /// asked for it, and by its public URL in case a proxy has changed that.
    pub fn header(&self, request: &HeaderMap) -> HeaderValue {
        let asked = request
            .get(header::HOST)
            .and_then(|host| host.to_str().ok());
        let hosts = asked
            .filter(|&host| host != self.public_host)
            .into_iter()
            .chain([&*self.public_host]);
        let sockets: String = hosts
            .filter(|host| can_be_named(host))
            .map(|host| format!(" ws://{host} wss://{host}"))
            .collect();
        let policy = format!(
            "{FIXED}; img-src 'self'{}; connect-src 'self'{sockets}",
            self.images
        );
        policy.try_into().unwrap_or(HeaderValue::from_static(FIXED))
    }
}

/// Anything else could add to the policy, or is an IPv6 address, for which it has no syntax.
fn can_be_named(host: &str) -> bool {
    !host.is_empty()
        && host
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte))
}
