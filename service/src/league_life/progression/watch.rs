//! What games have paid, and waiting for it.

use std::{pin::pin, sync::Arc};

use entity::{
    game::Status,
    game_reward::{self, Column},
    id::GameId,
};
use futures_util::{StreamExt, TryStreamExt};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{
    App, Error, Result,
    games::{self, GameRecord, Onlooker},
    platform::announcements::{self, Announcement},
};

/// What each team got for these games. A game that is not paid yet has no rows.
pub async fn rewards(app: &App, games: &[GameId]) -> Result<Vec<game_reward::Model>> {
    Ok(game_reward::Entity::find()
        .filter(Column::GameId.eq_any(games.iter().copied()))
        .all(&app.db)
        .await?)
}

/// Checks now that the viewer may see the game. The future gives it once its rewards are paid, or `None` if it ends without any.
pub async fn await_rewards(
    app: &App,
    onlooker: Onlooker<'_>,
    id: GameId,
) -> Result<impl Future<Output = Result<Option<Arc<GameRecord>>>> + use<>> {
    let announced = announcements::follow(app, move |news| {
        matches!(news, Announcement::Rewards { game } if game == id).then_some(())
    })
    .await?;
    let (_, states) = games::watch_state(app, onlooker, id).await?;
    let app = app.clone();
    Ok(async move {
        let last = states.fold(None, |_, state| async { Some(state) });
        let paid = async {
            if rewards(&app, &[id]).await?.is_empty() {
                pin!(announced).try_next().await?;
            }
            Ok::<_, Error>(())
        };
        // The announcements are read all the while, so that a long game does not overrun them.
        let mut last = pin!(last);
        let mut paid = pin!(paid);
        tokio::select! {
            last = &mut last => match last.filter(|game| game.row.status == Status::Completed) {
                Some(game) => {
                    paid.await?;
                    Ok(Some(game))
                }
                None => Ok(None),
            },
            outcome = &mut paid => {
                outcome?;
                Ok(last.await)
            }
        }
    })
}
