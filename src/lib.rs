//! The `dugout` command, and the private Postgres cluster that it runs.

pub mod cluster;
mod commands;
mod lahman;
mod settings;
mod storage;

pub use commands::Cli;
