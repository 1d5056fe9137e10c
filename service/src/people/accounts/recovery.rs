//! Changing a password: with the old one, or by a link in an email.

use chrono::TimeDelta;
use entity::{
    discord_account,
    id::{SessionId, UserId},
    user,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, DatabaseTransaction, EntityTrait, IntoActiveModel,
    TransactionTrait,
};
use serde::{Deserialize, Serialize};

use super::{
    Session, Viewer,
    credentials::{check_email, check_password},
    email::{self, Link, invalid_link},
    proof::Reauthentication,
    sessions,
    tickets::{self, Ticket},
};
use crate::{
    App, Result,
    people::jobs::MailPasswordReset,
    platform::{
        queue,
        rate_limits::{self, Limit},
    },
};

#[derive(Serialize, Deserialize)]
struct Reset {
    user: UserId,
    email: String,
}

impl Ticket for Reset {
    const PURPOSE: &'static str = "reset_password";
    const LIFETIME: TimeDelta = TimeDelta::hours(1);

    fn user(&self) -> Option<UserId> {
        Some(self.user)
    }
}

/// Ends the user's other sessions. An account that has no password yet needs no `current`.
pub async fn change_password(
    app: &App,
    viewer: &Viewer,
    current: Option<String>,
    new: String,
) -> Result<()> {
    let proof = Reauthentication::check(app, viewer, "currentPassword", current).await?;
    check_password(
        "newPassword",
        &new,
        &proof.user.username,
        proof.user.email.as_deref(),
    )?;
    let hash = app.people.passwords.hash(new).await?;

    let txn = app.db.begin().await?;
    let user = proof.lock(&txn).await?.into_active_model();
    set_password(&txn, user, hash, viewer.session_id()).await?;
    Ok(txn.commit().await?)
}

/// Mails a link for a new password. It answers alike whether or not the address has an account.
pub async fn request_password_reset(app: &App, email: &str) -> Result<()> {
    email::mailer(app)?;
    let email = check_email(email)?;
    rate_limits::spend(app, Limit::EmailsByRecipient, &email, 1).await?;
    if let Some(user) = super::by_email(app, &email).await? {
        let txn = app.db.begin().await?;
        queue::enqueue(&txn, MailPasswordReset { user: user.id }).await?;
        txn.commit().await?;
    }
    Ok(())
}

/// Runs the job that mails the link.
pub async fn mail_password_reset(app: &App, user: UserId) -> Result<()> {
    let user = super::get(&app.db, user).await?;
    let Some(email) = user.email else {
        return Ok(());
    };
    let link = Link {
        page: "reset-password",
        subject: "Reset your Dugout password",
        purpose: format!(
            "A new password signs you out everywhere, and unlinks Discord if it is linked.\nTo choose one for the account {}, open this link within an hour",
            user.username
        ),
    };
    let ticket = Reset {
        user: user.id,
        email: email.clone(),
    };
    link.mail(app, &email, &ticket).await
}

/// Ends every session and opens a new one. It also unlinks Discord, which an intruder may have
/// linked.
pub async fn reset_password(app: &App, token: &str, new: String) -> Result<Session> {
    let reset: Reset = tickets::peek(app, token).await?.ok_or_else(invalid_link)?;
    let user = super::get(&app.db, reset.user).await?;
    check_password("newPassword", &new, &user.username, user.email.as_deref())?;
    let hash = app.people.passwords.hash(new).await?;

    let txn = app.db.begin().await?;
    let user = super::lock(&txn, reset.user).await?;
    let redeemed = tickets::redeem::<Reset>(app, &txn, token).await?;
    if redeemed.is_none() || user.email != Some(reset.email) {
        return Err(invalid_link().into());
    }
    let user = user::ActiveModel {
        is_email_confirmed: Set(true),
        ..user.into_active_model()
    };
    let user = set_password(&txn, user, hash, None).await?;
    discord_account::Entity::delete_by_id(user.id)
        .exec(&txn)
        .await?;
    let session = sessions::open(app, &txn, &user).await?;
    txn.commit().await?;
    Ok(session)
}

/// Whoever knew the old password keeps no session, no link and no change of address.
async fn set_password(
    txn: &DatabaseTransaction,
    user: user::ActiveModel,
    hash: String,
    kept: Option<SessionId>,
) -> Result<user::Model> {
    let user = user::ActiveModel {
        password_hash: Set(Some(hash)),
        pending_email: Set(None),
        ..user
    };
    let user = user.update(txn).await?;
    sessions::end_all(txn, user.id, kept).await?;
    tickets::cancel_all(txn, user.id).await?;
    Ok(user)
}
