//! The two subscriptions to a game. Each listens first and reads second, so no change falls between.
//! Each also gives the game as it was on joining.

use std::{collections::VecDeque, sync::Arc};

use entity::{game_event, id::GameId};
use futures_util::{Stream, stream};

use crate::{
    App, Code, Result,
    games::{
        hub::{Listener, Update},
        record::{GameRecord, Onlooker},
        storage::{
            self,
            history::{self, EventRange, RecordedEvent},
        },
    },
};

const EVENTS_A_READ: i32 = 200;

/// The game now, then after each change, until it is over. A slow reader skips to the newest.
pub async fn watch_state(
    app: &App,
    onlooker: Onlooker<'_>,
    game: GameId,
) -> Result<(Arc<GameRecord>, impl Stream<Item = Arc<GameRecord>> + use<>)> {
    let (listener, first) = join(app, onlooker, game).await?;
    let states = stream::unfold(Some((listener, i32::MIN)), |watching| async move {
        let (mut listener, seen) = watching?;
        let record = listener.newer_than(seen).await?.record;
        let watching = (!record.is_over()).then_some((listener, record.row.version));
        Some((record, watching))
    });
    Ok((first.record, states))
}

/// Every event after number `after`, once and in order, until the game's last. It ends after an error.
pub async fn watch_events(
    app: &App,
    onlooker: Onlooker<'_>,
    game: GameId,
    after: i32,
) -> Result<(
    Arc<GameRecord>,
    impl Stream<Item = Result<RecordedEvent>> + use<>,
)> {
    if after < 0 {
        return Err(Code::InvalidInput
            .at("after", "Sequences start at 1, and `after` at 0.")
            .into());
    }
    let (listener, latest) = join(app, onlooker, game).await?;
    let first = latest.record.clone();
    let reader = EventReader {
        app: app.clone(),
        listener,
        latest,
        after,
        unsent: VecDeque::new(),
    };
    let events = stream::try_unfold(reader, |mut reader| async move {
        Ok(reader.next().await?.map(|event| (event, reader)))
    });
    Ok((first, events))
}

async fn join(app: &App, onlooker: Onlooker<'_>, game: GameId) -> Result<(Listener, Update)> {
    let listener = app.games.hub.listen(game);
    let update = Update::without_events(
        storage::by_id(app, onlooker, game)
            .await?
            .ok_or_else(storage::not_found)?,
    );
    app.games.hub.publish(update.clone());
    Ok((listener, update))
}

struct EventReader {
    app: App,
    listener: Listener,
    latest: Update,
    /// The last event sent.
    after: i32,
    unsent: VecDeque<game_event::Model>,
}

impl EventReader {
    async fn next(&mut self) -> Result<Option<RecordedEvent>> {
        while self.after >= self.latest.record.row.sequence {
            if self.latest.record.is_over() {
                return Ok(None);
            }
            let Some(update) = self
                .listener
                .newer_than(self.latest.record.row.version)
                .await
            else {
                return Ok(None);
            };
            self.latest = update;
        }
        if self.unsent.is_empty() {
            self.unsent = match self
                .latest
                .events
                .iter()
                .position(|row| row.sequence == self.after + 1)
            {
                Some(next) => self.latest.events[next..].to_vec().into(),
                // Boxed, since every subscriber holds this future.
                None => Box::pin(history::events(
                    &self.app,
                    &[EventRange::after(
                        &self.latest.record,
                        self.after,
                        EVENTS_A_READ,
                    )],
                ))
                .await?
                .concat()
                .into(),
            };
        }
        self.after += 1;
        Ok(self.unsent.pop_front().map(|row| RecordedEvent {
            game: self.latest.record.clone(),
            row,
        }))
    }
}
