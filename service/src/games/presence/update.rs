//! One update of who is present, in one transaction.

use entity::id::GameId;
use sea_orm::{ConnectionTrait, DatabaseTransaction, TransactionTrait};
use serde_json::json;

use super::{attendance, register::Report, watch};
use crate::{
    App, Result,
    games::heartbeat,
    people::recent_requests::Requests,
    platform::{
        announcements::{Announcement, announce},
        sql::statement,
    },
};

/// Any number that no other program uses for an advisory lock in this database.
const UPDATE_LOCK: i64 = 0x726f_6c6c;

/// An update that is not yet committed, so that matchmaking can go by the same view of who is there.
pub(crate) struct PresenceUpdate {
    pub txn: DatabaseTransaction,
    /// The users who have made a request since the last update, as a JSON list of `user_id` and `at`.
    pub requests: serde_json::Value,
    reported_requests: Requests,
    report: Report,
    due: Vec<attendance::Due>,
}

impl PresenceUpdate {
    /// Writes down who is on this node, and moves each side's attendance on by what all the nodes have written.
    ///
    /// It gives `None` while turns cannot be stored, since nobody is absent who could not play.
    pub async fn begin(app: &App) -> Result<Option<Self>> {
        heartbeat::keep_heartbeat(app).await?;
        if app.games.outages.is_storage_failing() {
            return Ok(None);
        }
        let report = app.games.register.report();
        let reported_requests = app.people.recent_requests.unreported();
        let requests = reported_requests
            .iter()
            .map(|(user, at)| json!({ "user_id": user, "at": at }))
            .collect();

        let txn = app.db.begin().await?;
        let lock = statement("SELECT pg_advisory_xact_lock($1)", [UPDATE_LOCK.into()]);
        txn.execute_raw(lock).await?;
        write_node(app, &txn, &report).await?;
        let due = attendance::update_rows(&txn, &requests, app.clock.now()).await?;
        Ok(Some(Self {
            txn,
            requests,
            reported_requests,
            report,
            due,
        }))
    }

    /// Commits the update, and then acts on the sides that have stayed away or come back.
    pub async fn finish(self, app: &App) -> Result<()> {
        let changed: Vec<GameId> = self.report.changed_audiences.iter().copied().collect();
        for (game, spectators) in watch::spectators(&self.txn, &changed).await? {
            announce(&self.txn, Announcement::Audience { game, spectators }).await?;
        }
        self.txn.commit().await?;
        app.games.register.acknowledge(&self.report);
        app.people.recent_requests.forget(&self.reported_requests);
        attendance::settle(app, self.due).await
    }
}

async fn write_node(app: &App, txn: &DatabaseTransaction, report: &Report) -> Result<()> {
    let write =
        "INSERT INTO nodes (id, seen_at, users, audiences) VALUES ($1, clock_timestamp(), $2, $3)
        ON CONFLICT (id) DO UPDATE SET seen_at = clock_timestamp(), users = $2, audiences = $3";
    let users: Vec<_> = report.users.iter().map(|user| user.0).collect();
    let values = [
        app.games.register.node.into(),
        users.into(),
        json!(report.audiences).into(),
    ];
    txn.execute_raw(statement(write, values)).await?;
    Ok(())
}
