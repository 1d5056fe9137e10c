//! Leagues, their teams, and what those own: cards, decks and coins.

pub mod cards;
pub mod decks;
pub mod imports;
pub mod jobs;
pub(crate) mod league_events;
pub mod league_versions;
pub mod leagues;
pub mod ledger;
pub mod membership;
pub mod mutes;
pub mod news;
pub mod rosters;
pub mod sign_up;
pub(crate) mod state;
pub mod teams;
pub mod upstream;
pub mod webhooks;
