//! A webhook's deliveries: their list, a test, and sending them again.

use entity::{
    id::{DeliveryId, WebhookId},
    webhook::{self, Event},
    webhook_delivery::{ActiveModel, Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter, Select, Set, TransactionTrait,
};
use serde_json::json;

use crate::{
    App, Code, Result,
    holdings::league_events::Listeners,
    people::accounts::Viewer,
    platform::{
        paging::{Page, PageRequest, newest_first},
        rate_limits::{self, Limit},
    },
};

/// How far a delivery has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeliveryStatus {
    Waiting,
    Delivered,
    GivenUp,
}

impl DeliveryStatus {
    pub fn of(delivery: &Model) -> Self {
        match delivery.next_try_at {
            Some(_) => Self::Waiting,
            None if delivery.is_delivered => Self::Delivered,
            None => Self::GivenUp,
        }
    }

    fn condition(self) -> Condition {
        match self {
            Self::Waiting => Condition::all().add(Column::NextTryAt.is_not_null()),
            Self::Delivered | Self::GivenUp => Condition::all()
                .add(Column::NextTryAt.is_null())
                .add(Column::IsDelivered.eq(self == Self::Delivered)),
        }
    }
}

/// A webhook's deliveries, newest first.
pub struct DeliveryList {
    pub webhook: WebhookId,
    pub status: Option<DeliveryStatus>,
}

impl DeliveryList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(webhook_delivery)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(
            Condition::all()
                .add(Column::WebhookId.eq(self.webhook))
                .add_option(self.status.map(DeliveryStatus::condition)),
        )
    }
}

/// Queues an event that only shows whether the receiver works.
pub async fn ping(app: &App, viewer: &Viewer, id: WebhookId) -> Result<webhook::Model> {
    let (webhook, _) = super::run_by(app, viewer, id).await?;
    rate_limits::spend(app, Limit::WebhookSendsByUser, viewer.user, 1).await?;
    let txn = app.db.begin().await?;
    let listeners = Listeners::of(&txn, webhook.league_id, Event::Ping)
        .await?
        .only(id);
    listeners
        .queue_webhooks(&txn, "This is a test.", json!({}), app.clock.now())
        .await?;
    txn.commit().await?;
    Ok(webhook)
}

/// Sends one delivery again now, or else all that have not arrived. Each keeps its id, and gets its full number of tries.
pub async fn resend(
    app: &App,
    viewer: &Viewer,
    id: WebhookId,
    delivery: Option<DeliveryId>,
) -> Result<webhook::Model> {
    let (webhook, _) = super::run_by(app, viewer, id).await?;
    rate_limits::spend(app, Limit::WebhookSendsByUser, viewer.user, 1).await?;
    let is_wanted = match delivery {
        Some(delivery) => Column::Id.eq(delivery),
        None => Column::IsDelivered.eq(false),
    };
    let due_now = ActiveModel {
        tries: Set(0),
        next_try_at: Set(Some(app.clock.now())),
        is_delivered: Set(false),
        ..Default::default()
    };
    let changed = Entity::update_many()
        .set(due_now)
        .filter(Column::WebhookId.eq(id))
        .filter(is_wanted)
        .exec(&app.db)
        .await?;
    if delivery.is_some() && changed.rows_affected == 0 {
        let message = "This webhook has no such delivery.";
        return Err(Code::WebhookNotFound.at("deliveryId", message).into());
    }
    Ok(webhook)
}
