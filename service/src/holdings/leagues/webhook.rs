//! The Discord channel in which a league's members may get their notifications.

use entity::{admin_entry::Action, id::LeagueId};
use sea_orm::{ConnectionTrait, TransactionTrait};
use url::Url;

use super::League;
use crate::{
    App, Code, Result,
    people::{accounts::Viewer, roles},
    platform::{sql::statement, text},
};

const LONGEST_URL: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebhookStatus {
    Unset,
    Set,
    Refused,
}

/// Never the URL itself, which is a secret.
pub async fn status(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Option<WebhookStatus>> {
    if !roles::runs_league(&app.db, viewer, league).await? {
        return Ok(None);
    }
    let read = "SELECT is_refused FROM league_webhooks WHERE league_id = $1";
    Ok(Some(
        match app
            .db
            .query_one_raw(statement(read, [league.into()]))
            .await?
        {
            None => WebhookStatus::Unset,
            Some(row) if row.try_get("", "is_refused")? => WebhookStatus::Refused,
            Some(_) => WebhookStatus::Set,
        },
    ))
}

/// `None` removes it.
pub async fn set(app: &App, viewer: &Viewer, id: LeagueId, url: Option<&str>) -> Result<League> {
    let (league, by) = super::run_by(app, viewer, id).await?;
    let url = url.map(|url| check(app, url)).transpose()?;

    let (write, verb) = match url {
        Some(url) => {
            let upsert =
                "INSERT INTO league_webhooks (league_id, url, is_refused) VALUES ($1, $2, false)
                ON CONFLICT (league_id) DO UPDATE SET url = $2, is_refused = false";
            (statement(upsert, [id.into(), url.as_str().into()]), "Set")
        }
        None => (
            statement(
                "DELETE FROM league_webhooks WHERE league_id = $1",
                [id.into()],
            ),
            "Removed",
        ),
    };
    let summary = format!("{verb} the webhook of {}.", league.rules.slug);
    let txn = app.db.begin().await?;
    txn.execute_raw(write).await?;
    by.did(app, Action::SetWebhook, id, summary)
        .in_league(id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(league)
}

/// The path is checked too, so that a commissioner cannot aim the server at the rest of an allowed host.
fn check(app: &App, url: &str) -> Result<Url> {
    let url = Url::parse(text::plain("url", url.trim(), LONGEST_URL)?).ok();
    let is_word = |part: &str| {
        part.chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
    };
    let is_webhook = |url: &Url| {
        let parts: Vec<_> = url.path().split('/').collect();
        parts.iter().all(|part| is_word(part))
            && matches!(
                parts[..],
                ["", "api", "webhooks", _, _] | ["", "api", _, "webhooks", _, _]
            )
    };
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
