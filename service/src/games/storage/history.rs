//! A game's numbered events.

use std::{iter::zip, sync::Arc};

use domain::{
    dice::DiceFault,
    game::{Event, standing_by},
};
use entity::{game_event, id::GameId};
use serde::Serialize;

use super::event_rows::{self, Span};
use crate::{
    App, Code, Result,
    games::{ids::DecisionId, record::GameRecord},
    platform::paging::{Page, PageRequest},
};

/// This is far beyond any real game, which has about 600.
const MOST_EVENTS: i32 = 100_000;
/// A play takes about 8 events. This leaves room for lineup changes, undos and the ends of halves.
const EVENTS_A_PLAY: i32 = 12;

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
    #[serde(flatten)]
    span: Span,
    /// If set, only so many of the latest plays that have not been taken back.
    last_plays: Option<u16>,
}

impl EventRange {
    pub fn all(record: &GameRecord) -> Self {
        Self::after(record, 0, MOST_EVENTS)
    }

    /// Leaves out the dice, the pitches and the swings: half of all events, which scoring does not read and no undo counts.
    pub fn for_scoring(record: &GameRecord) -> Self {
        let mut range = Self::all(record);
        range.span.has_dice = false;
        range
    }

    /// All the events with a number above `after`.
    pub(crate) fn since(record: &GameRecord, after: i32) -> Self {
        Self::after(record, after, MOST_EVENTS)
    }

    /// The latest `count` events.
    pub(crate) fn tail(record: &GameRecord, count: usize) -> Self {
        Self::since(record, record.row.sequence - count as i32)
    }

    /// The latest `count` plays that have not been taken back.
    pub fn last_plays(record: &GameRecord, count: u16) -> Self {
        Self {
            last_plays: Some(count),
            ..Self::for_scoring(record)
        }
    }

    /// At most `most` events, from the first with a number above `after`.
    pub(crate) fn after(record: &GameRecord, after: i32, most: i32) -> Self {
        let span = Span {
            game: record.row.id,
            after,
            through: record.row.sequence.min(after.saturating_add(most)),
            has_dice: true,
        };
        Self {
            span,
            last_plays: None,
        }
    }

    /// What to read at first. The last plays are nearly always within a short tail of the game.
    fn likely_span(&self) -> Span {
        let Some(count) = self.last_plays else {
            return self.span;
        };
        let tail = (i32::from(count) + 1) * EVENTS_A_PLAY;
        Span {
            after: self.span.after.max(self.span.through - tail),
            ..self.span
        }
    }

    /// Picks what was asked for from the events that were read.
    fn pick(&self, events: Vec<game_event::Model>) -> Vec<game_event::Model> {
        let Some(count) = self.last_plays else {
            return events;
        };
        // An undo takes back only what is just before it, so a tail is enough to tell which of its own events stand.
        let mut plays = standing_by(&events, |row| &row.event.0);
        plays.retain(|row| matches!(row.event.0, Event::Played(_)));
        let older = plays.len().saturating_sub(count.into());
        plays.into_iter().skip(older).cloned().collect()
    }

    /// Whether the likely span held too few plays, and there may be more before it.
    fn needs_whole_span(&self, picked: &[game_event::Model]) -> bool {
        let is_short = self
            .last_plays
            .is_some_and(|count| picked.len() < count.into());
        is_short && self.likely_span() != self.span
    }
}

/// A page of events. Its cursors are sequence numbers.
pub struct EventPage {
    pub range: EventRange,
    request: PageRequest,
}

impl EventPage {
    pub fn new(record: &GameRecord, request: PageRequest) -> Result<Self> {
        let mut after = request.after_number()?;
        let last = request
            .before_number()?
            .map_or(i32::MAX, |before: i32| before - 1);
        let last = last.min(record.row.sequence);
        let most = i32::from(request.size) + 1;
        if request.is_from_end {
            after = (last - most).max(after);
        }
        Ok(Self {
            range: EventRange::after(record, after, last.saturating_sub(after).clamp(0, most)),
            request,
        })
    }

    /// Makes the page from the events of `range`.
    pub fn of(&self, events: impl IntoIterator<Item = RecordedEvent>) -> Page<RecordedEvent> {
        let with_cursor = |event: RecordedEvent| (event.row.sequence.to_string(), event);
        let mut events: Vec<_> = events.into_iter().map(with_cursor).collect();
        if self.request.is_from_end {
            events.reverse();
        }
        self.request.page(events)
    }
}

/// The events of each range, oldest first. It takes one statement, or two if some last plays lie far back.
pub async fn events(app: &App, ranges: &[EventRange]) -> Result<Vec<Vec<game_event::Model>>> {
    let spans: Vec<_> = ranges.iter().map(EventRange::likely_span).collect();
    let found = event_rows::read(&app.db, &spans).await?;
    let mut picked: Vec<_> = zip(ranges, found)
        .map(|(range, events)| range.pick(events))
        .collect();

    let short: Vec<_> = zip(ranges, &mut picked)
        .filter(|(range, events)| range.needs_whole_span(events))
        .collect();
    if !short.is_empty() {
        let spans: Vec<_> = short.iter().map(|(range, _)| range.span).collect();
        let found = event_rows::read(&app.db, &spans).await?;
        for ((range, too_few), events) in zip(short, found) {
            *too_few = range.pick(events);
        }
    }
    Ok(picked)
}

/// The event that answered the game's decision with this number, if there is one.
pub(crate) async fn answer_to(app: &App, game: GameId, decision: i32) -> Result<Option<Event>> {
    let span = Span {
        has_dice: false,
        ..Span::whole(game)
    };
    let mut events = event_rows::read(&app.db, &[span])
        .await?
        .into_iter()
        .flatten();
    let answer = events.find(|row| row.decision == Some(decision));
    Ok(answer.map(|row| row.event.0))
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
