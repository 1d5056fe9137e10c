//! Changes to how an account is entered need more than an access token, which may have been stolen.

use chrono::TimeDelta;
use entity::{session, user};
use sea_orm::{DatabaseTransaction, EntityTrait};

use super::Viewer;
use crate::{
    App, Code, Error, Result,
    platform::rate_limits::{self, Limit},
};

const FRESH_FOR: TimeDelta = TimeDelta::minutes(10);

/// Shows that the user has given their password, or has none and has just signed in.
pub(crate) struct Reauthentication {
    pub user: user::Model,
    field: &'static str,
}

impl Reauthentication {
    /// `field` is the input that holds the password.
    pub async fn check(
        app: &App,
        viewer: &Viewer,
        field: &'static str,
        password: Option<String>,
    ) -> Result<Self> {
        let proof = Self {
            user: super::get(&app.db, viewer.user).await?,
            field,
        };
        let Some(hash) = proof.user.password_hash.clone() else {
            require_fresh_sign_in(app, viewer).await?;
            return Ok(proof);
        };
        rate_limits::spend(app, Limit::PasswordsByUser, viewer.user, 1).await?;
        let password = password.unwrap_or_default();
        if app.people.passwords.matches(password, Some(hash)).await? {
            Ok(proof)
        } else {
            Err(proof.wrong_password())
        }
    }

    /// Locks the user, unless their password has changed since the check, or their account is gone.
    pub async fn lock(&self, txn: &DatabaseTransaction) -> Result<user::Model> {
        let user = super::lock(txn, self.user.id).await?;
        let is_unchanged =
            user.password_hash == self.user.password_hash && user.deleted_at.is_none();
        if is_unchanged {
            Ok(user)
        } else {
            Err(self.wrong_password())
        }
    }

    fn wrong_password(&self) -> Error {
        Code::InvalidCredentials
            .at(self.field, "The password is wrong.")
            .into()
    }
}

async fn require_fresh_sign_in(app: &App, viewer: &Viewer) -> Result<()> {
    if let Some(id) = viewer.session_id()
        && let Some(session) = session::Entity::find_by_id(id).one(&app.db).await?
        && app.clock.now() - session.created_at < FRESH_FOR
    {
        return Ok(());
    }
    let message = "Sign in with Discord again first.";
    Err(Code::FreshSignInRequired.at("", message).into())
}
