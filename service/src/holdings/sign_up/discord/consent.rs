//! The browser's trip to Discord and back. It ends at a front end, with a one-time code.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    App, Code, Error, Result,
    people::accounts::tickets::{self, Ticket},
    platform::{
        discord::{self, Identity},
        text,
    },
};

const LONGEST_RETURN_URL: usize = 2000;

/// A sign-in that has left for Discord. It is kept under the `state` that goes with it.
#[derive(Serialize, Deserialize)]
struct Trip {
    browser_hash: Vec<u8>,
    verifier: String,
    return_to: String,
    challenge: Option<Vec<u8>>,
}

impl Ticket for Trip {
    const PURPOSE: &'static str = "discord_trip";
    const LIFETIME: TimeDelta = TimeDelta::minutes(10);
}

/// A sign-in that has come back. It is kept under the one-time code that the front end gets.
#[derive(Serialize, Deserialize)]
pub(super) struct Consent {
    identity: Identity,
    /// The front end's own PKCE challenge.
    challenge: Option<Vec<u8>>,
}

impl Ticket for Consent {
    const PURPOSE: &'static str = "discord_consent";
    const LIFETIME: TimeDelta = TimeDelta::minutes(5);
}

impl Consent {
    /// A verifier fails against a code that has no challenge, so that nobody can slip a front end a
    /// code of theirs.
    pub fn identity(found: Option<Self>, verifier: Option<&str>) -> Result<Identity> {
        let consent = found.filter(|consent| consent.challenge == verifier.map(tickets::hash));
        let invalid = "This Discord sign-in has been used, has expired, or began in another browser. Start it again.";
        Ok(consent
            .ok_or_else(|| Code::InvalidToken.at("code", invalid))?
            .identity)
    }
}

/// What a browser needs to set out for Discord.
pub struct Departure {
    pub consent_url: Url,
    /// This goes in a cookie, which ties the trip to this browser.
    pub browser_secret: String,
}

/// Starts a sign-in. `challenge` is the front end's own PKCE challenge, if it has one.
pub async fn depart(
    app: &App,
    return_to: Option<&str>,
    challenge: Option<&str>,
) -> Result<Departure> {
    let [state, verifier, browser_secret] = std::array::from_fn(|_| tickets::new_secret());
    let consent_url = discord::consent_url(app, state.clone(), verifier.clone())?;
    let return_to = return_to.map(|url| text::plain("return_to", url, LONGEST_RETURN_URL));
    let Some(return_to) = app.site.return_url(return_to.transpose()?) else {
        let message = "`return_to` is not among this server's return URLs.";
        return Err(Code::InvalidInput.at("return_to", message).into());
    };
    let trip = Trip {
        browser_hash: tickets::hash(&browser_secret),
        verifier,
        return_to: return_to.into(),
        challenge: challenge.map(decode_challenge).transpose()?,
    };
    tickets::issue(app, &state, &trip).await?;
    Ok(Departure {
        consent_url,
        browser_secret,
    })
}

fn decode_challenge(challenge: &str) -> Result<Vec<u8>> {
    const SHA_256_BYTES: usize = 32;
    if let Ok(hash) = BASE64_URL_SAFE_NO_PAD.decode(challenge)
        && hash.len() == SHA_256_BYTES
    {
        return Ok(hash);
    }
    let message = "`code_challenge` must be a SHA-256 hash in unpadded base64url.";
    Err(Code::InvalidInput.at("code_challenge", message).into())
}

/// Where to send the browser: back to its front end, with a `code` or an `error`. Discord gives no
/// `code` without consent.
pub async fn come_back(
    app: &App,
    state: &str,
    browser_secret: &str,
    code: Option<String>,
) -> Result<Url> {
    let trip = tickets::redeem::<Trip>(app, &app.db, state).await?;
    let trip = trip.filter(|trip| trip.browser_hash == tickets::hash(browser_secret));
    let lost = "This sign-in has expired, or began in another browser. Start it again.";
    let trip = trip.ok_or_else(|| Code::InvalidToken.at("state", lost))?;

    let (name, value) = match code {
        None => ("error", "access_denied".into()),
        Some(code) => match discord::identify(app, code, trip.verifier).await {
            Ok(identity) => {
                let code = tickets::new_secret();
                let consent = Consent {
                    identity,
                    challenge: trip.challenge,
                };
                tickets::issue(app, &code, &consent).await?;
                ("code", code)
            }
            Err(error) => {
                tracing::warn!(%error, "a Discord sign-in failed");
                ("error", "temporarily_unavailable".into())
            }
        },
    };
    let mut url = Url::parse(&trip.return_to).map_err(Error::internal)?;
    url.query_pairs_mut().append_pair(name, &value);
    Ok(url)
}
