//! The rules, checked from outside the crate: known answers in `cases/`, and random play.

mod almanac;
mod clubs;
mod deck_help;
mod decks;
mod economy;
mod fitting;
mod forecast;
mod managers;
mod random_games;
mod rating;
mod scenario;
mod scoring;
mod shipped;
mod tables;
