//! Runs operations for the transports that stream their results: WebSockets and event streams.

use std::{
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use async_graphql::{Request, Response, Value};
use async_graphql_parser::types::OperationType;
use futures_util::{
    FutureExt, StreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use serde_json::value::{RawValue, to_raw_value};

use super::{Admitted, Executor};
use crate::{
    allowance::{Allowance, ReplySize},
    fault::never_ran,
    metrics::GaugeGuard,
    sharing::{Handover, Subscriber},
};

/// Tells a socket or a stream from the others on this node.
#[derive(Clone, Copy)]
pub(crate) struct ConnectionId(pub u64);

impl ConnectionId {
    /// The benchmark's baseline has no ids for its connections, so they all count as this one.
    pub const BASELINE: Self = Self(0);

    pub fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// One result of an operation, for a transport that streams.
#[derive(Clone)]
pub(crate) enum StreamItem {
    /// The result is serialised already, so that many subscribers can share the text.
    Next(Arc<RawValue>),
    /// Nothing follows it.
    Failed(Arc<Response>),
}

impl StreamItem {
    /// A result with no data ends a subscription: going on would leave a gap that the client cannot see.
    pub fn of_subscription(response: Response) -> Self {
        if response.data == Value::Null {
            Self::Failed(response.into())
        } else {
            Self::next(&response)
        }
    }

    fn next(response: &Response) -> Self {
        let json = to_raw_value(response).expect("a reply is made of JSON values");
        Self::Next(json.into())
    }
}

impl Executor {
    /// Runs any kind of operation, for a transport that streams.
    pub fn stream(
        &self,
        admitted: Admitted,
        connection: ConnectionId,
    ) -> BoxStream<'static, StreamItem> {
        if admitted.operation.kind == OperationType::Subscription {
            return self.subscribe(admitted, connection);
        }
        let executor = self.clone();
        let only_result = async move {
            let response = executor.execute(admitted).await;
            if never_ran(&response) {
                StreamItem::Failed(response.into())
            } else {
                StreamItem::next(&response)
            }
        };
        only_result.into_stream().boxed()
    }

    /// Gives the results of the subscriber's own run, and then those of any shared run that it joins.
    fn subscribe(
        &self,
        admitted: Admitted,
        connection: ConnectionId,
    ) -> BoxStream<'static, StreamItem> {
        let Admitted {
            operation,
            viewer,
            allowance,
        } = admitted;
        let prepared = operation.request;
        let handover = Handover::default();
        let request = Request::from(prepared.clone())
            .data(viewer.clone())
            .data(connection)
            .data(handover.clone());
        let own_results = self.results(request, allowance.clone());

        let executor = self.clone();
        let shared_results = async move {
            // Only a game's states and events are handed over.
            let Some(watch) = handover.take() else {
                return stream::empty().boxed();
            };
            let subscriber = executor
                .shared_runs
                .join(prepared, viewer, allowance, watch);
            executor.shared_results(subscriber)
        };
        let items = own_results.chain(shared_results.flatten_stream());
        until_failure(items.boxed(), self.metrics.count_subscription())
    }

    fn shared_results(self, subscriber: Subscriber) -> BoxStream<'static, StreamItem> {
        let items = stream::unfold((subscriber, self), |(mut subscriber, executor)| async {
            let item = subscriber.next(&executor).await?;
            Some((item, (subscriber, executor)))
        });
        items.boxed()
    }

    /// Runs a subscription for one update of a game, which the request carries.
    pub fn first_result(
        &self,
        subscription: Request,
        allowance: Allowance,
    ) -> BoxFuture<'static, StreamItem> {
        self.metrics.count_subscription_run();
        let executor = self.clone();
        let mut results = self.results(subscription, allowance);
        Box::pin(async move {
            results.next().await.unwrap_or_else(|| {
                let error = service::Error::Internal("a subscription showed nothing".into());
                StreamItem::of_subscription(executor.refuse(error.into()))
            })
        })
    }

    fn results(
        &self,
        subscription: Request,
        allowance: Allowance,
    ) -> BoxStream<'static, StreamItem> {
        let subscription = allowance.apply_to(subscription, OperationType::Subscription);
        let responses = async_graphql::Executor::execute_stream(&self.schema, subscription, None);
        let executor = self.clone();
        let items = AssertUnwindSafe(responses)
            .catch_unwind()
            .map(move |outcome| StreamItem::of_subscription(executor.finish(outcome)))
            .boxed();
        match allowance.reply_size {
            ReplySize::Small => items,
            ReplySize::Large => self.build_as_large_replies(items, allowance),
        }
    }

    /// Builds each of `items` off the async threads. The stream ends if that is refused.
    fn build_as_large_replies(
        &self,
        items: BoxStream<'static, StreamItem>,
        allowance: Allowance,
    ) -> BoxStream<'static, StreamItem> {
        let start = Some((items, allowance, self.clone()));
        let items = stream::unfold(start, |state| async {
            let (items, allowance, executor) = state?;
            match allowance.run(items.into_future()).await {
                Ok((item, rest)) => Some((item?, Some((rest, allowance, executor)))),
                Err(error) => Some((
                    StreamItem::of_subscription(executor.refuse(error.into())),
                    None,
                )),
            }
        });
        items.boxed()
    }
}

/// Ends a subscription after its first failure. It counts in the metrics until it ends.
fn until_failure(
    items: BoxStream<'static, StreamItem>,
    counted: GaugeGuard,
) -> BoxStream<'static, StreamItem> {
    let items = stream::unfold(Some((items, counted)), |running| async {
        let (mut items, counted) = running?;
        let item = items.next().await?;
        let rest = match item {
            StreamItem::Next(_) => Some((items, counted)),
            StreamItem::Failed(_) => None,
        };
        Some((item, rest))
    });
    items.boxed()
}
