//! Web Push: a message that only one browser can read, sent by way of that browser's push service.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::Utc;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use p256::{PublicKey, SecretKey, elliptic_curve::sec1::ToEncodedPoint, pkcs8::EncodePrivateKey};
use reqwest::{Method, StatusCode, header::AUTHORIZATION};
use serde_json::json;
use url::Url;
use web_push_native::WebPushBuilder;

use crate::{
    Database, Error, Options, Result,
    platform::{outbound::Outbound, secrets},
};

/// The push services of Chrome and its kin, Chromium, Firefox, Safari, and Edge on Windows.
const KNOWN_SERVICES: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "push.services.mozilla.com",
    "push.apple.com",
    "notify.windows.com",
];
/// A push service keeps a message this long for a device that is off.
const KEEP_FOR: Duration = Duration::from_secs(24 * 3600);
const HOUR: i64 = 3600;

/// One browser's address and keys.
pub(crate) struct Device {
    pub endpoint: Url,
    public_key: PublicKey,
    auth_secret: [u8; 16],
}

/// The part of a subscription that is not what a browser makes.
#[derive(Debug, thiserror::Error)]
pub(crate) enum KeyFault {
    #[error("This is not a public key on the P-256 curve.")]
    PublicKey,
    #[error("This is not a secret of 16 bytes.")]
    AuthSecret,
}

impl Device {
    pub fn new(endpoint: Url, public_key: &[u8], auth_secret: &[u8]) -> Result<Self, KeyFault> {
        Ok(Self {
            endpoint,
            public_key: PublicKey::from_sec1_bytes(public_key).map_err(|_| KeyFault::PublicKey)?,
            auth_secret: auth_secret.try_into().map_err(|_| KeyFault::AuthSecret)?,
        })
    }
}

/// A push service's last word on a message. A failure that may pass is an error instead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Accepted,
    Refused,
    /// The subscription has ended, and must not be used again.
    Gone,
}

/// The client, with the server's VAPID keys.
pub(crate) struct WebPush {
    outbound: Outbound,
    signing_key: EncodingKey,
    /// In Base64, as a browser takes it.
    pub public_key: String,
    /// Where a push service can find out who is sending.
    contact: String,
}

impl WebPush {
    /// Gives `None` for a server that is not reached over HTTPS, which browsers and their push services require,
    /// unless the operator has named a push service of their own.
    pub async fn load(db: &Database, options: &Options) -> Result<Option<Self>> {
        let site = &options.site.front_end_url;
        if site.scheme() != "https" && options.push_hosts.is_empty() {
            return Ok(None);
        }
        let secret = secrets::shared(db, "vapid").await?;
        let secret = SecretKey::from_slice(&secret).map_err(Error::internal)?;
        let der = secret.to_pkcs8_der().map_err(Error::internal)?;
        let own_services = options.push_hosts.iter().cloned().collect();
        Ok(Some(Self {
            outbound: Outbound::new(own_services, &KNOWN_SERVICES)?,
            signing_key: EncodingKey::from_ec_der(der.as_bytes()),
            public_key: BASE64_URL_SAFE_NO_PAD.encode(secret.public_key().to_encoded_point(false)),
            contact: site.origin().ascii_serialization(),
        }))
    }

    pub fn allows(&self, endpoint: &Url) -> bool {
        self.outbound.allows(endpoint)
    }

    /// Encrypts a message of at most 3,993 bytes, and sends it.
    pub async fn send(&self, device: &Device, message: &str) -> Result<Outcome> {
        // The operator may have withdrawn the host since the browser subscribed.
        let (true, Ok(uri)) = (
            self.allows(&device.endpoint),
            device.endpoint.as_str().parse(),
        ) else {
            return Ok(Outcome::Refused);
        };
        let (head, body) = WebPushBuilder::new(uri, device.public_key, device.auth_secret.into())
            .with_valid_duration(KEEP_FOR)
            .build(message)
            .map_err(Error::internal)?
            .into_parts();
        let authorization = self.authorization(&device.endpoint)?;
        let call = self
            .outbound
            .call(Method::POST, device.endpoint.clone(), |request| {
                request
                    .headers(head.headers)
                    .header(AUTHORIZATION, authorization)
                    // At a lower urgency, a phone that is asleep is not woken.
                    .header("urgency", "high")
                    .body(body)
            });
        match call.await?.status() {
            status if status.is_success() => Ok(Outcome::Accepted),
            StatusCode::NOT_FOUND | StatusCode::GONE => Ok(Outcome::Gone),
            status if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS => Err(
                Error::Unavailable(format!("a push service answered {status}")),
            ),
            status => {
                tracing::warn!(%status, host = device.endpoint.host_str(), "a push service refuses a message");
                Ok(Outcome::Refused)
            }
        }
    }

    /// The header of RFC 8292. Its token changes only on the hour, since Apple wants no new one sooner.
    fn authorization(&self, endpoint: &Url) -> Result<String> {
        // The push service checks the token by the real time.
        let this_hour = Utc::now().timestamp() / HOUR * HOUR;
        let claims = json!({
            "aud": endpoint.origin().ascii_serialization(),
            "exp": this_hour + 12 * HOUR,
            "sub": self.contact,
        });
        let token =
            jsonwebtoken::encode(&Header::new(Algorithm::ES256), &claims, &self.signing_key)
                .map_err(Error::internal)?;
        Ok(format!("vapid t={token}, k={}", self.public_key))
    }
}
