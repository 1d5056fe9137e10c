//! What a side's leaving, or its coming back, does to a game. Each is safe to repeat.

use domain::game::{Ending, Event};
use entity::id::{GameId, TeamId};

use super::{draft::Draft, store};
use crate::{App, Result};

async fn change_in_play(app: &App, game: GameId, edit: impl Fn(&mut Draft)) -> Result<()> {
    let edit = &edit;
    let change = store::change(app, game, |mut draft| async move {
        if draft.record.in_play().is_some() && !draft.record.row.is_paused {
            edit(&mut draft);
        }
        Ok(draft)
    });
    change.await.map(drop)
}

pub(crate) async fn forfeit(app: &App, game: GameId, team: TeamId) -> Result<()> {
    change_in_play(app, game, |draft| {
        draft
            .give_up(draft.record.side_of_team(team), Ending::Forfeit)
            .ok();
    })
    .await
}

pub(crate) async fn call_off_deserted(app: &App, game: GameId) -> Result<()> {
    change_in_play(app, game, |draft| {
        draft.call_off(Event::Abandoned { side: None })
    })
    .await
}

/// The manager of an async game is back, so the coach stops playing for them.
pub(crate) async fn hand_back(app: &App, game: GameId, team: TeamId) -> Result<()> {
    change_in_play(app, game, |draft| {
        draft.hand_back(draft.record.side_of_team(team))
    })
    .await
}
