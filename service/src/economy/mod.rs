//! How cards and coins change hands, and the XP and feats that this earns.

pub mod achievements;
pub(crate) mod collector_rewards;
pub mod crafting;
pub(crate) mod feat_weeks;
pub mod jobs;
pub mod market;
pub mod packs;
pub mod trades;
pub(crate) mod xp;
