//! The authorisation code flow, with PKCE. The user's token is used once and not kept.

use oauth2::{
    AuthUrl, AuthorizationCode, CsrfToken, EndpointNotSet, EndpointSet, HttpRequest,
    PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, RequestTokenError, Scope, TokenResponse,
    TokenUrl, basic::BasicClient,
};
use reqwest::Method;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{is_safe_id, pacing::Route, with_user_agent};
use crate::{App, Code, Error, Result, platform::site::under};

type Client = BasicClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

/// What Discord says of a user. Their email address is not asked for: it may be unverified, and
/// links nothing.
#[derive(Serialize, Deserialize)]
pub(crate) struct Identity {
    pub id: String,
    pub username: String,
    pub global_name: Option<String>,
    pub avatar: Option<String>,
}

fn client(app: &App) -> Result<Client> {
    let discord = &app.discord;
    let application = discord.settings.application.clone();
    let application = application
        .ok_or_else(|| Code::FeatureDisabled.at("", "This server has no Discord sign-in."))?;
    let consent_url = under(&discord.settings.url, "oauth2/authorize");
    let callback_url = app.site.route("auth/discord/callback");
    Ok(BasicClient::new(application.id)
        .set_client_secret(application.secret)
        .set_auth_uri(AuthUrl::from_url(consent_url))
        .set_token_uri(TokenUrl::from_url(discord.api("oauth2/token")))
        .set_redirect_uri(RedirectUrl::from_url(callback_url)))
}

/// Where the user gives their consent.
pub(crate) fn consent_url(app: &App, state: String, verifier: String) -> Result<Url> {
    let challenge = PkceCodeChallenge::from_code_verifier_sha256(&PkceCodeVerifier::new(verifier));
    let client = client(app)?;
    let request = client
        .authorize_url(|| CsrfToken::new(state))
        .set_pkce_challenge(challenge);
    let (url, _state) = request.add_scope(Scope::new("identify".into())).url();
    Ok(url)
}

/// Exchanges an authorisation code for the identity of the user who gave their consent.
pub(crate) async fn identify(app: &App, code: String, verifier: String) -> Result<Identity> {
    let caller = app.clone();
    let post = move |request: HttpRequest| {
        let app = caller.clone();
        async move {
            let (head, body) = request.into_parts();
            let url = Url::parse(&head.uri.to_string()).map_err(Error::internal)?;
            let fill = |request| {
                with_user_agent(&app, request)
                    .headers(head.headers)
                    .body(body)
            };
            let request = app.outbound.call(head.method, url, fill);
            app.discord.pacing.call(&Route::SignIn, request).await
        }
    };
    let client = client(app)?;
    let exchange = client.exchange_code(AuthorizationCode::new(code));
    let token = exchange
        .set_pkce_verifier(PkceCodeVerifier::new(verifier))
        .request_async(&post);
    let token = token.await.map_err(|error| match error {
        RequestTokenError::Request(error) => error,
        RequestTokenError::ServerResponse(reply) => {
            Error::Unavailable(format!("Discord refused a code: {}", reply.error()))
        }
        _ => Error::Unavailable("Discord gave no token".into()),
    })?;

    let fill = |request| with_user_agent(app, request).bearer_auth(token.access_token().secret());
    let reply = app
        .outbound
        .call(Method::GET, app.discord.api("users/@me"), fill)
        .await?;
    serde_json::from_slice::<Identity>(reply.body())
        .ok()
        .filter(|identity| reply.status().is_success() && is_safe_id(&identity.id))
        .ok_or_else(|| Error::Unavailable(format!("Discord named no user: {}", reply.status())))
}
