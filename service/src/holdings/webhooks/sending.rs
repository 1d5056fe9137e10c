//! Sends each webhook its deliveries. A node holds a webhook while it does, so a receiver gets one request at a time.

use std::time::{Duration, Instant};

use chrono::{TimeDelta, Utc};
use entity::{
    webhook,
    webhook_delivery::{ActiveModel, Column, Entity, Model},
};
use reqwest::{
    Method, StatusCode,
    header::{CONTENT_TYPE, USER_AGENT},
};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, Set,
};
use standardwebhooks::{
    HEADER_WEBHOOK_ID, HEADER_WEBHOOK_SIGNATURE, HEADER_WEBHOOK_TIMESTAMP, Webhook as Signer,
};

use crate::{
    App, Error, Result,
    platform::{
        sql::{self, statement},
        text,
        wakeups::{self, Due},
    },
};

/// The wait doubles from the first to the longest, so that these tries span eight days.
const MOST_TRIES: i32 = 200;
const FIRST_WAIT: TimeDelta = TimeDelta::seconds(5);
const LONGEST_WAIT: TimeDelta = TimeDelta::hours(1);
/// After either of these a webhook gives up its place, so that a backlog keeps no other waiting.
const MOST_IN_A_RUN: u64 = 100;
const LONGEST_RUN: Duration = Duration::from_secs(5);
/// This outlasts a run and its last request. If a node dies, its webhooks are free again after it.
const HELD_FOR: TimeDelta = TimeDelta::seconds(60);
const LONGEST_ANSWER: usize = 200;

/// Waits until [`claim_due`] has a webhook.
pub async fn until_due(app: &App) {
    const NEXT_DUE: &str = "
        SELECT min(greatest(busy_until, first.next_try_at)) FROM webhooks, LATERAL (
            SELECT min(next_try_at) AS next_try_at FROM webhook_deliveries WHERE webhook_id = webhooks.id) AS first
        WHERE NOT is_paused AND first.next_try_at IS NOT NULL";
    let topics = ["webhooks", "webhook_deliveries"];
    wakeups::until_due(app, &topics, || Due::read(app, NEXT_DUE)).await;
}

/// Takes up to `most` webhooks that have something due, the longest idle first. Pass each to [`send_due`].
pub async fn claim_due(app: &App, most: usize) -> Result<Vec<webhook::Model>> {
    const CLAIM: &str = "
        UPDATE webhooks SET busy_until = $2 WHERE id IN (
            SELECT id FROM webhooks
            WHERE NOT is_paused AND busy_until <= $1
                AND EXISTS (SELECT FROM webhook_deliveries WHERE webhook_id = webhooks.id AND next_try_at <= $1)
            ORDER BY busy_until LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED)
        RETURNING *";
    let now = app.clock.now();
    let values = [now.into(), (now + HELD_FOR).into(), (most as i64).into()];
    let claimed = webhook::Model::find_by_statement(statement(CLAIM, values));
    Ok(claimed.all(&app.db).await?)
}

/// Tries a claimed webhook's due deliveries, oldest first, and then lets it go.
pub async fn send_due(app: &App, webhook: webhook::Model) -> Result<()> {
    let began = Instant::now();
    let due = Entity::find()
        .filter(Column::WebhookId.eq(webhook.id))
        .filter(Column::NextTryAt.lte(app.clock.now()))
        .order_by_asc(Column::NextTryAt)
        .order_by_asc(Column::Id)
        .limit(MOST_IN_A_RUN);
    let mut is_gone = false;
    for delivery in due.all(&app.db).await? {
        let answer = post(app, &webhook, &delivery).await?;
        // By the specification, this is how a receiver says that it wants no more.
        is_gone = answer.status == Some(StatusCode::GONE);
        record(app, &delivery, answer).await?;
        if is_gone || began.elapsed() > LONGEST_RUN {
            break;
        }
    }
    let release = "UPDATE webhooks SET busy_until = $2, is_paused = is_paused OR $3 WHERE id = $1";
    let values = [webhook.id.into(), app.clock.now().into(), is_gone.into()];
    sql::execute(&app.db, release, values).await?;
    Ok(())
}

struct Answer {
    /// This is `None` if no reply came.
    status: Option<StatusCode>,
    /// The start of the reply, or why there was none.
    text: String,
}

async fn post(app: &App, webhook: &webhook::Model, delivery: &Model) -> Result<Answer> {
    let id = delivery.id.to_string();
    // The receiver checks it by the real time.
    let timestamp = Utc::now().timestamp();
    let signature = Signer::new(&webhook.secret)
        .and_then(|signer| signer.sign(&id, timestamp, delivery.body.as_bytes()))
        .map_err(Error::internal)?;
    let url = webhook.url.parse().map_err(Error::internal)?;
    let call = app.outbound.try_call(Method::POST, url, |request| {
        request
            .header(CONTENT_TYPE, "application/json")
            .header(USER_AGENT, concat!("Dugout/", env!("CARGO_PKG_VERSION")))
            .header(HEADER_WEBHOOK_ID, id)
            .header(HEADER_WEBHOOK_TIMESTAMP, timestamp)
            .header(HEADER_WEBHOOK_SIGNATURE, signature)
            .body(delivery.body.clone())
    });
    Ok(match call.await {
        Ok(reply) => {
            let start =
                text::shortened(String::from_utf8_lossy(reply.body()).trim(), LONGEST_ANSWER);
            Answer {
                status: Some(reply.status()),
                text: start.replace(formats::text::is_unprintable, " "),
            }
        }
        Err(fault) => Answer {
            status: None,
            text: format!("The receiver {fault}."),
        },
    })
}

async fn record(app: &App, delivery: &Model, answer: Answer) -> Result<()> {
    let now = app.clock.now();
    let tries = delivery.tries + 1;
    let is_delivered = answer.status.is_some_and(|status| status.is_success());
    let wait = (FIRST_WAIT * (1 << delivery.tries.min(16))).min(LONGEST_WAIT);
    let outcome = ActiveModel {
        tries: Set(tries),
        next_try_at: Set((!is_delivered && tries < MOST_TRIES).then(|| now + wait)),
        is_delivered: Set(is_delivered),
        last_tried_at: Set(Some(now)),
        last_status_code: Set(answer.status.map(|status| status.as_u16().into())),
        last_answer: Set(Some(answer.text)),
        ..Default::default()
    };
    // If a commissioner has asked for it again meanwhile, that stands.
    Entity::update_many()
        .set(outcome)
        .filter(Column::Id.eq(delivery.id))
        .filter(Column::NextTryAt.eq(delivery.next_try_at))
        .exec(&app.db)
        .await?;
    Ok(())
}
