//! Stores games that were played from start to finish in memory. They go in packed, and many at once.

use domain::game::{Ending, State};
use entity::{game, game_event, game_setup::Copies};
use sea_orm::{DatabaseTransaction, EntityTrait, prelude::Uuid};

use super::{FORMAT, format_2, packing, rows, saving};
use crate::{Result, platform::sql};

/// All the bytes of a finished game. Making them takes a core, so it is done before anything is locked.
pub(crate) struct EncodedGame {
    id: Uuid,
    row: game::ActiveModel,
    ending: &'static str,
    setup: Vec<u8>,
    last_sequence: i32,
    events: Vec<u8>,
}

impl EncodedGame {
    pub fn new(
        row: &game::Model,
        state: &State,
        ending: Ending,
        copies: Copies,
        history: Vec<game_event::Model>,
    ) -> Result<Self> {
        Ok(Self {
            id: row.id.0,
            row: rows::to_insert(row, Some(state))?,
            ending: saving::stored_name(ending),
            setup: format_2::encode_setup(copies)?,
            last_sequence: row.sequence,
            events: packing::encode(row.id, history)?,
        })
    }
}

pub(crate) async fn insert_finished(
    txn: &DatabaseTransaction,
    games: &[EncodedGame],
) -> Result<()> {
    const THE_REST: &str = "
        WITH given AS (
            SELECT * FROM unnest($1::uuid[], $2::text[], $3::bytea[], $4::integer[], $5::bytea[])
                AS given (game_id, ending, setup, last_sequence, events)
        ), endings AS (
            UPDATE games SET ending = given.ending FROM given WHERE id = game_id
        ), setups AS (
            INSERT INTO game_setups (game_id, format, bytes) SELECT game_id, $6, setup FROM given
        )
        INSERT INTO packed_games (game_id, last_sequence, format, bytes)
        SELECT game_id, last_sequence, $6, events FROM given";

    if games.is_empty() {
        return Ok(());
    }
    game::Entity::insert_many(games.iter().map(|game| game.row.clone()))
        .exec_without_returning(txn)
        .await?;
    let ids: Vec<_> = games.iter().map(|game| game.id).collect();
    let endings: Vec<_> = games.iter().map(|game| game.ending.to_owned()).collect();
    let setups: Vec<_> = games.iter().map(|game| game.setup.clone()).collect();
    let sequences: Vec<_> = games.iter().map(|game| game.last_sequence).collect();
    let events: Vec<_> = games.iter().map(|game| game.events.clone()).collect();
    let values = [
        ids.into(),
        endings.into(),
        setups.into(),
        sequences.into(),
        events.into(),
        FORMAT.into(),
    ];
    sql::execute(txn, THE_REST, values).await?;
    Ok(())
}
