//! The jobs of this floor. The `jobs` crate runs them.

use entity::id::{LeagueId, TeamId};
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

/// Moves a league's draft on as far as it can go without a person.
#[derive(Serialize, Deserialize)]
pub struct AdvanceDraft {
    pub league: LeagueId,
}

impl Job for AdvanceDraft {
    const QUEUE: &'static str = "advance_draft";
}
