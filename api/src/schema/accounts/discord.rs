//! Signing in with Discord, and linking an account there.

use async_graphql::{Context, InputObject, Object};
use entity::discord_account;
use service::holdings::sign_up::{FirstTeam, discord};

use super::{
    Viewer,
    mutation::{Session, start},
};
use crate::{fault::Result, schema::context::RequestContext};

pub(super) struct DiscordAccount(pub discord_account::Model);

/// A user's account on Discord, as it was when they last signed in with it.
#[Object]
impl DiscordAccount {
    /// Discord's id for them.
    async fn snowflake(&self) -> &str {
        &self.0.snowflake
    }

    /// Their handle there.
    async fn username(&self) -> &str {
        &self.0.username
    }

    /// Null if they have set none.
    async fn display_name(&self) -> Option<&str> {
        self.0.display_name.as_deref()
    }

    /// Their picture, on Discord's own servers. Null if they have none.
    async fn avatar_url(&self) -> Option<String> {
        let snowflake = &self.0.snowflake;
        let avatar = self.0.avatar.as_ref()?;
        Some(format!(
            "https://cdn.discordapp.com/avatars/{snowflake}/{avatar}.png"
        ))
    }
}

#[derive(Default)]
pub(in crate::schema) struct DiscordMutation;

#[Object]
impl DiscordMutation {
    /// Trades the code from a Discord sign-in for a session. A new user gets an account and a team, as with `accountRegister`.
    async fn discord_sign_in(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DiscordSignInInput,
    ) -> Result<DiscordSignInPayload> {
        let sign_in = discord::SignIn {
            code: input.code,
            verifier: input.code_verifier,
            username: input.username,
            team: FirstTeam {
                league: input.league,
                name: input.team_name,
            },
        };
        let start = start(input.without_team);
        let session = discord::sign_in_for(context.app(), sign_in, start).await;
        DiscordSignInPayload::of(session.map(Session))
    }

    /// Links the Discord account of a code to the viewer, who can then sign in with it and get direct messages.
    async fn discord_link(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DiscordLinkInput,
    ) -> Result<DiscordLinkPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let linked = discord::link(
            app,
            viewer,
            &input.code,
            &input.code_verifier,
            input.password,
        );
        DiscordLinkPayload::of(Viewer::after(context, linked.await).await)
    }

    /// Removes the viewer's Discord account. They must have a password.
    async fn discord_unlink(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DiscordUnlinkInput,
    ) -> Result<DiscordUnlinkPayload> {
        let unlinked = discord::unlink(context.app(), context.signed_in()?, input.password).await;
        DiscordUnlinkPayload::of(Viewer::after(context, unlinked).await)
    }
}

/// What a trip to `ServerInfo.discordSignInUrl` came back with.
#[derive(InputObject)]
struct DiscordSignInInput {
    /// It works once, for five minutes. A refused call does not use it up.
    #[graphql(secret)]
    code: String,
    /// The text whose SHA-256 was the trip's `code_challenge`, if it had one.
    #[graphql(secret)]
    code_verifier: Option<String>,
    /// For a new user. Their Discord handle if left out, with a number if that is taken.
    username: Option<String>,
    /// For a new user: the slug of the first team's league. `dynasty` if left out.
    league: Option<String>,
    /// For a new user: up to 60 characters. The username if left out.
    team_name: Option<String>,
    /// For a new user: founds no team in any league. They still get any team that waits for them.
    #[graphql(default)]
    without_team: bool,
}

/// What a trip to `ServerInfo.discordSignInUrl` came back with.
#[derive(InputObject)]
struct DiscordLinkInput {
    /// It works once, for five minutes.
    #[graphql(secret)]
    code: String,
    /// The text whose SHA-256 was the trip's `code_challenge`. It shows that the viewer made the trip.
    #[graphql(secret)]
    code_verifier: String,
    /// Needed if the viewer has one.
    #[graphql(secret)]
    password: Option<String>,
}

/// Proof that the viewer can still sign in.
#[derive(InputObject)]
struct DiscordUnlinkInput {
    /// Their password.
    #[graphql(secret)]
    password: Option<String>,
}

payload! {
    /// The result of `discordSignIn`.
    DiscordSignInPayload {
        /// The new session.
        session: Session,
    }
}

payload! {
    /// The result of `discordLink`.
    DiscordLinkPayload {
        /// The viewer, with their Discord account.
        viewer: Viewer,
    }
}

payload! {
    /// The result of `discordUnlink`.
    DiscordUnlinkPayload {
        /// The viewer, without it.
        viewer: Viewer,
    }
}
