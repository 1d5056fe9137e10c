//! GraphQL over a WebSocket. async-graphql's own handler departs from the protocol and bounds nothing.

mod operation;
mod protocol;

use std::{collections::HashMap, pin::pin, sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    response::Response,
};
use operation::{Outgoing, Running};
use protocol::{Close, FromClient, FromServer};
use service::{
    accounts::{self, Viewer},
    presence,
    rate_limits::Limit,
};
use tokio::{
    sync::{Semaphore, mpsc},
    time::{self, Instant},
};
use tokio_util::task::AbortOnDropHandle;

use tracing::Instrument;

use super::{LARGEST_REQUEST, RequestId, Server, accept::Json, http};
use crate::{
    executor::{Caller, ConnectionId},
    fault::{Fault, FaultCode},
    operation::Parameters,
    rate_limits,
};

const INIT_WITHIN: Duration = Duration::from_secs(10);
/// Keeps proxies from closing a quiet socket, and finds peers that have vanished.
const PING_EVERY: Duration = Duration::from_secs(25);
const MOST_UNANSWERED_PINGS: u8 = 3;
const MOST_OPERATIONS: usize = 100;
const LONGEST_ID: usize = 200;
const OUTBOX: usize = 32;
/// Clients say little, and the default is 128 KB a socket.
const READ_BUFFER: usize = 1024;

pub(super) fn accept(
    server: Server,
    caller: Caller,
    id: RequestId,
    upgrade: WebSocketUpgrade,
) -> Response {
    let place = match server.quota.for_address(&server.executor, caller.address) {
        Ok(place) => place,
        Err(fault) => return http::reply(Json::Plain, server.executor.refuse(fault)),
    };
    let upgrade = upgrade
        .protocols([protocol::NAME])
        .read_buffer_size(READ_BUFFER)
        .max_message_size(LARGEST_REQUEST)
        .max_frame_size(LARGEST_REQUEST);
    upgrade.on_upgrade(move |socket| async move {
        let (outbox, outgoing) = mpsc::channel(OUTBOX);
        let mut connection = Connection {
            server,
            socket,
            outbox,
            caller: Caller {
                authorization: None,
                ..caller
            },
            id,
            serial: ConnectionId::next(),
            unanswered_pings: 0,
            room: Arc::new(Semaphore::new(operation::ROOM)),
            operations: HashMap::new(),
            started: 0,
        };
        let Err(close) = connection.serve(outgoing).await;
        let (code, reason) = close.frame();
        drop(place);
        connection.operations.clear();
        // The peer may be gone already.
        connection
            .write(Message::Close(Some(CloseFrame {
                code,
                reason: reason.into(),
            })))
            .await
            .ok();
    })
}

struct Connection {
    server: Server,
    socket: WebSocket,
    outbox: mpsc::Sender<Outgoing>,
    caller: Caller,
    id: RequestId,
    serial: ConnectionId,
    unanswered_pings: u8,
    room: Arc<Semaphore>,
    /// By the client's id, with the serial number.
    operations: HashMap<String, (u64, AbortOnDropHandle<()>)>,
    started: u64,
}

impl Connection {
    async fn serve(
        &mut self,
        mut outgoing: mpsc::Receiver<Outgoing>,
    ) -> Result<std::convert::Infallible, Close> {
        self.socket.protocol().ok_or(Close::WrongProtocol)?;
        let shutdown = self.server.shutdown.clone();
        let viewer = shutdown
            .run_until_cancelled(Box::pin(self.initialise()))
            .await
            .ok_or(Close::Restarting)??;
        let _place = self
            .server
            .quota
            .for_viewer(viewer.as_ref())
            .map_err(|_| Close::TooManySockets)?;
        let _visit = presence::connect(&self.server.executor.app, viewer.as_ref());
        let mut revoked = pin!(accounts::until_revoked(
            &self.server.executor.app,
            viewer.as_ref()
        ));
        self.send(FromServer::ConnectionAck).await?;

        // What is seldom awaited is boxed, since every socket holds this future.
        let mut pings = time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let mut restart = pin!(shutdown.cancelled());
        loop {
            tokio::select! {
                message = self.read() => Box::pin(self.handle(message?)).await?,
                Some((serial, message)) = outgoing.recv() => self.forward(serial, *message).await?,
                _ = pings.tick() => self.ping().await?,
                () = &mut revoked => return Err(Close::Forbidden),
                () = &mut restart => return Err(Close::Restarting),
            }
        }
    }

    async fn initialise(&mut self) -> Result<Option<Viewer>, Close> {
        let deadline = Instant::now() + INIT_WITHIN;
        let credentials = loop {
            match time::timeout_at(deadline, self.read())
                .await
                .map_err(|_| Close::InitTimeout)??
            {
                FromClient::ConnectionInit { payload } => break payload,
                FromClient::Subscribe { .. } => return Err(Close::NotInitialised),
                message => self.handle(message).await?,
            }
        };
        let authorization = credentials.and_then(|credentials| credentials.authorization);
        self.caller.authorization = authorization
            .filter(|value| !value.is_empty())
            .map(Arc::from);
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
        self.write(Message::Ping(Default::default())).await
    }

    async fn handle(&mut self, message: FromClient) -> Result<(), Close> {
        // An operation is counted in its own task, where it can be refused alone.
        if !matches!(message, FromClient::Subscribe { .. }) {
            self.count_message().await?;
        }
        match message {
            FromClient::ConnectionInit { .. } => return Err(Close::SecondInit),
            FromClient::Subscribe { id, payload } => self.start(id, payload).await?,
            FromClient::Complete { id } => drop(self.operations.remove(&id)),
            FromClient::Ping {} => self.send(FromServer::Pong).await?,
            FromClient::Pong {} => {}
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
            let fault = Fault::new(
                FaultCode::QueryTooComplex,
                format!("A socket may run {MOST_OPERATIONS} operations at once."),
            );
            return self
                .send(FromServer::Error {
                    id,
                    payload: self.server.executor.refuse(fault).errors,
                })
                .await;
        }
        self.started += 1;
        let running = Running {
            id: id.clone(),
            serial: self.started,
            executor: self.server.executor.clone(),
            caller: self.caller.clone(),
            connection: self.serial,
            outbox: self.outbox.clone(),
            room: self.room.clone(),
        };
        let span = self.id.numbered(self.started).span(self.caller.address);
        let task = tokio::spawn(running.run(parameters).instrument(span));
        self.operations
            .insert(id, (self.started, AbortOnDropHandle::new(task)));
        Ok(())
    }

    /// Passes an operation's message on, unless the client has completed that operation meanwhile.
    async fn forward(&mut self, serial: u64, message: FromServer) -> Result<(), Close> {
        if let FromServer::Next { id, .. }
        | FromServer::Error { id, .. }
        | FromServer::Complete { id } = &message
        {
            if self
                .operations
                .get(id)
                .is_none_or(|&(current, _)| current != serial)
            {
                return Ok(());
            }
            if !matches!(message, FromServer::Next { .. }) {
                self.operations.remove(id);
            }
        }
        self.send(message).await
    }

    async fn send(&mut self, message: FromServer) -> Result<(), Close> {
        self.write(Message::text(
            serde_json::to_string(&message).map_err(|_| Close::Unavailable)?,
        ))
        .await
    }

    /// The listener fails a write that the peer does not take in time.
    async fn write(&mut self, message: Message) -> Result<(), Close> {
        self.socket
            .send(message)
            .await
            .map_err(|_| Close::Unavailable)
    }

    async fn read(&mut self) -> Result<FromClient, Close> {
        loop {
            let message = self.socket.recv().await.ok_or(Close::Gone)?;
            self.unanswered_pings = 0;
            match message.map_err(|error| error.into_inner().downcast().map(|error| *error)) {
                Ok(Message::Text(text)) => {
                    return serde_json::from_str(&text).map_err(|_| Close::Malformed);
                }
                // Reading on is what sends the reply to a ping or a close.
                Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_)) => {}
                Err(Ok(tungstenite::Error::Capacity(_))) => return Err(Close::TooLarge),
                Ok(Message::Binary(_)) | Err(_) => return Err(Close::Malformed),
            }
        }
    }
}
