//! Bans and unbans users. A banned user cannot sign in. What their teams own, and their games' records, stay.

use entity::{
    admin_entry::Action,
    id::UserId,
    user::{self, Role},
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, EntityTrait, IntoActiveModel, PaginatorTrait,
    QueryFilter, Select, TransactionTrait,
};

use crate::{
    App, Code, Result,
    people::{accounts, admin_log::Official},
    platform::paging::{Page, PageRequest},
};

/// Bans a user, and ends their sessions. Banning them again changes nothing.
pub async fn ban(app: &App, by: Official, user: UserId, reason: &str) -> Result<user::Model> {
    ban_or_unban(app, by, user, Action::Ban, reason).await
}

/// Lets a banned user sign in again.
pub async fn unban(app: &App, by: Official, user: UserId, reason: &str) -> Result<user::Model> {
    ban_or_unban(app, by, user, Action::Unban, reason).await
}

async fn ban_or_unban(
    app: &App,
    by: Official,
    id: UserId,
    action: Action,
    reason: &str,
) -> Result<user::Model> {
    let txn = app.db.begin().await?;
    if user::Entity::find_by_id(id).one(&txn).await?.is_none() {
        return Err(accounts::not_found("userId").into());
    }
    let user = accounts::lock(&txn, id).await?;
    let is_ban = action == Action::Ban;
    let verb = if is_ban { "Banned" } else { "Unbanned" };
    let summary = format!("{verb} {}.", user.username);
    let act = by.log_entry(app, action, id, summary).because(reason)?;
    if is_ban && user.role == Role::Admin {
        let message = "An admin cannot be banned until the operator revokes their role.";
        return Err(Code::InvalidInput.at("userId", message).into());
    }
    if user.banned_at.is_some() == is_ban {
        return Ok(user);
    }
    let mut changed = user.into_active_model();
    changed.banned_at = Set(if is_ban { Some(app.clock.now()) } else { None });
    let user = changed.update(&txn).await?;
    accounts::end_all(&txn, id, None).await?;
    act.log(&txn).await?;
    txn.commit().await?;
    Ok(user)
}

/// The users who are banned, by username.
pub struct BannedList;

impl BannedList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<user::Model>> {
        accounts::by_username_order()
            .read(&app.db, Self::select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(Self::select().count(&app.db).await?)
    }

    fn select() -> Select<user::Entity> {
        user::Entity::find().filter(user::Column::BannedAt.is_not_null())
    }
}
