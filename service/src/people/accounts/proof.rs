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

/// The user has given their password, or has none and has just signed in.
pub(crate) struct Proof {
    pub user: user::Model,
    field: &'static str,
}

impl Proof {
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
            let session = session::Entity::find_by_id(viewer.session.0)
                .one(&app.db)
                .await?;
            let is_fresh =
                session.is_some_and(|session| app.clock.now() - session.created_at < FRESH_FOR);
            let stale = || {
                Code::FreshSignInRequired
                    .at("", "Sign in with Discord again first.")
                    .into()
            };
            return is_fresh.then_some(proof).ok_or_else(stale);
        };
        rate_limits::spend(app, Limit::PasswordsByUser, viewer.user, 1).await?;
        if app
            .people
            .passwords
            .matches(password.unwrap_or_default(), Some(hash))
            .await?
        {
            Ok(proof)
        } else {
            Err(proof.wrong())
        }
    }

    /// Locks the user, unless their password has changed since the check, or their account is gone.
    pub async fn lock(&self, txn: &DatabaseTransaction) -> Result<user::Model> {
        let user = super::lock(txn, self.user.id).await?;
        let holds = user.password_hash == self.user.password_hash && user.deleted_at.is_none();
        if holds { Ok(user) } else { Err(self.wrong()) }
    }

    fn wrong(&self) -> Error {
        Code::InvalidCredentials
            .at(self.field, "The password is wrong.")
            .into()
    }
}
