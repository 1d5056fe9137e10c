//! The `graphql-sse` protocol, in its mode of one connection for each operation.
//!
//! The frames are written here because axum cannot write the empty `data:` line that `complete` needs.

use std::{convert::Infallible, time::Duration};

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, stream};
use service::{Error, games::presence, people::accounts};
use tokio::time;

use super::{Server, http};
use crate::{
    executor::{Admitted, Caller, ConnectionId, StreamItem},
    fault::Result,
};

const COMMENT: &str = ":\n\n";
const COMPLETE: &str = "event: complete\ndata:\n\n";
const KEEP_ALIVE_EVERY: Duration = Duration::from_secs(12);

/// Sends one result as a whole stream.
pub(super) fn single_result(result: async_graphql::Response) -> Response {
    event_stream(events(stream::iter([http::to_json(&result)])))
}

/// Streams a subscription's results.
///
/// On a restart, or when its token stops working, the stream ends without `complete`. That makes a client connect again.
pub(super) fn subscribe(server: &Server, caller: &Caller, admitted: Admitted) -> Result<Response> {
    let executor = &server.executor;
    let viewer = admitted.viewer.as_ref();
    if caller.authorization.is_some() && viewer.is_none() {
        return Err(Error::Unauthenticated.into());
    }
    let permits = (
        server.quota.for_address(executor, caller.address)?,
        server.quota.for_viewer(viewer)?,
    );
    let revoked = accounts::until_revoked(&executor.app, viewer);
    let shutdown = server.shutdown.clone();
    let visit = presence::connect(&executor.app, viewer);
    let cut_off = async move {
        shutdown.run_until_cancelled(revoked).await;
        drop((permits, visit));
    };
    let items = executor.stream(admitted, ConnectionId::next());
    let results = items.map(|item| match item {
        StreamItem::Next(json) => json.to_string(),
        StreamItem::Failed(result) => http::to_json(&result),
    });
    Ok(event_stream(events(results).take_until(cut_off)))
}

/// Frames each result as a `next` event, and ends with `complete`.
fn events(results: impl Stream<Item = String>) -> impl Stream<Item = String> {
    let next = results.map(|json| format!("event: next\ndata: {json}\n\n"));
    next.chain(stream::iter([COMPLETE.into()]))
}

/// Makes the reply, with a comment whenever the events pause, to keep the connection open.
fn event_stream(events: impl Stream<Item = String> + Send + 'static) -> Response {
    let kept_alive = stream::unfold(events.boxed(), |mut events| async {
        let frame = match time::timeout(KEEP_ALIVE_EVERY, events.next()).await {
            Ok(event) => event?,
            Err(_) => COMMENT.into(),
        };
        Some((frame, events))
    });
    // The first comment gets the headers through a proxy at once.
    let frames = stream::iter([COMMENT.into()])
        .chain(kept_alive)
        .map(Ok::<_, Infallible>);
    let headers = [
        (
            header::CONTENT_TYPE.as_str(),
            "text/event-stream; charset=utf-8",
        ),
        (header::CACHE_CONTROL.as_str(), "no-store"),
        // This keeps nginx from buffering.
        ("x-accel-buffering", "no"),
    ];
    (headers, Body::from_stream(frames)).into_response()
}
