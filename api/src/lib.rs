//! The GraphQL API: its schema, and the transports that carry it. Each resolver only calls `service`.
//!
//! A request arrives by a `transport`, passes the `guard`, becomes an `operation`, and is run
//! against the `schema` by the `executor`.

#![recursion_limit = "256"]

mod allowance;
mod documents;
mod executor;
mod fault;
mod guard;
mod metrics;
mod normalise;
mod operation;
mod persisted;
mod rate_limits;
mod schema;
mod selections;
mod sharing;
mod stock;
mod sync;
mod transport;

pub use schema::sdl;
pub use stock::{StockSubscriptions, stock_subscriptions};
pub use transport::{CorsOrigins, FrontEnd, Settings, serve};
