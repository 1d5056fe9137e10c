//! Makes records from rows of `games`, in either format, and inserts a new game's row.

use std::{collections::HashMap, sync::Arc};

use domain::game::State;
use entity::game::{self, Seats, StoredClock, StoredState};
use sea_orm::{ActiveValue, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel};

use super::{
    format::{FORMAT, Format, Unreadable},
    format_2::{self, Snapshot},
    setups,
};
use crate::{App, Error, Result, games::record::GameRecord, platform::paging::Page};

/// The records of `rows`, in order, with one statement at most. It fails if any of them cannot be read.
pub(crate) async fn with_copies(app: &App, rows: Vec<game::Model>) -> Result<Vec<GameRecord>> {
    with_copies_from(app, &app.db, rows).await
}

/// The same as [`with_copies`], for use within a transaction.
pub(crate) async fn with_copies_from(
    app: &App,
    db: &impl ConnectionTrait,
    rows: Vec<game::Model>,
) -> Result<Vec<GameRecord>> {
    read_each(app, db, rows).await?.into_iter().collect()
}

/// The records of those of `rows` that can be read, so that one which cannot hides no other.
pub(crate) async fn readable(app: &App, rows: Vec<game::Model>) -> Result<Vec<GameRecord>> {
    let records = read_each(app, &app.db, rows).await?;
    Ok(records.into_iter().filter_map(log_if_unreadable).collect())
}

/// The same as [`readable`], for a page. It still knows whether there is a next one.
pub(crate) async fn readable_page(
    app: &App,
    page: Page<game::Model>,
) -> Result<Page<Arc<GameRecord>>> {
    let rows = page.items.iter().map(|(_, row)| row.clone()).collect();
    let records = readable(app, rows).await?.into_iter();
    let records: HashMap<_, _> = records
        .map(|record| (record.row.id, Arc::new(record)))
        .collect();
    Ok(page.filter_map(|row| records.get(&row.id).cloned()))
}

/// A record with its seats and clock, but no play, for a caller that looks only at the lobby.
pub(crate) fn without_copies(mut row: game::Model) -> Result<GameRecord> {
    unpack_snapshot(&mut row).map_err(|why| why.in_game(row.id))?;
    Ok(GameRecord::new(row, None))
}

fn log_if_unreadable(record: Result<GameRecord>) -> Option<GameRecord> {
    let log = |error: &Error| tracing::error!(%error, "a game is left out of a list");
    record.inspect_err(log).ok()
}

async fn read_each(
    app: &App,
    db: &impl ConnectionTrait,
    rows: Vec<game::Model>,
) -> Result<Vec<Result<GameRecord>>> {
    let started = rows.iter().filter(|row| row.started_at.is_some());
    let setups = setups::read(app, db, started.map(|row| row.id).collect()).await?;
    let downtime = app.games.outages.downtime();
    let to_record = |mut row: game::Model| {
        unpack_snapshot(&mut row).map_err(|why| why.in_game(row.id))?;
        row.deadline = row.deadline.map(|stored| stored + downtime);
        let copies = setups.get(&row.id).cloned().transpose()?;
        Ok(GameRecord::new(row, copies))
    };
    Ok(rows.into_iter().map(to_record).collect())
}

/// Fills in the seats, clock, state and undo. In format 1 they are read from their own columns already.
fn unpack_snapshot(row: &mut game::Model) -> Result<(), Unreadable> {
    let snapshot = match Format::numbered(row.format)? {
        Format::One => return Ok(()),
        Format::Two => format_2::decode_snapshot(&row.snapshot.take().unwrap_or_default())?,
    };
    row.seats = Seats(snapshot.seats);
    row.clock = snapshot.clock.map(StoredClock);
    row.state = snapshot.state.map(StoredState);
    row.undo = snapshot.undo;
    Ok(())
}

/// Gives the bytes of the row's `snapshot`. The state is passed apart, since a record has moved it out of its row.
pub(super) fn encode_snapshot(row: &game::Model, state: Option<&State>) -> Result<Vec<u8>> {
    format_2::encode_snapshot(Snapshot {
        state: state.cloned(),
        clock: row.clock.as_ref().map(|clock| clock.0),
        undo: row.undo.clone(),
        seats: row.seats.0.clone(),
    })
}

/// Inserts the row of a game that has yet to start.
pub(crate) async fn insert(txn: &DatabaseTransaction, row: &game::Model) -> Result<()> {
    game::Entity::insert(to_insert(row, None)?)
        .exec_without_returning(txn)
        .await?;
    Ok(())
}

/// The write of a game's terms, which no ordinary change touches.
pub(crate) fn terms_statement(row: &game::Model) -> sea_orm::Statement {
    let values = [row.id.into(), serde_json::json!(row.terms).into()];
    crate::platform::sql::statement("UPDATE games SET terms = $2 WHERE id = $1", values)
}

pub(super) fn to_insert(row: &game::Model, state: Option<&State>) -> Result<game::ActiveModel> {
    Ok(game::ActiveModel {
        format: ActiveValue::Set(FORMAT),
        snapshot: ActiveValue::Set(Some(encode_snapshot(row, state)?)),
        seats: ActiveValue::NotSet,
        clock: ActiveValue::NotSet,
        state: ActiveValue::NotSet,
        undo: ActiveValue::NotSet,
        ..row.clone().into_active_model()
    })
}
