//! Confirming or changing an email address, by a link sent to it.

use chrono::TimeDelta;
use entity::{id::UserId, user};
use sea_orm::{ActiveModelTrait, ActiveValue::Set, IntoActiveModel, TransactionTrait};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Viewer,
    credentials::{check_email, email_exists, taken_meanwhile},
    proof::Reauthentication,
    tickets::{self, Ticket},
};
use crate::{
    App, Code, Result, UserError,
    people::jobs::MailConfirmation,
    platform::{
        mail::{Letter, Mailer},
        queue,
        rate_limits::{self, Limit},
    },
};

#[derive(Serialize, Deserialize)]
struct Confirmation {
    user: UserId,
    email: String,
}

impl Ticket for Confirmation {
    const PURPOSE: &'static str = "confirm_email";
    const LIFETIME: TimeDelta = TimeDelta::days(1);

    fn user(&self) -> Option<UserId> {
        Some(self.user)
    }
}

/// Mails a link to `email`, or else to the account's address. Another address needs the password.
pub async fn request_email_confirmation(
    app: &App,
    viewer: &Viewer,
    email: Option<&str>,
    password: Option<String>,
) -> Result<()> {
    mailer(app)?;
    let user = super::get(&app.db, viewer.user).await?;
    let email = check_email(email.or(user.email.as_deref()).unwrap_or_default())?;
    let mut proof = None;
    if user.email.as_ref() != Some(&email) {
        proof = Some(Reauthentication::check(app, viewer, "password", password).await?);
        if super::by_email(app, &email).await?.is_some() {
            return Err(email_exists().into());
        }
    }
    rate_limits::spend(app, Limit::EmailsByRecipient, &email, 1).await?;

    let txn = app.db.begin().await?;
    if let Some(proof) = proof {
        proof.lock(&txn).await?;
    }
    let user = user::ActiveModel {
        pending_email: Set(Some(email)),
        ..user.into_active_model()
    };
    user.update(&txn).await?;
    queue::enqueue(&txn, MailConfirmation { user: viewer.user }).await?;
    Ok(txn.commit().await?)
}

/// Runs the job that mails the link, if the user still has an address to confirm.
pub async fn mail_confirmation(app: &App, user: UserId) -> Result<()> {
    let user = super::get(&app.db, user).await?;
    let Some(email) = user.pending_email else {
        return Ok(());
    };
    let link = Link {
        page: "confirm-email",
        subject: "Confirm your email address for Dugout",
        purpose: format!(
            "To use this email address for the account {}, open this link within a day",
            user.username
        ),
    };
    let ticket = Confirmation {
        user: user.id,
        email: email.clone(),
    };
    link.mail(app, &email, &ticket).await
}

/// Uses up a link's token, and gives the address that is now the account's.
pub async fn confirm_email(app: &App, token: &str) -> Result<String> {
    let Confirmation { user, email } = tickets::peek(app, token).await?.ok_or_else(invalid_link)?;
    let txn = app.db.begin().await?;
    let user = super::lock(&txn, user).await?;
    let redeemed = tickets::redeem::<Confirmation>(app, &txn, token).await?;
    if redeemed.is_none() || user.pending_email.as_ref() != Some(&email) {
        return Err(invalid_link().into());
    }
    let user = user::ActiveModel {
        email: Set(Some(email.clone())),
        is_email_confirmed: Set(true),
        pending_email: Set(None),
        ..user.into_active_model()
    };
    user.update(&txn).await.map_err(taken_meanwhile)?;
    txn.commit().await?;
    Ok(email)
}

pub(super) fn mailer(app: &App) -> Result<&Mailer, UserError> {
    app.mailer
        .as_ref()
        .ok_or_else(|| Code::FeatureDisabled.at("", "This server sends no email."))
}

pub(super) fn invalid_link() -> UserError {
    Code::InvalidToken.at(
        "token",
        "This link has been used or has expired. Ask for another.",
    )
}

/// An email that carries a ticket to a page of the front end.
pub(super) struct Link {
    pub page: &'static str,
    pub subject: &'static str,
    /// The start of the letter, which says what the link is for.
    pub purpose: String,
}

impl Link {
    /// The secret is made here, in the job, so that the queue never holds it.
    pub async fn mail(self, app: &App, to: &str, ticket: &impl Ticket) -> Result<()> {
        let mailer = mailer(app)?;
        let secret = tickets::new_secret();
        tickets::issue(app, &secret, ticket).await?;
        // The secret goes in the fragment, so that it reaches no web server's log.
        let body = format!(
            "{}:\n\n{}#token={secret}\n\nIf you did not ask for this email, you can ignore it.\n",
            self.purpose,
            app.site.page(self.page)
        );
        let key = Uuid::new_v4().simple().to_string();
        let letter = Letter {
            to,
            subject: self.subject,
            body,
            key,
            unsubscribe_url: None,
        };
        mailer.send(letter).await.map(drop)
    }
}
