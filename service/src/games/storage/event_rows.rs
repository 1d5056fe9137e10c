//! Reads events from the four tables that may hold them, and converts between events and turns.

use chrono::{DateTime, Utc};
use domain::game::Event;
use entity::{
    game_event::{self, StoredEvent},
    id::{GameId, UserId},
};
use sea_orm::{ConnectionTrait, FromQueryResult};

use super::{
    format::{Format, Unreadable},
    format_2::{self, Entry, Turn},
};
use crate::{Result, platform::sql::statement};

/// A game's events with numbers from `after + 1` to `through`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub(super) struct Span {
    pub game: GameId,
    pub after: i32,
    pub through: i32,
    /// If false, the dice, the pitches and the swings are left out.
    pub has_dice: bool,
}

impl Span {
    pub fn whole(game: GameId) -> Self {
        Self {
            game,
            after: 0,
            through: i32::MAX,
            has_dice: true,
        }
    }

    fn holds(&self, sequence: i32, event: &Event) -> bool {
        let is_of_dice = matches!(
            event,
            Event::DiceRolled { .. } | Event::Pitched(_) | Event::Swung(_)
        );
        self.after < sequence && sequence <= self.through && (self.has_dice || !is_of_dice)
    }
}

/// A game that began in format 1 has events in `game_events` and then in `game_turns`, until it is packed.
///
/// This is one statement, so it sees a game either wholly before its packing or wholly after.
const ROWS_OF_SPANS: &str = "
    SELECT place, found.*
    FROM ROWS FROM (
        jsonb_to_recordset($1) AS (game uuid, after integer, through integer, has_dice boolean)
    ) WITH ORDINALITY AS span (game, after, through, has_dice, place),
    LATERAL (
        SELECT format, first_sequence, created_at, bytes, NULL AS json, NULL::integer AS decision, NULL::uuid AS user_id
        FROM game_turns WHERE game_id = game AND last_sequence > after AND first_sequence <= through
        UNION ALL
        SELECT format, NULL, NULL, bytes, NULL, NULL, NULL
        FROM packed_games WHERE game_id = game AND last_sequence > after
        UNION ALL
        SELECT format, sequence, created_at, NULL, event::text, decision, user_id
        FROM (
            SELECT * FROM game_events WHERE game_id = game
            UNION ALL
            SELECT archived.* FROM game_archives, jsonb_populate_recordset(NULL::game_events, events) AS archived
            WHERE game_archives.game_id = game
        ) AS in_format_1
        WHERE sequence > after AND sequence <= through AND (has_dice OR kind NOT IN ('dice_rolled', 'pitched', 'swung'))
    ) AS found";

/// One event in format 1, or one turn, or a packed game.
#[derive(FromQueryResult)]
struct Row {
    /// Which span it is for, counted from 1.
    place: i64,
    format: i16,
    /// A packed game has neither of these, since each turn within it has its own.
    first_sequence: Option<i32>,
    created_at: Option<DateTime<Utc>>,
    bytes: Option<Vec<u8>>,
    /// Only format 1 has these three.
    json: Option<String>,
    decision: Option<i32>,
    user_id: Option<UserId>,
}

impl Row {
    fn decode(self) -> Result<Vec<Turn>, Unreadable> {
        let format = Format::numbered(self.format)?;
        let bytes = self.bytes.unwrap_or_default();
        let (Some(first_sequence), Some(created_at)) = (self.first_sequence, self.created_at)
        else {
            return match format {
                Format::One => Err(Unreadable::damaged("format 1 has no packed games")),
                Format::Two => format_2::decode_packed(&bytes),
            };
        };
        let entries = match format {
            Format::One => vec![Entry {
                event: serde_json::from_str(&self.json.unwrap_or_default())
                    .map_err(Unreadable::damaged)?,
                decision: self.decision,
                user: self.user_id,
            }],
            Format::Two => format_2::decode_entries(&bytes)?,
        };
        Ok(vec![Turn {
            first_sequence,
            created_at,
            entries,
        }])
    }
}

/// The events of each span, oldest first, in one statement.
pub(super) async fn read(
    db: &impl ConnectionTrait,
    spans: &[Span],
) -> Result<Vec<Vec<game_event::Model>>> {
    let select = statement(ROWS_OF_SPANS, [serde_json::to_value(spans)?.into()]);
    let mut found = vec![Vec::new(); spans.len()];
    for row in Row::find_by_statement(select).all(db).await? {
        let index = row.place as usize - 1;
        let span = spans[index];
        let format = row.format;
        let turns = row.decode().map_err(|why| why.in_game(span.game))?;
        found[index].extend(events_of(turns, span, format));
    }
    for events in &mut found {
        events.sort_by_key(|event| event.sequence);
    }
    Ok(found)
}

/// The events of `turns` that are within `span`.
pub(super) fn events_of(turns: Vec<Turn>, span: Span, format: i16) -> Vec<game_event::Model> {
    let mut events = Vec::new();
    for turn in turns {
        for (sequence, entry) in (turn.first_sequence..).zip(turn.entries) {
            if !span.holds(sequence, &entry.event) {
                continue;
            }
            events.push(game_event::Model {
                game_id: span.game,
                sequence,
                format,
                kind: <&str>::from(&entry.event).into(),
                event: StoredEvent(entry.event),
                decision: entry.decision,
                user_id: entry.user,
                created_at: turn.created_at,
            });
        }
    }
    events
}

/// Groups the events that follow one another at one moment.
pub(super) fn turns_of(events: &[game_event::Model]) -> Vec<Turn> {
    let turns = events.chunk_by(|earlier, later| {
        later.sequence == earlier.sequence + 1 && later.created_at == earlier.created_at
    });
    let to_turn = |events: &[game_event::Model]| Turn {
        first_sequence: events[0].sequence,
        created_at: events[0].created_at,
        entries: entries_of(events),
    };
    turns.map(to_turn).collect()
}

pub(super) fn entries_of(events: &[game_event::Model]) -> Vec<Entry> {
    let to_entry = |row: &game_event::Model| Entry {
        event: row.event.0.clone(),
        decision: row.decision,
        user: row.user_id,
    };
    events.iter().map(to_entry).collect()
}
