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
mod decision;
mod enums;
mod events;
mod game;
mod lobby;
mod play;
mod player;
mod side;
mod subscription;
mod turns;
mod values;

use async_graphql::{Context, ID, Object};
pub(super) use enums::{GameStatus, Side};
pub(super) use game::{Game, GameConnection};
pub(super) use lobby::LobbyMutation;
use service::games;
pub(super) use subscription::GameSubscription;
pub(super) use turns::TurnMutation;
pub(super) use values::TimeControl;

use super::context::{Request, nullable, parse_id};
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
    ) -> Option<Result<Game>> {
        nullable(games::by_id(context.app(), context.viewer(), parse_id(&id)).await, Game)
    }
}
