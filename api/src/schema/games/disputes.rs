//! Disputes of a selected result, and the rulings on them.

use async_graphql::{Context, Enum, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use entity::dispute;
use service::games::disputes;

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        leagues::League,
        loaders::load,
        teams::Team,
    },
};

pub(in crate::schema) struct Dispute(pub dispute::Model);

/// The defence's objection to a result that the offence selected. The two sides and the commissioners can see it.
#[Object]
impl Dispute {
    /// The dispute's id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The game's league.
    async fn league(&self, context: &Context<'_>) -> Result<League> {
        Ok(League(load(context, self.0.league_id).await?))
    }

    /// The game, which may be a private one.
    async fn game_id(&self) -> ID {
        self.0.game_id.into()
    }

    /// The number of the selection's event.
    async fn sequence(&self) -> i32 {
        self.0.sequence
    }

    /// The team that objects.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// The dice and the choice, in words.
    async fn play(&self) -> &str {
        &self.0.play
    }

    /// What its manager says.
    async fn reason(&self) -> &str {
        &self.0.reason
    }

    /// Where it stands.
    async fn status(&self) -> DisputeStatus {
        self.0.status.into()
    }

    /// What the commissioner says. Null while it is OPEN.
    async fn ruling(&self) -> Option<&str> {
        self.0.ruling.as_deref()
    }

    /// When it was filed.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// Where a dispute stands.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "dispute::Status")]
pub(in crate::schema) enum DisputeStatus {
    /// It waits for a commissioner.
    Open,
    /// The defence was right.
    Upheld,
    /// The selection stands.
    Dismissed,
}

#[derive(Default)]
pub(in crate::schema) struct DisputeMutation;

#[Object]
impl DisputeMutation {
    /// Disputes a result that the other side selected, and tells the commissioners. Play goes on. Repeating it gives the same dispute.
    async fn dispute_file(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DisputeFileInput,
    ) -> Result<DisputeFilePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let filed = disputes::file(app, viewer, game, input.sequence, &input.reason).await;
        DisputeFilePayload::of(filed.map(Dispute))
    }

    /// For a commissioner: rules on a dispute, and tells both sides. The game does not change: abandon it, or correct its result.
    async fn dispute_rule(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DisputeRuleInput,
    ) -> Result<DisputeRulePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let dispute = parse_id(&input.dispute_id);
        let ruled = disputes::rule(app, viewer, dispute, input.is_upheld, &input.reason).await;
        DisputeRulePayload::of(ruled.map(Dispute))
    }
}

/// The selection to dispute.
#[derive(InputObject)]
struct DisputeFileInput {
    /// The game.
    game_id: ID,
    /// The number of the `DecisionMade` event that selected the result.
    sequence: i32,
    /// What is wrong with it. Up to 500 characters.
    reason: String,
}

/// A ruling.
#[derive(InputObject)]
struct DisputeRuleInput {
    /// The dispute.
    dispute_id: ID,
    /// Whether the defence was right.
    is_upheld: bool,
    /// Why, for the two sides and the log. Up to 500 characters.
    reason: String,
}

payload! {
    /// The result of `disputeFile`.
    DisputeFilePayload {
        /// The dispute.
        dispute: Dispute,
    }
}

payload! {
    /// The result of `disputeRule`.
    DisputeRulePayload {
        /// The dispute.
        dispute: Dispute,
    }
}
