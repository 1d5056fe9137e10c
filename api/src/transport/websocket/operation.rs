//! One operation on a socket, from `subscribe` to its last message.

use std::sync::Arc;

use async_graphql::{Response, Value};
use async_graphql_parser::types::OperationType;
use futures_util::StreamExt;
use tokio::sync::mpsc;

use super::protocol::FromServer;
use crate::executor::{Executor, Operation, Parameters, tidy};

/// A message, with the serial number of its operation: a client may reuse an id that it has completed.
pub(super) type Outgoing = (u64, FromServer);

pub(super) struct Running {
    pub id: String,
    pub serial: u64,
    pub executor: Executor,
    pub authorization: Option<Arc<str>>,
    pub outbox: mpsc::Sender<Outgoing>,
}

impl Running {
    pub async fn run(self, parameters: Parameters) {
        let last = match self.stream(parameters).await {
            Ok(()) => FromServer::Complete { id: self.id.clone() },
            Err(failed) => FromServer::Error { id: self.id.clone(), payload: tidy(*failed).errors },
        };
        self.send(last).await;
    }

    async fn stream(&self, parameters: Parameters) -> Result<(), Box<Response>> {
        let operation = Operation::new(parameters).map_err(|fault| fault.into_response())?;
        let authorization = self.authorization.as_deref();
        if operation.kind != OperationType::Subscription {
            let response = self.executor.execute(operation, authorization).await;
            let never_ran = response.errors.first().is_some_and(|error| error.path.is_empty());
            return self.next(response, never_ran).await;
        }
        let mut responses = self
            .executor
            .subscribe(operation, authorization)
            .await
            .map_err(|fault| fault.into_response())?;
        while let Some(response) = responses.next().await {
            // Going on after a lost item would leave a gap that the client cannot see.
            let is_lost = response.data == Value::Null;
            self.next(response, is_lost).await?;
        }
        Ok(())
    }

    async fn next(&self, payload: Response, has_failed: bool) -> Result<(), Box<Response>> {
        if has_failed {
            return Err(payload.into());
        }
        self.send(FromServer::Next { id: self.id.clone(), payload }).await;
        Ok(())
    }

    /// Waits while the outbox is full. It fails only once the socket is gone, which also ends this task.
    async fn send(&self, message: FromServer) {
        self.outbox.send((self.serial, message)).await.ok();
    }
}
