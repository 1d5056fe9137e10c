//! What load balancers and Prometheus ask.

use std::net::SocketAddr;

use axum::{
    extract::{ConnectInfo, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use service::{announcements, health};

use super::{
    Server,
    caller::{self, FORWARDED_FOR},
};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Play goes on without Redis, so its loss is told and fails nothing.
pub(super) async fn ready(State(server): State<Server>) -> (StatusCode, &'static str) {
    let app = &server.executor.app;
    match tokio::join!(health::is_database_up(app), health::is_redis_up(app)) {
        _ if server.shutdown.is_cancelled() => (StatusCode::SERVICE_UNAVAILABLE, "stopping\n"),
        (false, _) => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the database takes no writes\n",
        ),
        _ if !health::can_store_turns(app) => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the database cannot store turns\n",
        ),
        _ if announcements::has_lost_connection(app) => (
            StatusCode::SERVICE_UNAVAILABLE,
            "the database's announcements do not arrive\n",
        ),
        (true, Some(false)) => (StatusCode::OK, "ready, without Redis\n"),
        (true, _) => (StatusCode::OK, "ready\n"),
    }
}

pub(super) async fn metrics(
    State(server): State<Server>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
) -> Response {
    let settings = &server.settings;
    let address = caller::address(peer, &headers, &settings.trusted_proxies);
    // Through a proxy whose word is not taken, the whole internet has the proxy's address.
    let is_forwarded = [FORWARDED_FOR, "forwarded", "x-real-ip"]
        .iter()
        .any(|&name| headers.contains_key(name));
    let is_unknown = is_forwarded && address == peer.ip().to_canonical();
    let is_listed = settings
        .metrics_from
        .iter()
        .any(|network| network.contains(&address));
    let is_local = address.is_loopback() && !is_forwarded;
    if !is_local && (is_unknown || !is_listed) {
        return (
            StatusCode::FORBIDDEN,
            "this address is not in `metrics_from`\n",
        )
            .into_response();
    }
    match server.executor.metrics.scrape(&server.executor.app).await {
        Ok(text) => ([(header::CONTENT_TYPE, OPEN_METRICS)], text).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
