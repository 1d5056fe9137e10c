//! What admins, commissioners and the operator do to others. Each act is logged in the transaction that makes it.

mod bans;
mod cards;
pub mod first_admin;
mod grants;
mod jobs;
mod set_role;

pub use bans::{BannedList, ban, unban};
pub use cards::move_cards;
pub use grants::{Grant, grant_coins, grant_packs};
pub(crate) use jobs::HAS_FAILED;
pub use jobs::{FailedJob, FailedJobList, retry_job};
pub use set_role::{Appointment, set_role};
