//! Accepts connections, and bounds their number and how long one may stall. `axum::serve` does neither.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    pin::{Pin, pin},
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use axum::{Router, extract::ConnectInfo};
use hyper::{Request, server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use service::rate_limits::RateLimits;
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf},
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
    time,
};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::{
    sync::CancellationToken,
    task::{TaskTracker, task_tracker::TaskTrackerToken},
};
use tower::ServiceExt;

use super::{Server, quota::Place};

/// Also how long an idle connection is kept, so it is longer than nginx keeps one.
const HEADERS_WITHIN: Duration = Duration::from_secs(75);
const WRITE_WITHIN: Duration = Duration::from_secs(20);
const LINGER_FOR: Duration = Duration::from_secs(5);
const ACCEPT_AGAIN_AFTER: Duration = Duration::from_millis(100);
const MOST_CONNECTIONS: usize = 100_000;

/// Ends once `shutdown` has come and every connection is closed.
pub(super) async fn run(listener: TcpListener, router: Router, server: &Server) {
    let most_connections = server.settings.most_connections;
    let shutdown = &server.shutdown;
    let most = most_connections.map_or(MOST_CONNECTIONS, |most| most.min(MOST_CONNECTIONS));
    let room = Arc::new(Semaphore::new(most));
    let open = TaskTracker::new();
    let accept = async {
        while let Ok(place) = room.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let Ok(share) = share_of(server, peer.ip().to_canonical()) else {
                        continue;
                    };
                    let link = Link::new(stream, (place, share), open.token());
                    tokio::spawn(serve(link, peer, router.clone(), shutdown.clone()));
                }
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    time::sleep(ACCEPT_AGAIN_AFTER).await;
                }
            }
        }
    };
    shutdown.run_until_cancelled(accept).await;
    drop(listener);
    open.close();
    open.wait().await;
}

/// A proxy speaks for many, so it has no limit of its own.
fn share_of(server: &Server, peer: IpAddr) -> crate::fault::Result<Option<Place>> {
    let is_proxy = peer.is_loopback()
        || server
            .settings
            .trusted_proxies
            .iter()
            .any(|proxy| proxy.contains(&peer));
    let is_limited = !is_proxy && server.executor.app.rate_limits == RateLimits::On;
    is_limited.then(|| server.quota.for_peer(peer)).transpose()
}

async fn serve(link: Link, peer: SocketAddr, router: Router, shutdown: CancellationToken) {
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADERS_WITHIN)
        .serve_connection(TokioIo::new(link), service);
    let mut connection = pin!(connection.with_upgrades());
    // An error is the peer's leaving, or its nonsense.
    if shutdown
        .run_until_cancelled(connection.as_mut())
        .await
        .is_none()
    {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

/// In the node's count of connections, and in the peer's.
type Places = (OwnedSemaphorePermit, Option<Place>);
type Stream = Pin<Box<TimeoutWriter<TcpStream>>>;

/// A connection, which lives on in a WebSocket after an upgrade.
struct Link {
    /// Taken only on a drop.
    stream: Option<(Stream, Places)>,
    _open: TaskTrackerToken,
}

impl Link {
    fn new(stream: TcpStream, place: Places, open: TaskTrackerToken) -> Self {
        // Events go out one small frame at a time, and must not wait for each other.
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(WRITE_WITHIN));
        Self {
            stream: Some((Box::pin(stream), place)),
            _open: open,
        }
    }

    fn poll<T>(
        &mut self,
        poll: impl FnOnce(Pin<&mut Stream>) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        match &mut self.stream {
            Some((stream, _)) => poll(Pin::new(stream)),
            None => Poll::Ready(Err(io::ErrorKind::NotConnected.into())),
        }
    }
}

/// Closing with input unread resets the connection, and the peer would lose the refusal that it was just sent.
impl Drop for Link {
    fn drop(&mut self) {
        let runtime = tokio::runtime::Handle::try_current().ok();
        let Some(((mut stream, place), runtime)) = self.stream.take().zip(runtime) else {
            return;
        };
        runtime.spawn(time::timeout(LINGER_FOR, async move {
            stream.shutdown().await.ok();
            tokio::io::copy(&mut stream, &mut tokio::io::sink())
                .await
                .ok();
            drop(place);
        }));
    }
}

impl AsyncRead for Link {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.poll(|stream| stream.poll_read(context, buffer))
    }
}

impl AsyncWrite for Link {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll(|stream| stream.poll_write(context, bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll(|stream| stream.poll_flush(context))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll(|stream| stream.poll_shutdown(context))
    }
}
