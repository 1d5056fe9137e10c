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

/// Kept under the `state` that goes to Discord.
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

/// Kept under the one-time code.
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
    /// A verifier fails against a code that has no challenge, so that nobody can slip a front end a code of theirs.
    pub fn identity(found: Option<Self>, verifier: Option<&str>) -> Result<Identity> {
        let consent = found.filter(|consent| consent.challenge == verifier.map(tickets::hash));
        let invalid = "This Discord sign-in has been used, has expired, or began in another browser. Start it again.";
        Ok(consent
            .ok_or_else(|| Code::InvalidToken.at("code", invalid))?
            .identity)
    }
}

pub struct Departure {
    pub consent_url: Url,
    /// For a cookie, which ties the trip to this browser.
    pub browser_secret: String,
}

pub async fn depart(
    app: &App,
    return_to: Option<&str>,
    challenge: Option<&str>,
) -> Result<Departure> {
    let [state, verifier, browser_secret] = std::array::from_fn(|_| tickets::new_secret());
    let consent_url = discord::consent_url(app, state.clone(), verifier.clone())?;
    let return_to = return_to.map(|url| text::plain("return_to", url, LONGEST_RETURN_URL));
    let return_to = app.site.return_url(return_to.transpose()?).ok_or_else(|| {
        Code::InvalidInput.at(
            "return_to",
            "`return_to` is not among this server's return URLs.",
        )
    })?;
    let challenge = challenge.map(|challenge| {
        let hash = BASE64_URL_SAFE_NO_PAD
            .decode(challenge)
            .ok()
            .filter(|hash| hash.len() == 32);
        let wrong = "`code_challenge` must be a SHA-256 hash in unpadded base64url.";
        hash.ok_or_else(|| Code::InvalidInput.at("code_challenge", wrong))
    });
    let trip = Trip {
        browser_hash: tickets::hash(&browser_secret),
        verifier,
        return_to: return_to.into(),
        challenge: challenge.transpose()?,
    };
    tickets::issue(app, &state, &trip).await?;
    Ok(Departure {
        consent_url,
        browser_secret,
    })
}

/// Where to send the browser: back to its front end, with a `code` or an `error`. Discord gives no `code` without consent.
pub async fn come_back(
    app: &App,
    state: &str,
    browser_secret: &str,
    code: Option<String>,
) -> Result<Url> {
    let trip = tickets::redeem::<Trip>(app, &app.db, state).await?;
    let trip = trip.filter(|trip| trip.browser_hash == tickets::hash(browser_secret));
    let lost = "This sign-in has expired, or began in another browser. Start it again.";
    let Trip {
        verifier,
        return_to,
        challenge,
        ..
    } = trip.ok_or_else(|| Code::InvalidToken.at("state", lost))?;

    let (name, value) = match code {
        None => ("error", "access_denied".into()),
        Some(code) => match discord::identify(app, code, verifier).await {
            Ok(identity) => {
                let code = tickets::new_secret();
                tickets::issue(
                    app,
                    &code,
                    &Consent {
                        identity,
                        challenge,
                    },
                )
                .await?;
                ("code", code)
            }
            Err(error) => {
                tracing::warn!(%error, "a Discord sign-in failed");
                ("error", "temporarily_unavailable".into())
            }
        },
    };
    let mut url = Url::parse(&return_to).map_err(Error::internal)?;
    url.query_pairs_mut().append_pair(name, &value);
    Ok(url)
}
