mod client;
mod collector;
mod database;
mod discord;
mod discord_limits;
mod discord_user;
mod events;
mod faults;
mod game;
mod league;
mod league_service;
mod mailbox;
mod process;
mod push_service;
mod receiver;
mod redis;
mod server;
mod socket;
mod stored_games;

use std::time::Duration;

pub use client::{Client, Manager, PASSWORD, Reply, SESSION, contract, mutation};
pub use collector::uuid;
pub use database::{TestDatabase, rows};
pub use discord::Discord;
pub use discord_user::{Answer, DiscordUser};
pub use faults::{Network, Silenced, fill_disk, free_disk};
pub use game::{Match, default_option, option};
pub use league::{Commissioner, DYNASTY};
pub use league_service::{LeagueService, Mishap};
pub use mailbox::Mailbox;
pub use process::{Dugout, dugout, outcome, postgres_of};
pub use push_service::PushService;
pub use receiver::{Receiver, ReceiverState};
pub use serde_json::{Value, json};
pub use server::{Server, Setup, Workers};
pub use socket::Socket;
pub use stored_games::{all_events, archive_in_format_1, store_in_format_1};

pub use self::redis::Redis;

/// How long a test waits before it calls something lost. This is no measure of speed.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub async fn eventually<T>(what: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let wait = async {
        loop {
            match look().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, wait)
        .await
        .unwrap_or_else(|_| panic!("never happened: {what}"))
}

/// Reads JSON in a test, where anything unexpected is a failure.
pub trait Json {
    fn list(&self) -> &[Value];
    fn text(&self) -> &str;
    fn number(&self) -> i64;
    fn time(&self) -> chrono::DateTime<chrono::Utc> {
        self.text().parse().unwrap()
    }
    /// Gives the value at a JSON pointer in each item of a list.
    fn each(&self, pointer: &str) -> Vec<Value> {
        self.list()
            .iter()
            .map(|item| {
                item.pointer(pointer)
                    .unwrap_or_else(|| panic!("no {pointer} in {item}"))
                    .clone()
            })
            .collect()
    }
}

impl Json for Value {
    #[track_caller]
    fn list(&self) -> &[Value] {
        self.as_array()
            .unwrap_or_else(|| panic!("not a list: {self}"))
    }

    #[track_caller]
    fn text(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("not text: {self}"))
    }

    #[track_caller]
    fn number(&self) -> i64 {
        self.as_i64()
            .unwrap_or_else(|| panic!("not a number: {self}"))
    }
}
