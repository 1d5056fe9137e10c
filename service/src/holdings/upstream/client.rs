//! Calls the service. Whatever goes wrong with a call is an `UpstreamFailed` that names the request.

use oauth2::http::Response;
use reqwest::{Method, RequestBuilder, StatusCode, header::ACCEPT};
use serde::de::DeserializeOwned;
use url::Url;

use crate::{App, Code, Error, Result, holdings::leagues::League, platform::sql};

/// Of what a parser says, which may quote the reply.
const LONGEST_DETAIL: usize = 200;

pub(crate) struct Client<'a> {
    app: &'a App,
    base: Url,
    key: Option<String>,
}

pub(crate) fn failed(what: &str) -> Error {
    Code::UpstreamFailed
        .at("", format!("The league's own service {what}."))
        .into()
}

impl<'a> Client<'a> {
    pub async fn of(app: &'a App, league: &League) -> Result<Self> {
        let upstream = league.rules.upstream.as_ref();
        let upstream = upstream.ok_or_else(|| {
            Code::FeatureDisabled.at("", "The league's rules name no service of its own.")
        })?;
        let key = sql::column(
            &app.db,
            "SELECT key FROM upstream_keys WHERE league_id = $1",
            [league.id.into()],
        )
        .await?
        .pop();
        Ok(Self {
            app,
            base: upstream.url.clone(),
            key,
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let reply = self.call(Method::GET, path, |request| request).await?;
        if reply.status() != StatusCode::OK {
            return Err(refused(path, reply.status()));
        } else if reply.body().is_empty() {
            return Err(failed(&format!("sent an empty reply for {path}")));
        }
        serde_json::from_slice(reply.body()).map_err(|error| {
            let detail: String = error
                .to_string()
                .chars()
                .filter(|c| !c.is_control())
                .take(LONGEST_DETAIL)
                .collect();
            failed(&format!(
                "sent a reply for {path} that cannot be read: {detail}"
            ))
        })
    }

    /// A conflict means that it has had this key before.
    pub async fn post(
        &self,
        path: &str,
        idempotency_key: &str,
        body: &serde_json::Value,
    ) -> Result<()> {
        let status = self
            .call(Method::POST, path, |request| {
                request
                    .header("Idempotency-Key", idempotency_key)
                    .json(body)
            })
            .await?
            .status();
        if status.is_success() || status == StatusCode::CONFLICT {
            Ok(())
        } else {
            Err(refused(path, status))
        }
    }

    async fn call(
        &self,
        method: Method,
        path: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response<Vec<u8>>> {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')));
        let fill = |request: RequestBuilder| {
            self.key.iter().fold(
                fill(request.header(ACCEPT, "application/json")),
                RequestBuilder::bearer_auth,
            )
        };
        self.app
            .outbound
            .try_call(method, url, fill)
            .await
            .map_err(|fault| failed(&format!("{fault}, at {path}")))
    }
}

fn refused(path: &str, status: StatusCode) -> Error {
    failed(&format!("answered {path} with {status}"))
}
