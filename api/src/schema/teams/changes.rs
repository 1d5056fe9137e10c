//! A commissioner renames, merges or removes a team.

use async_graphql::{Context, ID, InputObject, Object};
use service::{holdings::teams, league_life::team_changes};

use super::Team;
use crate::{
    fault::Result,
    schema::context::{RequestContext, parse_id},
};

#[derive(Default)]
pub(in crate::schema) struct TeamChangeMutation;

#[Object]
impl TeamChangeMutation {
    /// For a commissioner: gives a team another name, and tells its managers. `League.teamsNamed` says whether the name is taken.
    async fn team_rename(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamRenameInput,
    ) -> Result<TeamRenamePayload> {
        let viewer = context.signed_in()?;
        let id = parse_id(&input.team_id);
        let team = teams::rename(context.app(), viewer, id, &input.name, &input.reason).await;
        TeamRenamePayload::of(team.map(Team::new))
    }

    /// For a commissioner: merges a team that has not played into another, which gets its cards, coins, decks, packs, managers and places in competitions. It cannot be undone.
    async fn team_merge(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamMergeInput,
    ) -> Result<TeamMergePayload> {
        let viewer = context.signed_in()?;
        let id = parse_id(&input.team_id);
        let into = parse_id(&input.into_team_id);
        let team = team_changes::merge(context.app(), viewer, id, into, &input.reason).await;
        TeamMergePayload::of(team.map(Team::new))
    }

    /// For a commissioner: takes a team that has not played out of its league, and out of any schedule that is not over, with its results there. What sheets gave it is taken back. If its founder joins again, they get it back with the rest.
    async fn team_remove(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamRemoveInput,
    ) -> Result<TeamRemovePayload> {
        let viewer = context.signed_in()?;
        let id = parse_id(&input.team_id);
        let team = team_changes::remove(context.app(), viewer, id, &input.reason).await;
        TeamRemovePayload::of(team.map(Team::new))
    }
}

/// A team's new name.
#[derive(InputObject)]
struct TeamRenameInput {
    /// The team.
    team_id: ID,
    /// Up to 60 characters.
    name: String,
    /// Why, for the log.
    reason: String,
}

/// Two teams that are to be one.
#[derive(InputObject)]
struct TeamMergeInput {
    /// The team that goes. It must not have played.
    team_id: ID,
    /// The team that stays, and keeps its name. It may have played.
    into_team_id: ID,
    /// Why, for the log.
    reason: String,
}

/// The team to remove.
#[derive(InputObject)]
struct TeamRemoveInput {
    /// A team that has not played.
    team_id: ID,
    /// Why, for the log.
    reason: String,
}

payload! {
    /// The result of `teamRename`.
    TeamRenamePayload {
        /// The team.
        team: Team,
    }
}

payload! {
    /// The result of `teamMerge`.
    TeamMergePayload {
        /// The team that stays.
        team: Team,
    }
}

payload! {
    /// The result of `teamRemove`.
    TeamRemovePayload {
        /// The team that was removed.
        team: Team,
    }
}
