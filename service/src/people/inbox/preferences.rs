//! The channels by which each user wants each kind of news, besides the inbox.

use entity::{
    id::UserId,
    notification::{Channel, Channels, Kind},
    notification_preference::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, Iterable,
    QueryFilter, TransactionTrait, sea_query::OnConflict,
};

use crate::{
    App, Code, Result,
    people::{accounts::Viewer, unsubscribe},
};

pub struct Preference {
    pub kind: Kind,
    pub channels: Vec<Channel>,
}

fn default_channels(kind: Kind) -> Vec<Channel> {
    match kind {
        Kind::LevelUp | Kind::Achievement | Kind::WeeklyHand | Kind::StakesSettled => Vec::new(),
        _ => vec![Channel::DirectMessage],
    }
}

/// The user's preference for every kind of news.
pub async fn preferences(app: &App, user: UserId) -> Result<Vec<Preference>> {
    read(&app.db, user).await
}

async fn read(db: &impl ConnectionTrait, user: UserId) -> Result<Vec<Preference>> {
    let rows = Entity::find()
        .filter(Column::UserId.eq(user))
        .all(db)
        .await?;
    let preference = |kind| {
        let channels = match rows.iter().find(|row| row.kind == kind) {
            Some(row) => row.channels.0.clone(),
            None => default_channels(kind),
        };
        Preference { kind, channels }
    };
    Ok(Kind::iter().map(preference).collect())
}

/// The channels by which the user wants one kind of news.
pub(super) async fn chosen(
    db: &impl ConnectionTrait,
    user: UserId,
    kind: Kind,
) -> Result<Vec<Channel>> {
    let row = Entity::find_by_id((user, kind)).one(db).await?;
    Ok(row.map_or(default_channels(kind), |row| row.channels.0))
}

/// Changes the channels of some kinds, and gives those of all. A channel that cannot reach the user
/// yet is used once it can.
pub async fn set_preferences(
    app: &App,
    viewer: &Viewer,
    changes: Vec<Preference>,
) -> Result<Vec<Preference>> {
    let mut rows: Vec<Model> = Vec::new();
    for (index, Preference { kind, channels }) in changes.into_iter().enumerate() {
        if rows.iter().any(|row| row.kind == kind) {
            let field = format!("preferences.{index}.kind");
            let message = "This kind is named twice.";
            return Err(Code::InvalidInput.at(&field, message).into());
        }
        let channels = Channel::ALL
            .into_iter()
            .filter(|channel| channels.contains(channel));
        rows.push(Model {
            user_id: viewer.user,
            kind,
            channels: Channels(channels.collect()),
        });
    }
    let txn = app.db.begin().await?;
    let wants_email = |row: &Model| row.channels.0.contains(&Channel::Email);
    if rows.iter().any(wants_email) {
        unsubscribe::resume_emails(&txn, viewer.user).await?;
    }
    store(&txn, rows).await?;
    txn.commit().await?;
    preferences(app, viewer.user).await
}

/// Adds Web Push to each kind of news that the user wants by any channel, unless they have chosen it for some already.
pub(super) async fn start_pushing(txn: &DatabaseTransaction, user: UserId) -> Result<()> {
    let mut wanted = read(txn, user).await?;
    if wanted
        .iter()
        .any(|preference| preference.channels.contains(&Channel::Push))
    {
        return Ok(());
    }
    // Whoever turns it on means at least to hear of their turns.
    wanted
        .retain(|preference| !preference.channels.is_empty() || preference.kind == Kind::YourTurn);
    let rows = wanted
        .into_iter()
        .map(|Preference { kind, channels }| Model {
            user_id: user,
            kind,
            channels: Channels([channels, vec![Channel::Push]].concat()),
        });
    store(txn, rows.collect()).await
}

async fn store(txn: &DatabaseTransaction, mut rows: Vec<Model>) -> Result<()> {
    // The rows are written in one order, so that two tabs cannot deadlock.
    rows.sort_by_key(|row| row.kind as u8);
    let mut replace = OnConflict::columns([Column::UserId, Column::Kind]);
    replace.update_column(Column::Channels);
    Entity::insert_many(rows.into_iter().map(IntoActiveModel::into_active_model))
        .on_conflict(replace)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}
