//! Secrets that work once, for a while. Like refresh tokens, they are stored hashed.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use entity::{
    id::UserId,
    ticket::{Column, Entity, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, ConnectionTrait, EntityTrait, IntoActiveModel,
    QueryFilter,
};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{App, Result};

pub(crate) fn new_secret() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}

pub(crate) fn hash(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

/// What a secret stands for.
pub(crate) trait Ticket: Serialize + DeserializeOwned {
    const PURPOSE: &'static str;
    const LIFETIME: TimeDelta;

    /// The user whose change of password cancels it.
    fn user(&self) -> Option<UserId> {
        None
    }
}

/// Stores the ticket under the hash of `secret`.
pub(crate) async fn issue<T: Ticket>(app: &App, secret: &str, ticket: &T) -> Result<()> {
    let row = Model {
        hash: hash(secret),
        purpose: T::PURPOSE.into(),
        user_id: ticket.user(),
        contents: serde_json::to_value(ticket)?,
        expires_at: app.clock.now() + T::LIFETIME,
    };
    row.into_active_model().insert(&app.db).await?;
    Ok(())
}

/// Reads a ticket without using it up, so that slow work can be done before the transaction that
/// does.
pub(crate) async fn peek<T: Ticket>(app: &App, secret: &str) -> Result<Option<T>> {
    let valid = Entity::find().filter(is_valid::<T>(app, secret));
    valid.one(&app.db).await?.map(contents).transpose()
}

/// Uses a ticket up. It gives `None` if the ticket is unknown, used or expired.
pub(crate) async fn redeem<T: Ticket>(
    app: &App,
    db: &impl ConnectionTrait,
    secret: &str,
) -> Result<Option<T>> {
    let delete = Entity::delete_many().filter(is_valid::<T>(app, secret));
    let deleted = delete.exec_with_returning(db).await?.pop();
    deleted.map(contents).transpose()
}

pub(crate) async fn cancel_all(db: &impl ConnectionTrait, user: UserId) -> Result<()> {
    Entity::delete_many()
        .filter(Column::UserId.eq(user))
        .exec(db)
        .await?;
    Ok(())
}

fn is_valid<T: Ticket>(app: &App, secret: &str) -> Condition {
    Condition::all()
        .add(Column::Hash.eq(hash(secret)))
        .add(Column::Purpose.eq(T::PURPOSE))
        .add(Column::ExpiresAt.gt(app.clock.now()))
}

fn contents<T: Ticket>(row: Model) -> Result<T> {
    Ok(serde_json::from_value(row.contents)?)
}
