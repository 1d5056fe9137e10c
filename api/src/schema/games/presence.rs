//! Who is at a game, and the subscription to that.

use async_graphql::{Context, Enum, ID, SimpleObject};
use chrono::{DateTime, Utc};
use futures_util::{Stream, TryStreamExt};
use service::games::presence::{self, Change, Presence};

use super::Side;
use crate::{
    fault::{Fault, Result},
    schema::context::{RequestContext, parse_id},
};

/// Who is at a game.
#[derive(SimpleObject)]
pub(super) struct GamePresence {
    /// How many others watch it, by `gameEvents` or `gameState`. A user, or without one a connection, counts once on each node.
    spectator_count: u32,
    /// When the home side of a LIVE game forfeits, unless it returns. Null unless it has left.
    home_return_by: Option<DateTime<Utc>>,
    /// The same for the visitors.
    away_return_by: Option<DateTime<Utc>>,
}

impl From<Presence> for GamePresence {
    fn from(presence: Presence) -> Self {
        Self {
            spectator_count: presence.spectators,
            home_return_by: presence.sides.home.return_by,
            away_return_by: presence.sides.away.return_by,
        }
    }
}

/// A change in who is at a game.
#[derive(SimpleObject)]
struct PresenceEvent {
    /// What changed.
    change: PresenceChange,
    /// The side that left or returned. Null for other changes.
    side: Option<Side>,
    /// How it now stands.
    presence: GamePresence,
}

impl PresenceEvent {
    fn new(change: Change, presence: Presence) -> Self {
        let (change, side) = match change {
            Change::Joined => (PresenceChange::Joined, None),
            Change::Left(side) => (PresenceChange::SideLeft, Some(side.into())),
            Change::Returned(side) => (PresenceChange::SideReturned, Some(side.into())),
            Change::Spectators => (PresenceChange::Spectators, None),
        };
        Self {
            change,
            side,
            presence: presence.into(),
        }
    }
}

/// A sort of change in presence. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
enum PresenceChange {
    /// Nothing: this is how it stood when the subscription began.
    Joined,
    /// A side's last socket closed, and none has opened for five seconds.
    SideLeft,
    /// A side that had left is back.
    SideReturned,
    /// The number of spectators.
    Spectators,
}

#[derive(Default)]
pub(in crate::schema) struct PresenceSubscription;

#[async_graphql::Subscription]
impl PresenceSubscription {
    /// Who is at a game: once on joining, then after each change, until it is over.
    async fn game_presence(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "Opens a private game to someone who manages neither team.")]
        share_code: Option<String>,
    ) -> Result<impl Stream<Item = Result<PresenceEvent>> + use<>> {
        let app = context.app();
        let onlooker = context.onlooker(&share_code);
        let game = parse_id(&game_id);
        let changes = presence::watch(app, onlooker, game).await?;
        let events = changes.map_ok(|(change, presence)| PresenceEvent::new(change, presence));
        Ok(events.map_err(Fault::from))
    }
}
