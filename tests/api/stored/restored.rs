//! A server on a restored backup, and the reading of its games in the form in which replies are recorded.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use chrono::{DateTime, TimeDelta, Utc};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::support::*;

/// A reply with more bytes of JSON than this is recorded as a digest.
const LONGEST_RECORDED_REPLY: usize = 500;

/// Gives the path of a file or folder in `tests/api/stored`.
pub fn stored_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/api/stored")
        .join(name)
}

/// Runs `dugout COMMAND ARGUMENT` on a database, and gives what it printed.
pub async fn run_command(
    database_url: String,
    command: &str,
    argument: impl AsRef<std::ffi::OsStr>,
) -> String {
    let data_dir = TempDir::new().unwrap();
    let mut dugout = dugout(data_dir.path());
    dugout.env("DATABASE_URL", database_url);
    outcome(dugout.arg(command).arg(argument)).await.unwrap()
}

/// A server that runs no jobs until it is told to.
pub struct Restored {
    pub server: Server,
    signed_in: HashMap<String, Manager>,
}

impl Restored {
    pub async fn from_backup(file: &Path) -> Self {
        let database = TestDatabase::empty();
        run_command(database.url(), "restore", file).await;
        Self {
            server: Server::start_on(database).await,
            signed_in: HashMap::new(),
        }
    }

    pub fn set_clock(&mut self, time: DateTime<Utc>) {
        self.server.clock.advance(time - self.server.clock.now());
        // Their access tokens are good only around the old time.
        self.signed_in.clear();
    }

    pub async fn user(&mut self, username: &str) -> Manager {
        if !self.signed_in.contains_key(username) {
            let stranger = self.server.stranger();
            let input = json!({ "login": username, "password": PASSWORD });
            let reply = stranger.mutate("accountSignIn", input, SESSION).await.ok();
            let user = stranger.signed_in(&reply["session"]);
            self.signed_in.insert(username.into(), user);
        }
        self.signed_in[username].clone()
    }

    /// `recorded` has the game's `id`, and the usernames of its `home` and `away` managers.
    pub async fn game(&mut self, recorded: &Value) -> Match {
        let home = recorded["home"].text();
        // Nobody manages the computer's side or an open seat.
        let away = recorded["away"].as_str().unwrap_or(home);
        Match {
            home: self.user(home).await,
            away: self.user(away).await,
            id: recorded["id"].clone(),
        }
    }

    /// Makes every waiting job due, whatever today's date, and runs them. Jobs that had failed for good are dropped.
    pub async fn run_every_job(&mut self) {
        self.set_clock(Utc::now() + TimeDelta::days(30));
        let make_due = "DELETE FROM apalis.jobs WHERE status = 'Killed';
            UPDATE apalis.jobs SET run_at = now() WHERE status = 'Pending'";
        self.server.sql(make_due).await.unwrap();
        self.server.run(Workers::Queues).await;
        self.server.queue_rests().await;
    }
}

/// The reply to an operation of `replies/parts.graphql`, as the home manager sees it. Pages are joined into one list.
pub async fn read_part(game: &Match, part: &str) -> Value {
    let document = fs::read_to_string(stored_path("replies/parts.graphql")).unwrap();
    let mut variables = json!({ "id": game.id });
    let mut items = Vec::new();
    loop {
        let request = json!({ "query": document, "operationName": part, "variables": variables });
        let mut reply = game.home.post(request).await.unwrap().ok();
        round_floats(&mut reply);
        let Some(page) = reply.get("page") else {
            return reply;
        };
        items.extend_from_slice(page["nodes"].list());
        if page["pageInfo"]["hasNextPage"] == false {
            return items.into();
        }
        variables["after"] = page["pageInfo"]["endCursor"].clone();
    }
}

/// Rounds to four places, since the last digits of a probability may differ between machines.
pub fn round_floats(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(round_floats),
        Value::Object(fields) => fields.values_mut().for_each(round_floats),
        Value::Number(number) if number.is_f64() => {
            *value = json!((number.as_f64().unwrap() * 1e4).round() / 1e4);
        }
        _ => {}
    }
}

/// Keeps a short reply as it is, and replaces a long one by its length and digest.
pub fn as_recorded(reply: &Value) -> Value {
    let mut sorted = reply.clone();
    sorted.sort_all_objects();
    let text = sorted.to_string();
    if text.len() <= LONGEST_RECORDED_REPLY {
        return sorted;
    }
    let digest = hex::encode(&Sha256::digest(&text)[..16]);
    format!("{} bytes, SHA-256 {digest}", text.len()).into()
}
