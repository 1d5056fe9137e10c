//! The address in an email's `List-Unsubscribe` header (RFC 8058). A mail program calls it, so its replies are plain text.

use axum::{
    extract::{Query, State},
    response::Redirect,
};
use serde::Deserialize;
use service::people::unsubscribe;

use super::{Server, plain_refusal::PlainRefusal};

#[derive(Deserialize)]
pub(super) struct UnsubscribeQuery {
    #[serde(default)]
    token: String,
}

/// A GET changes nothing, since mail scanners open every link. It leads to the page that asks.
pub(super) async fn ask(
    State(server): State<Server>,
    Query(query): Query<UnsubscribeQuery>,
) -> Redirect {
    Redirect::to(unsubscribe::page(&server.executor.app, &query.token).as_str())
}

pub(super) async fn confirm(
    State(server): State<Server>,
    Query(query): Query<UnsubscribeQuery>,
) -> Result<&'static str, PlainRefusal> {
    unsubscribe::stop_emails(&server.executor.app, &query.token).await?;
    Ok("You will get no more notifications by email.")
}
