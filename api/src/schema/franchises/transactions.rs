//! A franchise league's public list of transactions.

use async_graphql::{Context, Enum, Object};
use chrono::{DateTime, Utc};
use entity::roster_move;

use crate::{
    fault::Result,
    schema::{
        cards::CardTemplate,
        context::nullable,
        drafts::DraftPick,
        loaders::{find, load},
        teams::Team,
    },
};

pub(in crate::schema) struct Transaction(pub roster_move::Model);

/// One move of a player, a pick or a trade's coins. A trade has one for each thing that it moved.
#[Object]
impl Transaction {
    /// What happened.
    async fn kind(&self) -> TransactionKind {
        self.0.kind.into()
    }

    /// The league's year in which it happened.
    async fn year(&self) -> i32 {
        self.0.year
    }

    /// The team that made the move. In a trade or a commissioner's move, the one that received.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// The team that gave, in a trade or a commissioner's move.
    #[graphql(name = "fromTeam")]
    async fn giver(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.other_team_id?).await.map(Team::new))
    }

    /// The player. Null for a traded pick, and for coins.
    async fn template(&self, context: &Context<'_>) -> Option<Result<CardTemplate>> {
        Some(load(context, self.0.template_id?).await.map(CardTemplate))
    }

    /// The pick that was traded or used. Null for other moves, and if a change of the rules has done away with it.
    async fn pick(&self, context: &Context<'_>) -> Option<Result<DraftPick>> {
        nullable(find(context, self.0.pick_id?).await, DraftPick)
    }

    /// The coins of a trade, the price in an auction, or the games of an injury.
    async fn amount(&self) -> Option<i32> {
        self.0.amount
    }

    /// When it happened.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

/// A sort of move. Later releases add values.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "roster_move::Kind")]
pub(super) enum TransactionKind {
    /// The team got him in a draft.
    Drafted,
    /// It signed him as a free agent.
    Signed,
    /// It won him by a claim.
    Claimed,
    /// It got him from a sheet, or as one of a real club's players.
    Assigned,
    /// It got him, the pick or the coins in a trade.
    Traded,
    /// A commissioner or the league moved him or the pick.
    Moved,
    /// It took him into a new year.
    Kept,
    /// It dropped him, and he went on waivers.
    Dropped,
    /// He became a free agent at a rollover, or so that the team had a legal deck.
    Released,
    /// The league's new set has no card of him.
    Retired,
    /// A commissioner took back the pick that had brought him.
    PickTakenBack,
    /// He was ruled out for some games.
    Injured,
    /// He came off the injured list.
    Recovered,
    /// Its GM moved him from reserve to the active roster.
    Activated,
    /// Its GM moved him from the active roster to reserve.
    Reserved,
}
