//! The route to which Discord sends each slash command and each press of a button.

use axum::{
    Json,
    body::Bytes,
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode},
    response::{IntoResponse, Response},
};
use service::{
    league_life::discord,
    platform::discord::{Rejection, SignedRequest},
};

use super::{Server, headers::header_text};

const SIGNATURE: HeaderName = HeaderName::from_static("x-signature-ed25519");
const TIMESTAMP: HeaderName = HeaderName::from_static("x-signature-timestamp");

pub(super) async fn receive(
    State(server): State<Server>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let request = SignedRequest {
        signature: header_text(&headers, SIGNATURE).unwrap_or_default(),
        timestamp: header_text(&headers, TIMESTAMP).unwrap_or_default(),
        body: &body,
    };
    match discord::receive(&server.executor.app, request).await {
        Ok(answer) => Json(answer).into_response(),
        Err(rejection) => {
            let status = match rejection {
                Rejection::NotSetUp => StatusCode::NOT_FOUND,
                Rejection::WrongSignature | Rejection::OldTimestamp => StatusCode::UNAUTHORIZED,
                Rejection::Unreadable => StatusCode::BAD_REQUEST,
            };
            (status, rejection.to_string()).into_response()
        }
    }
}
