//! A stand-in for Discord, as strict as its documents, and a browser's trip through it.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Form, Json, Router,
    extract::{Path, Query, State},
    http::{HeaderMap, Method, StatusCode},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
    routing::{get, patch, post, put},
};
use base64::{Engine, prelude::*};
use service::platform::discord::{Application, Settings};
use sha2::{Digest, Sha256};
use url::Url;

use super::{Client, Json as _, Manager, Value, discord_limits, json};

pub const VERIFIER: &str = "a secret that only the front end knows";

type Fields = HashMap<String, String>;

#[derive(Default)]
pub struct Happenings {
    /// The user at the consent screen. With `None`, consent is denied.
    pub visitor: Option<Value>,
    /// The request to authorise and its user, stored first by code and then by token.
    grants: HashMap<String, (Fields, Value)>,
    /// The replies to the next messages, in place of success.
    pub failures: VecDeque<(u16, Value)>,
    /// Headers for the next replies to messages, whether they fail or not.
    pub headers: VecDeque<Vec<(&'static str, &'static str)>>,
    pub attempts: usize,
    pub channels_opened: usize,
    /// The messages sent. The `to` of each is a user's Discord id, a channel's, or `channel` for a webhook.
    pub messages: Vec<Value>,
    pub edits: usize,
    /// The slash commands that have been registered.
    pub commands: Vec<Value>,
    /// The answers that came after a deferral, by their interaction's token.
    pub late_answers: HashMap<String, Value>,
    /// Calls to where a redirect points.
    pub strays: usize,
}

#[derive(Clone)]
pub struct Discord {
    pub url: Url,
    happenings: Arc<Mutex<Happenings>>,
}

impl Discord {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap())
            .parse()
            .unwrap();
        let discord = Self {
            url,
            happenings: Arc::default(),
        };
        let router = Router::new()
            .route("/oauth2/authorize", get(authorize))
            .route("/api/v10/oauth2/token", post(token))
            .route("/api/v10/users/@me", get(me))
            .route("/api/v10/users/@me/channels", post(open_channel))
            .route("/api/v10/channels/{id}/messages", post(direct_message))
            .route(
                "/api/v10/channels/{id}/messages/{message}",
                patch(edit_message),
            )
            .route("/api/v10/applications/42/commands", put(register_commands))
            .route("/api/v10/webhooks/42/{token}", post(late_answer))
            .route(
                "/api/v10/webhooks/42/{token}/messages/@original",
                patch(late_answer),
            )
            .route("/api/webhooks/1/webhook-secret", post(webhook))
            .fallback(async |State(discord): State<Self>| discord.seen().strays += 1);
        tokio::spawn(axum::serve(listener, router.with_state(discord.clone())).into_future());
        discord
    }

    pub fn seen(&self) -> MutexGuard<'_, Happenings> {
        self.happenings.lock().unwrap()
    }

    pub fn settings(&self) -> Settings {
        let application = Some(Application::new("42".into(), "client-secret".into()));
        Settings {
            url: self.url.clone(),
            application,
            bot_token: Some("bot-secret".into()),
        }
    }

    pub fn webhook(&self) -> String {
        format!("{}api/webhooks/1/webhook-secret", self.url)
    }

    /// Follows a sign-in as far as Discord's redirect. Gives that URL, and the browser's cookie.
    pub async fn consent(
        &self,
        client: &Client,
        query: &str,
        user: Option<Value>,
    ) -> (String, String) {
        self.seen().visitor = user;
        let start = client
            .route(&format!("/auth/discord?{query}"))
            .send()
            .await
            .unwrap();
        let cookie = start.headers()["set-cookie"]
            .to_str()
            .unwrap()
            .split(';')
            .next()
            .unwrap();
        let consent = Client::new(&location(&start))
            .request(Method::GET, "")
            .send()
            .await
            .unwrap();
        (location(&consent), cookie.into())
    }

    /// Goes through a whole sign-in, and gives the front end's URL at which it ends.
    pub async fn trip(&self, client: &Client, query: &str, user: Option<Value>) -> Url {
        let (callback, cookie) = self.consent(client, query, user).await;
        let back = Client::new(&callback)
            .request(Method::GET, "")
            .header("cookie", cookie);
        location(&back.send().await.unwrap()).parse().unwrap()
    }

    /// Signs `user` in at Discord, and gives the input of `discordSignIn` or `discordLink`.
    pub async fn code(&self, client: &Client, user: Value) -> Value {
        let url = self
            .trip(
                client,
                &format!("code_challenge={}", s256(VERIFIER)),
                Some(user),
            )
            .await;
        let code = url
            .query_pairs()
            .find(|(name, _)| name == "code")
            .expect("no code came")
            .1;
        json!({ "code": code, "codeVerifier": VERIFIER })
    }

    pub async fn link(&self, manager: &Manager, snowflake: &str) {
        let mut input = self
            .code(manager, json!({ "id": snowflake, "username": "handle" }))
            .await;
        input["password"] = super::PASSWORD.into();
        manager
            .mutate("discordLink", input, "viewer { id }")
            .await
            .ok();
    }

    fn receive(&self, to: &str, mut message: Value) -> Response {
        let mut seen = self.seen();
        seen.attempts += 1;
        let headers = AppendHeaders(seen.headers.pop_front().unwrap_or_default());
        if let Some((status, body)) = seen.failures.pop_front() {
            let elsewhere = [("location", "/elsewhere")];
            return (
                StatusCode::from_u16(status).unwrap(),
                elsewhere,
                headers,
                Json(body),
            )
                .into_response();
        }
        discord_limits::check_message(&message);
        let id = seen.attempts.to_string();
        message["id"] = id.as_str().into();
        let is_repeat = message["enforce_nonce"] == true
            && seen
                .messages
                .iter()
                .any(|earlier| earlier["nonce"] == message["nonce"]);
        message["to"] = to.into();
        seen.messages.extend((!is_repeat).then_some(message));
        (headers, Json(json!({ "id": id }))).into_response()
    }
}

fn location(response: &reqwest::Response) -> String {
    assert!(response.status().is_redirection(), "{}", response.status());
    response.headers()["location"].to_str().unwrap().into()
}

fn s256(verifier: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier))
}

fn authorization(headers: &HeaderMap) -> &str {
    assert!(
        headers["user-agent"]
            .to_str()
            .unwrap()
            .starts_with("DiscordBot (http")
    );
    headers
        .get("authorization")
        .map_or("", |value| value.to_str().unwrap())
}

async fn authorize(State(discord): State<Discord>, Query(asked): Query<Fields>) -> Redirect {
    let fixed = [
        "client_id",
        "response_type",
        "scope",
        "code_challenge_method",
    ];
    assert_eq!(
        fixed.map(|name| asked[name].as_str()),
        ["42", "code", "identify", "S256"]
    );
    let mut seen = discord.seen();
    let back = format!("{}?state={}", asked["redirect_uri"], asked["state"]);
    let Some(user) = seen.visitor.take() else {
        return Redirect::to(&format!("{back}&error=access_denied"));
    };
    let code = format!("discord-code-{:x}", rand::random::<u64>());
    seen.grants.insert(code.clone(), (asked, user));
    Redirect::to(&format!("{back}&code={code}"))
}

async fn token(
    State(discord): State<Discord>,
    headers: HeaderMap,
    Form(form): Form<Fields>,
) -> Response {
    assert_eq!(
        authorization(&headers),
        format!("Basic {}", BASE64_STANDARD.encode("42:client-secret"))
    );
    let mut seen = discord.seen();
    let Some((asked, user)) = seen.grants.remove(&form["code"]) else {
        return (
            StatusCode::BAD_REQUEST,
            Json(json!({ "error": "invalid_grant" })),
        )
            .into_response();
    };
    assert_eq!(asked["code_challenge"], s256(&form["code_verifier"]));
    assert_eq!(asked["redirect_uri"], form["redirect_uri"]);
    let token = format!("token-{}", form["code"]);
    seen.grants.insert(format!("Bearer {token}"), (asked, user));
    Json(json!({ "access_token": token, "token_type": "Bearer", "expires_in": 604_800 }))
        .into_response()
}

async fn me(State(discord): State<Discord>, headers: HeaderMap) -> Json<Value> {
    Json(discord.seen().grants[authorization(&headers)].1.clone())
}

async fn open_channel(
    State(discord): State<Discord>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Json<Value> {
    discord.seen().channels_opened += 1;
    assert_eq!(authorization(&headers), "Bot bot-secret");
    Json(json!({ "id": format!("9{}", body["recipient_id"].text()) }))
}

async fn direct_message(
    State(discord): State<Discord>,
    Path(channel): Path<String>,
    headers: HeaderMap,
    Json(message): Json<Value>,
) -> Response {
    assert_eq!(authorization(&headers), "Bot bot-secret");
    assert!(message["nonce"].text().len() <= 25);
    discord.receive(channel.strip_prefix('9').unwrap_or(&channel), message)
}

async fn edit_message(
    State(discord): State<Discord>,
    Path((channel, id)): Path<(String, String)>,
    headers: HeaderMap,
    Json(edit): Json<Value>,
) -> Response {
    assert_eq!(authorization(&headers), "Bot bot-secret");
    discord_limits::check_message(&edit);
    let mut seen = discord.seen();
    seen.edits += 1;
    let mut messages = seen.messages.iter_mut();
    let Some(message) = messages.find(|message| message["id"] == id && message["to"] == channel)
    else {
        return (StatusCode::NOT_FOUND, Json(json!({ "code": 10008 }))).into_response();
    };
    for (field, value) in edit.as_object().unwrap() {
        message[field] = value.clone();
    }
    Json(json!({ "id": id })).into_response()
}

async fn register_commands(
    State(discord): State<Discord>,
    headers: HeaderMap,
    Json(commands): Json<Vec<Value>>,
) -> Json<Vec<Value>> {
    assert_eq!(authorization(&headers), "Bot bot-secret");
    discord_limits::check_commands(&commands);
    discord.seen().commands.clone_from(&commands);
    Json(commands)
}

async fn late_answer(
    State(discord): State<Discord>,
    Path(token): Path<String>,
    method: Method,
    headers: HeaderMap,
    Json(mut message): Json<Value>,
) -> Json<Value> {
    assert_eq!(authorization(&headers), "");
    discord_limits::check_message(&message);
    message["isEdit"] = (method == Method::PATCH).into();
    discord.seen().late_answers.insert(token, message);
    Json(json!({ "id": "1" }))
}

async fn webhook(
    State(discord): State<Discord>,
    Query(query): Query<Fields>,
    headers: HeaderMap,
    Json(message): Json<Value>,
) -> Response {
    assert_eq!(
        (authorization(&headers), query["wait"].as_str()),
        ("", "true")
    );
    assert!(
        message["components"].is_null(),
        "a pasted webhook cannot carry buttons"
    );
    discord.receive("channel", message)
}
