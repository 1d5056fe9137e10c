//! The rules, checked from outside the crate: known answers in `cases/`, and random play.

use dugout_domain as domain;

mod almanac;
mod broadcasts;
mod calendar;
mod clubs;
mod competitions;
mod deck_help;
mod decks;
mod earnings;
mod economy;
mod editions;
mod feats;
mod fitting;
mod forecast;
mod franchise;
mod invariants;
mod league_rolls;
mod made_up;
mod managers;
mod odds;
mod own_cards;
mod pots;
mod races;
mod random_games;
mod rating;
mod rest;
mod reviews;
mod scenario;
mod scoring;
mod shipped;
mod splits;
mod steering;
mod tables;
mod tutorial;
