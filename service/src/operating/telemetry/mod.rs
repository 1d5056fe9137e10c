//! What front ends report of their use. It stays on this server, and not for long.

mod activity;

pub use activity::{Activity, DayOfActivity, EventCount, activity};
use chrono::TimeDelta;
use sea_orm::{ConnectionTrait, TransactionTrait};
use serde::Serialize;

use crate::{
    App, Code, Result, UserError,
    people::accounts::Viewer,
    platform::{
        rate_limits::{self, Limit},
        sql::statement,
        text,
    },
};

pub const KEPT_FOR: TimeDelta = TimeDelta::days(30);
const LARGEST_BATCH: usize = 50;
const LONGEST_NAME: usize = 40;
const LONGEST_DETAIL: usize = 100;

#[derive(Serialize)]
pub struct ClientEvent {
    pub name: String,
    pub detail: Option<String>,
}

impl ClientEvent {
    fn check(&self, place: usize) -> Result<(), UserError> {
        let fits = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        if !(1..=LONGEST_NAME).contains(&self.name.len()) || !self.name.bytes().all(fits) {
            let shape = format!(
                "A name is 1 to {LONGEST_NAME} lower-case letters, digits and underscores."
            );
            return Err(Code::InvalidInput.at(&format!("events.{place}.name"), shape));
        }
        text::plain(
            &format!("events.{place}.detail"),
            self.detail.as_deref().unwrap_or(""),
            LONGEST_DETAIL,
        )
        .map(drop)
    }
}

/// Gives how many were kept: none for a user who has opted out.
pub async fn record(app: &App, viewer: &Viewer, events: Vec<ClientEvent>) -> Result<u64> {
    if events.len() > LARGEST_BATCH {
        return Err(Code::LimitReached
            .at("events", format!("Send at most {LARGEST_BATCH} at a time."))
            .into());
    }
    events
        .iter()
        .enumerate()
        .try_for_each(|(place, event)| event.check(place))?;
    rate_limits::spend(
        app,
        Limit::ClientEventsByUser,
        viewer.user,
        events.len() as u64,
    )
    .await?;
    // The lock keeps a batch from landing just after an opt-out.
    let keep = "INSERT INTO client_events SELECT id, name, detail, $3
        FROM (SELECT id FROM users WHERE id = $1 AND shares_telemetry FOR SHARE) AS willing,
            jsonb_to_recordset($2) AS (name text, detail text)";
    let values = [
        viewer.user.into(),
        serde_json::to_value(events)?.into(),
        app.clock.now().into(),
    ];
    Ok(app
        .db
        .execute_raw(statement(keep, values))
        .await?
        .rows_affected())
}

/// Opting out also deletes what the user has sent.
pub async fn set_sharing(app: &App, viewer: &Viewer, is_shared: bool) -> Result<()> {
    let txn = app.db.begin().await?;
    for write in [
        "UPDATE users SET shares_telemetry = $2 WHERE id = $1",
        "DELETE FROM client_events WHERE user_id = $1 AND NOT $2",
    ] {
        txn.execute_raw(statement(write, [viewer.user.into(), is_shared.into()]))
            .await?;
    }
    Ok(txn.commit().await?)
}

pub(crate) async fn forget_old(app: &App) -> Result<()> {
    let before = app.clock.now() - KEPT_FOR;
    app.db
        .execute_raw(statement(
            "DELETE FROM client_events WHERE created_at <= $1",
            [before.into()],
        ))
        .await?;
    Ok(())
}
