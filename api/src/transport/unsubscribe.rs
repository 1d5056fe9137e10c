//! The address in an email's `List-Unsubscribe` header (RFC 8058). A mail program calls it, so its replies are plain text.

use axum::{
    extract::{Query, State},
    response::Redirect,
};
use serde::Deserialize;
use service::unsubscribe;

use super::{Server, discord::Refusal};
use crate::fault::Fault;

#[derive(Deserialize)]
pub(super) struct Link {
    #[serde(default)]
    token: String,
}

/// A GET changes nothing, since mail scanners open every link. It leads to the page that asks.
pub(super) async fn ask(State(server): State<Server>, Query(link): Query<Link>) -> Redirect {
    Redirect::to(unsubscribe::page(&server.executor.app, &link.token).as_str())
}

pub(super) async fn confirm(
    State(server): State<Server>,
    Query(link): Query<Link>,
) -> Result<&'static str, Refusal> {
    unsubscribe::stop_emails(&server.executor.app, &link.token)
        .await
        .map_err(Fault::from)?;
    Ok("You will get no more notifications by email.")
}
