//! The two routes of a Discord sign-in. A browser follows them, so a refusal is plain text.

use axum::{
    Extension,
    extract::{Query, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Redirect, Response},
};
use cookie::{Cookie, SameSite, time::Duration};
use serde::Deserialize;
use service::{App, holdings::sign_up::discord, platform::rate_limits::Limit};

use super::{Server, plain_refusal::PlainRefusal};
use crate::{executor::Caller, rate_limits};

const COOKIE: &str = "dugout_discord";
const COOKIE_LIFETIME: Duration = Duration::minutes(10);

#[derive(Deserialize)]
pub(super) struct SignInQuery {
    return_to: Option<String>,
    code_challenge: Option<String>,
}

/// Sends the browser to Discord, with a cookie that ties the sign-in to it.
pub(super) async fn start_sign_in(
    State(server): State<Server>,
    Extension(caller): Extension<Caller>,
    Query(query): Query<SignInQuery>,
) -> Result<Response, PlainRefusal> {
    let app = &server.executor.app;
    rate_limits::count_by_address(app, Limit::SignInsByAddress, caller.address).await?;
    let return_to = query.return_to.as_deref();
    let code_challenge = query.code_challenge.as_deref();
    let departure = discord::depart(app, return_to, code_challenge).await?;
    let url = departure.consent_url.as_str();
    Ok(redirect(
        app,
        url,
        departure.browser_secret,
        COOKIE_LIFETIME,
    ))
}

#[derive(Deserialize)]
pub(super) struct CallbackQuery {
    #[serde(default)]
    state: String,
    code: Option<String>,
}

/// Takes the browser back from Discord, and sends it on to the front end.
pub(super) async fn callback(
    State(server): State<Server>,
    headers: HeaderMap,
    Query(query): Query<CallbackQuery>,
) -> Result<Response, PlainRefusal> {
    let app = &server.executor.app;
    let secret = browser_secret(&headers).unwrap_or_default();
    let url = discord::come_back(app, &query.state, &secret, query.code).await?;
    Ok(redirect(app, url.as_str(), String::new(), Duration::ZERO))
}

fn browser_secret(headers: &HeaderMap) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter();
    let lines = lines.map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    let cookie = cookies.find(|cookie| cookie.name() == COOKIE)?;
    Some(cookie.value().to_owned())
}

/// Redirects the browser, and sets its cookie to `secret` for `lifetime`.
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
