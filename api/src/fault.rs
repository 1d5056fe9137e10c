//! Top-level errors: each has an `extensions.code`, and none shows internals.

use async_graphql::{ErrorExtensions, Pos, Response};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// It has no `Display`, so that async-graphql's blanket conversion cannot send the cause to a client.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub code: &'static str,
    message: String,
    field: Vec<String>,
}

pub(crate) const BAD_REQUEST: &str = "BAD_REQUEST";
pub(crate) const QUERY_TOO_COMPLEX: &str = "QUERY_TOO_COMPLEX";

impl Fault {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), field: Vec::new() }
    }

    /// For a request that is refused before it runs.
    pub fn into_response(self) -> Response {
        let mut error = async_graphql::Error::from(self).into_server_error(Pos::default());
        error.locations.clear();
        Response::from_errors(vec![error])
    }
}

impl From<service::Error> for Fault {
    fn from(error: service::Error) -> Self {
        use service::Error::*;

        let message = error.to_string();
        match error {
            // Only a query or a subscription gets here: a mutation has `userErrors` for these.
            Refused(errors) => Self {
                field: errors.into_iter().next().map(|error| error.field).unwrap_or_default(),
                ..Self::new("BAD_USER_INPUT", message)
            },
            Unauthenticated => Self::new("UNAUTHENTICATED", message),
            Forbidden(_) => Self::new("FORBIDDEN", message),
            Unavailable(cause) => {
                tracing::warn!(cause, "a request could not be served");
                Self::new("UNAVAILABLE", "The server cannot do this just now. Try again.")
            }
            Internal(cause) => {
                tracing::error!(cause, "a request failed");
                Self::new("INTERNAL", "Something went wrong on the server.")
            }
        }
    }
}

impl From<Fault> for async_graphql::Error {
    fn from(fault: Fault) -> Self {
        Self::new(fault.message).extend_with(|_, extensions| {
            extensions.set("code", fault.code);
            if !fault.field.is_empty() {
                extensions.set("field", fault.field);
            }
        })
    }
}
