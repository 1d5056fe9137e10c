//! What a league makes of its games: seasons, matches, pots, rewards and stats.

pub mod broadcasts;
pub mod carry_over;
pub mod competitions;
pub(crate) mod daily_limits;
pub mod discord;
pub mod drafts;
pub mod feats;
pub mod founding;
pub mod franchises;
pub(crate) mod game_effects;
mod game_news;
pub mod gauntlets;
pub mod jobs;
pub mod league_import;
pub mod matchmaking;
pub mod notifications;
pub mod pots;
pub mod progression;
pub mod race;
mod result_events;
pub mod results;
pub mod simulation;
pub(crate) mod state;
pub mod stats;
pub mod submissions;
pub mod team_changes;
