//! GraphQL over a WebSocket. async-graphql's own handler departs from the protocol and bounds nothing.

mod operation;
mod protocol;
mod wire;

use std::{collections::HashMap, pin::pin, sync::Arc, time::Duration};

use async_graphql::ServerError;
use axum::response::Response;
use operation::{Outgoing, SocketOperation};
use protocol::{Close, Dialect, FromClient, FromLegacyServer, FromServer};
use service::{
    games::presence,
    people::accounts::{self, Viewer},
    platform::rate_limits::Limit,
};
use tokio::{
    sync::{Semaphore, mpsc},
    time::{self, Instant},
};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;
use tungstenite::{Message, protocol::CloseFrame};
pub(super) use wire::Upgrade;
use wire::Wire;

use super::{RequestId, Server, http};
use crate::{
    executor::{Caller, ConnectionId},
    fault::{Fault, FaultCode},
    operation::Parameters,
    rate_limits,
};

const INIT_TIMEOUT: Duration = Duration::from_secs(10);
/// Pings keep proxies from closing a quiet socket, and find peers that have vanished.
const PING_EVERY: Duration = Duration::from_secs(25);
const MOST_UNANSWERED_PINGS: u8 = 3;
const MOST_OPERATIONS: usize = 100;
const LONGEST_ID: usize = 200;
const OUTBOX_CAPACITY: usize = 32;

/// Upgrades a request to a socket, and serves that until it closes.
pub(super) fn accept(server: Server, caller: Caller, id: RequestId, upgrade: Upgrade) -> Response {
    let permit = match server.quota.for_address(&server.executor, caller.address) {
        Ok(permit) => permit,
        Err(fault) => return http::refusal(&server.executor, fault),
    };
    let Upgrade {
        reply,
        dialect,
        connection,
    } = upgrade;
    tokio::spawn(async move {
        let Some(socket) = Box::pin(Wire::open(connection)).await.map(Box::new) else {
            return;
        };
        let (outbox, outgoing) = mpsc::channel(OUTBOX_CAPACITY);
        let mut connection = SocketConnection {
            server,
            socket,
            dialect: dialect.unwrap_or(Dialect::Current),
            outbox,
            caller: caller.with_bearer_token_only(),
            request_id: id,
            connection_id: ConnectionId::next(),
            unanswered_pings: 0,
            selection_budget: Arc::new(Semaphore::new(operation::MOST_SELECTIONS)),
            operations: HashMap::new(),
            operations_started: 0,
        };
        let Err(close) = match dialect {
            Some(_) => connection.serve(outgoing).await,
            None => Err(Close::WrongProtocol),
        };
        drop(permit);
        Box::pin(connection.close(close)).await;
    });
    reply
}

struct SocketConnection {
    server: Server,
    /// It is boxed, or the task would hold room for each place that it is moved through.
    socket: Box<Wire>,
    dialect: Dialect,
    outbox: mpsc::Sender<Outgoing>,
    caller: Caller,
    request_id: RequestId,
    connection_id: ConnectionId,
    unanswered_pings: u8,
    selection_budget: Arc<Semaphore>,
    /// The operations that are running, by the client's ids for them.
    operations: HashMap<String, OperationTask>,
    operations_started: u64,
}

struct OperationTask {
    serial: u64,
    _task: AbortOnDropHandle<()>,
}

impl SocketConnection {
    /// Serves the socket until there is a reason to close it.
    async fn serve(
        &mut self,
        mut outgoing: mpsc::Receiver<Outgoing>,
    ) -> Result<std::convert::Infallible, Close> {
        let server = self.server.clone();
        let shutdown = &server.shutdown;
        let initialised = shutdown.run_until_cancelled(Box::pin(self.initialise()));
        let viewer = initialised.await.ok_or(Close::Restarting)??;
        let viewer = viewer.as_ref();
        let _permit = server
            .quota
            .for_viewer(viewer)
            .map_err(|_| Close::TooManySockets)?;
        let _visit = presence::connect(&server.executor.app, viewer);
        let mut revoked = pin!(accounts::until_revoked(&server.executor.app, viewer));
        self.send(FromServer::ConnectionAck).await?;
        Box::pin(self.send_if_legacy(FromLegacyServer::KeepAlive)).await?;

        // What is seldom awaited is boxed, since every socket holds this future.
        let mut pings = time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let mut restart = pin!(shutdown.cancelled());
        loop {
            tokio::select! {
                message = self.read() => Box::pin(self.handle(message?)).await?,
                Some(next) = outgoing.recv() => self.forward(next).await?,
                _ = pings.tick() => Box::pin(self.ping()).await?,
                () = &mut revoked => return Err(Close::Forbidden),
                () = &mut restart => return Err(Close::Restarting),
            }
        }
    }

    /// Says why the socket is closed. The peer may be gone already, so nothing here can fail.
    async fn close(mut self, close: Close) {
        let (code, reason) = close.frame();
        self.operations.clear();
        if matches!(close, Close::Forbidden) {
            // A client of the older protocol shows this message, and not the reason for a close.
            let payload = ServerError::new(reason, None);
            let refusal = FromLegacyServer::ConnectionError { payload };
            self.send_if_legacy(refusal).await.ok();
        }
        let frame = Some(CloseFrame {
            code: code.into(),
            reason: reason.into(),
        });
        self.socket.send_control(Message::Close(frame)).await.ok();
    }

    /// Waits for `connection_init`, and finds who it signs in. Without a token in it, the upgrade's own counts.
    async fn initialise(&mut self) -> Result<Option<Viewer>, Close> {
        let deadline = Instant::now() + INIT_TIMEOUT;
        let credentials = loop {
            let message = time::timeout_at(deadline, self.read()).await;
            match message.map_err(|_| Close::InitTimeout)?? {
                FromClient::ConnectionInit { payload } => break payload,
                FromClient::Subscribe { .. } | FromClient::Start { .. } => {
                    return Err(Close::NotInitialised);
                }
                message => self.handle(message).await?,
            }
        };
        let authorization = credentials.and_then(|credentials| credentials.authorization);
        if let Some(authorization) = authorization.filter(|value| !value.is_empty()) {
            self.caller.authorization = Some(authorization.into());
        }
        match self.server.executor.viewer(&self.caller).await {
            Ok(None) if self.caller.authorization.is_some() => Err(Close::Forbidden),
            viewer => viewer.map_err(|_| Close::Unavailable),
        }
    }

    async fn ping(&mut self) -> Result<(), Close> {
        if self.unanswered_pings == MOST_UNANSWERED_PINGS {
            return Err(Close::Silent);
        }
        self.unanswered_pings += 1;
        self.send_if_legacy(FromLegacyServer::KeepAlive).await?;
        let ping = Message::Ping(Default::default());
        self.socket.send_control(ping).await
    }

    async fn handle(&mut self, message: FromClient) -> Result<(), Close> {
        // An operation is counted in its own task, where it can be refused alone.
        if !matches!(
            message,
            FromClient::Subscribe { .. } | FromClient::Start { .. }
        ) {
            self.count_message().await?;
        }
        match message {
            FromClient::ConnectionInit { .. } => return Err(Close::SecondInit),
            FromClient::Subscribe { id, payload } => self.start(id, payload).await?,
            FromClient::Complete { id } => {
                self.operations.remove(&id);
            }
            FromClient::Ping {} => self.send(FromServer::Pong).await?,
            FromClient::Pong {} => {}
            FromClient::Start { id, payload } => {
                // Python's `gql` misses the name of the protocol that was agreed, and then speaks the older one.
                self.dialect = Dialect::Legacy;
                self.start(id, payload).await?;
            }
            FromClient::Stop { id } => {
                if self.operations.remove(&id).is_some() {
                    self.send(FromServer::Complete { id }).await?;
                }
            }
            FromClient::ConnectionTerminate {} => return Err(Close::Gone),
        }
        Ok(())
    }

    async fn count_message(&mut self) -> Result<(), Close> {
        let counted = rate_limits::count_by_address(
            &self.server.executor.app,
            Limit::RequestsByAddress,
            self.caller.address,
        );
        counted.await.map_err(|_| Close::Unavailable)
    }

    async fn start(&mut self, id: String, parameters: Parameters) -> Result<(), Close> {
        if id.len() > LONGEST_ID {
            return Err(Close::Malformed);
        }
        if self.operations.contains_key(&id) {
            return Err(Close::DuplicateId);
        }
        if self.operations.len() >= MOST_OPERATIONS {
            self.count_message().await?;
            let message = format!("A socket may run {MOST_OPERATIONS} operations at once.");
            let fault = Fault::new(FaultCode::QueryTooComplex, message);
            let payload = self.server.executor.refuse(fault).errors;
            return self.send(FromServer::Error { id, payload }).await;
        }
        self.operations_started += 1;
        let serial = self.operations_started;
        let operation = SocketOperation {
            id: id.clone(),
            serial,
            executor: self.server.executor.clone(),
            caller: self.caller.clone(),
            connection: self.connection_id,
            outbox: self.outbox.clone(),
            selection_budget: self.selection_budget.clone(),
        };
        let span = self.request_id.numbered(serial).span(self.caller.address);
        let task = tokio::spawn(operation.run(parameters).instrument(span));
        let _task = AbortOnDropHandle::new(task);
        self.operations.insert(id, OperationTask { serial, _task });
        Ok(())
    }

    /// Passes an operation's message on, unless the client has completed that operation meanwhile.
    async fn forward(&mut self, outgoing: Outgoing) -> Result<(), Close> {
        let message = *outgoing.message;
        if let Some(id) = message.operation_id() {
            let running = self.operations.get(id);
            if running.is_none_or(|running| running.serial != outgoing.serial) {
                return Ok(());
            }
            let is_last = !matches!(message, FromServer::Next { .. });
            if is_last {
                self.operations.remove(id);
            }
        }
        self.send(message).await
    }

    async fn send(&mut self, message: FromServer) -> Result<(), Close> {
        let json = message
            .to_json(self.dialect)
            .map_err(|_| Close::Unavailable)?;
        self.socket.send_text(json).await
    }

    async fn send_if_legacy(&mut self, message: FromLegacyServer<'_>) -> Result<(), Close> {
        if self.dialect != Dialect::Legacy {
            return Ok(());
        }
        let json = serde_json::to_string(&message).map_err(|_| Close::Unavailable)?;
        self.socket.send_text(json).await
    }

    async fn read(&mut self) -> Result<FromClient, Close> {
        loop {
            let message = self.socket.receive().await?;
            self.unanswered_pings = 0;
            match message {
                Message::Text(text) => {
                    return serde_json::from_str(&text).map_err(|_| Close::Malformed);
                }
                // Reading on is what sends the reply to a ping or a close.
                Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
                Message::Binary(_) | Message::Frame(_) => return Err(Close::Malformed),
            }
        }
    }
}
