//! A banned user cannot sign in. What their teams own, and their games' records, stay.

use entity::{
    admin_entry::Action,
    id::UserId,
    user::{self, Role},
};
use sea_orm::{ActiveModelTrait, ActiveValue::Set, EntityTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Result,
    people::{accounts, admin_log::Official},
};

pub async fn ban(app: &App, by: Official, user: UserId, reason: &str) -> Result<user::Model> {
    change(app, by, user, Action::Ban, reason).await
}

pub async fn unban(app: &App, by: Official, user: UserId, reason: &str) -> Result<user::Model> {
    change(app, by, user, Action::Unban, reason).await
}

async fn change(
    app: &App,
    by: Official,
    id: UserId,
    action: Action,
    reason: &str,
) -> Result<user::Model> {
    let txn = app.db.begin().await?;
    let found = user::Entity::find_by_id(id).one(&txn).await?;
    found.ok_or_else(|| accounts::not_found("userId"))?;
    let user = accounts::lock(&txn, id).await?;
    let is_ban = action == Action::Ban;
    let summary = format!(
        "{} {}.",
        if is_ban { "Banned" } else { "Unbanned" },
        user.username
    );
    let act = by.did(app, action, id, summary).because(reason)?;
    if is_ban && user.role == Role::Admin {
        let message = "An admin cannot be banned until the operator revokes their role.";
        return Err(Code::InvalidInput.at("userId", message).into());
    }
    if user.banned_at.is_some() == is_ban {
        return Ok(user);
    }
    let banned_at = Set(is_ban.then(|| app.clock.now()));
    let user = user::ActiveModel {
        banned_at,
        ..user.into_active_model()
    }
    .update(&txn)
    .await?;
    accounts::end_all(&txn, id, None).await?;
    act.log(&txn).await?;
    txn.commit().await?;
    Ok(user)
}
