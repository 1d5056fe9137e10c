//! Sends a notification on by Discord, email or Web Push, with a job for each channel.

mod direct_message;
mod email;
mod push;

use chrono::TimeDelta;
use entity::{
    id::TeamId,
    notification::{self, Channel, Kind, Model},
};
use sea_orm::{DatabaseTransaction, EntityTrait, TransactionTrait};
use serde_json::json;

use super::{addresses::Addresses, link, preferences};
use crate::{
    App, Result,
    people::jobs::SendNotification,
    platform::{
        announcements::{Announcement, announce},
        discord::{self, Message, Outcome, RichText, escape},
        outbound::Delivery,
        queue, sql,
    },
};

/// News that is replaced, read or acted on within this time is not sent, so a burst is one message.
const QUIET_TIME: TimeDelta = TimeDelta::seconds(15);

/// Enqueues a job for each channel that the user has chosen and can be reached by.
pub(super) async fn schedule(app: &App, txn: &DatabaseTransaction, news: &Model) -> Result<()> {
    let addresses = Addresses::of(txn, news.user_id, news.team_id).await?;
    for channel in preferences::chosen(txn, news.user_id, news.kind).await? {
        if addresses.may_send_by(app, channel) {
            queue::enqueue_after(txn, job(news, channel), QUIET_TIME).await?;
        }
    }
    Ok(())
}

fn job(news: &Model, channel: Channel) -> SendNotification {
    SendNotification {
        notification: news.id,
        serial: news.serial,
        channel,
    }
}

/// A key that is the same for each attempt, so that a receiver can drop a repeat.
fn key_of(news: &Model) -> String {
    format!("{}.{}", news.id, news.serial)
}

/// What the sending of news needs to know of the game that it is about.
pub(crate) struct GameFacts {
    pub is_public: bool,
    /// The team that must decide, if one must.
    pub waits_for: Option<TeamId>,
    /// The opponent of that team, unless it is the computer.
    pub opponent: Option<TeamId>,
}

/// What the floors above add to a piece of news for its channel.
#[derive(Default)]
pub(crate) struct Extras {
    pub game: Option<GameFacts>,
    /// A direct message to send in place of the plain one, with buttons that answer the news.
    pub direct_message: Option<RichText>,
    /// How many games wait for the user, which an installed app shows on its badge.
    pub waiting_games: u64,
}

/// The job's notification, unless it has been replaced, read or sent meanwhile.
pub(crate) async fn find_due(app: &App, job: &SendNotification) -> Result<Option<Model>> {
    let news = notification::Entity::find_by_id(job.notification)
        .one(&app.db)
        .await?;
    Ok(news.filter(|news| {
        news.serial == job.serial
            && news.read_at.is_none()
            && !news.sent_by.0.contains(&job.channel)
    }))
}

/// Sends news by one channel.
///
/// A crash between the sending and its record repeats the message, unless the receiver drops it by
/// its key.
pub(crate) async fn send(app: &App, news: Model, channel: Channel, extras: Extras) -> Result<()> {
    let waits_for = extras.game.as_ref().and_then(|game| game.waits_for);
    let addresses = Addresses::of(&app.db, news.user_id, news.team_id).await?;
    let is_about_a_turn = matches!(news.kind, Kind::YourTurn | Kind::DeadlineNear);
    let is_outdated = is_about_a_turn && waits_for != news.team_id;
    if is_outdated || !addresses.may_send_by(app, channel) {
        return Ok(());
    }

    let chosen = preferences::chosen(&app.db, news.user_id, news.kind).await?;
    let sending = Sending {
        app,
        news,
        extras,
        addresses,
        chosen,
    };
    match (sending.by(channel).await?, channel) {
        (Delivery::Sent, _) => sending.record(channel).await,
        (Delivery::Refused, Channel::DirectMessage) => sending.fall_back().await,
        (Delivery::Refused, Channel::Email) if sending.may_fall_back_to_webhook() => {
            let txn = app.db.begin().await?;
            queue::enqueue(&txn, job(&sending.news, Channel::LeagueWebhook)).await?;
            Ok(txn.commit().await?)
        }
        (Delivery::Refused, _) => Ok(()),
    }
}

struct Sending<'a> {
    app: &'a App,
    news: Model,
    extras: Extras,
    addresses: Addresses,
    chosen: Vec<Channel>,
}

impl Sending<'_> {
    async fn by(&self, channel: Channel) -> Result<Delivery> {
        match channel {
            Channel::DirectMessage => self.by_direct_message().await,
            Channel::Email => self.by_email().await,
            Channel::LeagueWebhook => self.by_webhook().await,
            Channel::Push => push::send(self.app, &self.news, self.extras.waiting_games).await,
        }
    }

    async fn by_direct_message(&self) -> Result<Delivery> {
        let Some(snowflake) = &self.addresses.snowflake else {
            return Ok(Delivery::Refused);
        };
        let key = key_of(&self.news);
        let with_buttons = self.extras.direct_message.clone();
        let message = Message {
            text: with_buttons.unwrap_or_else(|| RichText::new(self.markup())),
            snowflake: Some(snowflake),
            key: &key,
        };
        direct_message::send(self.app, snowflake, &message).await
    }

    async fn by_email(&self) -> Result<Delivery> {
        let Some(address) = &self.addresses.email else {
            return Ok(Delivery::Refused);
        };
        email::send(self.app, address, &self.news, self.extras.game.as_ref()).await
    }

    async fn by_webhook(&self) -> Result<Delivery> {
        let Self { app, addresses, .. } = self;
        let Some((league, url)) = addresses.webhook(app) else {
            return Ok(Delivery::Refused);
        };
        let snowflake = addresses.snowflake.as_deref();
        let name = match snowflake {
            Some(id) => format!("<@{id}>"),
            None => escape(&addresses.username),
        };
        let text = if self.may_be_public() {
            self.markup()
        } else {
            format!("You have news. {}", app.site.page("inbox"))
        };
        let key = key_of(&self.news);
        let message = Message {
            text: RichText::new(format!("{name}: {text}")),
            snowflake,
            key: &key,
        };
        match discord::post_to_webhook(app, &url, &message).await? {
            Outcome::Accepted(_) => Ok(Delivery::Sent),
            Outcome::Refused => Ok(Delivery::Refused),
            Outcome::Gone => {
                super::mark_webhook_refused(app, league, &url).await?;
                Ok(Delivery::Refused)
            }
        }
    }

    /// The news and its link, for Discord.
    fn markup(&self) -> String {
        let message = escape(&self.news.message);
        format!("{message} {}", link(self.app, &self.news))
    }

    /// Whether the news itself may go into a webhook's channel, which the whole league reads.
    fn may_be_public(&self) -> bool {
        match &self.extras.game {
            Some(game) => game.is_public,
            None => self.chosen.contains(&Channel::LeagueWebhook),
        }
    }

    /// Whether the webhook could still carry news whose direct message was refused.
    fn may_fall_back_to_webhook(&self) -> bool {
        self.news.is_direct_message_refused && !self.chosen.contains(&Channel::LeagueWebhook)
    }

    /// Notes that the channel has carried the news.
    async fn record(&self, channel: Channel) -> Result<()> {
        let record = "UPDATE notifications SET sent_by = sent_by || $3
            WHERE id = $1 AND serial = $2 AND NOT sent_by @> $3";
        let values = [
            self.news.id.into(),
            self.news.serial.into(),
            json!([channel]).into(),
        ];
        sql::execute(&self.app.db, record, values).await?;
        Ok(())
    }

    /// Flags the refusal, and picks another channel unless one carries this news already.
    async fn fall_back(&self) -> Result<()> {
        let Self { app, news, .. } = self;
        let others = [Channel::Email, Channel::LeagueWebhook];
        let mut open = others
            .into_iter()
            .filter(|&other| self.addresses.may_send_by(app, other));
        let is_pushed =
            self.chosen.contains(&Channel::Push) && self.addresses.may_send_by(app, Channel::Push);
        let is_covered = is_pushed || open.clone().any(|other| self.chosen.contains(&other));

        let txn = app.db.begin().await?;
        let flag = "UPDATE notifications SET is_direct_message_refused = true
            WHERE id = $1 AND serial = $2 AND NOT is_direct_message_refused";
        if sql::execute(&txn, flag, [news.id.into(), news.serial.into()]).await? == 1 {
            let changed = Announcement::Notification {
                user: news.user_id,
                id: news.id,
            };
            announce(&txn, changed).await?;
            if !is_covered && let Some(other) = open.next() {
                queue::enqueue(&txn, job(news, other)).await?;
            }
        }
        Ok(txn.commit().await?)
    }
}
