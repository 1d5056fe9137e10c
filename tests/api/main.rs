//! Dugout from outside: over real HTTP and WebSockets, on real Postgres and Redis, and as a process.

mod accounts;
mod cards;
mod clients;
mod commands;
mod crafting;
mod deadlines;
mod decks;
mod documents;
mod games;
mod inbox;
mod limits;
mod lobby;
mod market;
mod packs;
mod privacy;
mod process;
mod queue;
mod races;
mod rewards;
mod schema;
mod sockets;
mod subscriptions;
mod support;
mod trades;
mod turns;
mod workload;
