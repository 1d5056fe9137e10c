//! The channels that notifications go by, besides the inbox.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use entity::notification;
use service::{holdings::leagues::webhook, people::inbox};

use super::NotificationKind;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        leagues::League,
        list::List,
    },
};

/// A way to a user besides the inbox. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "notification::Channel")]
pub(in crate::schema) enum NotificationChannel {
    /// From the server's Discord bot, to a linked account.
    DirectMessage,
    /// A post with a mention in the league's Discord channel.
    LeagueWebhook,
    /// To a confirmed address.
    Email,
    /// By Web Push, to each browser that has subscribed.
    Push,
}

/// How a user wants one kind of news.
#[derive(SimpleObject, InputObject)]
#[graphql(input_name = "NotificationPreferenceInput")]
pub(in crate::schema) struct NotificationPreference {
    /// The kind of news.
    kind: NotificationKind,
    /// Where it goes besides the inbox.
    channels: Vec<NotificationChannel>,
}

impl NotificationPreference {
    pub fn list(preferences: Vec<inbox::Preference>) -> List<Self> {
        let convert = |inbox::Preference { kind, channels }| Self {
            kind: kind.into(),
            channels: channels.into_iter().map(Into::into).collect(),
        };
        preferences.into_iter().map(convert).collect()
    }
}

/// Whether a league has a Discord channel for notifications.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "webhook::WebhookStatus")]
pub(in crate::schema) enum WebhookStatus {
    /// It has none.
    Unset,
    /// It has one.
    Set,
    /// Discord no longer knows it. Nothing is posted until it is set again.
    Refused,
}

#[derive(Default)]
pub(in crate::schema) struct ChannelMutation;

#[Object]
impl ChannelMutation {
    /// Chooses the viewer's channels for some kinds of news.
    async fn notification_preferences_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: NotificationPreferencesSetInput,
    ) -> Result<NotificationPreferencesSetPayload> {
        let changes = input.preferences.into_iter();
        let changes = changes.map(|change| inbox::Preference {
            kind: change.kind.into(),
            channels: change.channels.into_iter().map(Into::into).collect(),
        });
        let app = context.app();
        let viewer = context.signed_in()?;
        let all = inbox::set_preferences(app, viewer, changes.collect());
        NotificationPreferencesSetPayload::of(all.await.map(NotificationPreference::list))
    }

    /// For a commissioner: sets or removes the Discord webhook by which the league's notifications are posted.
    async fn league_webhook_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueWebhookSetInput,
    ) -> Result<LeagueWebhookSetPayload> {
        let league = parse_id(&input.league_id);
        let url = input.url.as_deref();
        let set = webhook::set(context.app(), context.signed_in()?, league, url).await;
        LeagueWebhookSetPayload::of(set.map(League))
    }
}

/// What to change.
#[derive(InputObject)]
struct NotificationPreferencesSetInput {
    /// Each kind once at most. The others keep their channels.
    preferences: Vec<NotificationPreference>,
}

/// A league's webhook.
#[derive(InputObject)]
struct LeagueWebhookSetInput {
    /// The league.
    league_id: ID,
    /// On a host that the operator allows. It is never shown again. Null removes it.
    #[graphql(secret)]
    url: Option<String>,
}

payload! {
    /// The result of `notificationPreferencesSet`.
    NotificationPreferencesSetPayload {
        /// The viewer's channels for every kind.
        preferences: List<NotificationPreference>,
    }
}

payload! {
    /// The result of `leagueWebhookSet`.
    LeagueWebhookSetPayload {
        /// The league.
        league: League,
    }
}
