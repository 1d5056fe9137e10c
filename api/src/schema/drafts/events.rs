//! The subscription to a draft.

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use entity::draft_event;
use futures_util::{Stream, TryStreamExt};
use service::league_life::drafts;

use super::Draft;
use crate::{
    fault::{Fault, Result},
    schema::{
        cards::CardTemplate,
        context::{RequestContext, parse_id},
        loaders::load,
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct DraftSubscription;

#[async_graphql::Subscription]
impl DraftSubscription {
    /// Every event of a draft, once and in order. It completes after the last, and needs no login.
    async fn draft_events(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The draft's id.")] draft_id: ID,
        #[graphql(
            desc = "The last sequence seen, to resume from. 0, the default, replays from the start."
        )]
        after: Option<i32>,
    ) -> Result<impl Stream<Item = Result<DraftEvent>> + use<>> {
        let events = drafts::follow(context.app(), parse_id(&draft_id), after.unwrap_or(0)).await?;
        Ok(events.map_ok(DraftEvent).map_err(Fault::from))
    }
}

struct DraftEvent(draft_event::Model);

/// Something that has happened in a draft. No bid is ever in one.
#[Object]
impl DraftEvent {
    /// From 1, without gaps.
    async fn sequence(&self) -> i32 {
        self.0.sequence
    }

    /// What happened.
    async fn kind(&self) -> DraftEventKind {
        self.0.kind.into()
    }

    /// The number of the pick that it is about. Null if it is about the whole draft.
    async fn number(&self) -> Option<i32> {
        self.0.pick_number
    }

    /// That pick's team.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.team_id?).await.map(Team::new))
    }

    /// The player who was picked, nominated or taken back.
    async fn template(&self, context: &Context<'_>) -> Option<Result<CardTemplate>> {
        Some(load(context, self.0.template_id?).await.map(CardTemplate))
    }

    /// What he cost in an auction.
    async fn price(&self) -> Option<i32> {
        self.0.price
    }

    /// When it happened.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }

    /// The draft as it stands now, which may be after later events.
    async fn draft(&self, context: &Context<'_>) -> Result<Draft> {
        Ok(Draft::new(load(context, self.0.draft_id).await?))
    }
}

/// What has happened in a draft. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "draft_event::Kind")]
enum DraftEventKind {
    /// The order is settled, and the first team is on the clock.
    Started,
    /// A team got a player.
    Picked,
    /// A team had no room or points for anyone.
    Passed,
    /// A player is up for bids.
    Nominated,
    /// The pick on the clock was traded, and its new team has a whole pick's time.
    ClockChanged,
    /// A commissioner stopped the draft.
    Paused,
    /// It goes on.
    Resumed,
    /// A commissioner took the last pick back, which also pauses the draft.
    TakenBack,
    /// The draft is over.
    Completed,
}
