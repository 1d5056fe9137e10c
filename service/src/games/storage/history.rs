//! A game's numbered events.

use std::sync::{Arc, LazyLock};

use domain::{dice::DiceFault, game::Event};
use entity::{game_event, id::GameId};
use sea_orm::{ConnectionTrait, FromQueryResult};
use serde::Serialize;

use crate::{
    App, Code, Result,
    games::{ids::DecisionId, record::GameRecord},
    platform::{
        paging::{Page, PageRequest},
        sql::statement,
    },
};

/// Far beyond any real game, which has about 600.
const MOST_EVENTS: i32 = 100_000;

/// An event, with its game for the names.
#[derive(Clone, Debug)]
pub struct RecordedEvent {
    pub game: Arc<GameRecord>,
    pub row: game_event::Model,
}

impl RecordedEvent {
    /// The decision that this event answers, if it is an answer.
    pub fn decision_id(&self) -> DecisionId {
        DecisionId {
            game: self.row.game_id,
            number: self.row.decision.unwrap_or_default(),
        }
    }
}

/// Some of a game's events. None is newer than the record that it was made from, so that the
/// events and the state in one reply agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct EventRange {
    game: GameId,
    after: i32,
    through: i32,
    /// If set, only so many of the latest plays that have not been taken back.
    last_plays: Option<u16>,
    has_dice: bool,
}

impl EventRange {
    pub fn all(record: &GameRecord) -> Self {
        Self::after(record, 0, MOST_EVENTS)
    }

    /// Without the dice, the pitches and the swings: half of all events, which scoring does not read and no undo counts.
    pub fn for_scoring(record: &GameRecord) -> Self {
        Self {
            has_dice: false,
            ..Self::all(record)
        }
    }

    pub(crate) fn since(record: &GameRecord, after: i32) -> Self {
        Self::after(record, after, MOST_EVENTS)
    }

    pub(crate) fn tail(record: &GameRecord, count: usize) -> Self {
        Self::since(record, record.row.sequence - count as i32)
    }

    pub fn last_plays(record: &GameRecord, count: u16) -> Self {
        Self {
            last_plays: Some(count),
            ..Self::all(record)
        }
    }

    pub(crate) fn after(record: &GameRecord, after: i32, most: i32) -> Self {
        Self {
            game: record.row.id,
            after,
            through: record.row.sequence.min(after.saturating_add(most)),
            last_plays: None,
            has_dice: true,
        }
    }
}

/// A page of events. Its cursors are sequence numbers.
pub struct EventPage {
    pub range: EventRange,
    request: PageRequest,
}

impl EventPage {
    pub fn new(record: &GameRecord, request: PageRequest) -> Result<Self> {
        let after = request.after_number()?;
        Ok(Self {
            range: EventRange::after(record, after, i32::from(request.size) + 1),
            request,
        })
    }

    /// `events` are those of `range`.
    pub fn of(&self, events: impl IntoIterator<Item = RecordedEvent>) -> Page<RecordedEvent> {
        self.request.page(
            events
                .into_iter()
                .map(|event| (event.row.sequence.to_string(), event)),
        )
    }
}

/// SQL: whether the event `this` is a play that no event up to `through` takes back.
pub(crate) const IS_STANDING_PLAY: &str = "this.kind = 'played' AND NOT EXISTS (
    SELECT FROM game_events AS later
    WHERE later.game_id = this.game_id AND later.sequence BETWEEN this.sequence AND least(through, this.sequence + 8)
        AND later.sequence - (later.event #>> '{undone,events}')::integer <= this.sequence
)";

/// A game's events are either in their table or in its archive.
static EVENTS: LazyLock<String> = LazyLock::new(|| {
    format!(
        "SELECT wanted.ordinality, found.*
         FROM ROWS FROM (
             jsonb_to_recordset($1) AS (game uuid, after integer, through integer, last_plays integer, has_dice boolean)
         ) WITH ORDINALITY AS wanted,
         LATERAL ((
             SELECT * FROM game_events AS this
             WHERE game_id = game AND sequence > after AND sequence <= through AND (last_plays IS NULL OR {IS_STANDING_PLAY})
             ORDER BY sequence DESC LIMIT last_plays
         ) UNION ALL (
             SELECT this.* FROM game_archives AS archive, jsonb_array_elements(events) AS kept,
                 jsonb_populate_record(NULL::game_events, kept) AS this
             WHERE archive.game_id = game AND sequence > after AND sequence <= through
                 AND (last_plays IS NULL OR (kept -> 'is_standing_play')::boolean)
             ORDER BY sequence DESC LIMIT last_plays
         )) AS found
         WHERE has_dice OR kind NOT IN ('dice_rolled', 'pitched', 'swung')
         ORDER BY found.sequence"
    )
});

/// The events of each range, oldest first, in one statement.
pub async fn events(app: &App, ranges: &[EventRange]) -> Result<Vec<Vec<game_event::Model>>> {
    let mut events = vec![Vec::new(); ranges.len()];
    for row in app
        .db
        .query_all_raw(statement(&EVENTS, [serde_json::to_value(ranges)?.into()]))
        .await?
    {
        events[row.try_get::<i64>("", "ordinality")? as usize - 1]
            .push(game_event::Model::from_query_result(&row, "")?);
    }
    Ok(events)
}

/// Checks a finished game's recorded dice against its seed, and counts them. For the operator: it asks no permission.
pub async fn verify_dice(app: &App, id: GameId) -> Result<Result<usize, DiceFault>> {
    let record = super::get(app, id).await?;
    if !record.is_over() {
        return Err(Code::InvalidInput
            .at("", "The game is not over, so its seed is still secret.")
            .into());
    }
    let rolls = events(app, &[EventRange::all(&record)])
        .await?
        .concat()
        .into_iter()
        .filter_map(|row| match row.event.0 {
            Event::DiceRolled { index, roll, .. } => Some((index, roll)),
            _ => None,
        });
    let rolls: Vec<_> = rolls.collect();
    Ok(record
        .dice()
        .verify(&record.commitment(), &rolls)
        .map(|()| rolls.len()))
}
