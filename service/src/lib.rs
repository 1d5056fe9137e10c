//! Dugout's use cases, by feature. Each is one transaction, and nothing else writes to the database.

pub mod accounts;
mod app;
pub mod cards;
mod clock;
pub mod decks;
mod error;
pub mod games;
mod idempotency;
pub mod leagues;
pub mod ledger;
pub mod paging;
pub mod queue;
mod sql;
pub mod teams;
mod text;
pub mod upkeep;

pub use app::{App, Database, Options, connect, prepare};
pub use clock::Clock;
pub use error::{Code, Error, Result, UserError};
