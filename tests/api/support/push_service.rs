//! A stand-in for a browser and its push service, which checks each message's signature and decrypts it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use axum::{
    Router,
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    routing::post,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use web_push_native::p256::{SecretKey, elliptic_curve::sec1::ToEncodedPoint};

use super::{Client, Json, Reply, Value, json};

const AUTH_SECRET: [u8; 16] = [3; 16];
const LARGEST_BODY: usize = 4096;

#[derive(Default)]
pub struct Pushes {
    /// The key that the browsers have subscribed with, which every message must be signed by.
    server_key: String,
    /// The status that a device's messages get, in place of 201.
    pub failures: HashMap<&'static str, u16>,
    /// The messages that were taken, each with its `device`.
    pub messages: Vec<Value>,
}

#[derive(Clone)]
pub struct PushService {
    pub url: String,
    pushes: Arc<Mutex<Pushes>>,
}

fn browser_key() -> SecretKey {
    SecretKey::from_slice(&[5; 32]).unwrap()
}

impl PushService {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let service = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            pushes: Arc::default(),
        };
        let router = Router::new().route("/{device}", post(receive));
        tokio::spawn(axum::serve(listener, router.with_state(service.clone())).into_future());
        service
    }

    pub fn seen(&self) -> MutexGuard<'_, Pushes> {
        self.pushes.lock().unwrap()
    }

    /// The input of `pushSubscribe` for a device.
    pub fn subscription(&self, device: &str) -> Value {
        json!({
            "endpoint": format!("{}/{device}", self.url),
            "p256dh": BASE64_URL_SAFE_NO_PAD.encode(browser_key().public_key().to_encoded_point(false)),
            "auth": BASE64_URL_SAFE_NO_PAD.encode(AUTH_SECRET),
            "label": device,
        })
    }

    pub async fn subscribe(&self, user: &Client, device: &str) -> Reply {
        let info = user
            .query("{ serverInfo { pushPublicKey } }", json!({}))
            .await
            .ok();
        self.seen().server_key = info["pushPublicKey"].text().into();
        user.mutate(
            "pushSubscribe",
            self.subscription(device),
            "subscription { id }",
        )
        .await
    }

    /// Checks the header of RFC 8292.
    fn check_sender(&self, authorization: &str) {
        let (token, key) = authorization
            .strip_prefix("vapid t=")
            .unwrap()
            .split_once(", k=")
            .unwrap();
        assert_eq!(key, self.seen().server_key);
        let key = DecodingKey::from_ec_der(&BASE64_URL_SAFE_NO_PAD.decode(key).unwrap());
        let mut validation = Validation::new(Algorithm::ES256);
        validation.set_audience(&[&self.url]);
        validation.set_required_spec_claims(&["aud", "exp", "sub"]);
        let claims: Value = jsonwebtoken::decode(token, &key, &validation)
            .unwrap()
            .claims;
        assert!(claims["exp"].number() <= chrono::Utc::now().timestamp() + 24 * 3600);
    }
}

async fn receive(
    State(service): State<PushService>,
    Path(device): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> StatusCode {
    service.check_sender(headers["authorization"].to_str().unwrap());
    assert_eq!(headers["content-encoding"], "aes128gcm");
    assert!(headers["ttl"].to_str().unwrap().parse::<u32>().is_ok());
    assert!(body.len() <= LARGEST_BODY);
    let mut seen = service.seen();
    if let Some(&status) = seen.failures.get(device.as_str()) {
        return StatusCode::from_u16(status).unwrap();
    }
    let plain = web_push_native::decrypt(body.into(), &browser_key(), &AUTH_SECRET.into()).unwrap();
    let mut message: Value = serde_json::from_slice(&plain).unwrap();
    message["device"] = device.into();
    seen.messages.push(message);
    StatusCode::CREATED
}
