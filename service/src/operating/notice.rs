//! The operator's notice to everyone, such as one of maintenance.

use chrono::{DateTime, Utc};
use entity::{
    admin_entry::Action,
    server_notice::{Entity, Model},
};
use sea_orm::{EntityTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Result,
    people::admin_log::Official,
    platform::{sql, text},
};

const LONGEST_NOTICE: usize = 300;

/// The notice that is up now, if there is one.
pub async fn current(app: &App) -> Result<Option<Model>> {
    let notice = Entity::find().one(&app.db).await?;
    Ok(notice.filter(|notice| notice.expires_at.is_none_or(|end| app.clock.now() < end)))
}

/// Puts up a notice in place of any other. Blank text takes it down.
pub async fn set(
    app: &App,
    by: Official,
    text: &str,
    expires_at: Option<DateTime<Utc>>,
) -> Result<()> {
    let text = text::plain("text", text.trim(), LONGEST_NOTICE)?;
    if !text.is_empty() && expires_at.is_some_and(|end| end <= app.clock.now()) {
        return Err(Code::InvalidInput
            .at("expiresAt", "That time has passed.")
            .into());
    }
    let txn = app.db.begin().await?;
    let summary = if text.is_empty() {
        Entity::delete_many().exec(&txn).await?;
        "Took the notice down.".into()
    } else {
        let notice = Model {
            is_only: true,
            text: text.into(),
            expires_at,
        };
        sql::upsert(&txn, notice.into_active_model()).await?;
        format!("Put up a notice: {text}")
    };
    by.log_entry(app, Action::SetNotice, "server", summary)
        .log(&txn)
        .await?;
    Ok(txn.commit().await?)
}
