//! The messages and close codes of `graphql-transport-ws`, and of the older `graphql-ws`.

use std::sync::Arc;

use async_graphql::ServerError;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::operation::Parameters;

/// Which of the two protocols a client speaks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Current,
    /// The protocol of `subscriptions-transport-ws`.
    Legacy,
}

impl Dialect {
    pub const BY_PREFERENCE: [Self; 2] = [Self::Current, Self::Legacy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Current => "graphql-transport-ws",
            Self::Legacy => "graphql-ws",
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromClient {
    ConnectionInit { payload: Option<Credentials> },
    Subscribe { id: String, payload: Parameters },
    Complete { id: String },
    Ping {},
    Pong {},
    // The rest are the older protocol's.
    Start { id: String, payload: Parameters },
    Stop { id: String },
    ConnectionTerminate {},
}

#[derive(Deserialize)]
pub(super) struct Credentials {
    #[serde(alias = "Authorization")]
    pub authorization: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromServer {
    ConnectionAck,
    Next {
        id: String,
        payload: Arc<RawValue>,
    },
    Error {
        id: String,
        payload: Vec<ServerError>,
    },
    Complete {
        id: String,
    },
    Pong,
}

/// The messages of the older protocol that differ.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromLegacyServer<'a> {
    Data {
        id: &'a str,
        payload: &'a RawValue,
    },
    /// It has room for only one error.
    Error {
        id: &'a str,
        payload: Option<&'a ServerError>,
    },
    ConnectionError {
        payload: ServerError,
    },
    #[serde(rename = "ka")]
    KeepAlive,
}

impl FromServer {
    pub fn to_json(&self, dialect: Dialect) -> serde_json::Result<String> {
        match (dialect, self) {
            (Dialect::Legacy, Self::Next { id, payload }) => {
                serde_json::to_string(&FromLegacyServer::Data { id, payload })
            }
            (Dialect::Legacy, Self::Error { id, payload }) => {
                let payload = payload.first();
                serde_json::to_string(&FromLegacyServer::Error { id, payload })
            }
            _ => serde_json::to_string(self),
        }
    }

    /// Gives the client's id for the operation that the message is about, if it is about one.
    pub fn operation_id(&self) -> Option<&str> {
        match self {
            Self::Next { id, .. } | Self::Error { id, .. } | Self::Complete { id } => Some(id),
            Self::ConnectionAck | Self::Pong => None,
        }
    }
}

/// Why a socket is closed.
#[derive(Clone, Copy)]
pub(super) enum Close {
    Gone,
    Silent,
    TooLarge,
    Restarting,
    Unavailable,
    TooManySockets,
    Malformed,
    NotInitialised,
    Forbidden,
    WrongProtocol,
    InitTimeout,
    DuplicateId,
    SecondInit,
}

impl Close {
    /// Gives the code and the reason of the close frame.
    pub fn frame(self) -> (u16, &'static str) {
        match self {
            Self::Gone => (1000, ""),
            Self::Silent => (1001, "No answer to pings"),
            Self::TooLarge => (1009, "Message too big"),
            Self::TooManySockets => (1013, "Too many sockets for one user"),
            Self::Restarting => (1012, "Service restart"),
            Self::Unavailable => (1013, "Try again later"),
            Self::Malformed => (4400, "Invalid message received"),
            Self::NotInitialised => (4401, "Unauthorized"),
            Self::Forbidden => (4403, "Forbidden"),
            Self::WrongProtocol => (4406, "Subprotocol not acceptable"),
            Self::InitTimeout => (4408, "Connection initialisation timeout"),
            Self::DuplicateId => (4409, "Subscriber already exists"),
            Self::SecondInit => (4429, "Too many initialisation requests"),
        }
    }
}
