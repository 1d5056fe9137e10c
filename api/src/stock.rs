//! The benchmark's baseline: Dugout's subscriptions, as async-graphql itself would run them.

use std::sync::Arc;

use async_graphql::{Executor, Request, Response};
use async_graphql_parser::types::OperationType;
use futures_util::stream::BoxStream;
use service::{App, people::accounts::Viewer};

use crate::{
    allowance::{Allowance, ReplySize},
    schema,
};

/// Runs a subscription, and gives its results.
pub type StockSubscriptions = Arc<dyn Fn(Request) -> BoxStream<'static, Response> + Send + Sync>;

/// Runs subscriptions with no viewer, with no guard, and once for each subscriber.
pub fn stock_subscriptions(app: App) -> StockSubscriptions {
    let schema = schema::build(app.clone());
    let unlimited = Allowance {
        app,
        reply_size: ReplySize::Small,
    };
    Arc::new(move |request| {
        let request = unlimited.apply_to(request.data(None::<Viewer>), OperationType::Subscription);
        Executor::execute_stream(&schema, request, None)
    })
}
