//! The routes.

mod explorer;
mod http;
mod websocket;

use axum::{
    Router,
    extract::{
        DefaultBodyLimit, Request, State, WebSocketUpgrade,
        ws::rejection::WebSocketUpgradeRejection,
    },
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use service::App;
use tokio_util::sync::CancellationToken;

use crate::executor::Executor;

/// Of an HTTP body or a socket message. Roomy, so that an overlong name is refused as a name.
const LARGEST_REQUEST: usize = 2 * 1024 * 1024;

#[derive(Clone)]
struct Server {
    executor: Executor,
    shutdown: CancellationToken,
}

/// Open sockets are closed on `shutdown`.
pub fn router(app: App, shutdown: CancellationToken) -> Router {
    Router::new()
        .route("/", get(|| async { Redirect::temporary("/graphql") }))
        .route("/graphql", get(graphql_get).post(http::post))
        .route("/graphql/{asset}", get(explorer::asset))
        .route("/healthz", get(|| async { "ok\n" }))
        .route("/readyz", get(ready))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .with_state(Server { executor: Executor::new(app), shutdown })
}

/// One URL serves sockets, browsers and queries.
async fn graphql_get(
    State(server): State<Server>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    request: Request,
) -> Response {
    match upgrade {
        Ok(upgrade) => websocket::accept(server, upgrade),
        Err(_) if explorer::is_wanted(request.headers()) => explorer::page(),
        Err(_) => http::get(server, request.into_parts().0).await.into_response(),
    }
}

async fn ready(State(server): State<Server>) -> (StatusCode, &'static str) {
    if server.executor.app.is_ready().await {
        (StatusCode::OK, "ready\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n")
    }
}
