//! Games: finding, playing and watching them.

/// Declares the payload of a mutation whose result is the game.
macro_rules! game_payloads {
    ($($(#[doc = $doc:literal])* $name:ident,)*) => {$(
        payload! {
            $(#[doc = $doc])*
            $name {
                /// The game afterwards. Null if the mutation was refused.
                game: $crate::schema::games::Game,
            }
        }
    )*};
}

mod box_score;
mod chat;
mod commissioner;
mod decision;
mod declaration;
mod details;
mod disputes;
mod enums;
mod events;
mod game;
mod league;
mod lobby;
mod play;
mod play_by_play;
mod player;
mod presence;
mod review;
mod scoreboard;
mod side;
mod site;
mod spectator_chat;
mod subscription;
mod turns;
mod values;

use async_graphql::{Context, ID, Object};
pub(super) use chat::{ChatMutation, ChatSubscription};
pub(super) use commissioner::GameCommissionerMutation;
pub(super) use disputes::{Dispute, DisputeMutation, DisputeStatus};
pub(super) use enums::{GameMode, GameStatus, GameVisibility, Side, StandingOrders};
pub(super) use game::Game;
pub(super) use lobby::LobbyMutation;
pub(super) use presence::PresenceSubscription;
pub(super) use scoreboard::tensest_games;
use service::games::{self, GameList};
pub(super) use spectator_chat::{SpectatorChatMutation, SpectatorChatSubscription};
pub(super) use subscription::GameSubscription;
pub(super) use turns::TurnMutation;
pub(super) use values::{LeagueRoll, Score, TimeControl};

use super::{
    connection::Connection,
    context::{RequestContext, nullable, parse_id},
    cost,
    list::List,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct GameQuery;

#[Object]
impl GameQuery {
    /// The game with this id, or null if there is none. Someone else's private game is null too, with an error.
    async fn game(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] id: ID,
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Option<Result<Game>> {
        let app = context.app();
        let onlooker = context.onlooker(&share_code);
        let found = games::by_id(app, onlooker, parse_id(&id)).await;
        nullable(found, Game)
    }

    /// The live games that the viewer must not lose sight of: those in play, and then those in a lobby. At most 10. A scheduled game's lobby counts for ten minutes after a side says that it is ready.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn viewer_live_games(&self, context: &Context<'_>) -> Result<List<Game>> {
        let Some(viewer) = context.viewer() else {
            return Ok(List::empty());
        };
        let games = games::own_live_games(context.app(), viewer).await?;
        Ok(games.into_iter().map(Game).collect())
    }

    /// The public games in play, the tensest first, from among the newest 100.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn scoreboard(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only this league's.")] league_id: Option<ID>,
        #[graphql(desc = "How many: 20 if left out, and at most 100.")] first: Option<i32>,
    ) -> Result<List<Game>> {
        tensest_games(context, league_id.as_ref().map(parse_id), first).await
    }

    /// The public games that are in play, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn live_games(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only this league's.")] league_id: Option<ID>,
        #[graphql(desc = "Only games of this mode.")] mode: Option<GameMode>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Game>> {
        let league = league_id.as_ref().map(parse_id);
        let list = GameList::in_play(league).only(None, mode.map(Into::into));
        page_of!(context, list, Game, first, after).await
    }
}
