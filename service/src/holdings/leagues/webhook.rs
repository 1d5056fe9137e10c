//! The Discord channel in which a league's members may get their notifications.

use entity::{
    admin_entry::Action,
    id::LeagueId,
    league_webhook::{Column, Entity, Model},
};
use sea_orm::{
    DatabaseTransaction, EntityTrait, IntoActiveModel, TransactionTrait, sea_query::OnConflict,
};
use url::Url;

use super::League;
use crate::{
    App, Code, Result,
    people::{accounts::Viewer, roles},
    platform::text,
};

const LONGEST_URL: usize = 500;

/// What a commissioner may know of the webhook. Its URL is a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebhookStatus {
    Unset,
    Set,
    /// Discord has refused it, and nothing is posted until it is set again.
    Refused,
}

/// Whether the operator lets the server call Discord.
pub fn can_be_set(app: &App) -> bool {
    app.outbound.allows(&app.discord.settings.url)
}

/// The status of the league's webhook. It is `None` unless the viewer runs the league.
pub async fn status(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Option<WebhookStatus>> {
    if !roles::runs_league(&app.db, viewer, league).await? {
        return Ok(None);
    }
    let status = match Entity::find_by_id(league).one(&app.db).await? {
        None => WebhookStatus::Unset,
        Some(webhook) if webhook.is_refused => WebhookStatus::Refused,
        Some(_) => WebhookStatus::Set,
    };
    Ok(Some(status))
}

/// Sets the league's webhook, or removes it if `url` is `None`.
pub async fn set(app: &App, viewer: &Viewer, id: LeagueId, url: Option<&str>) -> Result<League> {
    let (league, by) = super::run_by(app, viewer, id).await?;
    let url = url.map(|url| check(app, url)).transpose()?;

    let txn = app.db.begin().await?;
    let verb = match url {
        Some(url) => {
            store(&txn, id, url).await?;
            "Set"
        }
        None => {
            Entity::delete_by_id(id).exec(&txn).await?;
            "Removed"
        }
    };
    let summary = format!("{verb} the webhook of {}.", league.rules.slug);
    by.log_entry(app, Action::SetWebhook, id, summary)
        .in_league(id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(league)
}

/// The path is checked too, so that a commissioner cannot aim the server at the rest of an allowed
/// host.
fn check(app: &App, url: &str) -> Result<Url> {
    let url = Url::parse(text::plain("url", url.trim(), LONGEST_URL)?).ok();
    let shape = "A webhook's URL looks like https://discord.com/api/webhooks/ID/TOKEN.";
    let url = url
        .filter(is_webhook)
        .ok_or_else(|| Code::InvalidInput.at("url", shape))?;
    if !app.outbound.allows(&url) {
        let message = "This server may not call that host. Ask whoever runs it to add the host to the `allowed_hosts` setting.";
        return Err(Code::HostNotAllowed.at("url", message).into());
    }
    Ok(url)
}

fn is_webhook(url: &Url) -> bool {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "/_-".contains(c);
    let parts: Vec<_> = url.path().split('/').collect();
    url.path().chars().all(is_safe)
        && matches!(
            parts[..],
            ["", "api", "webhooks", _, _] | ["", "api", _, "webhooks", _, _]
        )
}

async fn store(txn: &DatabaseTransaction, league_id: LeagueId, url: Url) -> Result<()> {
    let webhook = Model {
        league_id,
        url: url.into(),
        is_refused: false,
    };
    let mut replace = OnConflict::column(Column::LeagueId);
    replace.update_columns([Column::Url, Column::IsRefused]);
    Entity::insert(webhook.into_active_model())
        .on_conflict(replace)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}
