//! The two subscriptions to a game. Each listens first and reads second, so no change falls between.

use std::{collections::VecDeque, sync::Arc};

use entity::{game_event, id::GameId};
use futures_util::{Stream, stream};

use super::{
    EventRange, GameRecord, RecordedEvent,
    hub::{Listener, Update},
    store,
};
use crate::{App, Code, Result, accounts::Viewer};

const EVENTS_A_READ: i32 = 200;

/// The game now, then after each change, until it is over. A slow reader skips to the newest.
pub async fn watch_state(
    app: &App,
    viewer: Option<&Viewer>,
    game: GameId,
) -> Result<impl Stream<Item = Arc<GameRecord>> + use<>> {
    let (listener, _) = join(app, viewer, game).await?;
    Ok(stream::unfold(Some((listener, i32::MIN)), |watching| async move {
        let (mut listener, seen) = watching?;
        let record = listener.newer_than(seen).await?.record;
        let watching = (!record.is_over()).then_some((listener, record.row.version));
        Some((record, watching))
    }))
}

/// Every event after number `after`, once and in order, until the game's last. It ends after an error.
pub async fn watch_events(
    app: &App,
    viewer: Option<&Viewer>,
    game: GameId,
    after: i32,
) -> Result<impl Stream<Item = Result<RecordedEvent>> + use<>> {
    if after < 0 {
        return Err(Code::InvalidInput
            .at("after", "Sequences start at 1, and `after` at 0.")
            .into());
    }
    let (listener, latest) = join(app, viewer, game).await?;
    let reader = EventReader { app: app.clone(), listener, latest, after, unsent: VecDeque::new() };
    Ok(stream::try_unfold(reader, |mut reader| async move {
        Ok(reader.next().await?.map(|event| (event, reader)))
    }))
}

async fn join(app: &App, viewer: Option<&Viewer>, game: GameId) -> Result<(Listener, Update)> {
    let listener = app.hub.listen(game);
    let update = Update::without_events(
        super::by_id(app, viewer, game).await?.ok_or_else(store::not_found)?,
    );
    app.hub.publish(update.clone());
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
            let Some(update) = self.listener.newer_than(self.latest.record.row.version).await
            else {
                return Ok(None);
            };
            self.latest = update;
        }
        if self.unsent.is_empty() {
            self.unsent =
                match self.latest.events.iter().position(|row| row.sequence == self.after + 1) {
                    Some(next) => self.latest.events[next..].to_vec().into(),
                    None => super::events(
                        &self.app,
                        &[EventRange::after(&self.latest.record, self.after, EVENTS_A_READ)],
                    )
                    .await?
                    .concat()
                    .into(),
                };
        }
        self.after += 1;
        Ok(self
            .unsent
            .pop_front()
            .map(|row| RecordedEvent { game: self.latest.record.clone(), row }))
    }
}
