//! The one way from a request to the schema, whatever the transport.

mod streaming;
mod token_scope;

use std::{
    net::IpAddr,
    ops::Deref,
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use async_graphql::{Request, Response};
use async_graphql_parser::types::OperationType;
use futures_util::FutureExt;
use service::{
    App,
    operating::health,
    people::accounts::{self, Viewer},
};
pub(crate) use streaming::{ConnectionId, StreamItem};
use tokio::{sync::Semaphore, time};
use tracing::{Span, field::display};

use crate::{
    allowance::{Allowance, Reader, ReplySize},
    documents::Documents,
    fault::{Fault, FaultCode, Result, code_of, never_ran, tidy_errors},
    metrics::Metrics,
    operation::{Operation, Parameters},
    persisted::PersistedQueries,
    rate_limits,
    schema::{self, Schema},
    sharing::SharedRuns,
};

/// How long a query may take to end, or a mutation to start.
///
/// A mutation that has started is not cut short, since an import may be long.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A mutation with a large reply may hold a connection while it waits for a core.
const LARGE_MUTATIONS_AT_ONCE: usize = 2;

/// Who sent a request.
#[derive(Clone)]
pub(crate) struct Caller {
    pub address: IpAddr,
    /// The `Authorization` header, or what a socket sent in its place.
    pub authorization: Option<Arc<str>>,
}

impl Caller {
    fn bearer_token(&self) -> Option<&str> {
        let (scheme, token) = self.authorization.as_deref()?.split_once(' ')?;
        scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
    }

    /// Forgets any other sort of `Authorization`, such as the password that a browser sends to a proxy.
    pub fn with_bearer_token_only(mut self) -> Self {
        if self.bearer_token().is_none() {
            self.authorization = None;
        }
        self
    }

    fn sent_api_token(&self) -> bool {
        let mut words = self.authorization.as_deref().unwrap_or_default().split(' ');
        words.any(accounts::api_tokens::is_api_token)
    }
}

/// An operation that is within every limit.
pub(crate) struct Admitted {
    pub operation: Operation,
    pub viewer: Option<Viewer>,
    allowance: Allowance,
}

/// Admits operations and runs them.
///
/// Every request and subscriber holds one, so it is a single pointer.
#[derive(Clone)]
pub(crate) struct Executor(Arc<ExecutorState>);

impl Deref for Executor {
    type Target = ExecutorState;

    fn deref(&self) -> &ExecutorState {
        &self.0
    }
}

pub(crate) struct ExecutorState {
    pub app: App,
    pub metrics: Arc<Metrics>,
    schema: Schema,
    persisted: PersistedQueries,
    documents: Documents,
    shared_runs: SharedRuns,
    large_mutations: Semaphore,
}

impl Executor {
    pub fn new(app: App) -> Self {
        Self(Arc::new(ExecutorState {
            schema: schema::build(app.clone()),
            app,
            metrics: Arc::default(),
            persisted: PersistedQueries::default(),
            documents: Documents::default(),
            shared_runs: SharedRuns::default(),
            large_mutations: Semaphore::new(LARGE_MUTATIONS_AT_ONCE),
        }))
    }

    /// Finds who is signed in.
    ///
    /// A bad token stands for nobody, so that a client with an expired one can still refresh it.
    pub async fn viewer(&self, caller: &Caller) -> Result<Option<Viewer>> {
        let Some(token) = caller.bearer_token() else {
            return Ok(None);
        };
        let viewer = accounts::authenticate(&self.app, token);
        Ok(self.app.unless_database_is_silent(viewer).await??)
    }

    /// Guards and parses a request, reads its session, and counts it against the rate limits.
    pub async fn admit(&self, caller: &Caller, parameters: Parameters) -> Result<Admitted> {
        let operation = Operation::new(parameters, &self.persisted, &self.documents)?;
        let viewer = self.viewer(caller).await?;
        let span = Span::current();
        span.record(
            "operation",
            operation.fields.first().map(|name| name.as_str()),
        );
        span.record("user", viewer.as_ref().map(|viewer| display(viewer.user)));
        rate_limits::count_operation(&self.app, caller.address, viewer.as_ref(), &operation)
            .await?;

        // An API token cannot be refreshed, and as nobody its tool would miss private games in silence.
        if viewer.is_none() && caller.sent_api_token() {
            return Err(service::Error::Unauthenticated.into());
        }
        if let Some(viewer) = &viewer {
            token_scope::check(viewer, &operation)?;
        }

        let reader = Reader::new(viewer.as_ref(), caller.address);
        let allowance = Allowance::new(&self.app, reader, operation.request.document.reply_size);
        Ok(Admitted {
            operation,
            viewer,
            allowance,
        })
    }

    /// Makes the answer to a request that does not get to run, and counts its error.
    pub fn refuse(&self, fault: Fault) -> Response {
        let response = fault.into_response();
        self.metrics.count_errors(&response);
        response
    }

    /// Runs a query or a mutation.
    pub async fn execute(&self, admitted: Admitted) -> Response {
        let Admitted {
            operation,
            viewer,
            allowance,
        } = admitted;
        let began = Instant::now();
        let request = Request::from(operation.request).data(viewer);
        let request = allowance.apply_to(request, operation.kind);
        let running = self.run(request, operation.kind, &allowance);
        let response = match self.app.unless_database_is_silent(running).await.flatten() {
            Ok(outcome) => self.finish(outcome),
            Err(error) => self.refuse(error.into()),
        };
        let is_unavailable = |error| code_of(error) == Some(FaultCode::Unavailable);
        if operation.kind == OperationType::Mutation && response.errors.iter().any(is_unavailable) {
            health::note_failed_write(&self.app);
        }
        // Only a validated name is a label, or clients could make any number of series.
        if !never_ran(&response)
            && let Some(field) = operation.fields.first()
        {
            self.metrics
                .time_operation(operation.kind, field, began.elapsed());
        }
        response
    }

    /// Runs a request within its time limit. The inner error is a panic.
    async fn run(
        &self,
        request: Request,
        kind: OperationType,
        allowance: &Allowance,
    ) -> service::Result<std::thread::Result<Response>> {
        let schema = self.schema.clone();
        let running = Box::pin(async move { schema.execute(request).await });
        let running = allowance.run(AssertUnwindSafe(running).catch_unwind());
        let too_late = |_| service::Error::Unavailable("a request waited too long".into());
        match (kind, allowance.reply_size) {
            (OperationType::Mutation, ReplySize::Small) => running.await,
            (OperationType::Mutation, ReplySize::Large) => {
                let permit = time::timeout(LONGEST_WAIT, self.large_mutations.acquire());
                let _permit = permit.await.map_err(too_late)?;
                running.await
            }
            _ => time::timeout(LONGEST_WAIT, running)
                .await
                .map_err(too_late)?,
        }
    }

    /// A client gets an answer even if a resolver or the library panics.
    fn finish(&self, outcome: std::thread::Result<Response>) -> Response {
        let response = match outcome {
            Ok(response) => tidy_errors(response),
            Err(_) => Fault::from(service::Error::Internal("a panic".into())).into_response(),
        };
        self.metrics.count_errors(&response);
        response
    }
}
