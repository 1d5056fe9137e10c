//! Signing in and out, and refresh tokens: stored hashed, and replaced on each use.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    id::{SessionId, UserId},
    refresh_token, session, user,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter, QuerySelect, QueryTrait, SelectExt, TransactionTrait,
    sea_query::Expr,
};

use super::{
    Viewer,
    tickets::{hash, new_secret},
};
use crate::{
    App, Code, Error, Result,
    platform::rate_limits::{self, Limit},
};

const REFRESH_LIFETIME: TimeDelta = TimeDelta::days(30);
/// Two tabs may refresh together. A repeat later than this follows a lost reply or a theft.
const REPEAT_GRACE: TimeDelta = TimeDelta::seconds(10);

/// The tokens that a client gets by signing in or refreshing.
pub struct Session {
    pub user: UserId,
    pub access_token: String,
    pub access_token_expires_at: DateTime<Utc>,
    pub refresh_token: String,
    pub refresh_token_expires_at: DateTime<Utc>,
}

/// Opens a session. `login` is an email address or a username.
pub async fn sign_in(app: &App, login: &str, password: String) -> Result<Session> {
    let user = if login.contains('@') {
        super::by_email(app, login).await?
    } else {
        super::by_username(app, login.trim()).await?
    };
    // The login is counted as typed, since a count by account would show which address goes with
    // which name.
    rate_limits::spend(app, Limit::SignInsByLogin, login.trim().to_lowercase(), 1).await?;
    let wrong = || Code::InvalidCredentials.at("", "The login or the password is wrong.");
    let checked_hash = user.as_ref().and_then(|user| user.password_hash.clone());
    let passwords = &app.people.passwords;
    if !passwords.matches(password, checked_hash.clone()).await? {
        return Err(wrong().into());
    }
    let user = user.ok_or_else(wrong)?;

    let txn = app.db.begin().await?;
    let user = super::lock(&txn, user.id).await?;
    // The password may have been changed while it was being checked.
    if user.password_hash != checked_hash {
        return Err(wrong().into());
    }
    let session = open(app, &txn, &user).await?;
    txn.commit().await?;
    Ok(session)
}

/// Exchanges a refresh token for new tokens. A repeat that shows a theft ends the session.
pub async fn refresh(app: &App, token: &str) -> Result<Session> {
    let invalid =
        || Code::InvalidRefreshToken.at("refreshToken", "This session has ended. Sign in again.");
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let stored = refresh_token::Entity::find_by_id(hash(token))
        .one(&txn)
        .await?
        .filter(|stored| now < stored.expires_at)
        .ok_or_else(invalid)?;
    // The lock keeps a sign-out from slipping between the check and the new token.
    let session = session::Entity::find_by_id(stored.session_id)
        .lock_exclusive()
        .one(&txn)
        .await?
        .ok_or_else(invalid)?;
    // Another refresh may have used the token while this one waited for the lock.
    let stored = refresh_token::Entity::find_by_id(stored.hash)
        .one(&txn)
        .await?
        .ok_or_else(invalid)?;

    match stored.used_at {
        None => mark_used(&txn, stored, now).await?,
        Some(used_at) if now - used_at <= REPEAT_GRACE => {}
        Some(used_at) => {
            if is_superseded(&txn, &stored, used_at).await? {
                // This is the one refusal that is committed, since it revokes the stolen token's
                // family.
                session::Entity::delete_by_id(session.id).exec(&txn).await?;
                txn.commit().await?;
                return Err(invalid().into());
            }
            // The reply seems to have been lost. If someone has it after all, their token will end
            // the session.
            retire_unused(&txn, session.id, used_at).await?;
            mark_used(&txn, stored, now).await?;
        }
    }
    let renewed = issue(app, &txn, session.user_id, session.id).await?;
    txn.commit().await?;
    Ok(renewed)
}

async fn mark_used(
    txn: &DatabaseTransaction,
    token: refresh_token::Model,
    now: DateTime<Utc>,
) -> Result<()> {
    let mut token = token.into_active_model();
    token.used_at = Set(Some(now));
    token.update(txn).await?;
    Ok(())
}

/// Whether the session has gone on with another token, which shows that it has two holders.
async fn is_superseded(
    txn: &DatabaseTransaction,
    token: &refresh_token::Model,
    used_at: DateTime<Utc>,
) -> Result<bool> {
    let used_since = refresh_token::Entity::find()
        .filter(refresh_token::Column::SessionId.eq(token.session_id))
        .filter(refresh_token::Column::Hash.ne(token.hash.clone()))
        .filter(refresh_token::Column::UsedAt.gte(used_at));
    Ok(used_since.exists(txn).await?)
}

/// Counts the session's unused tokens as used at `used_at`, which is longer ago than the grace.
async fn retire_unused(
    txn: &DatabaseTransaction,
    session_id: SessionId,
    used_at: DateTime<Utc>,
) -> Result<()> {
    refresh_token::Entity::update_many()
        .col_expr(refresh_token::Column::UsedAt, Expr::value(used_at))
        .filter(refresh_token::Column::SessionId.eq(session_id))
        .filter(refresh_token::Column::UsedAt.is_null())
        .exec(txn)
        .await?;
    Ok(())
}

/// Ends the token's session, with its access tokens. An unknown token has nothing left to end.
pub async fn sign_out(app: &App, token: &str) -> Result<()> {
    let stored = refresh_token::Entity::find_by_id(hash(token));
    if let Some(stored) = stored.one(&app.db).await? {
        session::Entity::delete_by_id(stored.session_id)
            .exec(&app.db)
            .await?;
    }
    Ok(())
}

/// Ends the user's sessions but for `kept`. The caller holds the user's lock.
pub(crate) async fn end_all(
    txn: &DatabaseTransaction,
    user: UserId,
    kept: Option<SessionId>,
) -> Result<()> {
    session::Entity::delete_many()
        .filter(session::Column::UserId.eq(user))
        .apply_if(kept, |all, kept| all.filter(session::Column::Id.ne(kept)))
        .exec(txn)
        .await?;
    Ok(())
}

/// Opens a session. The caller holds the user's lock, so that a ban cannot miss it.
pub(crate) async fn open(
    app: &App,
    txn: &DatabaseTransaction,
    user: &user::Model,
) -> Result<Session> {
    if user.banned_at.is_some() {
        return Err(Code::AccountBanned.at("", "This account is banned.").into());
    }
    if user.deleted_at.is_some() {
        let message = "This account has been deleted.";
        return Err(Code::InvalidCredentials.at("", message).into());
    }
    let session = session::Model {
        id: SessionId::generate(),
        user_id: user.id,
        created_at: app.clock.now(),
        generation: 0,
    };
    let session = session.into_active_model().insert(txn).await?;
    issue(app, txn, user.id, session.id).await
}

async fn issue(
    app: &App,
    txn: &DatabaseTransaction,
    user: UserId,
    session_id: SessionId,
) -> Result<Session> {
    let now = app.clock.now();
    let refresh_token = new_secret();
    let expires_at = now + REFRESH_LIFETIME;
    let stored = refresh_token::Model {
        hash: hash(&refresh_token),
        session_id,
        expires_at,
        used_at: None,
    };
    stored.into_active_model().insert(txn).await?;
    let (access_token, access_token_expires_at) =
        app.people.access_keys.issue(user, session_id, now)?;
    Ok(Session {
        user,
        access_token,
        access_token_expires_at,
        refresh_token,
        refresh_token_expires_at: expires_at,
    })
}

/// A ban or a new password may have ended the session since the request began.
pub(crate) async fn require_open_session(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
) -> Result<SessionId> {
    let id = viewer.session_id().ok_or(Error::Unauthenticated)?;
    if session::Entity::find_by_id(id).exists(txn).await? {
        Ok(id)
    } else {
        Err(Error::Unauthenticated)
    }
}
