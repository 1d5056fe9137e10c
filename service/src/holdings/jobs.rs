//! The jobs of this floor. The `jobs` crate runs them.

use entity::id::TeamId;
use serde::{Deserialize, Serialize};

use crate::platform::queue::Job;

/// Warns a team whose deck for a scheduled game is no longer legal.
#[derive(Serialize, Deserialize)]
pub struct CheckScheduledDecks {
    pub team: TeamId,
}

impl Job for CheckScheduledDecks {
    const QUEUE: &'static str = "check_scheduled_decks";
}
