//! Sets the AI to work on a game that no turn of a person has moved.

use std::sync::Arc;

use entity::id::GameId;

use crate::{
    App, Error, Result,
    games::{commit, record::GameRecord},
};

/// Plays a new game's first decisions, if standing orders take them. The game is sound without this, so it cannot fail.
///
/// It is apart from the transaction that makes the game, which would hold its locks while the AI waits for a core.
pub(crate) async fn play_first_decisions(app: &App, record: Arc<GameRecord>) -> Arc<GameRecord> {
    if !record.may_need_no_person() {
        return record;
    }
    let played = commit::apply(app, record.row.id, |mut change| async {
        change.mark_changed();
        Ok(change)
    });
    match played.await {
        Ok(played) => played,
        Err(error) => {
            tracing::warn!(%error, "cannot follow standing orders");
            record
        }
    }
}

/// Has the AI manage both sides for so many plays, or to the end.
pub(crate) async fn play_both_sides(app: &App, id: GameId, plays: usize) -> Result<()> {
    commit::apply(app, id, |mut change| async move {
        let play = move || change.play_both_sides(plays).map(|()| change);
        app.quick_cores.run(play).await?.map_err(Error::internal)
    })
    .await?;
    Ok(())
}
