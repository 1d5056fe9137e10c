//! Who has used a command or pressed a button, and which league and team they mean.

use entity::{id::LeagueId, team};
use twilight_model::{application::interaction::Interaction, guild::Permissions};
use url::Url;

use super::refusal;
use crate::{
    App, Code, Result,
    holdings::{
        leagues::{self, League, discord_server},
        teams,
    },
    people::accounts::{self, Viewer},
    platform::rate_limits::{self, Limit},
};

pub(super) struct Asker<'a> {
    /// Use this for what changes something.
    pub app: &'a App,
    /// Use this for what only reads, so that it cannot take the connections that turns need.
    pub reader: App,
    /// This is the same if Discord sends the interaction twice.
    pub interaction_id: String,
    /// The Discord id of the server that they are in. A direct message has none.
    pub server: Option<String>,
    pub manages_server: bool,
    viewer: Option<Viewer>,
}

impl<'a> Asker<'a> {
    pub async fn of(app: &'a App, interaction: &Interaction) -> Result<Self> {
        let user = interaction
            .author_id()
            .ok_or_else(|| refusal("Discord named no user."))?;
        let snowflake = user.to_string();
        rate_limits::spend(app, Limit::RequestsByUser, &snowflake, 1).await?;
        let permissions = interaction
            .member
            .as_ref()
            .and_then(|member| member.permissions);
        let managing = Permissions::MANAGE_GUILD | Permissions::ADMINISTRATOR;
        Ok(Self {
            app,
            reader: app.for_reader(&snowflake),
            interaction_id: interaction.id.to_string(),
            server: interaction.guild_id.map(|id| id.to_string()),
            manages_server: permissions.is_some_and(|held| held.intersects(managing)),
            viewer: accounts::viewer_by_discord_id(app, &snowflake).await?,
        })
    }

    pub fn viewer(&self) -> Result<&Viewer> {
        let message = "Only a league's managers can do this. If you are one, link this Discord account under Settings.";
        Ok(self
            .viewer
            .as_ref()
            .ok_or_else(|| Code::DiscordRequired.at("", message))?)
    }

    /// The league of the server that they are in. In a direct message, it is their own if only one can be meant.
    pub async fn league(&self) -> Result<League> {
        let id = match &self.server {
            Some(server) => {
                let untied = "This server has no league yet. Its commissioner can tie one to it with /setup.";
                discord_server::league_in(&self.reader, server)
                    .await?
                    .ok_or_else(|| refusal(untied))?
            }
            None => self.own_league().await?,
        };
        leagues::get(&self.reader.db, id).await
    }

    async fn own_league(&self) -> Result<LeagueId> {
        let teams = teams::by_ids(&self.reader, &self.viewer()?.teams).await?;
        let mut leagues: Vec<_> = teams.iter().map(|team| team.league_id).collect();
        leagues.sort();
        leagues.dedup();
        if leagues.len() > 1 {
            leagues = discord_server::connected_among(&self.reader, &leagues).await?;
        }
        match leagues[..] {
            [only] => Ok(only),
            _ => Err(refusal(
                "Use this command in the Discord server of the league that you mean.",
            )),
        }
    }

    /// Their team in the league, or their oldest if they have several.
    pub async fn team_in(&self, league: &League) -> Result<team::Model> {
        let teams = teams::by_ids(&self.reader, &self.viewer()?.teams).await?;
        let own = teams.into_iter().filter(|team| team.league_id == league.id);
        let none = || refusal(format!("You have no team in {}.", league.rules.name));
        own.min_by_key(|team| team.id).ok_or_else(none)
    }

    /// A page of the league's site.
    pub fn page(&self, league: &League, path: &str) -> Url {
        let mut url = self.app.site.page(path);
        url.query_pairs_mut()
            .append_pair("league", &league.rules.slug);
        url
    }
}
