//! A league's own service, from which its teams and players come, and to which its results go.

pub(crate) mod client;
mod sync;

pub(crate) use sync::{refresh, set_slug};
pub use sync::{sync_team, sync_team_for};
