//! The main replies, kept whole in `replies/*.snap`, so that a change to one shows in a diff.
//!
//! After a change that is meant, run these tests with `INSTA_UPDATE=always` and read the diff.
//! Cards, dice and the time are the same in every run. Only ids and the server's port are redacted.

mod economy;
mod games;
mod people;
mod rendering;
mod seasons;

use chrono::{DateTime, Utc};

use crate::support::*;

/// This is a Wednesday at noon, so that no test crosses into another day or week.
const START: &str = "2026-04-15T12:00:00Z";

/// Starts a server whose clock stands at [`START`].
async fn start_server() -> Server {
    let server = Server::start().await;
    let start: DateTime<Utc> = START.parse().unwrap();
    server.clock.advance(start - server.clock.now());
    server
}

#[track_caller]
fn assert_reply(name: &str, reply: &Value) {
    assert_text(name, &rendering::compact_json(reply));
}

#[track_caller]
fn assert_text(name: &str, text: &str) {
    let text = rendering::redact(text);
    insta::with_settings!({
        snapshot_path => "replies",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}
