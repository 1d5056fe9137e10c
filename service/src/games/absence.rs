//! What a side's leaving, or its coming back, does to a game. Each is safe to repeat.

use domain::game::{Ending, Event};
use entity::id::{GameId, TeamId};

use crate::{
    App, Result,
    games::{change::GameChange, commit},
};

/// Does nothing to a game that is paused or not in play.
async fn change_in_play(app: &App, game: GameId, edit: impl Fn(&mut GameChange)) -> Result<()> {
    let edit = &edit;
    let change = commit::apply(app, game, |mut change| async move {
        if change.record.in_play().is_some() && !change.record.row.is_paused {
            edit(&mut change);
        }
        Ok(change)
    });
    change.await.map(drop)
}

pub(crate) async fn forfeit(app: &App, game: GameId, team: TeamId) -> Result<()> {
    change_in_play(app, game, |change| {
        let side = change.record.side_of_team(team);
        // Only a game that is over would refuse, and this one is in play.
        change.give_up(side, Ending::Forfeit).ok();
    })
    .await
}

pub(crate) async fn call_off_deserted(app: &App, game: GameId) -> Result<()> {
    change_in_play(app, game, |change| {
        change.call_off(Event::Abandoned { side: None })
    })
    .await
}

/// The manager of an async game is back, so the coach stops playing for them.
pub(crate) async fn hand_back(app: &App, game: GameId, team: TeamId) -> Result<()> {
    change_in_play(app, game, |change| {
        change.hand_back(change.record.side_of_team(team))
    })
    .await
}
