//! The subscriptions to a game's events and states and to a league's scores, which spectators share.

use async_graphql::{Context, ID};
use futures_util::{Stream, StreamExt, TryStreamExt, future};
use service::games::{
    self, GameRecord, RecordedEvent, presence,
    scoreboard::{self, Detail},
};

use super::{Game, events::GameEvent};
use crate::{
    executor::ConnectionId,
    fault::Result,
    schema::context::{RequestContext, parse_id},
    sharing::{self, GameUpdate, GameWatch, Topic},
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
        let start_watching = async {
            let onlooker = context.onlooker(&share_code);
            let id = parse_id(&game_id);
            let after = after.unwrap_or(0);
            let (game, events) = games::watch_events(context.app(), onlooker, id, after).await?;
            let backlog = game.row.sequence - after;
            let updates = events.map(|event| Ok(event?.into()));
            Ok(watch(context, &game, backlog, updates))
        };
        let updates = sharing::updates_for_run(context, start_watching).await?;
        Ok(updates.try_filter_map(|update| future::ok(event_of(update))))
    }

    /// The whole game: once on joining, then after each change, until it is over. A slow reader skips to the newest.
    async fn game_state(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Result<impl Stream<Item = Result<Game>> + use<>> {
        let start_watching = async {
            let onlooker = context.onlooker(&share_code);
            let id = parse_id(&game_id);
            let (game, states) = games::watch_state(context.app(), onlooker, id).await?;
            // The backlog is the game as it stands.
            let backlog = 1;
            let updates = states.map(|state| Ok(state.into()));
            Ok(watch(context, &game, backlog, updates))
        };
        let updates = sharing::updates_for_run(context, start_watching).await?;
        Ok(updates.map_ok(|update| Game(update.game)))
    }

    /// Each game that waits for the viewer to accept, be ready or decide: on joining, and then once for each new wait. It covers the teams that they manage on joining.
    async fn turns_waiting(
        &self,
        context: &Context<'_>,
    ) -> Result<impl Stream<Item = Result<Game>> + use<>> {
        let games = games::watch_turns(context.app(), context.signed_in()?);
        Ok(games.map(|game| Ok(Game(game?))))
    }

    /// Each of a league's public games in play on joining, and then any whose score, inning, outs or status changes. A slow reader skips to a game's newest. It needs no login.
    async fn league_scores(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The league's id.")] league_id: ID,
        #[graphql(default, desc = "Also sends a game whose runners change.")] with_runners: bool,
    ) -> Result<impl Stream<Item = Result<Game>> + use<>> {
        let start_watching = async {
            let league = parse_id(&league_id);
            let detail = if with_runners {
                Detail::WithRunners
            } else {
                Detail::Score
            };
            let games = scoreboard::watch(context.app(), league, detail).await?;
            // The games are public, so even those in play on joining are shared.
            Ok(GameWatch {
                topic: Topic::League(league),
                backlog: 0,
                updates: games.map(|game| Ok(game.into())).boxed(),
            })
        };
        let updates = sharing::updates_for_run(context, start_watching).await?;
        Ok(updates.map_ok(|update| Game(update.game)))
    }
}

fn event_of(update: GameUpdate) -> Option<GameEvent> {
    let recorded = RecordedEvent {
        game: update.game,
        row: update.event?,
    };
    Some(recorded.into())
}

/// Wraps a subscriber's updates, so that it counts as a spectator for as long as they are read.
fn watch(
    context: &Context<'_>,
    game: &GameRecord,
    backlog: i32,
    updates: impl Stream<Item = Result<GameUpdate>> + Send + 'static,
) -> GameWatch {
    let connection = context.data_opt::<ConnectionId>();
    let connection = connection.copied().unwrap_or(ConnectionId::BASELINE);
    let visit = presence::spectate(context.app(), game, context.viewer(), connection.0);
    let updates = updates.inspect(move |_| {
        // The closure owns the visit, which so ends with the stream.
        let _held = &visit;
    });
    GameWatch {
        topic: Topic::Game(game.row.id),
        backlog: backlog.try_into().unwrap_or(0),
        updates: updates.boxed(),
    }
}
