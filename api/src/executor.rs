//! The one way from a request to the schema, whatever the transport.

use std::{
    net::IpAddr,
    ops::Deref,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use async_graphql::{Request, Response, Value};
use async_graphql_parser::types::OperationType;
use futures_util::{
    FutureExt, StreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use serde_json::value::{RawValue, to_raw_value};
use service::{
    App,
    accounts::{self, Viewer},
    health,
};
use tokio::{sync::Semaphore, time};
use tracing::{Span, field::display};

use crate::{
    allowance::{Allowance, Reader, ReplySize},
    documents::Documents,
    fault::{Fault, FaultCode, Result, code_of, never_ran, tidy},
    metrics::Metrics,
    operation::{Operation, Parameters},
    persisted::PersistedQueries,
    rate_limits,
    schema::{self, Schema},
    sharing::{Handover, Seat, Shows},
};

/// For a query to end, or a mutation to start. One that has started is not cut short, since an import may be long.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A mutation with a large reply may hold a connection while it waits for a core.
const LARGE_MUTATIONS_AT_ONCE: usize = 2;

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
    allowance: Allowance,
}

/// One result of an operation.
#[derive(Clone)]
pub(crate) enum Item {
    Next(Arc<RawValue>),
    /// Nothing follows it.
    Failed(Arc<Response>),
}

impl Item {
    /// Of a subscription. Going on after a lost item would leave a gap that the client cannot see.
    pub fn of(response: Response) -> Self {
        if response.data == Value::Null {
            Self::Failed(response.into())
        } else {
            Self::next(&response)
        }
    }

    fn next(response: &Response) -> Self {
        Self::Next(
            to_raw_value(response)
                .expect("a reply is made of JSON values")
                .into(),
        )
    }
}

/// Every request and subscriber holds one, so it is a single pointer.
#[derive(Clone)]
pub(crate) struct Executor(Arc<Shared>);

impl Deref for Executor {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

pub(crate) struct Shared {
    pub app: App,
    pub metrics: Arc<Metrics>,
    schema: Schema,
    persisted: PersistedQueries,
    documents: Documents,
    shows: Shows,
    large_mutations: Semaphore,
}

impl Executor {
    pub fn new(app: App) -> Self {
        Self(Arc::new(Shared {
            schema: schema::build(app.clone()),
            app,
            metrics: Arc::default(),
            persisted: PersistedQueries::default(),
            documents: Documents::default(),
            shows: Shows::default(),
            large_mutations: Semaphore::new(LARGE_MUTATIONS_AT_ONCE),
        }))
    }

    /// A bad token stands for nobody, so that a client with an expired one can still refresh it.
    pub async fn viewer(&self, caller: &Caller) -> Result<Option<Viewer>> {
        match caller
            .authorization
            .as_deref()
            .and_then(|value| value.split_once(' '))
        {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                let viewer = accounts::authenticate(&self.app, token.trim());
                Ok(self.app.unless_database_is_silent(viewer).await??)
            }
            _ => Ok(None),
        }
    }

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
        let reader = Reader::new(viewer.as_ref(), caller.address);
        let allowance = Allowance::new(&self.app, reader, operation.script.document.reply_size);
        Ok(Admitted {
            operation,
            viewer,
            allowance,
        })
    }

    /// The answer to a request that does not get to run.
    pub fn refuse(&self, fault: Fault) -> Response {
        let response = fault.into_response();
        self.metrics.count_errors(&response);
        response
    }

    /// Runs a query or a mutation.
    pub async fn execute(
        &self,
        Admitted {
            operation,
            viewer,
            allowance,
        }: Admitted,
    ) -> Response {
        let began = Instant::now();
        let request = allowance.apply_to(Request::from(operation.script).data(viewer));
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
        if let Some(field) = operation.fields.first().filter(|_| !never_ran(&response)) {
            self.metrics
                .time_operation(operation.kind, field, began.elapsed());
        }
        response
    }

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
                let place = time::timeout(LONGEST_WAIT, self.large_mutations.acquire());
                let _place = place.await.map_err(too_late)?;
                running.await
            }
            _ => time::timeout(LONGEST_WAIT, running)
                .await
                .map_err(too_late)?,
        }
    }

    /// Runs any kind of operation, for a transport that streams.
    pub fn stream(&self, admitted: Admitted, connection: ConnectionId) -> BoxStream<'static, Item> {
        let executor = self.clone();
        if admitted.operation.kind != OperationType::Subscription {
            let once = async move {
                let response = executor.execute(admitted).await;
                if never_ran(&response) {
                    Item::Failed(response.into())
                } else {
                    Item::next(&response)
                }
            };
            return once.into_stream().boxed();
        }
        let Admitted {
            operation: Operation { script, .. },
            viewer,
            allowance,
        } = admitted;
        let handover = Handover::default();
        let request = Request::from(script.clone()).data(viewer.clone());
        let own = self.results(
            request.data(connection).data(handover.clone()),
            allowance.clone(),
        );
        let seat = async move {
            let seat = handover
                .take()
                .map(|rest| executor.shows.seat(script, viewer, allowance, rest));
            stream::unfold(
                (seat, executor),
                |(mut seat, executor): (Option<Seat>, _)| async {
                    Some((seat.as_mut()?.next(&executor).await?, (seat, executor)))
                },
            )
        };
        let running = (
            own.chain(seat.flatten_stream()).boxed(),
            self.metrics.count_subscription(),
        );
        let until_failure = stream::unfold(Some(running), |running| async {
            let mut running = running?;
            let item = running.0.next().await?;
            let goes_on = matches!(item, Item::Next(_));
            Some((item, goes_on.then_some(running)))
        });
        until_failure.boxed()
    }

    pub fn first_result(
        &self,
        subscription: Request,
        allowance: Allowance,
    ) -> BoxFuture<'static, Item> {
        self.metrics.count_subscription_run();
        let executor = self.clone();
        let mut results = self.results(subscription, allowance);
        let nothing = || service::Error::Internal("a subscription showed nothing".into()).into();
        async move {
            results
                .next()
                .await
                .unwrap_or_else(|| Item::of(executor.refuse(nothing())))
        }
        .boxed()
    }

    fn results(&self, subscription: Request, allowance: Allowance) -> BoxStream<'static, Item> {
        let subscription = allowance.apply_to(subscription);
        let responses = async_graphql::Executor::execute_stream(&self.schema, subscription, None);
        let executor = self.clone();
        let items = AssertUnwindSafe(responses)
            .catch_unwind()
            .map(move |outcome| Item::of(executor.finish(outcome)))
            .boxed();
        if allowance.reply_size == ReplySize::Small {
            return items;
        }
        let start = Some((items, allowance, self.clone()));
        let items = stream::unfold(start, |state| async {
            let (items, allowance, executor) = state?;
            match allowance.run(items.into_future()).await {
                Ok((item, rest)) => Some((item?, Some((rest, allowance, executor)))),
                Err(error) => Some((Item::of(executor.refuse(error.into())), None)),
            }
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

/// Subscriptions as async-graphql itself runs them: as nobody, with no guard, and once for each subscriber. The benchmark's baseline.
pub fn stock_subscriptions(app: App) -> StockSubscriptions {
    let schema = schema::build(app.clone());
    let unlimited = Allowance {
        app,
        reply_size: ReplySize::Small,
    };
    Arc::new(move |request| {
        let request = unlimited.apply_to(request.data(None::<Viewer>));
        async_graphql::Executor::execute_stream(&schema, request, None)
    })
}

pub type StockSubscriptions = Arc<dyn Fn(Request) -> BoxStream<'static, Response> + Send + Sync>;
