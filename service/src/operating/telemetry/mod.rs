//! What front ends report of their use. It stays on this server, and not for long.

mod activity;

pub use activity::{Activity, DayOfActivity, EventCount, activity};
use chrono::TimeDelta;
use entity::{client_event, user};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, TransactionTrait,
};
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

/// How long a reported event is kept.
pub const KEPT_FOR: TimeDelta = TimeDelta::days(30);
const LARGEST_BATCH: usize = 50;
const LONGEST_NAME: usize = 40;
const LONGEST_DETAIL: usize = 100;

/// One thing that a front end reports.
#[derive(Serialize)]
pub struct ClientEvent {
    pub name: String,
    pub detail: Option<String>,
}

impl ClientEvent {
    /// `index` is the event's place in its batch, which a refusal names.
    fn check(&self, index: usize) -> Result<(), UserError> {
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        if !(1..=LONGEST_NAME).contains(&self.name.len()) || !self.name.bytes().all(is_allowed) {
            let message = format!(
                "A name is 1 to {LONGEST_NAME} lower-case letters, digits and underscores."
            );
            return Err(Code::InvalidInput.at(&format!("events.{index}.name"), message));
        }
        let detail = self.detail.as_deref().unwrap_or("");
        text::plain(&format!("events.{index}.detail"), detail, LONGEST_DETAIL)?;
        Ok(())
    }
}

/// Stores a batch of events, and gives how many were kept: none for a user who has opted out.
pub async fn record(app: &App, viewer: &Viewer, events: Vec<ClientEvent>) -> Result<u64> {
    if events.len() > LARGEST_BATCH {
        let message = format!("Send at most {LARGEST_BATCH} at a time.");
        return Err(Code::LimitReached.at("events", message).into());
    }
    for (index, event) in events.iter().enumerate() {
        event.check(index)?;
    }
    let cost = events.len() as u64;
    rate_limits::spend(app, Limit::ClientEventsByUser, viewer.user, cost).await?;
    // The lock keeps a batch from landing just after an opt-out.
    let keep = "INSERT INTO client_events (user_id, name, detail, created_at)
        SELECT id, name, detail, $3
        FROM (SELECT id FROM users WHERE id = $1 AND shares_telemetry FOR SHARE) AS willing,
            jsonb_to_recordset($2) AS (name text, detail text)";
    let values = [
        viewer.user.into(),
        serde_json::to_value(events)?.into(),
        app.clock.now().into(),
    ];
    let kept = app.db.execute_raw(statement(keep, values)).await?;
    Ok(kept.rows_affected())
}

/// Opts the user in or out. Opting out also deletes what the user has sent.
pub async fn set_sharing(app: &App, viewer: &Viewer, is_shared: bool) -> Result<()> {
    let txn = app.db.begin().await?;
    user::Entity::update_many()
        .set(user::ActiveModel {
            shares_telemetry: Set(is_shared),
            ..Default::default()
        })
        .filter(user::Column::Id.eq(viewer.user))
        .exec(&txn)
        .await?;
    if !is_shared {
        client_event::Entity::delete_many()
            .filter(client_event::Column::UserId.eq(viewer.user))
            .exec(&txn)
            .await?;
    }
    Ok(txn.commit().await?)
}

pub(crate) async fn forget_old(app: &App) -> Result<()> {
    let before = app.clock.now() - KEPT_FOR;
    client_event::Entity::delete_many()
        .filter(client_event::Column::CreatedAt.lte(before))
        .exec(&app.db)
        .await?;
    Ok(())
}
