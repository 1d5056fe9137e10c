//! Franchise leagues, in which each player has one owner: rosters, drafts, claims, and how the
//! computer runs a club.

mod assignment;
pub mod auction;
pub mod claims;
pub mod computer;
pub mod draft;
pub mod odds_trial;
mod player;
mod roster;
mod rules;
mod slots;
pub mod trial;

pub use player::Player;
pub use roster::{Arrangement, Preference, RosterFault, RosterLimits};
pub use rules::{
    ClaimsDay, DraftFormat, DraftOrder, DraftRules, FreeAgents, MoveRules, RosterRules,
};

/// The most teams that a franchise league may be founded with.
pub const MOST_TEAMS: usize = 32;
