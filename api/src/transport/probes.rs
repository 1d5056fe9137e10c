//! What load balancers and Prometheus ask.

use std::net::SocketAddr;

use axum::{
    extract::{ConnectInfo, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use service::{operating::health, platform::announcements};

use super::{
    Server, Settings,
    caller::{self, FORWARDED_FOR},
};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Tells whether this node should get traffic.
///
/// Play goes on without Redis, so its loss is told and fails nothing.
pub(super) async fn ready(State(server): State<Server>) -> (StatusCode, &'static str) {
    let app = &server.executor.app;
    let (is_database_up, is_redis_up) =
        tokio::join!(health::is_database_up(app), health::is_redis_up(app));
    let not_ready = |reason| (StatusCode::SERVICE_UNAVAILABLE, reason);
    if server.shutdown.is_cancelled() {
        not_ready("stopping\n")
    } else if !is_database_up {
        not_ready("the database takes no writes\n")
    } else if !health::can_store_turns(app) {
        not_ready("the database cannot store turns\n")
    } else if announcements::has_lost_connection(app) {
        not_ready("the database's announcements do not arrive\n")
    } else if is_redis_up == Some(false) {
        (StatusCode::OK, "ready, without Redis\n")
    } else {
        (StatusCode::OK, "ready\n")
    }
}

pub(super) async fn metrics(
    State(server): State<Server>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Response {
    if !may_read_metrics(&server.settings, peer, &headers) {
        let reason = "this address is not in `metrics_from`\n";
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    match server.executor.metrics.scrape(&server.executor.app).await {
        Ok(text) => ([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

fn may_read_metrics(settings: &Settings, peer: SocketAddr, headers: &HeaderMap) -> bool {
    let address = caller::address(peer, headers, &settings.trusted_proxies);
    let proxy_headers = [FORWARDED_FOR, "forwarded", "x-real-ip"];
    let is_forwarded = proxy_headers.iter().any(|&name| headers.contains_key(name));
    if address.is_loopback() && !is_forwarded {
        return true;
    }
    // Through a proxy that is not trusted, the whole internet has the proxy's address.
    if is_forwarded && address == peer.ip().to_canonical() {
        return false;
    }
    let allowed = &settings.metrics_from;
    allowed.iter().any(|network| network.contains(&address))
}
