//! GraphQL over a WebSocket. async-graphql's own handler departs from the protocol and bounds nothing.

mod operation;
mod protocol;

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    extract::{
        WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    response::Response,
};
use operation::{Outgoing, Running};
use protocol::{Close, FromClient, FromServer};
use tokio::{
    sync::mpsc,
    time::{self, Instant},
};
use tokio_util::task::AbortOnDropHandle;

use super::{LARGEST_REQUEST, Server};
use crate::{
    executor::Parameters,
    fault::{Fault, QUERY_TOO_COMPLEX},
};

const INIT_WITHIN: Duration = Duration::from_secs(10);
const WRITE_WITHIN: Duration = Duration::from_secs(20);
/// Keeps proxies from closing a quiet socket, and finds peers that have vanished.
const PING_EVERY: Duration = Duration::from_secs(25);
const MOST_OPERATIONS: usize = 100;
const LONGEST_ID: usize = 200;
const OUTBOX: usize = 32;
/// Clients say little, and the default is 128 KB a socket.
const READ_BUFFER: usize = 4096;

pub(super) fn accept(server: Server, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade
        .protocols([protocol::NAME])
        .read_buffer_size(READ_BUFFER)
        .max_message_size(LARGEST_REQUEST)
        .max_frame_size(LARGEST_REQUEST);
    upgrade.on_upgrade(|socket| async move {
        let (outbox, outgoing) = mpsc::channel(OUTBOX);
        let mut connection = Connection {
            server,
            socket,
            outbox,
            authorization: None,
            operations: HashMap::new(),
            started: 0,
        };
        let Err(close) = connection.serve(outgoing).await;
        let (code, reason) = close.frame();
        // The peer may be gone already.
        connection
            .write(Message::Close(Some(CloseFrame { code, reason: reason.into() })))
            .await
            .ok();
    })
}

struct Connection {
    server: Server,
    socket: WebSocket,
    outbox: mpsc::Sender<Outgoing>,
    authorization: Option<Arc<str>>,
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
        time::timeout(INIT_WITHIN, self.initialise()).await.map_err(|_| Close::InitTimeout)??;
        let mut pings = time::interval_at(Instant::now() + PING_EVERY, PING_EVERY);
        let shutdown = self.server.shutdown.clone();
        loop {
            tokio::select! {
                message = read(&mut self.socket) => self.handle(message?).await?,
                Some((serial, message)) = outgoing.recv() => self.forward(serial, message).await?,
                _ = pings.tick() => self.write(Message::Ping(Default::default())).await?,
                () = shutdown.cancelled() => return Err(Close::Restarting),
            }
        }
    }

    async fn initialise(&mut self) -> Result<(), Close> {
        loop {
            match read(&mut self.socket).await? {
                FromClient::ConnectionInit { payload } => {
                    self.authorization = payload
                        .and_then(|payload| payload.authorization)
                        .filter(|value| !value.is_empty())
                        .map(Arc::from);
                    let viewer = self
                        .server
                        .executor
                        .viewer(self.authorization.as_deref())
                        .await
                        .map_err(|_| Close::Unavailable)?;
                    if self.authorization.is_some() && viewer.is_none() {
                        return Err(Close::Forbidden);
                    }
                    return self.send(FromServer::ConnectionAck).await;
                }
                FromClient::Subscribe { .. } => return Err(Close::NotInitialised),
                message => self.handle(message).await?,
            }
        }
    }

    async fn handle(&mut self, message: FromClient) -> Result<(), Close> {
        match message {
            FromClient::ConnectionInit { .. } => return Err(Close::SecondInit),
            FromClient::Subscribe { id, payload } => self.start(id, payload).await?,
            FromClient::Complete { id } => drop(self.operations.remove(&id)),
            FromClient::Ping {} => self.send(FromServer::Pong).await?,
            FromClient::Pong {} => {}
        }
        Ok(())
    }

    async fn start(&mut self, id: String, parameters: Parameters) -> Result<(), Close> {
        if id.len() > LONGEST_ID {
            return Err(Close::Malformed);
        }
        if self.operations.contains_key(&id) {
            return Err(Close::DuplicateId);
        }
        if self.operations.len() >= MOST_OPERATIONS {
            let fault = Fault::new(
                QUERY_TOO_COMPLEX,
                format!("A socket may run {MOST_OPERATIONS} operations at once."),
            );
            return self
                .send(FromServer::Error { id, payload: fault.into_response().errors })
                .await;
        }
        self.started += 1;
        let running = Running {
            id: id.clone(),
            serial: self.started,
            executor: self.server.executor.clone(),
            authorization: self.authorization.clone(),
            outbox: self.outbox.clone(),
        };
        self.operations.insert(
            id,
            (self.started, AbortOnDropHandle::new(tokio::spawn(running.run(parameters)))),
        );
        Ok(())
    }

    /// Passes an operation's message on, unless the client has completed that operation meanwhile.
    async fn forward(&mut self, serial: u64, message: FromServer) -> Result<(), Close> {
        if let FromServer::Next { id, .. }
        | FromServer::Error { id, .. }
        | FromServer::Complete { id } = &message
        {
            if self.operations.get(id).is_none_or(|&(current, _)| current != serial) {
                return Ok(());
            }
            if !matches!(message, FromServer::Next { .. }) {
                self.operations.remove(id);
            }
        }
        self.send(message).await
    }

    async fn send(&mut self, message: FromServer) -> Result<(), Close> {
        self.write(Message::text(serde_json::to_string(&message).map_err(|_| Close::Unavailable)?))
            .await
    }

    async fn write(&mut self, message: Message) -> Result<(), Close> {
        time::timeout(WRITE_WITHIN, self.socket.send(message))
            .await
            .map_err(|_| Close::Unavailable)?
            .map_err(|_| Close::Gone)
    }
}

async fn read(socket: &mut WebSocket) -> Result<FromClient, Close> {
    loop {
        match socket.recv().await {
            Some(Ok(Message::Text(text))) => {
                return serde_json::from_str(&text).map_err(|_| Close::Malformed);
            }
            // Reading on is what sends the reply to a ping or a close.
            Some(Ok(Message::Ping(_) | Message::Pong(_) | Message::Close(_))) => {}
            Some(Ok(Message::Binary(_)) | Err(_)) => return Err(Close::Malformed),
            None => return Err(Close::Gone),
        }
    }
}
