//! Plays a game again from its recorded answers and dice, to show that the record is what the rules give.

use domain::game::{Differs, Event, Replay};
use entity::id::GameId;

use crate::{
    App, Result,
    games::{
        record::GameRecord,
        storage::{
            self,
            history::{self, EventRange},
        },
    },
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayFault {
    #[error("event {0} is missing")]
    Missing(i32),
    #[error("event {0} is not what the rules give")]
    Event(i32),
    #[error("the stored state is not what the events lead to")]
    State,
}

/// Checks a game against the rules. It is for the operator, and asks no permission. A game that was played under older rules may differ.
pub async fn replay(app: &App, id: GameId) -> Result<Result<(), ReplayFault>> {
    let record = storage::get(app, id).await?;
    let rows = history::events(app, &[EventRange::all(&record)])
        .await?
        .concat();
    let mut sequences = rows.iter().map(|row| row.sequence);
    if let Some(gap) = (1..=record.row.sequence).find(|&next| sequences.next() != Some(next)) {
        return Ok(Err(ReplayFault::Missing(gap)));
    }
    Ok(compare(
        &record,
        &rows.into_iter().map(|row| row.event.0).collect::<Vec<_>>(),
    ))
}

fn compare(record: &GameRecord, events: &[Event]) -> Result<(), ReplayFault> {
    let Some(stored) = &record.play else {
        return Ok(());
    };
    let mut replay = Replay::new(stored.setup().clone());
    let mut done = 0;
    while done < events.len() {
        done += replay
            .step(&events[done..])
            .map_err(|Differs(index)| ReplayFault::Event((done + index + 1) as i32))?;
    }
    if replay.game.state() == stored.state() {
        Ok(())
    } else {
        Err(ReplayFault::State)
    }
}
