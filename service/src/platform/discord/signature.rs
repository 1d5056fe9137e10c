//! Checks that an interaction comes from Discord, and reads it.

use std::str::FromStr;

use chrono::Utc;
use ed25519_dalek::{Signature, VerifyingKey};
use serde::Deserialize;
use twilight_model::application::interaction::{Interaction, InteractionType};

use crate::App;

/// A request that was recorded cannot be played again after so many seconds.
const OLDEST_TIMESTAMP: u64 = 300;

/// The key with which Discord signs an application's interactions.
#[derive(Clone, Copy)]
pub struct PublicKey(VerifyingKey);

impl FromStr for PublicKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = hex::decode(text.trim()).unwrap_or_default();
        let key = VerifyingKey::try_from(bytes.as_slice());
        key.map(Self).map_err(
            |_| "it must be the 64 hex digits that Discord shows as the application's public key",
        )
    }
}

/// A request to the interactions route, as it came.
pub struct SignedRequest<'a> {
    pub signature: &'a str,
    pub timestamp: &'a str,
    pub body: &'a [u8],
}

/// Why a request to the interactions route is turned away.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Rejection {
    #[error("This server has no `discord_public_key`.")]
    NotSetUp,
    #[error("The signature is wrong.")]
    WrongSignature,
    #[error("The timestamp is over five minutes from this server's clock.")]
    OldTimestamp,
    #[error("This is not an interaction that this server knows.")]
    Unreadable,
}

/// What Discord has sent.
pub(crate) enum Verified {
    /// Discord is checking that the route works.
    Ping,
    Interaction(Box<Interaction>),
}

impl SignedRequest<'_> {
    pub(crate) fn verify(&self, app: &App) -> Result<Verified, Rejection> {
        let PublicKey(key) = app.discord.public_key.ok_or(Rejection::NotSetUp)?;
        let signature = hex::decode(self.signature).unwrap_or_default();
        let signed = [self.timestamp.as_bytes(), self.body].concat();
        Signature::from_slice(&signature)
            .and_then(|signature| key.verify_strict(&signed, &signature))
            .map_err(|_| Rejection::WrongSignature)?;
        // Discord goes by the real time.
        let sent_at: i64 = self
            .timestamp
            .parse()
            .map_err(|_| Rejection::OldTimestamp)?;
        if Utc::now().timestamp().abs_diff(sent_at) > OLDEST_TIMESTAMP {
            return Err(Rejection::OldTimestamp);
        }
        read(self.body).map_err(|error| {
            tracing::warn!(%error, "cannot read an interaction from Discord");
            Rejection::Unreadable
        })
    }
}

/// A ping is known by its type alone, so that a change to its other fields cannot make Discord drop the route.
fn read(body: &[u8]) -> serde_json::Result<Verified> {
    #[derive(Deserialize)]
    struct Heading {
        #[serde(rename = "type")]
        kind: InteractionType,
    }
    match serde_json::from_slice::<Heading>(body)?.kind {
        InteractionType::Ping => Ok(Verified::Ping),
        _ => serde_json::from_slice(body).map(Verified::Interaction),
    }
}
