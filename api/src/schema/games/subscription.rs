use async_graphql::{Context, ID};
use futures_util::{Stream, StreamExt};
use service::games;

use super::{Game, events::GameEvent};
use crate::{
    fault::Result,
    schema::context::{Request, parse_id},
};

#[derive(Default)]
pub(in crate::schema) struct GameSubscription;

#[async_graphql::Subscription]
impl GameSubscription {
    /// Every event, once and in order. It completes after the game's last.
    async fn game_events(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(
            desc = "The last sequence seen, to resume from. 0, the default, replays from the start."
        )]
        after: Option<i32>,
    ) -> Result<impl Stream<Item = Result<GameEvent>> + use<>> {
        let events = games::watch_events(
            context.app(),
            context.viewer(),
            parse_id(&game_id),
            after.unwrap_or(0),
        )
        .await?;
        Ok(events.map(|event| Ok(event?.into())))
    }

    /// The whole game: once on joining, then after each change, until it is over. A slow reader skips to the newest.
    async fn game_state(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
    ) -> Result<impl Stream<Item = Game> + use<>> {
        Ok(games::watch_state(context.app(), context.viewer(), parse_id(&game_id)).await?.map(Game))
    }
}
