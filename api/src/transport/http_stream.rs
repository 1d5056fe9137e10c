//! What event streams and multipart replies share: a subscription's results over one long HTTP reply.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    body::Body,
    http::header,
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, stream};
use serde_json::value::RawValue;
use service::{Error, games::presence, people::accounts};
use tokio::time;

use super::Server;
use crate::{
    executor::{Admitted, Caller, ConnectionId, StreamItem},
    fault::Result,
};

const KEEP_ALIVE_EVERY: Duration = Duration::from_secs(12);

/// What a subscription has to say next. Each protocol frames it in its own way.
pub(super) enum Update {
    Next(Arc<RawValue>),
    /// The subscription has failed, and this is its last result.
    Failed(Arc<async_graphql::Response>),
    Complete,
    /// The server is restarting, or the token has stopped working. The client should subscribe again.
    CutOff,
}

/// Streams a subscription's updates, up to a `Complete` or a `CutOff`.
pub(super) fn subscribe(
    server: &Server,
    caller: &Caller,
    admitted: Admitted,
) -> Result<impl Stream<Item = Update> + use<>> {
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
    let cut_off = Box::pin(async move {
        shutdown.run_until_cancelled(revoked).await;
        drop((permits, visit));
    });
    let items = executor.stream(admitted, ConnectionId::next());
    Ok(stream::unfold(
        Some(items.take_until(cut_off)),
        |items| async {
            let mut items = items?;
            Some(match items.next().await {
                Some(StreamItem::Next(result)) => (Update::Next(result), Some(items)),
                Some(StreamItem::Failed(result)) => (Update::Failed(result), Some(items)),
                None if items.take_result().is_some() => (Update::CutOff, None),
                None => (Update::Complete, None),
            })
        },
    ))
}

/// Makes the reply, with `keep_alive` whenever the frames pause, to keep the connection open.
pub(super) fn reply(
    content_type: &'static str,
    frames: impl Stream<Item = String> + Send + 'static,
    keep_alive: String,
) -> Response {
    let kept_alive = stream::unfold(
        (frames.boxed(), keep_alive),
        |(mut frames, keep_alive)| async {
            let frame = match time::timeout(KEEP_ALIVE_EVERY, frames.next()).await {
                Ok(frame) => frame?,
                Err(_) => keep_alive.clone(),
            };
            Some((Ok::<_, Infallible>(frame), (frames, keep_alive)))
        },
    );
    let headers = [
        (header::CONTENT_TYPE.as_str(), content_type),
        (header::CACHE_CONTROL.as_str(), "no-store"),
        // This keeps nginx from buffering.
        ("x-accel-buffering", "no"),
    ];
    (headers, Body::from_stream(kept_alive)).into_response()
}
