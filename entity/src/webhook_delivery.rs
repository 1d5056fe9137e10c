//! One event on its way to one webhook, with what became of it.

use sea_orm::entity::prelude::*;

use crate::{
    id::{DeliveryId, WebhookId},
    webhook::Event,
};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "webhook_deliveries")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: DeliveryId,
    pub webhook_id: WebhookId,
    pub event: Event,
    pub body: String,
    pub created_at: DateTimeUtc,
    pub tries: i32,
    /// This is `None` once it is delivered or given up.
    pub next_try_at: Option<DateTimeUtc>,
    pub is_delivered: bool,
    pub last_tried_at: Option<DateTimeUtc>,
    pub last_status_code: Option<i32>,
    /// The start of the receiver's reply, or why there was none.
    pub last_answer: Option<String>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
