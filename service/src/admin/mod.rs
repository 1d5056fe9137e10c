//! What admins and the operator do to others. Each act is logged in the transaction that makes it.

mod bans;
mod grants;
mod jobs;
mod log;
mod roles;

pub use bans::{ban, unban};
pub use grants::{Grant, grant_coins, grant_packs};
pub(crate) use jobs::HAS_FAILED;
pub use jobs::{FailedJob, FailedJobList, retry_job};
pub(crate) use log::Act;
pub use log::{AdminLog, Official};
pub(crate) use roles::runs_league;
pub use roles::{Appointment, require_admin, require_commissioner, set_role};
