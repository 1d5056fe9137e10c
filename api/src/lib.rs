//! The GraphQL API: its schema, and the transports that carry it. Each resolver only calls `service`.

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
mod sharing;
mod transport;

pub use executor::{StockSubscriptions, stock_subscriptions};
pub use schema::sdl;
pub use transport::{CorsOrigins, FrontEnd, Settings, serve};
