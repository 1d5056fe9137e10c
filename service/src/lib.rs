//! Dugout's use cases, by feature. Each is one transaction, and nothing else writes to the database.

pub mod accounts;
pub mod admin;
pub mod announcements;
mod app;
pub mod audit;
pub mod cards;
mod clock;
pub mod crafting;
pub mod decks;
mod error;
pub mod games;
mod idempotency;
pub mod inbox;
pub mod leagues;
pub mod ledger;
pub mod market;
pub mod packs;
pub mod paging;
pub mod progression;
pub mod queue;
mod sql;
pub mod teams;
mod text;
pub mod trades;
pub mod upkeep;

pub use app::{App, Database, Options, connect, prepare};
pub use clock::Clock;
pub use error::{Code, Error, Result, UserError};
