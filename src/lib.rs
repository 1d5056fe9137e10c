//! The `dugout` command, and the private Postgres cluster that it runs.

mod backup;
pub mod cluster;
mod commands;
mod front_end;
mod settings;
mod storage;
mod telemetry;

pub use commands::Cli;
