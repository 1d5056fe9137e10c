//! A user's notifications.

mod channels;
mod push;

use async_graphql::{Context, Enum, ID, InputObject, Object};
pub(super) use channels::{
    ChannelMutation, NotificationChannel, NotificationPreference, WebhookStatus,
};
use chrono::{DateTime, Utc};
use entity::notification;
use futures_util::{Stream, TryStreamExt};
pub(super) use push::{PushMutation, PushSubscription};
use service::people::inbox;

use super::{
    context::{RequestContext, nullable, parse_ids},
    cost,
    node::{self, Node},
};
use crate::fault::{Fault, Result};

pub(super) struct Notification(pub notification::Model);

/// The latest news of one subject. Later news replaces it under the same id, and makes it unread again.
#[Object]
impl Notification {
    /// The notification's id.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// What sort of news it is.
    async fn kind(&self) -> NotificationKind {
        self.0.kind.into()
    }

    /// The news, as plain text. It may hold names that users chose.
    async fn message(&self) -> &str {
        &self.0.message
    }

    /// The game, listing, offer, deck, draft, competition or team that it is about, or for a level the user. Null for an achievement or a weekly hand.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn subject(&self, context: &Context<'_>) -> Option<Result<Node>> {
        nullable(node::fetch(context, self.0.subject_id()).await, |node| node)
    }

    /// The key of the achievement that it is about. Null for other kinds.
    async fn achievement_key(&self) -> Option<&str> {
        (self.0.kind == notification::Kind::Achievement).then_some(&self.0.subject)
    }

    /// The front end's page for its subject, as messages link to it.
    async fn url(&self, context: &Context<'_>) -> String {
        inbox::link(context.app(), &self.0).into()
    }

    /// The channels by which it has been sent so far.
    async fn sent_by(&self) -> Vec<NotificationChannel> {
        let channels = &self.0.sent_by.0;
        channels.iter().map(|&channel| channel.into()).collect()
    }

    /// Whether Discord refused it as a direct message, as when the user has closed theirs.
    async fn is_direct_message_refused(&self) -> bool {
        self.0.is_direct_message_refused
    }

    /// Whether it has been marked read.
    async fn is_read(&self) -> bool {
        self.0.read_at.is_some()
    }

    /// When this news came.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

#[derive(Default)]
pub(super) struct InboxMutation;

#[Object]
impl InboxMutation {
    /// Marks some or all of the viewer's notifications read.
    async fn notifications_mark_read(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: NotificationsMarkReadInput,
    ) -> Result<NotificationsMarkReadPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let ids = input.notification_ids.as_deref().map(parse_ids);
        let result = inbox::mark_read(app, viewer, ids).await;
        NotificationsMarkReadPayload::of(result)
    }
}

/// What has been read.
#[derive(InputObject)]
struct NotificationsMarkReadInput {
    /// Up to 100. All of them if left out.
    notification_ids: Option<Vec<ID>>,
}

payload! {
    /// The result of `notificationsMarkRead`.
    NotificationsMarkReadPayload {
        /// How many are still unread.
        unreadCount: u64,
    }
}

#[derive(Default)]
pub(super) struct InboxSubscription;

#[async_graphql::Subscription]
impl InboxSubscription {
    /// Each of the viewer's notifications as it comes, from now on.
    async fn notifications(
        &self,
        context: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Notification>> + use<>> {
        let notifications = inbox::follow(context.app(), context.signed_in()?).await?;
        Ok(notifications.map_ok(Notification).map_err(Fault::from))
    }
}

/// A sort of news. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "notification::Kind")]
pub(super) enum NotificationKind {
    /// An ASYNC game waits for the team.
    YourTurn,
    /// Another team wants to play.
    Challenge,
    /// A game was completed or called off.
    GameOver,
    /// A listed card sold.
    Sale,
    /// An offer was made, changed or answered.
    TradeOffer,
    /// The user gained a level.
    LevelUp,
    /// The user earned an achievement.
    Achievement,
    /// The team's time for a decision is running out.
    DeadlineNear,
    /// Matchmaking found the team a game.
    MatchFound,
    /// A team has invited the user to manage it.
    Invitation,
    /// A game of a season or tournament is ready to be played.
    Scheduled,
    /// A commissioner has invited the user to a league.
    LeagueInvitation,
    /// A selected result was disputed, or the dispute was ruled on.
    Dispute,
    /// Last week's feats have been paid.
    WeeklyHand,
    /// The stakes on a game have been paid or given back.
    StakesSettled,
    /// A game that the team was waiting for has begun.
    GameStarted,
    /// A deck has lost a card, and is not legal until it is mended.
    DeckAtRisk,
    /// A deck was mended from the team's other cards, for a scheduled game.
    DeckMended,
    /// A listing's time ran out, and its card did not sell.
    ListingExpired,
    /// The user was made a team's manager, or is one no longer.
    ManagerChanged,
    /// A commissioner or an admin gave the team coins, packs or cards.
    Grant,
    /// A commissioner moved a card to or from the team.
    CardMoved,
    /// A commissioner set or corrected the result of one of the team's games.
    ResultCorrected,
    /// The team won a season or tournament.
    Title,
    /// The team won a prize in a season or tournament.
    Prize,
    /// A trade waits for the user's approval as commissioner.
    TradeApproval,
    /// A commissioner renamed, merged or removed the team.
    TeamChanged,
    /// The team is on the clock in a draft, or next, or may bid.
    DraftTurn,
    /// Claims, an injury, a new year or a commissioner changed a franchise team.
    RosterChanged,
}
