//! Finds out who sent a request, counts it against their address, and logs it under an id.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Instant,
};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, header},
    middleware::Next,
    response::Response,
};
use ipnet::IpNet;
use service::platform::rate_limits::Limit;
use tracing::{Instrument, Span, field::Empty};
use uuid::Uuid;

use super::{Server, headers::header_text, http};
use crate::{executor::Caller, rate_limits};

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";
const LONGEST_ID: usize = 64;

/// The id under which a request is logged, and which its reply carries.
#[derive(Clone)]
pub(super) struct RequestId(Arc<str>);

impl RequestId {
    /// Takes a proxy's or a client's own id if it is plain enough for a log, or else makes one.
    fn of(headers: &HeaderMap) -> Self {
        match header_text(headers, REQUEST_ID) {
            Some(given) if is_plain(given) => Self(given.into()),
            _ => Self(Uuid::now_v7().simple().to_string().into()),
        }
    }

    /// Gives the id of one of a socket's operations.
    pub fn numbered(&self, serial: u64) -> Self {
        Self(format!("{}.{serial}", self.0).into())
    }

    /// Makes the span of the request. It is at the highest level, so that an error has its id however little is logged.
    pub fn span(&self, address: IpAddr) -> Span {
        tracing::error_span!(parent: None, "request", request_id = &*self.0, %address, operation = Empty, user = Empty)
    }
}

fn is_plain(id: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(is_allowed)
}

/// The middleware that gives each request its [`Caller`] and its [`RequestId`].
pub(super) async fn identify(
    State(server): State<Server>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    let headers = request.headers();
    let id = RequestId::of(headers);
    let address = address(peer, headers, &server.settings.trusted_proxies);
    let authorization = header_text(headers, header::AUTHORIZATION);
    let caller = Caller {
        address,
        authorization: authorization.map(Arc::from),
    };
    request.extensions_mut().insert(caller);
    request.extensions_mut().insert(id.clone());
    // The query string is never logged, since it may hold variables or a sign-in's code.
    let method = request.method().clone();
    let path = request.uri().path().to_owned();

    let answer = async {
        let app = &server.executor.app;
        let counted = rate_limits::count_by_address(app, Limit::RequestsByAddress, address).await;
        let response = match counted {
            Ok(()) => next.run(request).await,
            Err(fault) => http::refusal(&server.executor, fault),
        };
        let status = response.status().as_u16();
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(%method, path, status, ms, "answered");
        response
    };
    let mut response = answer.instrument(id.span(address)).await;
    if let Ok(id) = HeaderValue::from_str(&id.0) {
        response.headers_mut().insert(REQUEST_ID, id);
    }
    response
}

/// Finds the nearest address that is not a trusted proxy's.
///
/// Those beyond it are whatever a client chose to send.
pub(super) fn address(peer: SocketAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all(FORWARDED_FOR).iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut hops = hops.map_while(parse_hop);
    let mut address = peer.ip().to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) = hops.next()
    {
        address = hop.to_canonical();
    }
    address
}

/// Reads one address of `X-Forwarded-For`, which may have a port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    match hop.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => hop.parse().ok(),
    }
}
