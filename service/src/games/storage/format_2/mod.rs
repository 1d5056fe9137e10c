//! Format 2: stored types of its own, written by postcard, and compressed by zlib where they are large.
//!
//! Postcard writes no names, so anything here may be renamed. It goes by position, so **never reorder, remove or retype
//! a field or variant, and never add a field**. A variant may be added at the end of its enum. Any other change is a new
//! format: give it the next number and its own module, and keep this one to read with.

mod convert;
mod event;
mod field;
mod setup;
mod snapshot;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};

use chrono::{DateTime, Utc};
use convert::Stored;
use domain::{
    clock::GameClock,
    game::{Event, PerSide, State},
};
use entity::{
    game::{Seat, StoredUndo},
    game_setup::Copies,
    id::UserId,
};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::format::Unreadable;
use crate::{Error, Result};

/// All of a game that a turn may change, but for what SQL needs as a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Snapshot {
    pub state: Option<State>,
    pub clock: Option<GameClock>,
    pub undo: Option<StoredUndo>,
    pub seats: PerSide<Seat>,
}

/// An event, with the decision that it answers and the manager who answered, if it is an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub event: Event,
    pub decision: Option<i32>,
    pub user: Option<UserId>,
}

/// Events that were stored at one moment, with consecutive numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub first_sequence: i32,
    pub created_at: DateTime<Utc>,
    pub entries: Vec<Entry>,
}

/// A turn within a packed game.
#[derive(Serialize, Deserialize)]
struct PackedTurn {
    first_sequence: i32,
    /// Microseconds since the turn before. The first turn's are since 1970.
    elapsed_micros: i64,
    entries: Vec<event::Entry>,
}

/// Gives the bytes of `games.snapshot`.
pub(super) fn encode_snapshot(snapshot: Snapshot) -> Result<Vec<u8>> {
    to_bytes(&snapshot::Snapshot::store(snapshot))
}

pub(super) fn decode_snapshot(bytes: &[u8]) -> Result<Snapshot, Unreadable> {
    from_bytes::<snapshot::Snapshot>(bytes)?.load()
}

/// Gives the bytes of a row of `game_turns`.
pub(super) fn encode_entries(entries: Vec<Entry>) -> Result<Vec<u8>> {
    to_bytes(&Vec::<event::Entry>::store(entries))
}

pub(super) fn decode_entries(bytes: &[u8]) -> Result<Vec<Entry>, Unreadable> {
    from_bytes::<Vec<event::Entry>>(bytes)?.load()
}

/// Gives the bytes of a row of `game_setups`.
pub(super) fn encode_setup(copies: Copies) -> Result<Vec<u8>> {
    compress(&to_bytes(&setup::Copies::store(copies))?)
}

pub(super) fn decode_setup(bytes: &[u8]) -> Result<Copies, Unreadable> {
    from_bytes::<setup::Copies>(&decompress(bytes)?)?.load()
}

/// Gives the bytes of a row of `packed_games`.
pub(super) fn encode_packed(turns: Vec<Turn>) -> Result<Vec<u8>> {
    let mut packed = Vec::with_capacity(turns.len());
    let mut previous_micros = 0;
    for turn in turns {
        let micros = turn.created_at.timestamp_micros();
        packed.push(PackedTurn {
            first_sequence: turn.first_sequence,
            elapsed_micros: micros - previous_micros,
            entries: Stored::store(turn.entries),
        });
        previous_micros = micros;
    }
    compress(&to_bytes(&packed)?)
}

pub(super) fn decode_packed(bytes: &[u8]) -> Result<Vec<Turn>, Unreadable> {
    let packed: Vec<PackedTurn> = from_bytes(&decompress(bytes)?)?;
    let mut turns = Vec::with_capacity(packed.len());
    let mut micros = 0_i64;
    for turn in packed {
        micros = micros.saturating_add(turn.elapsed_micros);
        let created_at = DateTime::from_timestamp_micros(micros);
        turns.push(Turn {
            first_sequence: turn.first_sequence,
            created_at: created_at.ok_or_else(|| Unreadable::damaged("not a valid time"))?,
            entries: turn.entries.load()?,
        });
    }
    Ok(turns)
}

fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(Error::internal)
}

fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(Unreadable::damaged)?;
    if !rest.is_empty() {
        return Err(Unreadable::damaged("bytes are left over"));
    }
    Ok(value)
}

fn compress(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).map_err(Error::internal)?;
    encoder.finish().map_err(Error::internal)
}

fn decompress(compressed: &[u8]) -> Result<Vec<u8>, Unreadable> {
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(compressed);
    decoder
        .read_to_end(&mut bytes)
        .map_err(Unreadable::damaged)?;
    Ok(bytes)
}
