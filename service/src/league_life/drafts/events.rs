//! Streams a draft's events, from any point on.

use entity::{
    draft_event::{Column, Entity, Kind, Model},
    id::DraftId,
};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{
    App, Result,
    platform::announcements::{self, Announcement},
};

const EVENTS_A_READ: u64 = 100;

/// Every event after the sequence `after`, once and in order. It ends after the draft's last.
pub async fn follow(
    app: &App,
    id: DraftId,
    after: i32,
) -> Result<impl Stream<Item = Result<Model>> + use<>> {
    // It listens first and reads second, so that no event falls between.
    let changes = announcements::follow(app, move |news| {
        matches!(news, Announcement::Draft { id: other } if other == id).then_some(())
    });
    let changes = changes.await?.boxed();
    let draft = super::by_ids(app, &[id])
        .await?
        .pop()
        .ok_or_else(super::not_found)?;
    let has_seen_the_end =
        draft.status == entity::draft::Status::Completed && after >= draft.sequence;

    let app = app.clone();
    let start = (!has_seen_the_end).then_some((changes, after.min(draft.sequence)));
    let batches = stream::try_unfold(start, move |state| {
        let app = app.clone();
        async move {
            let Some((mut changes, after)) = state else {
                return Ok(None);
            };
            loop {
                let events = read(&app, id, after).await?;
                if let Some(last) = events.last() {
                    let next = (last.kind != Kind::Completed).then_some((changes, last.sequence));
                    return Ok(Some((
                        stream::iter(events).map(Ok::<_, crate::Error>),
                        next,
                    )));
                }
                if changes.try_next().await?.is_none() {
                    return Ok::<_, crate::Error>(None);
                }
            }
        }
    });
    Ok(batches.try_flatten())
}

async fn read(app: &App, id: DraftId, after: i32) -> Result<Vec<Model>> {
    let later = Entity::find()
        .filter(Column::DraftId.eq(id))
        .filter(Column::Sequence.gt(after));
    Ok(later
        .order_by_asc(Column::Sequence)
        .limit(EVENTS_A_READ)
        .all(&app.db)
        .await?)
}
