//! One operation on a socket, from `subscribe` to its last message.

use std::{sync::Arc, time::Instant};

use async_graphql::ServerError;
use futures_util::StreamExt;
use service::rate_limits::Limit;
use tokio::sync::{Semaphore, mpsc};

use super::protocol::FromServer;
use crate::{
    executor::{Caller, ConnectionId, Executor, Item},
    fault::{Fault, FaultCode},
    operation::Parameters,
    rate_limits,
};

/// The size of all of a socket's operations together.
pub(super) const ROOM: usize = 10_000;

/// A message, with the serial number of its operation: a client may reuse an id that it has completed.
///
/// It is boxed, since an outbox holds room for 32 from the start.
pub(super) type Outgoing = (u64, Box<FromServer>);

pub(super) struct Running {
    pub id: String,
    pub serial: u64,
    pub executor: Executor,
    pub caller: Caller,
    pub connection: ConnectionId,
    pub outbox: mpsc::Sender<Outgoing>,
    /// What is left of [`ROOM`].
    pub room: Arc<Semaphore>,
}

impl Running {
    pub async fn run(self, parameters: Parameters) {
        let began = Instant::now();
        let id = self.id.clone();
        let failure = self.stream(parameters).await;
        tracing::info!(
            ms = began.elapsed().as_millis() as u64,
            failed = failure.is_some(),
            "answered"
        );
        let last = match failure {
            None => FromServer::Complete { id },
            Some(payload) => FromServer::Error { id, payload },
        };
        self.send(last).await;
    }

    /// Sends each result. Gives the errors of the one that failed, if one did.
    async fn stream(&self, parameters: Parameters) -> Option<Vec<ServerError>> {
        let Self {
            executor, caller, ..
        } = self;
        let admit = async move {
            rate_limits::count_by_address(&executor.app, Limit::RequestsByAddress, caller.address)
                .await?;
            let admitted = executor.admit(caller, parameters).await?;
            let room = self
                .room
                .try_acquire_many(admitted.operation.size.try_into().unwrap_or(u32::MAX));
            let full = |_| {
                Fault::new(
                    FaultCode::QueryTooComplex,
                    format!("A socket's operations may have {ROOM} selections in all."),
                )
            };
            Ok((
                room.map_err(full)?,
                executor.stream(admitted, self.connection),
            ))
        };
        // Boxed, or its size would be held for as long as a subscription lasts.
        let (_room, mut items) = match Box::pin(admit).await {
            Ok(running) => running,
            Err(fault) => return Some(executor.refuse(fault).errors),
        };
        loop {
            match items.next().await? {
                Item::Next(payload) => {
                    self.send(FromServer::Next {
                        id: self.id.clone(),
                        payload,
                    })
                    .await
                }
                Item::Failed(response) => return Some(response.errors.clone()),
            }
        }
    }

    /// Waits while the outbox is full. It fails only once the socket is gone, which also ends this task.
    async fn send(&self, message: FromServer) {
        self.outbox.send((self.serial, message.into())).await.ok();
    }
}
