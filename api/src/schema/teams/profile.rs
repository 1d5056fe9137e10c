//! A team's look, its division, and whether the computer runs it.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use domain::image::ImageUrl;
use entity::team;
use service::holdings::teams::profiles::{self, ProfileEdit};

use super::Team;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        loaders::{BotOf, ProfileOf, find, load},
    },
};

/// These fields are flattened into `Team`.
pub(super) struct TeamProfile<'a>(pub &'a team::Model);

#[Object]
impl TeamProfile<'_> {
    /// Up to 4 characters. The first letters of its name, unless it has set its own.
    async fn abbreviation(&self, context: &Context<'_>) -> Result<String> {
        let profile = load(context, ProfileOf(self.0.id)).await?;
        Ok(profiles::abbreviation(&self.0.name, &profile))
    }

    /// Its main colour, as `#rrggbb`. Null if it has set none.
    async fn primary_color(&self, context: &Context<'_>) -> Result<Option<String>> {
        Ok(load(context, ProfileOf(self.0.id)).await?.primary_color)
    }

    /// Its second colour, as `#rrggbb`. Null if it has set none.
    async fn accent_color(&self, context: &Context<'_>) -> Result<Option<String>> {
        Ok(load(context, ProfileOf(self.0.id)).await?.accent_color)
    }

    /// Null if it has none, or if the operator does not allow its host.
    async fn logo_url(&self, context: &Context<'_>) -> Result<Option<String>> {
        let stored = load(context, ProfileOf(self.0.id)).await?.logo;
        let logo = stored.and_then(|url| ImageUrl::try_from(url).ok());
        Ok(context
            .app()
            .image_hosts
            .show(logo.as_ref())
            .map(Into::into))
    }

    /// The division that it will have in the next season to be opened. Null if it has none.
    async fn division(&self, context: &Context<'_>) -> Result<Option<Division>> {
        let profile = load(context, ProfileOf(self.0.id)).await?;
        Ok(profile.division.map(|name| Division { name }))
    }

    /// Whether the computer runs it. Such a team is ready for its scheduled games at once, and takes no challenges.
    async fn is_autopilot(&self, context: &Context<'_>) -> Result<bool> {
        Ok(load(context, ProfileOf(self.0.id)).await?.is_autopilot)
    }

    /// Whether one of its managers has given a program a token to play for it.
    async fn is_bot(&self, context: &Context<'_>) -> Result<bool> {
        Ok(find(context, BotOf(self.0.id)).await?.is_some())
    }
}

/// Some teams of a league, whose best is first in line for the playoffs.
#[derive(SimpleObject)]
pub(in crate::schema) struct Division {
    /// Its name.
    pub name: String,
}

#[derive(Default)]
pub(in crate::schema) struct ProfileMutation;

#[Object]
impl ProfileMutation {
    /// For its GM or a commissioner: changes a team's name and look. What is left out stays, and empty text clears all but the name.
    async fn team_update(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: TeamUpdateInput,
    ) -> Result<TeamUpdatePayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let edit = ProfileEdit {
            team: parse_id(&input.team_id),
            name: input.name,
            abbreviation: input.abbreviation,
            primary_color: input.primary_color,
            accent_color: input.accent_color,
            logo_url: input.logo_url,
            division: input.division,
        };
        let result = profiles::update(app, viewer, edit).await;
        TeamUpdatePayload::of(result.map(Team::new))
    }
}

/// Changes to a team.
#[derive(InputObject)]
struct TeamUpdateInput {
    /// The team.
    team_id: ID,
    /// Up to 60 characters.
    name: Option<String>,
    /// Up to 4 letters and digits.
    abbreviation: Option<String>,
    /// As `#rrggbb`.
    primary_color: Option<String>,
    /// As `#rrggbb`.
    accent_color: Option<String>,
    /// The address of a picture, on a host that the operator allows.
    logo_url: Option<String>,
    /// Only for a commissioner. A season that has begun keeps its divisions.
    division: Option<String>,
}

payload! {
    /// The result of `teamUpdate`.
    TeamUpdatePayload {
        /// The team.
        team: Team,
    }
}
