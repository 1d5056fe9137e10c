//! What admins, commissioners and the operator do to others. Each act is logged in the transaction that makes it.

mod bans;
mod cards;
mod grants;
mod jobs;
mod log;
mod roles;

pub use bans::{ban, unban};
pub use cards::move_cards;
pub use grants::{Grant, grant_coins, grant_packs};
pub(crate) use jobs::HAS_FAILED;
pub use jobs::{FailedJob, FailedJobList, retry_job};
pub(crate) use log::Act;
pub use log::{AdminLog, Official};
pub use roles::{
    Appointment, is_commissioner, require_admin, require_commissioner, require_commissioner_over,
    set_role,
};
pub(crate) use roles::{admins, commissioners_of, runs_league};
