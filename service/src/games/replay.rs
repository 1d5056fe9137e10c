//! Plays a game again from its seed and its recorded answers, to show that the record is what the rules give.

use domain::game::{Ending, Event, Game};
use entity::id::GameId;

use super::{EventRange, GameRecord, store};
use crate::{App, Result};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayFault {
    #[error("event {0} is missing")]
    Missing(i32),
    #[error("event {0} is not what the rules give")]
    Event(i32),
    #[error("the stored state is not what the events lead to")]
    State,
}

/// For the operator: it asks no permission. A game that was played under older rules may differ.
pub async fn replay(app: &App, id: GameId) -> Result<Result<(), ReplayFault>> {
    let record = store::find(app, id).await?.ok_or_else(store::not_found)?;
    let rows = super::events(app, &[EventRange::all(&record)]).await?.concat();
    let mut sequences = rows.iter().map(|row| row.sequence);
    if let Some(gap) = (1..=record.row.sequence).find(|&next| sequences.next() != Some(next)) {
        return Ok(Err(ReplayFault::Missing(gap)));
    }
    Ok(compare(&record, (1..).zip(rows.into_iter().map(|row| row.event.0))))
}

fn compare(
    record: &GameRecord,
    events: impl Iterator<Item = (i32, Event)>,
) -> Result<(), ReplayFault> {
    let Some(stored) = &record.play else { return Ok(()) };
    let (mut game, opening) = Game::start(stored.setup().clone());
    let mut expected = opening.into_iter();
    for (sequence, event) in events {
        let step = match &event {
            Event::Accepted | Event::Readied { .. } | Event::Abandoned { .. } => continue,
            _ if expected.len() > 0 => None,
            Event::Decided { choice, .. } => Some(game.step(choice, &mut record.dice())),
            Event::Ended { result, .. } if result.ending == Ending::Concession => {
                Some(game.concede(result.winner.opponent()))
            }
            _ => None,
        };
        if let Some(step) = step {
            let (next, events) = step.map_err(|_| ReplayFault::Event(sequence))?;
            (game, expected) = (next, events.into_iter());
            if matches!(event, Event::Decided { .. }) {
                continue;
            }
        }
        if expected.next() != Some(event) {
            return Err(ReplayFault::Event(sequence));
        }
    }
    let is_same = expected.len() == 0 && game.state() == stored.state();
    if is_same { Ok(()) } else { Err(ReplayFault::State) }
}
