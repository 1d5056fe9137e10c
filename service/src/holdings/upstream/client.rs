//! Calls a league's own service. Whatever goes wrong with a call is an `UpstreamFailed` that names
//! the request.

use entity::upstream_key;
use oauth2::http::Response;
use reqwest::{Method, RequestBuilder, StatusCode, header::ACCEPT};
use sea_orm::EntityTrait;
use serde::de::DeserializeOwned;
use url::Url;

use crate::{App, Code, Error, Result, holdings::leagues::League};

/// A parser's message may quote the reply, so only this much of it is passed on.
const LONGEST_DETAIL: usize = 200;

pub(crate) struct Client<'a> {
    app: &'a App,
    base: Url,
    key: Option<String>,
}

/// The refusal that says what the service did, such as "sent an empty reply".
pub(crate) fn failed(what: &str) -> Error {
    Code::UpstreamFailed
        .at("", format!("The league's own service {what}."))
        .into()
}

impl<'a> Client<'a> {
    pub async fn of(app: &'a App, league: &League) -> Result<Self> {
        let Some(upstream) = &league.rules.upstream else {
            let message = "The league's rules name no service of its own.";
            return Err(Code::FeatureDisabled.at("", message).into());
        };
        let stored = upstream_key::Entity::find_by_id(league.id)
            .one(&app.db)
            .await?;
        Ok(Self {
            app,
            base: upstream.url.clone(),
            key: stored.map(|row| row.key),
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        let reply = self.call(Method::GET, path, |request| request).await?;
        if reply.status() != StatusCode::OK {
            return Err(refused(path, reply.status()));
        }
        if reply.body().is_empty() {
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

    /// Posts `body`. A conflict counts as success, since it means that the service has had this key
    /// before.
    pub async fn post(
        &self,
        path: &str,
        idempotency_key: &str,
        body: &serde_json::Value,
    ) -> Result<()> {
        let fill = |request: RequestBuilder| {
            request
                .header("Idempotency-Key", idempotency_key)
                .json(body)
        };
        let status = self.call(Method::POST, path, fill).await?.status();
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
            let request = fill(request.header(ACCEPT, "application/json"));
            match &self.key {
                Some(key) => request.bearer_auth(key),
                None => request,
            }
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
