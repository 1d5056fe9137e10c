//! The `graphql-sse` protocol, in its mode of one connection for each operation.
//!
//! The frames are written here because axum cannot write the empty `data:` line that `complete` needs.

use axum::response::Response;
use futures_util::{Stream, StreamExt, future, stream};

use super::{
    http,
    http_stream::{self, Update},
};

const CONTENT_TYPE: &str = "text/event-stream; charset=utf-8";
const COMMENT: &str = ":\n\n";
const COMPLETE: &str = "event: complete\ndata:\n\n";

/// Sends one result as a whole stream.
pub(super) fn single_result(result: async_graphql::Response) -> Response {
    event_stream(stream::iter([
        next(&http::to_json(&result)),
        COMPLETE.into(),
    ]))
}

/// Streams a subscription's results.
pub(super) fn subscription(updates: impl Stream<Item = Update> + Send + 'static) -> Response {
    event_stream(updates.filter_map(|update| future::ready(event_of(update))))
}

fn event_of(update: Update) -> Option<String> {
    match update {
        Update::Next(json) => Some(next(json.get())),
        Update::Failed(result) => Some(next(&http::to_json(&result))),
        Update::Complete => Some(COMPLETE.into()),
        // A stream that ends without `complete` makes a client connect again.
        Update::CutOff => None,
    }
}

fn next(json: &str) -> String {
    format!("event: next\ndata: {json}\n\n")
}

fn event_stream(events: impl Stream<Item = String> + Send + 'static) -> Response {
    // The first comment gets the headers through a proxy at once.
    let frames = stream::iter([COMMENT.into()]).chain(events);
    http_stream::reply(CONTENT_TYPE, frames, COMMENT.into())
}
