//! The lowest floor: the plumbing that any server needs. It knows no baseball.

pub mod announcements;
pub(crate) mod batching;
pub(crate) mod clock;
pub(crate) mod cores;
pub(crate) mod database;
pub mod discord;
pub(crate) mod error;
pub(crate) mod idempotency;
pub(crate) mod images;
pub(crate) mod mail;
pub(crate) mod outbound;
pub mod paging;
pub(crate) mod push;
pub mod queue;
pub mod rate_limits;
pub(crate) mod reading;
pub(crate) mod secrets;
pub(crate) mod site;
pub(crate) mod sql;
pub(crate) mod state;
pub(crate) mod text;
pub mod wakeups;
