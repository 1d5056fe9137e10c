//! Running a draft, and picking in one.

use async_graphql::{Context, ID, InputObject, Object};
use service::league_life::drafts;

use super::Draft;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id, parse_ids},
        teams::Team,
    },
};

#[derive(Default)]
pub(in crate::schema) struct DraftMutation;

#[Object]
impl DraftMutation {
    /// For a commissioner: gives the order of a draft's first round, before it starts.
    async fn draft_order_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftOrderSetInput,
    ) -> Result<DraftOrderSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::set_order(app, viewer, draft, parse_ids(&input.team_ids)).await;
        DraftOrderSetPayload::of(result.map(Draft::new))
    }

    /// For a commissioner: starts a draft. Starting it again changes nothing.
    async fn draft_start(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftStartInput,
    ) -> Result<DraftStartPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::start(app, viewer, draft).await;
        DraftStartPayload::of(result.map(Draft::new))
    }

    /// For a commissioner: stops the clock, and all picks.
    async fn draft_pause(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftPauseInput,
    ) -> Result<DraftPausePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::pause(app, viewer, draft).await;
        DraftPausePayload::of(result.map(Draft::new))
    }

    /// For a commissioner: starts the clock again, with the time that it had.
    async fn draft_resume(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftResumeInput,
    ) -> Result<DraftResumePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::resume(app, viewer, draft).await;
        DraftResumePayload::of(result.map(Draft::new))
    }

    /// For a commissioner: takes back the last pick that brought a player, and pauses the draft.
    async fn draft_pick_take_back(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftPickTakeBackInput,
    ) -> Result<DraftPickTakeBackPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::take_back(app, viewer, draft, input.number).await;
        DraftPickTakeBackPayload::of(result.map(Draft::new))
    }

    /// Takes a player with the pick that is on the clock. A repeat changes nothing, and a late one is refused with STALE_PICK.
    async fn draft_pick(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftPickInput,
    ) -> Result<DraftPickPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::pick(
            app,
            viewer,
            draft,
            input.number,
            parse_id(&input.template_id),
        )
        .await;
        DraftPickPayload::of(result.map(Draft::new))
    }

    /// In an auction: puts a player up for bids, with the nominator's own sealed bid.
    async fn draft_nominate(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftNominateInput,
    ) -> Result<DraftNominatePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let template = parse_id(&input.template_id);
        let result =
            drafts::nominate(app, viewer, draft, input.number, template, input.amount).await;
        DraftNominatePayload::of(result.map(Draft::new))
    }

    /// In an auction: makes or changes a sealed bid. The highest wins, and pays the second highest plus one.
    async fn draft_bid(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftBidInput,
    ) -> Result<DraftBidPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let draft = parse_id(&input.draft_id);
        let result = drafts::bid(app, viewer, draft, input.number, input.amount).await;
        DraftBidPayload::of(result.map(Draft::new))
    }

    /// Replaces a team's private queue, from which it picks when its time runs out or it is on autopilot.
    async fn draft_queue_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DraftQueueSetInput,
    ) -> Result<DraftQueueSetPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let team = parse_id(&input.team_id);
        let result = drafts::set_queue(app, viewer, team, parse_ids(&input.template_ids)).await;
        DraftQueueSetPayload::of(result.map(Team::new))
    }
}

/// An order.
#[derive(InputObject)]
struct DraftOrderSetInput {
    /// The draft.
    draft_id: ID,
    /// Every team of the league, once.
    team_ids: Vec<ID>,
}

/// The draft to start.
#[derive(InputObject)]
struct DraftStartInput {
    /// The draft.
    draft_id: ID,
}

/// The draft to pause.
#[derive(InputObject)]
struct DraftPauseInput {
    /// The draft.
    draft_id: ID,
}

/// The draft to resume.
#[derive(InputObject)]
struct DraftResumeInput {
    /// The draft.
    draft_id: ID,
}

/// The pick to take back.
#[derive(InputObject)]
struct DraftPickTakeBackInput {
    /// The draft.
    draft_id: ID,
    /// Its number, so that a repeat takes back no other.
    number: i32,
}

/// A pick.
#[derive(InputObject)]
struct DraftPickInput {
    /// The draft.
    draft_id: ID,
    /// The number of the pick on the clock.
    number: i32,
    /// One of the cards that are `available`.
    template_id: ID,
}

/// A nomination.
#[derive(InputObject)]
struct DraftNominateInput {
    /// The draft.
    draft_id: ID,
    /// The number of the pick on the clock.
    number: i32,
    /// One of the cards that are `available`.
    template_id: ID,
    /// The bid, from 1.
    #[graphql(default = 1)]
    amount: i32,
}

/// A bid.
#[derive(InputObject)]
struct DraftBidInput {
    /// The draft.
    draft_id: ID,
    /// The number of the pick on the clock.
    number: i32,
    /// The bid, or 0 to pass.
    amount: i32,
}

/// A queue.
#[derive(InputObject)]
struct DraftQueueSetInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Up to 100, most wanted first.
    template_ids: Vec<ID>,
}

payload! {
    /// The result of `draftOrderSet`.
    DraftOrderSetPayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftStart`.
    DraftStartPayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftPause`.
    DraftPausePayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftResume`.
    DraftResumePayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftPickTakeBack`.
    DraftPickTakeBackPayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftPick`.
    DraftPickPayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftNominate`.
    DraftNominatePayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftBid`.
    DraftBidPayload {
        /// The draft as it now stands.
        draft: Draft,
    }
}

payload! {
    /// The result of `draftQueueSet`.
    DraftQueueSetPayload {
        /// The team.
        team: Team,
    }
}
