//! A receiver of webhooks for each league in the run.

use sea_orm::ConnectionTrait;
use service::{
    App, Database,
    operating::admin::{self, Appointment},
    people::{accounts, admin_log::Official},
};

use crate::support::*;

const EVENTS: [&str; 4] = [
    "GAME_COMPLETED",
    "TRANSACTION",
    "DRAFT_PICK",
    "SEASON_ENDED",
];

/// The receiver of one league's events.
pub struct Listener {
    pub receiver: Receiver,
    /// This is null until it listens to one.
    pub league: Value,
}

impl Listener {
    /// It hangs until it is told to [`answer`](Self::answer), so that a fault meets a backlog.
    pub async fn start() -> Self {
        let receiver = Receiver::start().await;
        receiver.seen().state = ReceiverState::Hangs;
        Self {
            receiver,
            league: Value::Null,
        }
    }

    pub fn answer(&self) {
        self.receiver.seen().state = ReceiverState::Up;
    }

    pub async fn listen_to(&mut self, commissioner: &Client, league: &Value) {
        self.receiver
            .register(commissioner, league, json!(EVENTS))
            .await;
        self.league = league.clone();
    }

    /// Appoints a commissioner of `dynasty`, since only one may add its webhook.
    pub async fn listen_to_dynasty(&mut self, app: &App, client: &Client) {
        let commissioner = client.register("commissioner", "dynasty").await;
        let user = accounts::by_username(app, "commissioner").await.unwrap();
        let user = user.unwrap().id;
        admin::set_role(
            app,
            Official::OPERATOR,
            user,
            Appointment::Grant,
            Some("dynasty"),
        )
        .await
        .unwrap();
        let query = r#"{ league(slug: "dynasty") { id } }"#;
        let league = client.query(query, json!({})).await.ok();
        self.listen_to(&commissioner, &league["id"]).await;
    }
}

/// Whether any event has yet to be delivered.
pub async fn are_deliveries_waiting(db: &Database) -> bool {
    let waiting = "SELECT FROM webhook_deliveries WHERE next_try_at IS NOT NULL LIMIT 1";
    let found = eventually("Postgres answers", async || {
        db.execute_unprepared(waiting).await.ok()
    });
    found.await.rows_affected() > 0
}

/// A sender that a fault has struck holds its webhook for a minute, which would sit out the next faults.
pub async fn shorten_leases(db: &Database) {
    let shorten = "UPDATE webhooks SET busy_until = now() + interval '1 second'
        WHERE busy_until > now() + interval '1 second'";
    eventually("the leases are short", async || {
        db.execute_unprepared(shorten).await.ok()
    })
    .await;
}
