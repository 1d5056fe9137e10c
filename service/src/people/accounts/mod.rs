//! Users, and how they prove who they are.

mod access;
pub mod api_tokens;
pub(crate) mod credentials;
mod display_name;
mod email;
mod passwords;
pub(crate) mod proof;
mod recovery;
mod revocation;
mod search;
pub(crate) mod sessions;
pub(crate) mod tickets;

use access::Access;
pub(crate) use access::{AccessKeys, OpenSession, shared_session_reads, viewer_by_discord_id};
pub use access::{Viewer, authenticate};
pub use display_name::set_display_name;
pub use email::{confirm_email, mail_confirmation, request_email_confirmation};
use entity::{achievement, id::UserId, user};
pub(crate) use passwords::Passwords;
pub use recovery::{change_password, mail_password_reset, request_password_reset, reset_password};
pub(crate) use revocation::{Waiters, close_sockets};
pub use revocation::{until_revoked, watch_sessions};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder,
    QuerySelect,
    sea_query::{Expr, ExprTrait, LockType},
};
pub(crate) use search::by_username_order;
pub use search::{MOST_USERS_FOUND, search};
pub use sessions::{Session, refresh, sign_in, sign_out};
pub(crate) use sessions::{end_all, require_open_session};

use crate::{App, Code, Error, Result, UserError};

/// The user that a row or a token refers to.
pub(crate) async fn get(db: &impl ConnectionTrait, id: UserId) -> Result<user::Model> {
    let user = user::Entity::find_by_id(id).one(db).await?;
    user.ok_or_else(|| Error::missing(id))
}

/// Locks the user's row. A transaction locks its users after its teams, in the order of their ids.
pub(crate) async fn lock(txn: &DatabaseTransaction, id: UserId) -> Result<user::Model> {
    let user = user::Entity::find_by_id(id)
        .lock(LockType::NoKeyUpdate)
        .one(txn)
        .await?;
    user.ok_or_else(|| Error::missing(id))
}

pub async fn by_ids(app: &App, ids: &[UserId]) -> Result<Vec<user::Model>> {
    Ok(user::Entity::find()
        .filter(user::Column::Id.is_in(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// Finds a user by their name, in any letter case.
pub async fn by_username(app: &App, username: &str) -> Result<Option<user::Model>> {
    if credentials::check_username(username).is_err() {
        return Ok(None);
    }
    let is_named = Expr::cust(r#"lower(username COLLATE "C")"#).eq(username.to_ascii_lowercase());
    Ok(user::Entity::find().filter(is_named).one(&app.db).await?)
}

/// The user that `field` of an input names.
pub(crate) async fn named(app: &App, field: &str, username: &str) -> Result<user::Model> {
    let user = by_username(app, username).await?;
    user.ok_or_else(|| none_named(field, username).into())
}

pub(crate) fn none_named(field: &str, username: &str) -> UserError {
    let message = format!("No user is named {}.", formats::text::quoted(username));
    Code::UserNotFound.at(field, message)
}

pub(crate) fn not_found(field: &str) -> UserError {
    Code::UserNotFound.at(field, "There is no such user.")
}

pub(crate) async fn by_email(app: &App, email: &str) -> Result<Option<user::Model>> {
    let Ok(email) = credentials::check_email(email) else {
        return Ok(None);
    };
    Ok(user::Entity::find()
        .filter(user::Column::Email.eq(email))
        .one(&app.db)
        .await?)
}

/// The achievements that these users have earned, oldest first.
pub async fn achievements_of(app: &App, users: &[UserId]) -> Result<Vec<achievement::Model>> {
    Ok(achievement::Entity::find()
        .filter(achievement::Column::UserId.eq_any(users.iter().copied()))
        .order_by_asc(achievement::Column::EarnedAt)
        .all(&app.db)
        .await?)
}

/// The achievements that the user has earned, oldest first.
pub async fn achievements(app: &App, user: UserId) -> Result<Vec<achievement::Model>> {
    achievements_of(app, &[user]).await
}
