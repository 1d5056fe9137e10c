//! The URLs that a league's events are sent to, as the Standard Webhooks specification has it.

mod deliveries;
mod sending;

use base64::{Engine, prelude::BASE64_STANDARD};
pub use deliveries::{DeliveryList, DeliveryStatus, ping, resend};
use entity::{
    admin_entry::Action,
    id::{LeagueId, WebhookId},
    webhook::{ActiveModel, Column, Entity, Event, Events, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, Iterable, QueryFilter, QueryOrder, Set, TransactionTrait,
};
pub use sending::{claim_due, send_due, until_due};
use url::Url;

use crate::{
    App, Code, Result, UserError,
    holdings::leagues,
    people::{accounts::Viewer, admin_log::Official, roles},
    platform::{idempotency::Attempt, sql},
};

const MOST_A_LEAGUE: usize = 10;
const LONGEST_URL: usize = 2000;

/// Whether the operator allows any host that a webhook could be at.
pub fn can_be_sent(app: &App) -> bool {
    app.outbound.allows_any_but(&app.discord.settings.url)
}

/// A league's webhooks, oldest first. Only its commissioners may know them.
pub async fn of_league(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Vec<Model>> {
    roles::require_commissioner(app, viewer, league).await?;
    read(&app.db, league).await
}

async fn read(db: &impl ConnectionTrait, league: LeagueId) -> Result<Vec<Model>> {
    let webhooks = Entity::find().filter(Column::LeagueId.eq(league));
    Ok(webhooks.order_by_asc(Column::Id).all(db).await?)
}

/// Registers a URL. The row holds its secret, which is to be shown only now.
pub async fn create(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    url: &str,
    events: &[Event],
    key: Option<&str>,
) -> Result<Model> {
    let (_, by) = leagues::run_by(app, viewer, league).await?;
    let now = app.clock.now();
    let row = Model {
        id: WebhookId::generate(),
        league_id: league,
        url: check_url(app, url)?.into(),
        secret: format!(
            "whsec_{}",
            BASE64_STANDARD.encode(rand::random::<[u8; 32]>())
        ),
        events: check_events(events)?,
        is_paused: false,
        busy_until: now,
        created_at: now,
    };

    let txn = app.db.begin().await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "webhookCreate",
        key,
        input: (league, &row.url, &row.events),
    };
    if let Some(first) = attempt
        .first_result::<WebhookId>(&txn, &row.id, now)
        .await?
    {
        let first = Entity::find_by_id(first).one(&txn).await?;
        return Ok(first.ok_or_else(not_found)?);
    }
    sql::lock_name(&txn, &format!("webhooks of {league}")).await?;
    if read(&txn, league).await?.len() >= MOST_A_LEAGUE {
        let message = format!("A league may have {MOST_A_LEAGUE} webhooks. Delete one first.");
        return Err(Code::LimitReached.at("", message).into());
    }
    let row = row.into_active_model().insert(&txn).await?;
    log(app, &txn, by, "Added", &row).await?;
    txn.commit().await?;
    Ok(row)
}

/// What to change of a webhook. A part that is `None` stays.
pub struct Edit {
    pub url: Option<String>,
    pub events: Option<Vec<Event>>,
    pub is_paused: Option<bool>,
}

/// Changes a webhook. It keeps its secret, and whatever waits to be sent.
pub async fn update(app: &App, viewer: &Viewer, id: WebhookId, edit: Edit) -> Result<Model> {
    let (old, by) = run_by(app, viewer, id).await?;
    let mut changes = ActiveModel {
        is_paused: Set(edit.is_paused.unwrap_or(old.is_paused)),
        ..Default::default()
    };
    if let Some(url) = &edit.url {
        changes.url = Set(check_url(app, url)?.into());
    }
    if let Some(events) = &edit.events {
        changes.events = Set(check_events(events)?);
    }
    let txn = app.db.begin().await?;
    let changed = Entity::update_many()
        .set(changes)
        .filter(Column::Id.eq(id))
        .exec_with_returning(&txn)
        .await?;
    let row = changed.into_iter().next().ok_or_else(not_found)?;
    log(app, &txn, by, "Changed", &row).await?;
    txn.commit().await?;
    Ok(row)
}

/// Deletes a webhook, with whatever waits to be sent to it.
pub async fn delete(app: &App, viewer: &Viewer, id: WebhookId) -> Result<()> {
    let (row, by) = run_by(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    Entity::delete_by_id(id).exec(&txn).await?;
    log(app, &txn, by, "Deleted", &row).await?;
    Ok(txn.commit().await?)
}

/// The webhook, if the viewer runs its league. Nobody else hears whether it exists.
pub async fn by_id(app: &App, viewer: &Viewer, id: WebhookId) -> Result<Option<Model>> {
    match Entity::find_by_id(id).one(&app.db).await? {
        Some(row) if roles::is_commissioner(app, viewer, row.league_id).await? => Ok(Some(row)),
        _ => Ok(None),
    }
}

async fn run_by(app: &App, viewer: &Viewer, id: WebhookId) -> Result<(Model, Official)> {
    let row = by_id(app, viewer, id).await?.ok_or_else(not_found)?;
    Ok((row, Official::user(viewer)))
}

fn not_found() -> UserError {
    Code::WebhookNotFound.at("webhookId", "No league of yours has such a webhook.")
}

/// The log names only the host, since the rest of a URL may be a secret.
async fn log(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    verb: &str,
    row: &Model,
) -> Result<()> {
    let url = Url::parse(&row.url).ok();
    let host = url.as_ref().and_then(Url::host_str).unwrap_or_default();
    by.log_entry(
        app,
        Action::SetWebhook,
        row.id,
        format!("{verb} a webhook at {host}."),
    )
    .in_league(row.league_id)
    .log(txn)
    .await
}

fn check_url(app: &App, url: &str) -> Result<Url, UserError> {
    let url = Url::parse(url.trim()).ok();
    let url = url.filter(|url| {
        matches!(url.scheme(), "http" | "https") && url.as_str().len() <= LONGEST_URL
    });
    let shape = format!(
        "Give a URL such as https://example.com/dugout, of up to {LONGEST_URL} characters."
    );
    let url = url.ok_or_else(|| Code::InvalidInput.at("url", shape))?;
    // Discord would refuse each of them, and bans an address that is refused too often.
    if url.origin() == app.discord.settings.url.origin() {
        let message = "Discord cannot read these events. To post in a Discord channel, connect the league to Discord.";
        return Err(Code::HostNotAllowed.at("url", message));
    }
    if !app.outbound.allows(&url) {
        let message = "This server may not call that host. Ask whoever runs it to add the host to the `allowed_hosts` setting.";
        return Err(Code::HostNotAllowed.at("url", message));
    }
    Ok(url)
}

fn check_events(wanted: &[Event]) -> Result<Events, UserError> {
    let events: Vec<_> = Event::iter()
        .filter(|event| *event != Event::Ping && wanted.contains(event))
        .collect();
    if events.is_empty() {
        return Err(Code::InvalidInput.at("events", "Choose at least one kind of event."));
    }
    Ok(Events(events))
}
