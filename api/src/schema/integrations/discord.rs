//! The Discord server in which a league lives.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use entity::discord_channel::{self, Purpose};
use service::holdings::leagues::discord_server::{self, Connection};

use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        leagues::League,
    },
};

/// A league's Discord server, in which its slash commands work.
#[derive(SimpleObject)]
pub(super) struct LeagueDiscord {
    /// The server's id at Discord.
    server_id: String,
    /// The channel with a message for each game. Null if there is none.
    scores_channel: Option<DiscordChannel>,
    /// The channel of transactions and the draft. Null if there is none.
    transactions_channel: Option<DiscordChannel>,
}

impl From<Connection> for LeagueDiscord {
    fn from(connection: Connection) -> Self {
        let channel = |purpose| {
            let mut channels = connection.channels.iter();
            channels
                .find(|row| row.purpose == purpose)
                .cloned()
                .map(Into::into)
        };
        Self {
            scores_channel: channel(Purpose::Scores),
            transactions_channel: channel(Purpose::Transactions),
            server_id: connection.server.snowflake,
        }
    }
}

/// A Discord channel in which the bot posts.
#[derive(SimpleObject)]
struct DiscordChannel {
    /// The channel's id at Discord.
    channel_id: String,
    /// Its name when it was chosen.
    name: String,
    /// Whether Discord refused the last post, because the channel is gone or the bot may not write there. The bot tries again each minute.
    is_refused: bool,
}

impl From<discord_channel::Model> for DiscordChannel {
    fn from(row: discord_channel::Model) -> Self {
        Self {
            channel_id: row.snowflake,
            name: row.name,
            is_refused: row.is_refused,
        }
    }
}

#[derive(Default)]
pub(in crate::schema) struct LeagueDiscordMutation;

#[Object]
impl LeagueDiscordMutation {
    /// For a commissioner: unties a league from its Discord server. The `/setup` command in Discord ties it. A repeat is no error.
    async fn league_discord_disconnect(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueDiscordDisconnectInput,
    ) -> Result<LeagueDiscordDisconnectPayload> {
        let league = parse_id(&input.league_id);
        let untied = discord_server::disconnect(context.app(), context.signed_in()?, league).await;
        LeagueDiscordDisconnectPayload::of(untied.map(League))
    }
}

/// The league to untie.
#[derive(InputObject)]
struct LeagueDiscordDisconnectInput {
    /// Its id.
    league_id: ID,
}

payload! {
    /// The result of `leagueDiscordDisconnect`.
    LeagueDiscordDisconnectPayload {
        /// The league.
        league: League,
    }
}
