//! The Discord server in which a league lives, and the channels that the bot posts in. A server has one league.

use entity::{
    admin_entry::Action,
    discord_channel::{self, Purpose},
    discord_line, discord_score,
    discord_server::{Column, Entity, Model},
    id::LeagueId,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    TransactionTrait,
};

use super::League;
use crate::{
    App, Result,
    holdings::league_events,
    people::{accounts::Viewer, admin_log::Official, roles},
    platform::sql,
};

/// A league's server, with its channels.
pub struct Connection {
    pub server: Model,
    pub channels: Vec<discord_channel::Model>,
}

/// A channel that a commissioner has chosen.
pub(crate) struct ChosenChannel {
    pub purpose: Purpose,
    pub snowflake: String,
    pub name: String,
}

/// The league's connection, if it has one. Only its commissioners may know it.
pub async fn of_league(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Option<Connection>> {
    roles::require_commissioner(app, viewer, league).await?;
    let Some(server) = Entity::find_by_id(league).one(&app.db).await? else {
        return Ok(None);
    };
    let channels = discord_channel::Entity::find()
        .filter(discord_channel::Column::LeagueId.eq(league))
        .all(&app.db)
        .await?;
    Ok(Some(Connection { server, channels }))
}

/// The league that lives in this Discord server.
pub(crate) async fn league_in(app: &App, server: &str) -> Result<Option<LeagueId>> {
    let found = Entity::find().filter(Column::Snowflake.eq(server));
    Ok(found.one(&app.db).await?.map(|row| row.league_id))
}

/// Those of these leagues that live in a Discord server.
pub(crate) async fn connected_among(app: &App, leagues: &[LeagueId]) -> Result<Vec<LeagueId>> {
    let rows = Entity::find().filter(Column::LeagueId.eq_any(leagues.iter().copied()));
    Ok(rows
        .all(&app.db)
        .await?
        .iter()
        .map(|row| row.league_id)
        .collect())
}

/// Ties a league to a server and these channels, in place of whatever either was tied to.
///
/// The caller has Discord's word that the viewer manages that server.
pub(crate) async fn connect(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    server: &str,
    channels: Vec<ChosenChannel>,
) -> Result<League> {
    let (league, by) = super::run_by(app, viewer, id).await?;
    let now = app.clock.now();
    let txn = app.db.begin().await?;
    // It is seldom done, so one lock for all leagues is the simplest way to keep two from racing for a server.
    sql::lock_name(&txn, "discord servers").await?;
    let holder = Entity::find()
        .filter(Column::Snowflake.eq(server))
        .one(&txn)
        .await?;
    if let Some(other) = holder.filter(|holder| holder.league_id != id) {
        untie(app, &txn, by, other.league_id).await?;
    }
    Entity::delete_by_id(id).exec(&txn).await?;
    let row = Model {
        league_id: id,
        snowflake: server.into(),
        created_at: now,
    };
    row.into_active_model().insert(&txn).await?;

    for ChosenChannel {
        purpose,
        snowflake,
        name,
    } in channels
    {
        let row = discord_channel::Model {
            league_id: id,
            purpose,
            snowflake,
            name,
            is_refused: false,
            busy_until: now,
        };
        row.into_active_model().insert(&txn).await?;
        // The greeting shows at once whether the bot may write there.
        let what = match purpose {
            Purpose::Scores => "live scores",
            Purpose::Transactions => "transactions and the draft",
        };
        let greeting = format!("{}: this channel now carries {what}.", league.rules.name);
        league_events::queue_line(&txn, id, purpose, &greeting, now).await?;
    }
    log(app, &txn, by, id, "Tied the league to a Discord server.").await?;
    txn.commit().await?;
    Ok(league)
}

/// Unties a league from its server, if it has one.
pub async fn disconnect(app: &App, viewer: &Viewer, id: LeagueId) -> Result<League> {
    let (league, by) = super::run_by(app, viewer, id).await?;
    let txn = app.db.begin().await?;
    untie(app, &txn, by, id).await?;
    txn.commit().await?;
    Ok(league)
}

async fn untie(app: &App, txn: &DatabaseTransaction, by: Official, league: LeagueId) -> Result<()> {
    if Entity::delete_by_id(league).exec(txn).await?.rows_affected == 0 {
        return Ok(());
    }
    discord_line::Entity::delete_many()
        .filter(discord_line::Column::LeagueId.eq(league))
        .exec(txn)
        .await?;
    discord_score::Entity::delete_many()
        .filter(discord_score::Column::LeagueId.eq(league))
        .exec(txn)
        .await?;
    log(
        app,
        txn,
        by,
        league,
        "Untied the league from its Discord server.",
    )
    .await
}

async fn log(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    league: LeagueId,
    summary: &str,
) -> Result<()> {
    by.log_entry(app, Action::SetUpDiscord, league, summary.into())
        .in_league(league)
        .log(txn)
        .await
}
