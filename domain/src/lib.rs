//! The rules of Dugout: cards, decks, the game, its scoring and the AI.
//!
//! Nothing here does I/O, reads a clock or is async. Randomness comes in as an
//! argument, so every function gives the same answer for the same input.

pub mod almanac;
pub mod calendar;
pub mod card;
pub mod clock;
pub mod commentary;
pub mod competition;
pub mod deck;
pub mod dice;
pub mod economy;
pub mod feats;
pub mod field;
pub mod fit;
pub mod forecast;
pub mod franchise;
pub mod game;
pub mod gauntlet;
pub mod image;
pub mod league;
pub mod manager;
pub mod matchup;
pub mod orders;
pub mod pots;
pub mod progression;
pub mod rating;
pub mod review;
pub mod scoring;
pub mod simulation;
pub mod tension;
pub mod theme;
pub mod tutorial;

/// Lets serde leave out a field that only some leagues use, so that other games are written as ever.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
