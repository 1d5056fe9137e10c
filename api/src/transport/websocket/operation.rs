//! One operation on a socket, from `subscribe` to its last message.

use std::{sync::Arc, time::Instant};

use async_graphql::ServerError;
use futures_util::{StreamExt, stream::BoxStream};
use service::platform::rate_limits::Limit;
use tokio::sync::{Semaphore, SemaphorePermit, mpsc};

use super::protocol::FromServer;
use crate::{
    executor::{Caller, ConnectionId, Executor, StreamItem},
    fault::{Fault, FaultCode},
    operation::Parameters,
    rate_limits,
    sync::try_acquire,
};

/// The size of all of a socket's operations together.
pub(super) const MOST_SELECTIONS: usize = 10_000;

/// A message from an operation, on its way to the socket.
pub(super) struct Outgoing {
    /// The operation's serial number, since a client may reuse an id that it has completed.
    pub serial: u64,
    /// It is boxed, since an outbox holds room for all its messages from the start.
    pub message: Box<FromServer>,
}

pub(super) struct SocketOperation {
    /// The client's id for it.
    pub id: String,
    pub serial: u64,
    pub executor: Executor,
    pub caller: Caller,
    pub connection: ConnectionId,
    pub outbox: mpsc::Sender<Outgoing>,
    /// What is left of [`MOST_SELECTIONS`].
    pub selection_budget: Arc<Semaphore>,
}

impl SocketOperation {
    pub async fn run(self, parameters: Parameters) {
        let began = Instant::now();
        let id = self.id.clone();
        let outcome = self.send_results(parameters).await;
        tracing::info!(
            ms = began.elapsed().as_millis() as u64,
            failed = outcome.is_err(),
            "answered"
        );
        let last = match outcome {
            Ok(()) => FromServer::Complete { id },
            Err(payload) => FromServer::Error { id, payload },
        };
        self.send(last).await;
    }

    /// Sends each result, until they end or one fails.
    async fn send_results(&self, parameters: Parameters) -> Result<(), Vec<ServerError>> {
        // The future is boxed, or its size would be held for as long as a subscription lasts.
        let (_permit, mut items) = match Box::pin(self.start(parameters)).await {
            Ok(started) => started,
            Err(fault) => return Err(self.executor.refuse(fault).errors),
        };
        while let Some(item) = items.next().await {
            let payload = match item {
                StreamItem::Next(payload) => payload,
                StreamItem::Failed(response) => return Err(response.errors.clone()),
            };
            let id = self.id.clone();
            self.send(FromServer::Next { id, payload }).await;
        }
        Ok(())
    }

    /// Admits the operation. Gives its share of the socket's budget, and its results.
    async fn start(
        &self,
        parameters: Parameters,
    ) -> Result<(SemaphorePermit<'_>, BoxStream<'static, StreamItem>), Fault> {
        let app = &self.executor.app;
        rate_limits::count_by_address(app, Limit::RequestsByAddress, self.caller.address).await?;
        let admitted = self.executor.admit(&self.caller, parameters).await?;
        let Some(permit) = try_acquire(&self.selection_budget, admitted.operation.size) else {
            let message =
                format!("A socket's operations may have {MOST_SELECTIONS} selections in all.");
            return Err(Fault::new(FaultCode::QueryTooComplex, message));
        };
        Ok((permit, self.executor.stream(admitted, self.connection)))
    }

    /// Waits while the outbox is full. It fails only once the socket is gone, which also ends this task.
    async fn send(&self, message: FromServer) {
        let outgoing = Outgoing {
            serial: self.serial,
            message: Box::new(message),
        };
        self.outbox.send(outgoing).await.ok();
    }
}
