//! What a commissioner does to a game of their league.

use std::sync::Arc;

use domain::game::Event;
use entity::{admin_entry::Action, game::Mode, id::GameId, notification::Kind};

use super::{GameRecord, draft::Draft, names, store, turns::not_active};
use crate::{App, Result, accounts::Viewer, admin, presence::attendance};

/// Ends it without a winner or rewards, whether or not it has started. A scheduled game is then opened afresh.
pub async fn abandon(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    oversee(
        app,
        viewer,
        game,
        (Action::AbandonGame, "Abandoned", reason),
        |draft| {
            if draft.record.is_over() {
                return Err(not_active().into());
            }
            draft.call_off(Event::Abandoned { side: None });
            Ok(())
        },
    )
    .await
}

/// Nobody may act, and no clock runs.
pub async fn pause(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    oversee(
        app,
        viewer,
        game,
        (Action::PauseGame, "Paused", reason),
        |draft| {
            let side = draft.record.decision().ok_or_else(not_active)?.side;
            let row = &mut draft.record.row;
            if row.is_paused {
                return Ok(());
            }
            if let (Some(clock), Some(deadline)) = (&mut row.clock, row.deadline.take()) {
                clock
                    .0
                    .stop(side, (deadline - draft.now).to_std().unwrap_or_default());
            }
            row.is_paused = true;
            row.undo = None;
            draft
                .beside
                .extend((row.mode == Mode::Live).then(|| attendance::forget(row.id)));
            draft.append(Event::Paused);
            Ok(())
        },
    )
    .await
}

/// The side to decide keeps its bank, and has the whole time for its decision again.
pub async fn resume(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    oversee(
        app,
        viewer,
        game,
        (Action::ResumeGame, "Resumed", reason),
        |draft| {
            let side = draft.record.decision().ok_or_else(not_active)?.side;
            let row = &mut draft.record.row;
            if !row.is_paused {
                return Ok(());
            }
            if let Some(clock) = &mut row.clock {
                clock.0.reset(side);
                row.deadline = Some(draft.now + clock.0.time_to_decide(side));
            }
            row.is_paused = false;
            row.is_warned = false;
            draft.append(Event::Resumed);
            draft.expect_managers();
            draft.notify(Kind::YourTurn, side);
            draft.tell_competition();
            Ok(())
        },
    )
    .await
}

/// It is logged if it changes anything.
async fn oversee(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    (action, verb, reason): (Action, &str, &str),
    edit: fn(&mut Draft) -> Result<()>,
) -> Result<Arc<GameRecord>> {
    let record = store::find(app, game).await?;
    let league = record.as_ref().map(|record| record.row.league_id);
    let by = admin::require_commissioner(app, viewer, league.unwrap_or_default()).await?;
    let name = names::of_game(&app.db, &record.ok_or_else(store::not_found)?).await?;
    let summary = &format!("{verb} the game {name}.");
    store::change(app, game, |mut draft| async move {
        draft.act = Some(
            by.did(app, action, game, summary.into())
                .in_league(league)
                .because(reason)?,
        );
        edit(&mut draft).map(|()| draft)
    })
    .await
}
