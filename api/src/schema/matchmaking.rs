//! Matchmaking: the tickets of teams that are looking for a game.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use entity::match_ticket;
use futures_util::{FutureExt, Stream};
use service::league_life::matchmaking::{self, Wish};

use super::{
    context::{RequestContext, nullable, parse_id},
    cost,
    games::{Game, GameMode},
    loaders::load,
    teams::Team,
};
use crate::fault::Result;

pub(super) struct MatchTicket(pub match_ticket::Model);

/// A team's place in matchmaking. Only its managers can see it, for a day after it ends.
#[Object]
impl MatchTicket {
    /// The ticket's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The team that is looking for a game.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// LIVE or ASYNC.
    async fn mode(&self) -> GameMode {
        self.0.mode.into()
    }

    /// Whether the game will be ranked.
    async fn is_ranked(&self) -> bool {
        self.0.is_ranked
    }

    /// Whether it is waiting, and if not, why.
    async fn status(&self) -> MatchTicketStatus {
        self.0.status.into()
    }

    /// The game, which has started. Null unless the ticket is MATCHED.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn game(&self, context: &Context<'_>) -> Option<Result<Game>> {
        let found = service::games::by_id(context.app(), context.viewer(), self.0.game_id?).await;
        nullable(found, Game)
    }

    /// When the wait began.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// Where a ticket stands. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "match_ticket::Status")]
enum MatchTicketStatus {
    /// No opponent has been found yet.
    Waiting,
    /// It has its game.
    Matched,
    /// A manager withdrew it.
    Left,
    /// Its user dropped or fell silent, or for an ASYNC game, a day passed.
    Expired,
    /// Its deck was gone or no longer legal when an opponent was found.
    InvalidDeck,
    /// It was for a LIVE game, and the team has started another one.
    LiveGameStarted,
}

#[derive(Default)]
pub(in crate::schema) struct MatchmakingMutation;

#[Object]
impl MatchmakingMutation {
    /// Looks for a public game against the nearest rating in the league. Joining again gives the same ticket. A team that is playing a live game cannot look for another.
    async fn matchmaking_join(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: MatchmakingJoinInput,
    ) -> Result<MatchmakingJoinPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let wish = Wish {
            deck: parse_id(&input.deck_id),
            mode: input.mode.into(),
            is_ranked: input.is_ranked,
        };
        MatchmakingJoinPayload::of(matchmaking::join(app, viewer, wish).await.map(MatchTicket))
    }

    /// Withdraws a ticket. One that was matched first stays MATCHED.
    async fn matchmaking_leave(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: MatchmakingLeaveInput,
    ) -> Result<MatchmakingLeavePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let result = matchmaking::leave(app, viewer, parse_id(&input.ticket_id)).await;
        MatchmakingLeavePayload::of(result.map(MatchTicket))
    }
}

/// The game to look for.
#[derive(InputObject)]
struct MatchmakingJoinInput {
    /// A deck of one of the viewer's teams.
    deck_id: ID,
    /// LIVE or ASYNC.
    #[graphql(default_with = "GameMode::Live")]
    mode: GameMode,
    /// Whether it moves the teams' ratings.
    #[graphql(default = true)]
    is_ranked: bool,
}

/// The ticket to withdraw.
#[derive(InputObject)]
struct MatchmakingLeaveInput {
    /// The ticket.
    ticket_id: ID,
}

payload! {
    /// The result of `matchmakingJoin`.
    MatchmakingJoinPayload {
        /// The ticket, which may be MATCHED already.
        ticket: MatchTicket,
    }
}

payload! {
    /// The result of `matchmakingLeave`.
    MatchmakingLeavePayload {
        /// The ticket as it now stands.
        ticket: MatchTicket,
    }
}

#[derive(Default)]
pub(in crate::schema) struct MatchmakingSubscription;

#[async_graphql::Subscription]
impl MatchmakingSubscription {
    /// Sends the ticket once, when it is matched or ends otherwise; at once if it has already.
    async fn match_found(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The ticket's id.")] ticket_id: ID,
    ) -> Result<impl Stream<Item = Result<MatchTicket>> + use<>> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let ticket = parse_id(&ticket_id);
        let outcome = matchmaking::outcome(app, viewer, ticket).await?;
        Ok(outcome.map(|ticket| Ok(MatchTicket(ticket?))).into_stream())
    }
}
