//! Apollo's protocol for subscriptions over HTTP, in which each result is one part of a multipart reply.

use axum::response::Response;
use futures_util::{Stream, StreamExt, stream};
use serde_json::json;

use super::http_stream::{self, Update};
use crate::fault::{Fault, FaultCode};

pub(super) const MEDIA_TYPE: &str = "multipart/mixed";
const CONTENT_TYPE: &str = r#"multipart/mixed;boundary="graphql";subscriptionSpec="1.0""#;
const BOUNDARY: &str = "\r\n--graphql";
/// This makes the boundary that was sent last the closing one.
const END: &str = "--\r\n";
const HEARTBEAT: &str = "{}";

/// Streams a subscription's results.
pub(super) fn subscription(updates: impl Stream<Item = Update> + Send + 'static) -> Response {
    // The first heartbeat gets the headers through a proxy at once.
    let opening = format!("{BOUNDARY}{}", part(HEARTBEAT));
    let frames = stream::iter([opening]).chain(updates.map(frame_of));
    http_stream::reply(CONTENT_TYPE, frames, part(HEARTBEAT))
}

fn frame_of(update: Update) -> String {
    match update {
        Update::Next(result) => part(&format!(r#"{{"payload":{result}}}"#)),
        Update::Failed(result) => failure(&result),
        Update::Complete => END.into(),
        Update::CutOff => {
            let message =
                "The server is restarting, or the token has stopped working. Subscribe again.";
            failure(&Fault::new(FaultCode::Unavailable, message).into_response()) + END
        }
    }
}

/// The protocol puts an error that ends the subscription outside the payload.
fn failure(result: &async_graphql::Response) -> String {
    part(&json!({ "payload": null, "errors": result.errors }).to_string())
}

/// A part is sent with the boundary that follows it, since a client reads it only once it has seen that.
fn part(json: &str) -> String {
    format!("\r\ncontent-type: application/json\r\n\r\n{json}{BOUNDARY}")
}
