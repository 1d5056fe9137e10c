//! The content security policy: the front end runs only its own files, and talks only to this server.

use axum::http::{HeaderMap, HeaderValue, header};
use service::App;
use url::Position;

use crate::transport::headers::header_text;

const FIXED: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub(super) struct Policy {
    /// The hosts that images may come from, each after a space.
    image_sources: String,
    public_host: String,
}

impl Policy {
    pub fn new(app: &App) -> Self {
        let mut image_sources = String::new();
        for origin in app.image_hosts.0.iter().map(ToString::to_string) {
            if let Some((_scheme, host)) = origin.split_once("://")
                && can_be_named(host)
            {
                image_sources += &format!(" {origin}");
            }
        }
        Self {
            image_sources,
            public_host: app.site.public_url[Position::BeforeHost..Position::AfterPort].into(),
        }
    }

    /// Older Safari does not take `'self'` to cover a WebSocket, so the server is named too: as the browser
    /// asked for it, and by its public URL in case a proxy has changed that.
    pub fn header(&self, request: &HeaderMap) -> HeaderValue {
        let asked_host =
            header_text(request, header::HOST).filter(|&host| host != self.public_host);
        let mut sockets = String::new();
        for host in [asked_host, Some(&self.public_host)].into_iter().flatten() {
            if can_be_named(host) {
                sockets += &format!(" ws://{host} wss://{host}");
            }
        }
        let images = &self.image_sources;
        let policy = format!("{FIXED}; img-src 'self'{images}; connect-src 'self'{sockets}");
        policy.try_into().unwrap_or(HeaderValue::from_static(FIXED))
    }
}

/// Whether a host is plain enough for the policy.
///
/// Anything else could add to the policy, or is an IPv6 address, for which it has no syntax.
fn can_be_named(host: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
    !host.is_empty() && host.bytes().all(is_allowed)
}
