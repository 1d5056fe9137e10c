//! What a commissioner does to a game of their league.

use std::sync::Arc;

use domain::game::Event;
use entity::{admin_entry::Action, id::GameId};

use crate::{
    App, Result,
    games::{
        change::{Effect, GameChange},
        commit, names,
        record::GameRecord,
        refusals::not_active,
        storage,
    },
    people::{accounts::Viewer, roles},
};

/// Ends a game without a winner or rewards, whether or not it has started. A scheduled game is then opened afresh.
pub async fn abandon(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    oversee(app, viewer, game, Order::Abandon, reason).await
}

/// Pauses a game, so that nobody may act and no clock runs.
pub async fn pause(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    oversee(app, viewer, game, Order::Pause, reason).await
}

/// Resumes a paused game. The side to decide keeps its bank, and has the whole time for its decision again.
pub async fn resume(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    oversee(app, viewer, game, Order::Resume, reason).await
}

#[derive(Clone, Copy)]
enum Order {
    Abandon,
    Pause,
    Resume,
}

impl Order {
    fn action(self) -> Action {
        match self {
            Self::Abandon => Action::AbandonGame,
            Self::Pause => Action::PauseGame,
            Self::Resume => Action::ResumeGame,
        }
    }

    fn past_tense(self) -> &'static str {
        match self {
            Self::Abandon => "Abandoned",
            Self::Pause => "Paused",
            Self::Resume => "Resumed",
        }
    }

    fn carry_out(self, change: &mut GameChange) -> Result<()> {
        match self {
            Self::Abandon if change.record.is_over() => return Err(not_active().into()),
            Self::Abandon => change.call_off(Event::Abandoned { side: None }),
            Self::Pause => change.pause().map_err(|_| not_active())?,
            Self::Resume => change.resume().map_err(|_| not_active())?,
        }
        Ok(())
    }
}

/// Carries an order out, and logs it if it changes anything.
async fn oversee(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    order: Order,
    reason: &str,
) -> Result<Arc<GameRecord>> {
    let Some(record) = storage::find(app, game).await? else {
        roles::require_commissioner_of_missing(app, viewer).await?;
        return Err(storage::not_found().into());
    };
    let league = record.row.league_id;
    let by = roles::require_commissioner(app, viewer, league).await?;
    let name = names::of_game(&app.db, &record).await?;
    let summary = &format!("{} the game {name}.", order.past_tense());
    commit::apply(app, game, |mut change| async move {
        let act = by
            .log_entry(app, order.action(), game, summary.into())
            .in_league(league)
            .because(reason)?;
        change.effects.push(Effect::Overseen(act));
        order.carry_out(&mut change)?;
        Ok(change)
    })
    .await
}
