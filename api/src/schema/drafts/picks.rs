//! Picks, and how each team stands in a draft.

use async_graphql::{Context, Enum, ID, Object};
use chrono::{DateTime, Utc};
use entity::{
    draft_pick,
    id::{TeamId, TemplateId},
};
use service::league_life::drafts::TeamOnBoard;

use crate::{
    fault::Result,
    schema::{cards::CardTemplate, loaders::load, teams::Team},
};

pub(crate) struct DraftPick(pub draft_pick::Model);

/// One turn in a draft. It can be traded from a year before its draft until it is used. In an auction, it is a lot.
#[Object]
impl DraftPick {
    /// The pick's id.
    pub(in crate::schema) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The league's year in whose draft it is, from 1.
    async fn year(&self) -> i32 {
        self.0.year
    }

    /// From 1.
    async fn round(&self) -> i32 {
        self.0.round
    }

    /// Its place in the whole draft, from 1. Null until the draft starts.
    async fn number(&self) -> Option<i32> {
        self.0.number
    }

    /// The team that holds it, or has used it.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// The team that had it first. In an auction, the nominator.
    async fn original_team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.original_team_id).await?))
    }

    /// The player whom it brought. Null until it is used, and if it was passed.
    async fn template(&self, context: &Context<'_>) -> Option<Result<CardTemplate>> {
        Some(load(context, self.0.template_id?).await.map(CardTemplate))
    }

    /// How it was used. Null until it is.
    async fn outcome(&self) -> Option<PickOutcome> {
        self.0.outcome.map(Into::into)
    }

    /// What the winner paid in an auction. Null in any other draft.
    async fn price(&self) -> Option<i32> {
        self.0.price
    }
}

/// How a pick was used.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "draft_pick::Outcome")]
enum PickOutcome {
    /// A manager chose the player.
    Manager,
    /// The team's queue did.
    Queue,
    /// The computer did.
    Computer,
    /// The team made the highest bid.
    Auction,
    /// The team had no room or points for anyone.
    Passed,
}

pub(super) struct DraftTurn {
    pub number: i32,
    pub round: i32,
    pub team: TeamId,
    pub deadline: Option<DateTime<Utc>>,
    pub lot: Option<TemplateId>,
}

/// The pick that a draft waits for.
#[Object]
impl DraftTurn {
    /// Quote it to pick, nominate or bid.
    async fn number(&self) -> i32 {
        self.number
    }

    /// From 1.
    async fn round(&self) -> i32 {
        self.round
    }

    /// The team that is to pick, or to nominate.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.team).await?))
    }

    /// When the queue or the computer acts for whoever has not. Quiet hours are counted in. Null while the draft is paused.
    async fn deadline(&self) -> Option<DateTime<Utc>> {
        self.deadline
    }

    /// In an auction, the player who is up for bids. Null until he is nominated.
    async fn nominee(&self, context: &Context<'_>) -> Option<Result<CardTemplate>> {
        Some(load(context, self.lot?).await.map(CardTemplate))
    }
}

pub(super) struct DraftTeam {
    pub standing: TeamOnBoard,
    pub cap: Option<u32>,
}

/// How one team stands in a draft.
#[Object]
impl DraftTeam {
    /// The team.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.standing.team).await?))
    }

    /// How many players it has, with its keepers.
    async fn player_count(&self) -> usize {
        self.standing.players
    }

    /// The places that it must still fill, in words, such as `catcher` or `starter`. A place that it needs twice is there twice.
    async fn needs(&self) -> &[&str] {
        &self.standing.needs
    }

    /// What its best active roster costs so far. Players whom that leaves in reserve cost nothing.
    async fn points(&self) -> u32 {
        self.standing.points
    }

    /// What that leaves under the cap. Null if there is no cap.
    async fn points_left(&self) -> Option<u32> {
        self.cap.map(|cap| cap.saturating_sub(self.standing.points))
    }

    /// How many more players it may get.
    async fn picks_left(&self) -> usize {
        self.standing.picks_left
    }

    /// What it has left to spend. Null unless this is an auction.
    async fn budget_left(&self) -> Option<i32> {
        self.standing.budget_left
    }
}
