//! The browsers that take a user's notifications by Web Push.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::push_subscription;
use service::people::inbox::push_subscriptions::{self, NewSubscription};

use crate::{
    fault::Result,
    schema::context::{RequestContext, parse_id},
};

/// A browser that takes the viewer's notifications. It ends with the session that made it.
#[derive(SimpleObject)]
pub(crate) struct PushSubscription {
    /// The subscription's id.
    id: ID,
    /// What the user knows the device by.
    label: String,
    /// When the browser last subscribed.
    subscribed_at: DateTime<Utc>,
}

impl From<push_subscription::Model> for PushSubscription {
    fn from(row: push_subscription::Model) -> Self {
        Self {
            id: row.id.into(),
            label: row.label,
            subscribed_at: row.created_at,
        }
    }
}

#[derive(Default)]
pub(in crate::schema) struct PushMutation;

#[Object]
impl PushMutation {
    /// Has the viewer's notifications pushed to a browser. A repeat renews the subscription under the same id. The first adds PUSH to each kind of news that has any channel.
    async fn push_subscribe(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PushSubscribeInput,
    ) -> Result<PushSubscribePayload> {
        let new = NewSubscription {
            endpoint: input.endpoint,
            p256dh: input.p256dh,
            auth: input.auth,
            label: input.label,
        };
        let subscribed =
            push_subscriptions::subscribe(context.app(), context.signed_in()?, new).await;
        PushSubscribePayload::of(subscribed.map(Into::into))
    }

    /// Stops the pushes to one of the viewer's browsers. A repeat is no error.
    async fn push_unsubscribe(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: PushUnsubscribeInput,
    ) -> Result<PushUnsubscribePayload> {
        let id = parse_id(&input.subscription_id);
        let ended = push_subscriptions::unsubscribe(context.app(), context.signed_in()?, id).await;
        PushUnsubscribePayload::of(ended.map(|()| true))
    }
}

/// What a browser's `PushSubscription.toJSON()` gives, once it has subscribed with `serverInfo.pushPublicKey`.
#[derive(InputObject)]
struct PushSubscribeInput {
    /// A URL of a well-known push service, or of one that the operator allows.
    #[graphql(secret)]
    endpoint: String,
    /// Its `keys.p256dh`.
    #[graphql(name = "p256dh")]
    p256dh: String,
    /// Its `keys.auth`.
    #[graphql(secret)]
    auth: String,
    /// What the user knows the device by, such as "Safari on iPhone", in up to 60 characters.
    label: String,
}

/// The subscription to end.
#[derive(InputObject)]
struct PushUnsubscribeInput {
    /// Its id.
    subscription_id: ID,
}

payload! {
    /// The result of `pushSubscribe`.
    PushSubscribePayload {
        /// The subscription.
        subscription: PushSubscription,
    }
}

payload! {
    /// The result of `pushUnsubscribe`.
    PushUnsubscribePayload {
        /// True, unless it was refused.
        isEnded: bool,
    }
}
