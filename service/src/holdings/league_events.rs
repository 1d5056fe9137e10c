//! Tells a league's webhooks and its Discord channel what has happened, in the transaction in which it happens.

use chrono::{DateTime, Utc};
use entity::{
    discord_channel::Purpose,
    id::{DeliveryId, LeagueId, TeamId, WebhookId},
    webhook::Event,
};
use sea_orm::{ActiveEnum, DatabaseTransaction, FromQueryResult};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    Error, Result,
    platform::sql::{self, statement},
};

/// Whoever wants to hear of one kind of event in one league. Most leagues have nobody, and then nothing is written.
#[derive(FromQueryResult)]
pub(crate) struct Listeners {
    league: LeagueId,
    slug: String,
    event: Event,
    webhooks: Vec<Uuid>,
    pub has_scores_channel: bool,
    has_transactions_channel: bool,
}

impl Listeners {
    pub async fn of(txn: &DatabaseTransaction, league: LeagueId, event: Event) -> Result<Self> {
        const FIND: &str = "
            SELECT id AS league, slug, $2 AS event,
                array(SELECT id FROM webhooks WHERE league_id = $1 AND events @> $3) AS webhooks,
                EXISTS (SELECT FROM discord_channels WHERE league_id = $1 AND purpose = 'scores') AS has_scores_channel,
                EXISTS (SELECT FROM discord_channels WHERE league_id = $1 AND purpose = 'transactions') AS has_transactions_channel
            FROM leagues WHERE id = $1";
        let values = [league.into(), event.into(), json!([event]).into()];
        let found = Self::find_by_statement(statement(FIND, values))
            .one(txn)
            .await?;
        found.ok_or_else(|| Error::missing(league))
    }

    /// Narrows them to one webhook, whatever events it has asked for.
    pub fn only(self, webhook: WebhookId) -> Self {
        Self {
            webhooks: vec![webhook.0],
            ..self
        }
    }

    /// Whether any webhook or the channel of transactions is listening.
    pub fn are_any(&self) -> bool {
        !self.webhooks.is_empty() || self.has_transactions_channel
    }

    /// Queues the event for each webhook. `summary` is a sentence of plain text, and `data` an object.
    pub async fn queue_webhooks(
        &self,
        txn: &DatabaseTransaction,
        summary: &str,
        mut data: Value,
        now: DateTime<Utc>,
    ) -> Result<()> {
        // The lock passes over a webhook that is being deleted, where a broken key would fail the whole transaction.
        const QUEUE: &str = "
            INSERT INTO webhook_deliveries (id, webhook_id, event, body, created_at, next_try_at)
            SELECT new.id, webhooks.id, $3, $4, $5, $5
            FROM unnest($1::uuid[], $2::uuid[]) AS new (id, webhook_id) JOIN webhooks ON webhooks.id = webhook_id
            FOR KEY SHARE OF webhooks";
        if self.webhooks.is_empty() {
            return Ok(());
        }
        data["league"] = json!({ "id": self.league.to_string(), "slug": self.slug });
        data["summary"] = summary.into();
        let body = json!({ "type": self.event.to_value(), "timestamp": now, "data": data });
        let ids: Vec<_> = self
            .webhooks
            .iter()
            .map(|_| DeliveryId::generate().0)
            .collect();
        let values = [
            ids.into(),
            self.webhooks.clone().into(),
            self.event.into(),
            body.to_string().into(),
            now.into(),
        ];
        sql::execute(txn, QUEUE, values).await?;
        Ok(())
    }

    /// Queues a line of plain text for the Discord channel of transactions.
    pub async fn queue_transaction_line(
        &self,
        txn: &DatabaseTransaction,
        text: &str,
        now: DateTime<Utc>,
    ) -> Result<()> {
        if !self.has_transactions_channel {
            return Ok(());
        }
        queue_line(txn, self.league, Purpose::Transactions, text, now).await
    }
}

/// Queues a line of plain text for one of a league's Discord channels.
pub(crate) async fn queue_line(
    txn: &DatabaseTransaction,
    league: LeagueId,
    purpose: Purpose,
    text: &str,
    now: DateTime<Utc>,
) -> Result<()> {
    let queue =
        "INSERT INTO discord_lines (league_id, purpose, text, created_at) VALUES ($1, $2, $3, $4)";
    sql::execute(
        txn,
        queue,
        [league.into(), purpose.into(), text.into(), now.into()],
    )
    .await?;
    Ok(())
}

/// A team, as every event names one.
pub(crate) fn team_json(id: TeamId, name: &str) -> Value {
    json!({ "id": id.to_string(), "name": name })
}

/// One thing that a team gained or gave up in a transaction.
#[derive(Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Move {
    pub team: Value,
    /// The team that gave it, in a trade or a commissioner's move.
    pub from_team: Option<Value>,
    pub player: Option<Value>,
    pub pick: Option<Value>,
    /// The coins of a trade, the price in an auction, or the games of an injury.
    pub amount: Option<i32>,
}

pub(crate) fn player_json(template: &entity::card_template::Model) -> Value {
    let card = &template.card.0;
    json!({ "templateId": template.id.to_string(), "key": card.player, "name": card.name })
}

pub(crate) fn pick_json(pick: &entity::draft_pick::Model) -> Value {
    json!({ "id": pick.id.to_string(), "year": pick.year, "round": pick.round, "number": pick.number })
}
