use async_graphql::{Context, ID};
use futures_util::{Stream, StreamExt, TryStreamExt, future};
use service::{
    games::{self, GameRecord, RecordedEvent},
    presence,
};

use super::{Game, events::GameEvent};
use crate::{
    executor::ConnectionId,
    fault::Result,
    schema::context::{Request, parse_id},
    sharing::{self, Following, Sight},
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
        let join = async {
            let onlooker = context.onlooker(&share_code);
            let after = after.unwrap_or(0);
            let (game, events) =
                games::watch_events(context.app(), onlooker, parse_id(&game_id), after).await?;
            Ok(following(
                context,
                &game,
                game.row.sequence - after,
                events.map(|event| Ok(event?.into())),
            ))
        };
        let event =
            |Sight { game, event }| future::ok(event.map(|row| RecordedEvent { game, row }.into()));
        Ok(sharing::sights(context, join).await?.try_filter_map(event))
    }

    /// The whole game: once on joining, then after each change, until it is over. A slow reader skips to the newest.
    async fn game_state(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Result<impl Stream<Item = Result<Game>> + use<>> {
        let join = async {
            let (game, states) = games::watch_state(
                context.app(),
                context.onlooker(&share_code),
                parse_id(&game_id),
            )
            .await?;
            Ok(following(
                context,
                &game,
                1,
                states.map(|state| Ok(state.into())),
            ))
        };
        Ok(sharing::sights(context, join)
            .await?
            .map_ok(|sight| Game(sight.game)))
    }
}

/// Its reader counts as a spectator for as long as the stream lives.
fn following(
    context: &Context<'_>,
    game: &GameRecord,
    behind: i32,
    sights: impl Stream<Item = Result<Sight>> + Send + 'static,
) -> Following {
    let connection = context
        .data_opt::<ConnectionId>()
        .map_or(0, |connection| connection.0);
    let visit = presence::spectate(context.app(), game, context.viewer(), connection);
    let sights = sights.inspect(move |_| {
        let _held = &visit;
    });
    Following {
        game: game.row.id,
        behind: behind.try_into().unwrap_or(0),
        sights: sights.boxed(),
    }
}
