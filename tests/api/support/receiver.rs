//! A receiver of webhooks, which verifies each with the official library.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::{
    Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::map_response,
    response::Response,
};
use standardwebhooks::Webhook;

use super::{Client, Json, Value, eventually, json};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ReceiverState {
    #[default]
    Up,
    Answers(u16),
    /// It takes each request, and never answers.
    Hangs,
}

#[derive(Default)]
pub struct Received {
    pub state: ReceiverState,
    secret: String,
    pub requests: usize,
    /// The bodies that were accepted, each with its `id`.
    pub events: Vec<Value>,
}

#[derive(Clone)]
pub struct Receiver {
    pub url: String,
    received: Arc<Mutex<Received>>,
}

impl Receiver {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let receiver = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            received: Arc::default(),
        };
        let router = Router::new()
            .fallback(receive)
            .layer(map_response(close_connection))
            .with_state(receiver.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        receiver
    }

    pub fn seen(&self) -> MutexGuard<'_, Received> {
        self.received.lock().unwrap()
    }

    /// Registers it for a league's events, and gives the webhook's id.
    pub async fn register(&self, commissioner: &Client, league: &Value, events: Value) -> Value {
        let input = json!({ "leagueId": league, "url": format!("{}/hook-secret", self.url), "events": events });
        let mut created = commissioner
            .mutate("webhookCreate", input, "secret webhook { id }")
            .await
            .ok();
        self.seen().secret = created["secret"].text().into();
        created["webhook"]["id"].take()
    }

    /// Waits until it has accepted so many events, and gives all that it has.
    pub async fn events(&self, count: usize) -> Value {
        eventually("the events arrive", async || {
            let events = self.seen().events.clone();
            (events.len() >= count).then(|| events.into())
        })
        .await
    }

    /// Waits for an event of this type, and gives its data.
    pub async fn data_of(&self, kind: &str) -> Value {
        eventually(kind, async || {
            let seen = self.seen();
            Some(seen.events.iter().find(|event| event["type"] == kind)?["data"].clone())
        })
        .await
    }
}

/// A connection that stayed open would count as a task of the server, and the fault run looks for leaked ones.
async fn close_connection(mut response: Response) -> Response {
    let close = HeaderValue::from_static("close");
    response.headers_mut().insert(header::CONNECTION, close);
    response
}

async fn receive(
    State(receiver): State<Receiver>,
    headers: HeaderMap,
    body: Bytes,
) -> (StatusCode, &'static str) {
    receiver.seen().requests += 1;
    if receiver.seen().state == ReceiverState::Hangs {
        return std::future::pending().await;
    }
    let mut seen = receiver.seen();
    let state = seen.state;
    Webhook::new(&seen.secret)
        .unwrap()
        .verify(&body, &headers)
        .unwrap();
    if let ReceiverState::Answers(status) = state {
        return (StatusCode::from_u16(status).unwrap(), "Not\0now");
    }
    let mut event: Value = serde_json::from_slice(&body).unwrap();
    event["id"] = headers["webhook-id"].to_str().unwrap().into();
    seen.events.push(event);
    (StatusCode::OK, "Thanks")
}
