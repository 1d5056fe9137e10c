//! The one way by which the server calls another over HTTP.

use std::{collections::HashSet, fmt, str::FromStr, sync::OnceLock, time::Duration};

use oauth2::http::Response;
use reqwest::{Client, Method, RequestBuilder, redirect::Policy};
use url::{Origin, Url};

use crate::{Error, Result};

const ANSWER_WITHIN: Duration = Duration::from_secs(10);
const LARGEST_REPLY: usize = 1 << 20;

/// A scheme, host and port that the operator names. A bare host means HTTPS.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AllowedHost(Origin);

impl From<&Url> for AllowedHost {
    fn from(url: &Url) -> Self {
        Self(url.origin())
    }
}

impl fmt::Display for AllowedHost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.ascii_serialization())
    }
}

impl FromStr for AllowedHost {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXAMPLE: &str = "a host looks like discord.com or http://10.0.0.5:8080";

        let url = if text.contains("://") {
            text.into()
        } else {
            format!("https://{text}")
        };

        let url = Url::parse(&url).map_err(|_| EXAMPLE)?;
        let is_web = matches!(url.scheme(), "http" | "https");
        if !is_web || url.path() != "/" || text.contains('*') {
            return Err(EXAMPLE);
        }
        Ok(Self::from(&url))
    }
}

/// Why a call gave no reply. Each text follows the name of the host.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CallFault {
    #[error("is not an allowed host")]
    NotAllowed,
    #[error("did not answer in time")]
    Slow,
    #[error("sent over {LARGEST_REPLY} bytes")]
    TooLarge,
    #[error("could not be reached, or broke off")]
    Broken(reqwest::Error),
}

/// An HTTP client that calls only the allowed hosts.
pub(crate) struct Outbound {
    /// It is made when it is first needed, so that a server that calls nobody needs no root certificates.
    client: OnceLock<Client>,
    allowed: HashSet<AllowedHost>,
    /// These domains are allowed too, with all that is under them, over HTTPS on its usual port.
    domains: &'static [&'static str],
}

/// Chooses the cryptography for every TLS client in the process. Later calls do nothing.
#[allow(
    deprecated,
    reason = "sqlx builds ring anyway, and aws-lc would add minutes to each build"
)]
pub fn set_up_tls() {
    rustls::crypto::ring::default_provider()
        .install_default()
        .ok();
}

impl Outbound {
    pub fn new(allowed: HashSet<AllowedHost>, domains: &'static [&'static str]) -> Result<Self> {
        let outbound = Self {
            client: OnceLock::new(),
            allowed,
            domains,
        };
        // An operator who has named a host hears at the start if it could never be called.
        if !outbound.allowed.is_empty() {
            outbound.client().map_err(Error::internal)?;
        }
        Ok(outbound)
    }

    fn client(&self) -> reqwest::Result<&Client> {
        if let Some(client) = self.client.get() {
            return Ok(client);
        }
        let client = Client::builder()
            .redirect(Policy::none())
            .no_proxy()
            .timeout(ANSWER_WITHIN)
            .build()?;
        Ok(self.client.get_or_init(|| client))
    }

    pub fn allows(&self, url: &Url) -> bool {
        self.allowed.contains(&url.into()) || self.is_in_an_allowed_domain(url)
    }

    fn is_in_an_allowed_domain(&self, url: &Url) -> bool {
        let (Some(host), "https", None) = (url.domain(), url.scheme(), url.port()) else {
            return false;
        };
        self.domains.iter().any(|domain| {
            let before = host.strip_suffix(domain);
            before.is_some_and(|before| before.is_empty() || before.ends_with('.'))
        })
    }

    /// Whether any host is allowed besides that of `url`.
    pub fn allows_any_but(&self, url: &Url) -> bool {
        self.allowed.iter().any(|host| *host != url.into())
    }

    /// Makes a request, and gives back a redirect like any other reply. No error holds the URL,
    /// which may be a secret.
    pub async fn call(
        &self,
        method: Method,
        url: Url,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response<Vec<u8>>> {
        let host = url.origin().ascii_serialization();
        self.try_call(method, url, fill)
            .await
            .map_err(|fault| match fault {
                CallFault::NotAllowed => Error::Internal(format!("{host} {fault}")),
                CallFault::Broken(cause) => Error::Unavailable(format!("{host}: {cause:?}")),
                _ => Error::Unavailable(format!("{host} {fault}")),
            })
    }

    /// Does what [`Self::call`] does, for a caller that tells its user what went wrong.
    pub async fn try_call(
        &self,
        method: Method,
        url: Url,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response<Vec<u8>>, CallFault> {
        if !self.allows(&url) {
            return Err(CallFault::NotAllowed);
        }
        let client = self.client().map_err(CallFault::Broken)?;
        let failed = |error: reqwest::Error| {
            if error.is_timeout() {
                CallFault::Slow
            } else {
                CallFault::Broken(error.without_url())
            }
        };
        let mut reply = fill(client.request(method, url))
            .send()
            .await
            .map_err(failed)?;
        let mut whole = Response::new(Vec::new());
        while let Some(chunk) = reply.chunk().await.map_err(failed)? {
            whole.body_mut().extend(chunk);
            if whole.body().len() > LARGEST_REPLY {
                return Err(CallFault::TooLarge);
            }
        }
        *whole.status_mut() = reply.status();
        *whole.headers_mut() = reply.headers().clone();
        Ok(whole)
    }
}

/// What became of a message that needs no further attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Delivery {
    Sent,
    /// The message would be refused again.
    Refused,
}
