//! The rules, checked from outside the crate: known answers in `cases/`, and random play.

mod clubs;
mod decks;
mod economy;
mod fitting;
mod random_games;
mod scenario;
mod scoring;
mod shipped;
mod tables;
