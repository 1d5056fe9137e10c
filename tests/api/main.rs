//! Dugout from outside: over real HTTP and WebSockets, on real Postgres and Redis, and as a process.

mod accounts;
mod cards;
mod clients;
mod commands;
mod deadlines;
mod decks;
mod documents;
mod games;
mod limits;
mod lobby;
mod privacy;
mod process;
mod schema;
mod sockets;
mod subscriptions;
mod support;
mod turns;
