use async_graphql::{Context, ID};
use futures_util::{Stream, StreamExt};
use service::{
    games::{self, GameRecord},
    presence,
};

use super::{Game, events::GameEvent};
use crate::{
    executor::ConnectionId,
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
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Result<impl Stream<Item = Result<GameEvent>> + use<>> {
        let onlooker = context.onlooker(&share_code);
        let (game, events) =
            games::watch_events(context.app(), onlooker, parse_id(&game_id), after.unwrap_or(0))
                .await?;
        Ok(counted(context, &game, events).map(|event| Ok(event?.into())))
    }

    /// The whole game: once on joining, then after each change, until it is over. A slow reader skips to the newest.
    async fn game_state(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Result<impl Stream<Item = Game> + use<>> {
        let (game, states) =
            games::watch_state(context.app(), context.onlooker(&share_code), parse_id(&game_id))
                .await?;
        Ok(counted(context, &game, states).map(Game))
    }
}

/// Its reader counts as a spectator for as long as the stream lives.
fn counted<S: Stream>(
    context: &Context<'_>,
    game: &GameRecord,
    stream: S,
) -> impl Stream<Item = S::Item> + use<S> {
    let connection = context.data_opt::<ConnectionId>().map_or(0, |connection| connection.0);
    let visit = presence::spectate(context.app(), game, context.viewer(), connection);
    stream.inspect(move |_| {
        let _held = &visit;
    })
}
