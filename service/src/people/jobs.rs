//! The jobs of this floor. The `jobs` crate runs them.

use chrono::{DateTime, Utc};
use entity::{
    id::{NotificationId, TeamId, UserId},
    notification::{Channel, Kind},
};
use serde::{Deserialize, Serialize};

use crate::platform::queue::Job;

/// Who gets a piece of news.
#[derive(Serialize, Deserialize)]
pub enum Recipient {
    User(UserId),
    /// Each of the team's managers gets it.
    Team(TeamId),
}

/// Puts news in the inbox of each of its recipients.
#[derive(Serialize, Deserialize)]
pub struct Notify {
    pub to: Recipient,
    pub kind: Kind,
    pub subject: String,
    /// News with a higher serial replaces earlier news of the same subject.
    pub serial: i32,
    pub message: String,
}

impl Notify {
    /// A serial with which news is delivered again if it is repeated in a later minute.
    pub(crate) fn serial_of_minute(now: DateTime<Utc>) -> i32 {
        (now.timestamp() / 60) as i32
    }
}

impl Job for Notify {
    const QUEUE: &'static str = "notify";
}

/// Sends a notification on by Discord, email or Web Push.
#[derive(Serialize, Deserialize)]
pub struct SendNotification {
    pub notification: NotificationId,
    pub serial: i32,
    pub channel: Channel,
}

impl Job for SendNotification {
    const QUEUE: &'static str = "send_notification";
}

/// Mails a link with which to set a new password.
#[derive(Serialize, Deserialize)]
pub struct MailPasswordReset {
    pub user: UserId,
}

impl Job for MailPasswordReset {
    const QUEUE: &'static str = "mail_password_reset";
}

/// Mails a link with which to confirm an address.
#[derive(Serialize, Deserialize)]
pub struct MailConfirmation {
    pub user: UserId,
}

impl Job for MailConfirmation {
    const QUEUE: &'static str = "mail_confirmation";
}
