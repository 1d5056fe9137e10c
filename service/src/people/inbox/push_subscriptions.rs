//! The browsers that take a user's notifications by Web Push.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use entity::{
    id::{PushSubscriptionId, UserId},
    push_subscription::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
    TransactionTrait, sea_query::OnConflict,
};
use url::Url;

use super::preferences;
use crate::{
    App, Code, Result, UserError,
    people::accounts::{self, Viewer},
    platform::{
        push::{Device, KeyFault},
        sql, text,
    },
};

const MOST_A_USER: i32 = 10;
const LONGEST_ENDPOINT: usize = 2000;

/// A subscription as a browser gives it. The two keys are in Base64.
pub struct NewSubscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    /// What the user knows the device by.
    pub label: String,
}

/// Stores a subscription, in place of any with the same endpoint. Past the limit, the user's oldest goes.
pub async fn subscribe(app: &App, viewer: &Viewer, new: NewSubscription) -> Result<Model> {
    const DROP_OLDEST: &str = "DELETE FROM push_subscriptions WHERE id IN (
        SELECT id FROM push_subscriptions WHERE user_id = $1 ORDER BY created_at DESC, id DESC OFFSET $2)";

    let endpoint = check_endpoint(app, &new.endpoint)?;
    let public_key = decode("p256dh", &new.p256dh)?;
    let auth_secret = decode("auth", &new.auth)?;
    let device = Device::new(endpoint, &public_key, &auth_secret).map_err(|fault| match fault {
        KeyFault::PublicKey => Code::InvalidInput.at("p256dh", fault),
        KeyFault::AuthSecret => Code::InvalidInput.at("auth", fault),
    })?;
    let label = text::name("label", &new.label)?;

    let txn = app.db.begin().await?;
    accounts::lock(&txn, viewer.user).await?;
    let row = Model {
        id: PushSubscriptionId::generate(),
        user_id: viewer.user,
        session_id: accounts::require_open_session(&txn, viewer).await?,
        endpoint: device.endpoint.into(),
        public_key,
        auth_secret,
        label,
        last_key: None,
        created_at: app.clock.now(),
    };
    if read(&txn, viewer.user).await?.is_empty() {
        preferences::start_pushing(&txn, viewer.user).await?;
    }
    let mut replace = OnConflict::column(Column::Endpoint);
    replace.update_columns([
        Column::UserId,
        Column::SessionId,
        Column::PublicKey,
        Column::AuthSecret,
        Column::Label,
        Column::CreatedAt,
    ]);
    let row = Entity::insert(row.into_active_model())
        .on_conflict(replace)
        .exec_with_returning(&txn)
        .await?;
    sql::execute(&txn, DROP_OLDEST, [viewer.user.into(), MOST_A_USER.into()]).await?;
    txn.commit().await?;
    Ok(row)
}

fn check_endpoint(app: &App, endpoint: &str) -> Result<Url, UserError> {
    let url = Url::parse(endpoint).ok();
    let url = url.filter(|url| {
        url.as_str().len() <= LONGEST_ENDPOINT
            && url.username().is_empty()
            && url.password().is_none()
    });
    let url = url.ok_or_else(|| {
        Code::InvalidInput.at("endpoint", "This is not the URL of a push service.")
    })?;
    let message = match &app.push {
        Some(push) if push.allows(&url) => return Ok(url),
        Some(_) => {
            "This server does not know your browser's push service. Whoever runs it can add that to the `push_hosts` setting."
        }
        None => "This server sends no push notifications.",
    };
    Err(Code::HostNotAllowed.at("endpoint", message))
}

fn decode(field: &str, text: &str) -> Result<Vec<u8>, UserError> {
    BASE64_URL_SAFE_NO_PAD
        .decode(text.trim_end_matches('='))
        .map_err(|_| {
            Code::InvalidInput.at(field, "Give the key in the Base64 that is safe for URLs.")
        })
}

/// Ends one of the viewer's subscriptions. One that has ended already is no error.
pub async fn unsubscribe(app: &App, viewer: &Viewer, id: PushSubscriptionId) -> Result<()> {
    Entity::delete_many()
        .filter(Column::Id.eq(id))
        .filter(Column::UserId.eq(viewer.user))
        .exec(&app.db)
        .await?;
    Ok(())
}

/// The user's subscriptions, oldest first.
pub async fn of_user(app: &App, user: UserId) -> Result<Vec<Model>> {
    read(&app.db, user).await
}

async fn read(db: &impl ConnectionTrait, user: UserId) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::UserId.eq(user))
        .order_by_asc(Column::Id)
        .all(db)
        .await?)
}
