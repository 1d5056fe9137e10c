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

/// Streams the game as it is now, and then after each change, until it is over. A slow reader skips to the newest.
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

/// Streams every event after number `after`, once and in order, until the game's last. It ends after an error.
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
    /// The sequence of the last event sent.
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
            self.unsent = self.read_on().await?.into();
        }
        self.after += 1;
        let game = self.latest.record.clone();
        Ok(self
            .unsent
            .pop_front()
            .map(|row| RecordedEvent { game, row }))
    }

    /// Some of the events that follow the last one sent: from the latest update if it has them, or else from Postgres.
    async fn read_on(&self) -> Result<Vec<game_event::Model>> {
        let kept = &self.latest.events;
        if let Some(next) = kept.iter().position(|row| row.sequence == self.after + 1) {
            return Ok(kept[next..].to_vec());
        }
        let ranges = [EventRange::after(
            &self.latest.record,
            self.after,
            EVENTS_A_READ,
        )];
        // This is boxed, since every subscriber holds the future.
        let events = Box::pin(history::events(&self.app, &ranges)).await?;
        Ok(events.concat())
    }
}
