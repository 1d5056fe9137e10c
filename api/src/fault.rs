//! Top-level errors: each has an `extensions.code`, and none shows internals.

use async_graphql::{ErrorExtensions, Pos, Response, ServerError, Value};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Errors can quote their input, so both their number and their length are cut.
const MOST_ERRORS: usize = 20;
const LONGEST_MESSAGE: usize = 500;

/// The value of `extensions.code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum FaultCode {
    BadRequest,
    BadUserInput,
    Unauthenticated,
    Forbidden,
    QueryTooComplex,
    RateLimited,
    PersistedQueryNotFound,
    Unavailable,
    Internal,
}

/// A top-level error, as opposed to one of a payload's `userErrors`.
///
/// It has no `Display`, so that async-graphql's blanket conversion cannot send the cause to a client.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub code: FaultCode,
    pub message: String,
    /// The path to the argument at fault. It is empty if no one argument is.
    field: Vec<String>,
    /// How many seconds a client should wait before it tries again.
    pub retry_after: Option<u64>,
}

impl Fault {
    pub fn new(code: FaultCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            field: Vec::new(),
            retry_after: None,
        }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(FaultCode::BadRequest, message)
    }

    /// Makes the reply to a request that is refused before it runs.
    pub fn into_response(self) -> Response {
        let mut error = async_graphql::Error::from(self).into_server_error(Pos::default());
        error.locations.clear();
        tidy_errors(Response::from_errors(vec![error]))
    }
}

impl From<service::Error> for Fault {
    fn from(error: service::Error) -> Self {
        use service::Error::*;

        let message = error.to_string();
        match error {
            // Only a query or a subscription gets here: a mutation has `userErrors` for these.
            Refused(errors) => {
                let first = errors.into_iter().next();
                Self {
                    field: first.map(|error| error.field).unwrap_or_default(),
                    ..Self::new(FaultCode::BadUserInput, message)
                }
            }
            Unauthenticated => Self::new(FaultCode::Unauthenticated, message),
            Forbidden(_) => Self::new(FaultCode::Forbidden, message),
            RateLimited(wait) => Self {
                retry_after: Some(wait.as_secs().max(1)),
                ..Self::new(FaultCode::RateLimited, message)
            },
            Unavailable(cause) => {
                tracing::warn!(cause, "a request could not be served");
                Self::new(
                    FaultCode::Unavailable,
                    "The server cannot do this just now. Try again.",
                )
            }
            Internal(cause) => {
                tracing::error!(cause, "a request failed");
                Self::new(FaultCode::Internal, "Something went wrong on the server.")
            }
        }
    }
}

impl From<Fault> for async_graphql::Error {
    fn from(fault: Fault) -> Self {
        Self::new(fault.message).extend_with(|_, extensions| {
            extensions.set("code", <&str>::from(fault.code));
            if !fault.field.is_empty() {
                extensions.set("field", fault.field);
            }
            if let Some(seconds) = fault.retry_after {
                extensions.set("retryAfter", seconds);
            }
        })
    }
}

/// Reads an error's `extensions.code`.
pub(crate) fn code_of(error: &ServerError) -> Option<FaultCode> {
    match error.extensions.as_ref()?.get("code")? {
        Value::String(code) => code.parse().ok(),
        _ => None,
    }
}

/// Reads an error's `extensions.retryAfter`, in seconds.
pub(crate) fn retry_after(error: &ServerError) -> Option<u64> {
    match error.extensions.as_ref()?.get("retryAfter")? {
        Value::Number(seconds) => seconds.as_u64(),
        _ => None,
    }
}

/// Whether the request as a whole was refused, so that no field has run.
pub(crate) fn never_ran(response: &Response) -> bool {
    response.data == Value::Null && response.errors.iter().all(|error| error.path.is_empty())
}

/// Bounds the errors, and gives a code to those that async-graphql raised itself.
pub(crate) fn tidy_errors(mut response: Response) -> Response {
    response.errors.truncate(MOST_ERRORS);
    for error in &mut response.errors {
        let end = error.message.floor_char_boundary(LONGEST_MESSAGE);
        error.message.truncate(end);
        if code_of(error).is_none() {
            let code = match error.message.as_str() {
                "Query is too complex." | "Query is nested too deep." => FaultCode::QueryTooComplex,
                _ => FaultCode::BadRequest,
            };
            let extensions = error.extensions.get_or_insert_default();
            extensions.set("code", <&str>::from(code));
        }
    }
    response
}
