//! The two routes of a Discord sign-in. A browser follows them, so a refusal is plain text.

use axum::{
    Extension,
    extract::{Query, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use cookie::{Cookie, SameSite, time::Duration};
use serde::Deserialize;
use service::{App, accounts::discord, rate_limits::Limit};

use super::Server;
use crate::{executor::Caller, fault::Fault, rate_limits};

const COOKIE: &str = "dugout_discord";
const COOKIE_LIFETIME: Duration = Duration::minutes(10);

#[derive(Deserialize)]
pub(super) struct Departing {
    return_to: Option<String>,
    code_challenge: Option<String>,
}

pub(super) async fn depart(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Query(query): Query<Departing>,
) -> Result<Response, Refusal> {
    let app = &server.executor.app;
    rate_limits::count_by_address(app, Limit::SignInsByAddress, caller.address).await?;
    let departure = discord::depart(
        app,
        query.return_to.as_deref(),
        query.code_challenge.as_deref(),
    );
    let departure = departure.await.map_err(Fault::from)?;
    Ok(redirect(
        app,
        departure.consent_url.as_str(),
        departure.browser_secret,
        COOKIE_LIFETIME,
    ))
}

#[derive(Deserialize)]
pub(super) struct Returning {
    #[serde(default)]
    state: String,
    code: Option<String>,
}

pub(super) async fn come_back(
    State(server): State<Server>,
    headers: HeaderMap,
    Query(query): Query<Returning>,
) -> Result<Response, Refusal> {
    let app = &server.executor.app;
    let lines = headers
        .get_all(header::COOKIE)
        .iter()
        .map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookie = lines
        .flat_map(Cookie::split_parse)
        .flatten()
        .find(|cookie| cookie.name() == COOKIE);
    let secret = cookie.as_ref().map_or("", Cookie::value);
    let url = discord::come_back(app, &query.state, secret, query.code)
        .await
        .map_err(Fault::from)?;
    Ok(redirect(app, url.as_str(), String::new(), Duration::ZERO))
}

fn redirect(app: &App, to: &str, secret: String, lifetime: Duration) -> Response {
    let route = app.site.route("auth/discord");
    let cookie = Cookie::build((COOKIE, secret))
        .path(route.path())
        .max_age(lifetime)
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(route.scheme() == "https");
    let headers = [
        (header::SET_COOKIE, cookie.to_string()),
        (header::CACHE_CONTROL, "no-store".into()),
    ];
    (headers, Redirect::to(to)).into_response()
}

pub(super) struct Refusal(Fault);

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self(fault)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = super::http::own_status(self.0.code).unwrap_or(StatusCode::BAD_REQUEST);
        let wait = self
            .0
            .retry_after
            .map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status, wait, self.0.message).into_response()
    }
}
