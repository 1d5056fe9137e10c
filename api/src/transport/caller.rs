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
use service::rate_limits::Limit;
use tracing::{Instrument, Span, field::Empty};
use uuid::Uuid;

use super::{Server, accept::Json, http};
use crate::{executor::Caller, rate_limits};

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub(super) const FORWARDED_FOR: &str = "x-forwarded-for";
const LONGEST_ID: usize = 64;

#[derive(Clone)]
pub(super) struct RequestId(Arc<str>);

impl RequestId {
    /// A proxy's or a client's own, if it is plain enough for a log.
    fn of(headers: &HeaderMap) -> Self {
        let is_plain = |id: &&str| {
            (1..=LONGEST_ID).contains(&id.len())
                && id
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        };
        let given = headers
            .get(REQUEST_ID)
            .and_then(|id| id.to_str().ok())
            .filter(is_plain);
        Self(given.map_or_else(|| Uuid::now_v7().simple().to_string().into(), Arc::from))
    }

    /// For one of a socket's operations.
    pub fn numbered(&self, serial: u64) -> Self {
        Self(format!("{}.{serial}", self.0).into())
    }

    /// At the highest level, so that an error has its id however little is logged.
    pub fn span(&self, address: IpAddr) -> Span {
        tracing::error_span!(parent: None, "request", request_id = &*self.0, %address, operation = Empty, user = Empty)
    }
}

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
    let authorization = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok());
    let caller = Caller {
        address,
        authorization: authorization.map(Arc::from),
    };
    request.extensions_mut().insert(caller);
    request.extensions_mut().insert(id.clone());
    // Never the query string, which may hold variables or a sign-in's code.
    let method = request.method().clone();
    let path = request.uri().path().to_owned();

    let answer = async {
        let app = &server.executor.app;
        let response =
            match rate_limits::count_by_address(app, Limit::RequestsByAddress, address).await {
                Ok(()) => next.run(request).await,
                Err(fault) => http::reply(Json::Plain, server.executor.refuse(fault)),
            };
        let status = response.status().as_u16();
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(%method, path, status, ms, "answered");
        response
    };
    let mut response = answer.instrument(id.span(address)).await;
    response
        .headers_mut()
        .extend(HeaderValue::from_str(&id.0).map(|id| (REQUEST_ID, id)));
    response
}

/// The nearest address that is not a trusted proxy's. Those beyond it are whatever a client chose to send.
pub(super) fn address(peer: SocketAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all(FORWARDED_FOR).iter().rev();
    let hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
    let mut hops = hops.map_while(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse()
            .or(hop.parse().map(|with_port: SocketAddr| with_port.ip()))
            .ok()
    });
    let mut address = peer.ip().to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) = hops.next()
    {
        address = IpAddr::to_canonical(&hop);
    }
    address
}
