//! Secrets that work once, for a while. Like refresh tokens, they are stored hashed.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use entity::id::UserId;
use sea_orm::ConnectionTrait;
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{App, Result, platform::sql::statement};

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

pub(crate) async fn issue<T: Ticket>(app: &App, secret: &str, ticket: &T) -> Result<()> {
    let values = [
        hash(secret).into(),
        T::PURPOSE.into(),
        ticket.user().into(),
        serde_json::to_value(ticket)?.into(),
        (app.clock.now() + T::LIFETIME).into(),
    ];
    app.db
        .execute_raw(statement(
            "INSERT INTO tickets VALUES ($1, $2, $3, $4, $5)",
            values,
        ))
        .await?;
    Ok(())
}

/// Looks without using it up, so that slow work can be done before the transaction that does.
pub(crate) async fn peek<T: Ticket>(app: &App, secret: &str) -> Result<Option<T>> {
    read(
        app,
        &app.db,
        &format!("SELECT contents FROM tickets WHERE {IS_VALID}"),
        secret,
    )
    .await
}

pub(crate) async fn redeem<T: Ticket>(
    app: &App,
    db: &impl ConnectionTrait,
    secret: &str,
) -> Result<Option<T>> {
    read(
        app,
        db,
        &format!("DELETE FROM tickets WHERE {IS_VALID} RETURNING contents"),
        secret,
    )
    .await
}

pub(crate) async fn cancel_all(db: &impl ConnectionTrait, user: UserId) -> Result<()> {
    db.execute_raw(statement(
        "DELETE FROM tickets WHERE user_id = $1",
        [user.into()],
    ))
    .await?;
    Ok(())
}

const IS_VALID: &str = "hash = $1 AND purpose = $2 AND expires_at > $3";

async fn read<T: Ticket>(
    app: &App,
    db: &impl ConnectionTrait,
    sql: &str,
    secret: &str,
) -> Result<Option<T>> {
    let values = [
        hash(secret).into(),
        T::PURPOSE.into(),
        app.clock.now().into(),
    ];
    let row = db.query_one_raw(statement(sql, values)).await?;
    row.map(|row| Ok(serde_json::from_value(row.try_get("", "contents")?)?))
        .transpose()
}
