//! The HTTP server: its settings and its routes.

mod accept;
mod caller;
mod card_picture;
mod discord;
mod discord_interactions;
mod explorer;
mod export;
mod export_search;
mod front_end;
mod headers;
mod http;
mod http_stream;
mod listener;
mod multipart;
mod plain_refusal;
mod probes;
mod quota;
mod sse;
mod unsubscribe;
mod websocket;

use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    extract::{DefaultBodyLimit, Request, State},
    http::{HeaderValue, Method, header},
    middleware,
    response::Response,
    routing::{get, post},
};
use caller::{REQUEST_ID, RequestId};
pub use front_end::FrontEnd;
use ipnet::IpNet;
use service::{App, people::accounts};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tower_http::{
    compression::{
        CompressionLayer, CompressionLevel, DefaultPredicate, Predicate,
        predicate::{NotForContentType, SizeAbove},
    },
    cors::{AllowHeaders, AllowOrigin, CorsLayer},
};

use crate::executor::{Caller, Executor};

/// The size of an HTTP body or a socket message. It is roomy, so that an overlong name is refused as a name.
const LARGEST_REQUEST: usize = 2 * 1024 * 1024;
/// A reply that fits in a packet gains nothing.
const SMALLEST_COMPRESSED: u16 = 1400;
const KEEP_PREFLIGHT: Duration = Duration::from_secs(7200);

/// How the API is served.
#[derive(Clone, Default)]
pub struct Settings {
    pub cors_origins: CorsOrigins,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Who may read `/metrics`, besides this machine.
    pub metrics_from: Vec<IpNet>,
    /// How many connections may be open. Past that, new ones wait.
    pub most_connections: Option<usize>,
    pub front_end: FrontEnd,
}

/// The sites whose pages may call the API.
#[derive(Clone)]
pub enum CorsOrigins {
    Any,
    Only(Vec<url::Origin>),
}

impl Default for CorsOrigins {
    fn default() -> Self {
        Self::Only(Vec::new())
    }
}

/// axum clones its state many times for each request, so it is a single pointer.
type Server = Arc<ServerState>;

struct ServerState {
    executor: Executor,
    settings: Settings,
    quota: quota::Quota,
    shutdown: CancellationToken,
}

/// Serves until `shutdown`, then lets requests finish and closes the sockets.
pub async fn serve(
    listener: TcpListener,
    app: App,
    settings: Settings,
    shutdown: CancellationToken,
) {
    let server = Arc::new(ServerState {
        executor: Executor::new(app.clone()),
        settings,
        quota: quota::Quota::default(),
        shutdown,
    });
    tokio::select! {
        () = listener::run(listener, router(server.clone()), &server) => {}
        () = accounts::watch_sessions(&app) => {}
    }
}

fn router(server: Server) -> Router {
    let compression = CompressionLayer::new()
        .quality(CompressionLevel::Fastest)
        .compress_when(
            DefaultPredicate::new()
                .and(SizeAbove::new(SMALLEST_COMPRESSED))
                .and(NotForContentType::const_new("application/zip"))
                .and(NotForContentType::const_new(multipart::MEDIA_TYPE)),
        );
    Router::new()
        .route("/graphql", get(graphql_get).post(http::post))
        .route("/export/account.json", get(export::account))
        .route("/export/cards/{id}/card.png", get(card_picture::get))
        .route("/export/games/{id}/{file}", get(export::game))
        .route("/export/leagues/{slug}/{year}/{file}", get(export::season))
        .route("/export/leagues/{slug}/{file}", get(export::search))
        .route("/auth/discord", get(discord::start_sign_in))
        .route("/auth/discord/callback", get(discord::callback))
        .route(
            "/email/unsubscribe",
            get(unsubscribe::ask).post(unsubscribe::confirm),
        )
        .route_layer(middleware::from_fn_with_state(
            server.clone(),
            caller::identify,
        ))
        // All of Discord's users come from its few addresses, so these are counted by user instead.
        .route("/discord/interactions", post(discord_interactions::receive))
        .route("/graphql/{asset}", get(explorer::asset))
        .route("/healthz", get(|| async { "ok\n" }))
        .route("/readyz", get(probes::ready))
        .route("/metrics", get(probes::metrics))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(compression)
        .layer(cors(&server.settings.cors_origins))
        // The front end comes after the layers, since it compresses each file once, and harder.
        .fallback_service(front_end::service(&server))
        .with_state(server)
}

/// The API takes no cookies, so another site's page can do only what its own token allows.
fn cors(origins: &CorsOrigins) -> CorsLayer {
    let origins = match origins {
        CorsOrigins::Any => AllowOrigin::any(),
        CorsOrigins::Only(origins) => AllowOrigin::list(
            origins
                .iter()
                .filter_map(|origin| HeaderValue::try_from(origin.ascii_serialization()).ok()),
        ),
    };
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([header::RETRY_AFTER, REQUEST_ID])
        .max_age(KEEP_PREFLIGHT)
}

/// One URL serves sockets, browsers and queries.
async fn graphql_get(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Extension(id): Extension<RequestId>,
    mut request: Request,
) -> Response {
    match websocket::Upgrade::of(&mut request) {
        Some(upgrade) => websocket::accept(server, caller, id, upgrade),
        None if explorer::wants_html(request.headers()) => explorer::page(),
        None => http::get(server, caller, request.into_parts().0).await,
    }
}
