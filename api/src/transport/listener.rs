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
use service::platform::rate_limits::RateLimits;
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

use super::{Server, quota::QuotaPermit};

/// This is also how long an idle connection is kept, so it is longer than nginx keeps one.
const HEADERS_TIMEOUT: Duration = Duration::from_secs(75);
const WRITE_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a closed connection's input is read and thrown away.
const LINGER_FOR: Duration = Duration::from_secs(5);
const ACCEPT_AGAIN_AFTER: Duration = Duration::from_millis(100);
const MOST_CONNECTIONS: usize = 100_000;

/// Serves connections. It ends once `shutdown` has come and every connection is closed.
pub(super) async fn run(listener: TcpListener, router: Router, server: &Server) {
    let most_connections = server.settings.most_connections;
    let shutdown = &server.shutdown;
    let most = most_connections.map_or(MOST_CONNECTIONS, |most| most.min(MOST_CONNECTIONS));
    let capacity = Arc::new(Semaphore::new(most));
    let open = TaskTracker::new();
    let accept = async {
        while let Ok(node_permit) = capacity.clone().acquire_owned().await {
            let (stream, peer) = match listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    time::sleep(ACCEPT_AGAIN_AFTER).await;
                    continue;
                }
            };
            let Ok(peer_permit) = permit_for_peer(server, peer.ip().to_canonical()) else {
                continue;
            };
            let permits = Permits {
                _node: node_permit,
                _peer: peer_permit,
            };
            let connection = Connection::new(stream, permits, open.token());
            tokio::spawn(serve(connection, peer, router.clone(), shutdown.clone()));
        }
    };
    shutdown.run_until_cancelled(accept).await;
    drop(listener);
    open.close();
    open.wait().await;
}

/// A proxy speaks for many, so it has no limit of its own.
fn permit_for_peer(server: &Server, peer: IpAddr) -> crate::fault::Result<Option<QuotaPermit>> {
    let proxies = &server.settings.trusted_proxies;
    let is_proxy = peer.is_loopback() || proxies.iter().any(|proxy| proxy.contains(&peer));
    if is_proxy || server.executor.app.rate_limits != RateLimits::On {
        return Ok(None);
    }
    server.quota.for_peer(peer).map(Some)
}

async fn serve(
    connection: Connection,
    peer: SocketAddr,
    router: Router,
    shutdown: CancellationToken,
) {
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADERS_TIMEOUT)
        .serve_connection(TokioIo::new(connection), service);
    let mut connection = pin!(connection.with_upgrades());
    // An error is the peer's leaving, or its nonsense.
    let ended = shutdown.run_until_cancelled(connection.as_mut()).await;
    if ended.is_none() {
        connection.as_mut().graceful_shutdown();
        connection.await.ok();
    }
}

/// Counts a connection against the node's limit, and against its peer's.
struct Permits {
    _node: OwnedSemaphorePermit,
    _peer: Option<QuotaPermit>,
}

type Socket = Pin<Box<TimeoutWriter<TcpStream>>>;

/// A connection, which lives on in a WebSocket after an upgrade.
struct Connection {
    /// This is `None` only during a drop.
    stream: Option<(Socket, Permits)>,
    _open: TaskTrackerToken,
}

impl Connection {
    fn new(stream: TcpStream, permits: Permits, open: TaskTrackerToken) -> Self {
        // Events go out one small frame at a time, and must not wait for each other.
        stream.set_nodelay(true).ok();
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(WRITE_TIMEOUT));
        Self {
            stream: Some((Box::pin(stream), permits)),
            _open: open,
        }
    }

    fn poll<T>(
        &mut self,
        poll: impl FnOnce(Pin<&mut Socket>) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        match &mut self.stream {
            Some((stream, _)) => poll(Pin::new(stream)),
            None => Poll::Ready(Err(io::ErrorKind::NotConnected.into())),
        }
    }
}

/// Closing with input unread resets the connection, and the peer would lose the refusal that it was just sent.
impl Drop for Connection {
    fn drop(&mut self) {
        let Some((mut stream, permits)) = self.stream.take() else {
            return;
        };
        let Ok(runtime) = tokio::runtime::Handle::try_current() else {
            return;
        };
        runtime.spawn(time::timeout(LINGER_FOR, async move {
            stream.shutdown().await.ok();
            let mut discarded = tokio::io::sink();
            tokio::io::copy(&mut stream, &mut discarded).await.ok();
            drop(permits);
        }));
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.poll(|stream| stream.poll_read(context, buffer))
    }
}

impl AsyncWrite for Connection {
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
