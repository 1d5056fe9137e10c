//! The GraphQL API: its schema, and the transports that carry it. Each resolver only calls `service`.

mod executor;
mod fault;
mod guard;
mod normalise;
mod schema;
mod transport;

pub use schema::sdl;
pub use transport::router;
