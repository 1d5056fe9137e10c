//! A league's own service, from which its teams and players come, and to which its results go.

mod client;
mod key;
mod submissions;
mod sync;

pub(crate) use key::forget_key_if_moved;
pub use key::set_key;
pub(crate) use submissions::queue_result;
pub use submissions::{Status, retry_results, status, submit_due};
pub(crate) use sync::refresh;
pub use sync::{sync_team, sync_team_for};
