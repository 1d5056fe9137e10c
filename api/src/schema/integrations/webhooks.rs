//! A league's webhooks and their deliveries, as its commissioners see them.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::{webhook, webhook_delivery};
use service::holdings::webhooks::{DeliveryList, DeliveryStatus};

use crate::{
    fault::Result,
    schema::{connection::Connection, context::RequestContext, cost},
};

pub(crate) struct Webhook(pub webhook::Model);

/// A URL that a league's events are sent to, signed as the Standard Webhooks specification says.
#[Object]
impl Webhook {
    /// The webhook's id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Where the events go.
    async fn url(&self) -> &str {
        &self.0.url
    }

    /// What it is told of.
    async fn events(&self) -> Vec<WebhookEvent> {
        self.0.events.0.iter().map(|&event| event.into()).collect()
    }

    /// Whether its events are kept back, because a commissioner said so or the receiver answered 410. They are sent when it is resumed.
    async fn is_paused(&self) -> bool {
        self.0.is_paused
    }

    /// When it was made.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }

    /// Its events of the last 30 days, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn deliveries(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only those with this status.")] status: Option<WebhookDeliveryStatus>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<WebhookDelivery>> {
        let list = DeliveryList {
            webhook: self.0.id,
            status: status.map(Into::into),
        };
        page_of!(context, list, WebhookDelivery::from, first, after).await
    }
}

/// What a webhook may be told of. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "webhook::Event")]
pub(super) enum WebhookEvent {
    /// A public game has a result. Its `type` is `game.completed`.
    GameCompleted,
    /// A commissioner has changed a public game's result. Its `type` is `game.corrected`.
    GameCorrected,
    /// A trade, or any other move of a franchise's but a draft pick. Its `type` is `transaction.made`.
    Transaction,
    /// A player was drafted, or won in an auction. Its `type` is `draft.picked`.
    DraftPick,
    /// A season or tournament has its champion. Its `type` is `season.ended`.
    SeasonEnded,
    /// A test from `webhookPing`, which any webhook gets without asking. Its `type` is `ping`.
    Ping,
}

/// One event on its way to one webhook.
#[derive(SimpleObject)]
struct WebhookDelivery {
    /// Its `webhook-id`, which is the same for each try.
    id: ID,
    /// What it tells of.
    event: WebhookEvent,
    /// How far it has got.
    status: WebhookDeliveryStatus,
    /// The very text that is signed and sent.
    body: String,
    /// When the event happened.
    created_at: DateTime<Utc>,
    /// How often it has been tried since it was made, or last sent again.
    tries: i32,
    /// When it is tried next, unless its webhook is paused. Null once it is delivered or given up.
    next_try_at: Option<DateTime<Utc>>,
    /// When it was last tried. Null before the first try.
    last_tried_at: Option<DateTime<Utc>>,
    /// The HTTP status of the last reply. Null if none came.
    last_status_code: Option<i32>,
    /// The first 200 characters of the last reply, or why none came. Null before the first try.
    last_answer: Option<String>,
}

impl From<webhook_delivery::Model> for WebhookDelivery {
    fn from(row: webhook_delivery::Model) -> Self {
        Self {
            id: row.id.into(),
            event: row.event.into(),
            status: DeliveryStatus::of(&row).into(),
            body: row.body,
            created_at: row.created_at,
            tries: row.tries,
            next_try_at: row.next_try_at,
            last_tried_at: row.last_tried_at,
            last_status_code: row.last_status_code,
            last_answer: row.last_answer,
        }
    }
}

/// How far a delivery has got.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "DeliveryStatus")]
enum WebhookDeliveryStatus {
    /// It has yet to arrive, and will be tried.
    Waiting,
    /// The receiver answered with a 2xx status.
    Delivered,
    /// It did not arrive in eight days of tries. `webhookResend` starts them again.
    GivenUp,
}
