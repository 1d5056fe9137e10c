//! The life of a franchise league between its drafts: moves, claims, and the rollover to a new year.

pub mod claims;
mod clubs;
mod moves;
mod rollover;

pub use clubs::{add_club, set_autopilot};
pub use moves::{drop_player, sign};
pub use rollover::{keepers, roll_over, set_keepers};

use entity::id::TeamId;

use super::competitions;
use crate::{Result, holdings::rosters::Franchise};

/// The teams from the worst record to the best.
///
/// Before this year has a result, that is the order of its draft. Failing that, the newest team is first.
async fn worst_first(franchise: &Franchise<'_>) -> Result<Vec<TeamId>> {
    let mut order = Vec::new();
    if let Some(season) = franchise.year.season.clone() {
        let standings = competitions::with_fixtures(franchise.txn, season)
            .await?
            .standings();
        if standings.iter().any(|line| line.wins > 0) {
            order.extend(standings.iter().rev().map(|line| line.team));
        }
    }
    if let Some(draft) = franchise.year.draft.as_ref().filter(|_| order.is_empty()) {
        order.clone_from(&draft.teams.0);
    }
    let mut teams = franchise.team_ids();
    teams.reverse();
    teams.sort_by_key(|team| order.iter().position(|other| other == team));
    Ok(teams)
}
