//! The example of a league's own service, behind a proxy that can go wrong.

use std::{
    process::Stdio,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, Method, StatusCode, Uri},
};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use super::{Client, Value};

#[derive(Clone)]
pub enum Mishap {
    Answers(u16, String),
    Hangs,
    /// The service does its work, and its reply is lost.
    LosesTheReply,
}

#[derive(Default)]
struct Line {
    /// What goes wrong with requests whose paths end in this text.
    mishap: Option<(&'static str, Mishap)>,
    idempotency_keys: Vec<String>,
}

pub struct LeagueService {
    pub url: String,
    direct: Client,
    line: Arc<Mutex<Line>>,
    _service: Child,
}

impl LeagueService {
    pub const KEY: &str = "upstream-secret";
    /// The Discord id of each team's GM is this prefix and the team's id.
    pub const GM: &str = "20000000000000000";

    pub async fn start() -> Self {
        let mut node = Command::new("node");
        node.args(["--import", "tsx", "examples/league-service.ts", "0"])
            .current_dir(env!("CARGO_MANIFEST_DIR"));
        node.env("LEAGUE_KEY", Self::KEY).env(
            "LEAGUE_GMS",
            ["1", "2", "3"]
                .map(|team| format!("{team}={}{team}", Self::GM))
                .join(","),
        );
        let mut service = node
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let printed = BufReader::new(service.stdout.take().unwrap())
            .lines()
            .next_line()
            .await
            .unwrap();
        let direct = Client::new(&printed.expect("the example prints its URL"));
        let line = Arc::<Mutex<Line>>::default();

        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let client = direct.clone();
        let shared = line.clone();
        let pass_on = move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let mishap = {
                let mut line = shared.lock().unwrap();
                line.idempotency_keys.extend(
                    headers
                        .get("idempotency-key")
                        .map(|key| key.to_str().unwrap().to_owned()),
                );
                line.mishap
                    .clone()
                    .filter(|(end, _)| uri.path().ends_with(end))
                    .map(|(_, mishap)| mishap)
            };
            match &mishap {
                Some(Mishap::Answers(status, body)) => {
                    return (
                        StatusCode::from_u16(*status).unwrap(),
                        Bytes::from(body.clone()),
                    );
                }
                Some(Mishap::Hangs) => std::future::pending().await,
                _ => {}
            }
            let reply = client
                .request(method, uri.path())
                .headers(headers)
                .body(body)
                .send()
                .await
                .unwrap();
            if mishap.is_some() {
                (StatusCode::BAD_GATEWAY, Bytes::new())
            } else {
                (reply.status(), reply.bytes().await.unwrap())
            }
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(pass_on)).into_future());
        Self {
            url,
            direct,
            line,
            _service: service,
        }
    }

    /// Gives the example's league file, pointed at this service.
    pub fn league(&self) -> String {
        include_str!("../../../examples/league-service.toml")
            .replace("http://127.0.0.1:4100", &self.url)
    }

    pub fn suffer(&self, path_end: &'static str, mishap: Mishap) {
        self.line.lock().unwrap().mishap = Some((path_end, mishap));
    }

    pub fn recover(&self) {
        self.line.lock().unwrap().mishap = None;
    }

    /// Lists the idempotency key of every submission so far, whether or not it was accepted.
    pub fn idempotency_keys(&self) -> Vec<String> {
        self.line.lock().unwrap().idempotency_keys.clone()
    }

    pub async fn results(&self) -> Value {
        let request = self
            .direct
            .request(Method::GET, "/api/games")
            .bearer_auth(Self::KEY);
        request.send().await.unwrap().json().await.unwrap()
    }
}
