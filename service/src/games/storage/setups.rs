//! Stores a game's rules and cards when it starts, and reads them through this node's cache.

use std::{collections::HashMap, sync::Arc};

use entity::{game_setup::Copies, id::GameId};
use sea_orm::{ConnectionTrait, DatabaseTransaction, FromQueryResult};
use uuid::Uuid;

use super::{
    format::{FORMAT, Format, Unreadable},
    format_2,
};
use crate::{App, Result, platform::sql::statement};

#[derive(FromQueryResult)]
struct SetupRow {
    game_id: GameId,
    format: i16,
    /// Format 1's JSON.
    copies: Option<String>,
    bytes: Option<Vec<u8>>,
}

impl SetupRow {
    fn decode(self) -> Result<Copies, Unreadable> {
        match Format::numbered(self.format)? {
            Format::One => {
                serde_json::from_str(&self.copies.unwrap_or_default()).map_err(Unreadable::damaged)
            }
            Format::Two => format_2::decode_setup(&self.bytes.unwrap_or_default()),
        }
    }
}

/// Each game's setup, or why it cannot be read, with one statement at most.
pub(super) async fn read(
    app: &App,
    db: &impl ConnectionTrait,
    games: Vec<GameId>,
) -> Result<HashMap<GameId, Result<Arc<Copies>>>> {
    let mut setups = HashMap::new();
    let mut uncached: Vec<Uuid> = Vec::new();
    for game in games {
        if let Some(copies) = app.games.setups.get(&game) {
            setups.insert(game, Ok(copies));
        } else {
            uncached.push(game.0);
        }
    }
    if uncached.is_empty() {
        return Ok(setups);
    }
    let select =
        "SELECT game_id, format, copies::text, bytes FROM game_setups WHERE game_id = ANY ($1)";
    for row in SetupRow::find_by_statement(statement(select, [uncached.into()]))
        .all(db)
        .await?
    {
        let game = row.game_id;
        let copies = row.decode().map(Arc::new).map_err(|why| why.in_game(game));
        if let Ok(copies) = &copies {
            app.games.setups.insert(game, copies.clone());
        }
        setups.insert(game, copies);
    }
    Ok(setups)
}

pub(super) async fn insert(txn: &DatabaseTransaction, game: GameId, copies: &Copies) -> Result<()> {
    let bytes = format_2::encode_setup(copies.clone())?;
    let insert = "INSERT INTO game_setups (game_id, format, bytes) VALUES ($1, $2, $3)";
    txn.execute_raw(statement(
        insert,
        [game.into(), FORMAT.into(), bytes.into()],
    ))
    .await?;
    Ok(())
}
