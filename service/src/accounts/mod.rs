//! Users, and how they prove who they are.

mod access;
mod passwords;
mod register;
mod sessions;

pub(crate) use access::AccessKeys;
pub use access::{Viewer, authenticate};
use entity::{achievement, id::UserId, user};
pub(crate) use passwords::Passwords;
pub use register::{Registration, register};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder,
    sea_query::{Expr, ExprTrait},
};
pub use sessions::{Session, refresh, sign_in, sign_out};

use crate::{App, Result};

pub async fn by_ids(app: &App, ids: &[UserId]) -> Result<Vec<user::Model>> {
    Ok(user::Entity::find()
        .filter(user::Column::Id.is_in(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

pub async fn by_username(app: &App, username: &str) -> Result<Option<user::Model>> {
    if register::check_username(username).is_err() {
        return Ok(None);
    }
    let is_named = Expr::cust(r#"lower(username COLLATE "C")"#).eq(username.to_ascii_lowercase());
    Ok(user::Entity::find().filter(is_named).one(&app.db).await?)
}

async fn by_email(app: &App, email: &str) -> Result<Option<user::Model>> {
    let Ok(email) = register::check_email(email) else { return Ok(None) };
    Ok(user::Entity::find().filter(user::Column::Email.eq(email)).one(&app.db).await?)
}

pub async fn achievements(app: &App, user: UserId) -> Result<Vec<achievement::Model>> {
    let earned = achievement::Entity::find().filter(achievement::Column::UserId.eq(user));
    Ok(earned.order_by_asc(achievement::Column::EarnedAt).all(&app.db).await?)
}
