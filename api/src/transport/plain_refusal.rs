//! A refusal in plain text, for the routes that a browser or a mail program calls.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

use super::http::status_of_refusal;
use crate::fault::Fault;

pub(super) struct PlainRefusal(Fault);

impl<Error: Into<Fault>> From<Error> for PlainRefusal {
    fn from(error: Error) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for PlainRefusal {
    fn into_response(self) -> Response {
        let Self(fault) = self;
        let status = status_of_refusal(fault.code).unwrap_or(StatusCode::BAD_REQUEST);
        let wait = fault
            .retry_after
            .map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (status, wait, fault.message).into_response()
    }
}
