//! What a commissioner does to a league's webhooks.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use entity::webhook::Event;
use service::holdings::webhooks::{self, Edit};

use super::webhooks::{Webhook, WebhookEvent};
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        payload::Outcome,
        user_error::UserError,
    },
};

#[derive(Default)]
pub(in crate::schema) struct WebhookMutation;

#[Object]
impl WebhookMutation {
    /// For a commissioner: has a league's events sent to a URL.
    async fn webhook_create(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: WebhookCreateInput,
    ) -> Result<WebhookCreatePayload> {
        let viewer = context.signed_in()?;
        let league = parse_id(&input.league_id);
        let events = stored_events(input.events);
        let key = input.idempotency_key.as_deref();
        let created =
            webhooks::create(context.app(), viewer, league, &input.url, &events, key).await;
        let Outcome {
            result,
            user_errors,
        } = Outcome::of(created)?;
        Ok(WebhookCreatePayload {
            secret: result.as_ref().map(|row| row.secret.clone()),
            webhook: result.map(Webhook),
            user_errors,
        })
    }

    /// For a commissioner: changes, pauses or resumes a webhook. It keeps its secret, and whatever waits to be sent.
    async fn webhook_update(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: WebhookUpdateInput,
    ) -> Result<WebhookUpdatePayload> {
        let id = parse_id(&input.webhook_id);
        let edit = Edit {
            url: input.url,
            events: input.events.map(stored_events),
            is_paused: input.is_paused,
        };
        let updated = webhooks::update(context.app(), context.signed_in()?, id, edit).await;
        WebhookUpdatePayload::of(updated.map(Webhook))
    }

    /// For a commissioner: deletes a webhook, with whatever waits to be sent to it.
    async fn webhook_delete(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: WebhookDeleteInput,
    ) -> Result<WebhookDeletePayload> {
        let id = parse_id(&input.webhook_id);
        let deleted = webhooks::delete(context.app(), context.signed_in()?, id).await;
        WebhookDeletePayload::of(deleted.map(|()| true))
    }

    /// For a commissioner: sends a webhook a test event.
    async fn webhook_ping(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: WebhookPingInput,
    ) -> Result<WebhookPingPayload> {
        let id = parse_id(&input.webhook_id);
        let pinged = webhooks::ping(context.app(), context.signed_in()?, id).await;
        WebhookPingPayload::of(pinged.map(Webhook))
    }

    /// For a commissioner: sends one delivery again now, or all that have not arrived.
    async fn webhook_resend(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: WebhookResendInput,
    ) -> Result<WebhookResendPayload> {
        let id = parse_id(&input.webhook_id);
        let delivery = input.delivery_id.as_ref().map(parse_id);
        let resent = webhooks::resend(context.app(), context.signed_in()?, id, delivery).await;
        WebhookResendPayload::of(resent.map(Webhook))
    }
}

fn stored_events(events: Vec<WebhookEvent>) -> Vec<Event> {
    events.into_iter().map(Into::into).collect()
}

/// A new webhook.
#[derive(InputObject)]
struct WebhookCreateInput {
    /// The league.
    league_id: ID,
    /// On a host that the operator allows.
    #[graphql(secret)]
    url: String,
    /// What it is to be told of.
    events: Vec<WebhookEvent>,
    /// Makes a repeat give the same webhook and secret.
    idempotency_key: Option<String>,
}

/// Changes to a webhook. What is left out stays.
#[derive(InputObject)]
struct WebhookUpdateInput {
    /// The webhook.
    webhook_id: ID,
    /// On a host that the operator allows.
    #[graphql(secret)]
    url: Option<String>,
    /// What it is to be told of from now on.
    events: Option<Vec<WebhookEvent>>,
    /// Whether to keep its events back.
    is_paused: Option<bool>,
}

/// The webhook to delete.
#[derive(InputObject)]
struct WebhookDeleteInput {
    /// Its id.
    webhook_id: ID,
}

/// The webhook to test.
#[derive(InputObject)]
struct WebhookPingInput {
    /// Its id.
    webhook_id: ID,
}

/// What to send again.
#[derive(InputObject)]
struct WebhookResendInput {
    /// The webhook.
    webhook_id: ID,
    /// One of its deliveries, even one that has arrived. Without it, all that have not.
    delivery_id: Option<ID>,
}

/// The result of `webhookCreate`.
#[derive(SimpleObject)]
struct WebhookCreatePayload {
    /// The webhook.
    webhook: Option<Webhook>,
    /// What its deliveries are signed with, starting with `whsec_`. It is shown only this once.
    secret: Option<String>,
    /// Why the mutation was refused. Empty if it was not.
    user_errors: Vec<UserError>,
}

payload! {
    /// The result of `webhookUpdate`.
    WebhookUpdatePayload {
        /// The webhook.
        webhook: Webhook,
    }
}

payload! {
    /// The result of `webhookDelete`.
    WebhookDeletePayload {
        /// True, unless it was refused.
        isDeleted: bool,
    }
}

payload! {
    /// The result of `webhookPing`.
    WebhookPingPayload {
        /// The webhook, whose newest delivery is the test.
        webhook: Webhook,
    }
}

payload! {
    /// The result of `webhookResend`.
    WebhookResendPayload {
        /// The webhook.
        webhook: Webhook,
    }
}
