//! The top floor: whatever reads or acts across all the others.

pub mod admin;
pub mod audit;
pub mod demo;
pub mod health;
pub mod notice;
pub mod presence_updates;
pub mod previews;
pub mod start_up;
pub mod telemetry;
pub mod upkeep;
pub mod user_data;
