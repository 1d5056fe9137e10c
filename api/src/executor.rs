//! The one way from a request to the schema, whatever the transport.

use std::{
    net::IpAddr,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Instant,
};

use async_graphql::{Response, Value};
use async_graphql_parser::types::OperationType;
use futures_util::{
    FutureExt, StreamExt,
    stream::{self, BoxStream},
};
use service::{
    App,
    accounts::{self, Viewer},
};
use tracing::{Span, field::display};

use crate::{
    fault::{Fault, Result, never_ran, tidy},
    metrics::Metrics,
    operation::{Operation, Parameters},
    persisted::PersistedQueries,
    rate_limits,
    schema::{self, Schema},
};

/// Tells a socket or a stream from the others on this node.
#[derive(Clone, Copy)]
pub(crate) struct ConnectionId(pub u64);

impl ConnectionId {
    pub fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Who sent a request.
#[derive(Clone)]
pub(crate) struct Caller {
    pub address: IpAddr,
    pub authorization: Option<Arc<str>>,
}

/// An operation that is within every limit.
pub(crate) struct Admitted {
    pub operation: Operation,
    pub viewer: Option<Viewer>,
}

/// One result of an operation.
pub(crate) enum Item {
    Next(Response),
    /// Nothing follows it.
    Failed(Response),
}

#[derive(Clone)]
pub(crate) struct Executor {
    pub app: App,
    pub metrics: Arc<Metrics>,
    schema: Schema,
    persisted: PersistedQueries,
}

impl Executor {
    pub fn new(app: App) -> Self {
        Self {
            schema: schema::build(app.clone()),
            app,
            metrics: Arc::default(),
            persisted: PersistedQueries::default(),
        }
    }

    /// A bad token stands for nobody, so that a client with an expired one can still refresh it.
    pub async fn viewer(&self, caller: &Caller) -> Result<Option<Viewer>> {
        match caller.authorization.as_deref().and_then(|value| value.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(accounts::authenticate(&self.app, token.trim()).await?)
            }
            _ => Ok(None),
        }
    }

    pub async fn admit(&self, caller: &Caller, parameters: Parameters) -> Result<Admitted> {
        let operation = Operation::new(parameters, &self.persisted)?;
        let (viewer, span) = (self.viewer(caller).await?, Span::current());
        span.record("operation", operation.fields.first().map(|name| name.as_str()));
        span.record("user", viewer.as_ref().map(|viewer| display(viewer.user)));
        rate_limits::count_operation(&self.app, caller.address, viewer.as_ref(), &operation)
            .await?;
        // It cannot be refreshed, and as nobody its tool would miss private games in silence.
        if viewer.is_none()
            && caller
                .authorization
                .as_ref()
                .is_some_and(|value| value.contains(accounts::api_tokens::PREFIX))
        {
            return Err(service::Error::Unauthenticated.into());
        }
        if operation.kind == OperationType::Mutation
            && viewer.as_ref().is_some_and(|viewer| !viewer.may_act())
        {
            return Err(service::Error::Forbidden("This token is read-only.").into());
        }
        Ok(Admitted { operation, viewer })
    }

    /// The answer to a request that does not get to run.
    pub fn refuse(&self, fault: Fault) -> Response {
        let response = fault.into_response();
        self.metrics.count_errors(&response);
        response
    }

    /// Runs a query or a mutation.
    pub async fn execute(&self, Admitted { operation, viewer }: Admitted) -> Response {
        let began = Instant::now();
        let running = AssertUnwindSafe(self.schema.execute(operation.request.data(viewer)));
        let response = self.finish(running.catch_unwind().await);
        // Only a validated name is a label, or clients could make any number of series.
        if let Some(field) = operation.fields.first().filter(|_| !never_ran(&response)) {
            self.metrics.time_operation(operation.kind, field, began.elapsed());
        }
        response
    }

    /// Runs any kind of operation, for a transport that streams.
    pub fn stream(&self, admitted: Admitted, connection: ConnectionId) -> BoxStream<'static, Item> {
        let executor = self.clone();
        if admitted.operation.kind != OperationType::Subscription {
            let once = async move {
                let response = executor.execute(admitted).await;
                if never_ran(&response) { Item::Failed(response) } else { Item::Next(response) }
            };
            return once.into_stream().boxed();
        }
        let request = admitted.operation.request.data(admitted.viewer).data(connection);
        let responses = async_graphql::Executor::execute_stream(&self.schema, request, None);
        let responses = AssertUnwindSafe(responses).catch_unwind();
        let running = (executor, responses, self.metrics.count_subscription());
        let items = stream::unfold(Some(running), |running| async {
            let (executor, mut responses, counted) = running?;
            let response = executor.finish(responses.next().await?);
            // Going on after a lost item would leave a gap that the client cannot see.
            Some(match response.data {
                Value::Null => (Item::Failed(response), None),
                _ => (Item::Next(response), Some((executor, responses, counted))),
            })
        });
        items.boxed()
    }

    /// A client gets an answer even if a resolver or the library panics.
    fn finish(&self, outcome: std::thread::Result<Response>) -> Response {
        let panicked = |_| Fault::from(service::Error::Internal("a panic".into())).into_response();
        let response = outcome.map_or_else(panicked, tidy);
        self.metrics.count_errors(&response);
        response
    }
}
