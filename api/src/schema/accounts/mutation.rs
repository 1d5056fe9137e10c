//! Registering, signing in and out, and sessions.

use async_graphql::{Context, InputObject, Object};
use chrono::{DateTime, Utc};
use service::{
    holdings::sign_up::{self, FirstTeam, Registration, Start},
    people::accounts,
};

use super::Viewer;
use crate::{
    fault::Result,
    schema::{context::RequestContext, loaders::load},
};

#[derive(Default)]
pub(in crate::schema) struct AccountMutation;

#[Object]
impl AccountMutation {
    /// Makes an account with a team, its coins, its starter cards and a legal deck, and signs in.
    async fn account_register(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: AccountRegisterInput,
    ) -> Result<AccountRegisterPayload> {
        let registration = Registration {
            email: input.email,
            username: input.username,
            password: input.password,
            team: FirstTeam {
                league: input.league,
                name: input.team_name,
            },
        };
        let start = start(input.without_team);
        let session = sign_up::register_for(context.app(), registration, start).await;
        AccountRegisterPayload::of(session.map(Session))
    }

    /// Opens a new session.
    async fn account_sign_in(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: AccountSignInInput,
    ) -> Result<AccountSignInPayload> {
        let result = accounts::sign_in(context.app(), &input.login, input.password).await;
        AccountSignInPayload::of(result.map(Session))
    }

    /// Ends a session: its refresh tokens and access tokens stop working. It needs no access token.
    async fn account_sign_out(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: AccountSignOutInput,
    ) -> Result<AccountSignOutPayload> {
        let result = accounts::sign_out(context.app(), &input.refresh_token).await;
        AccountSignOutPayload::of(result.map(|()| true))
    }

    /// Trades a refresh token for new tokens. Using it again does the same within 10 seconds, or if no newer token has been used, as after a lost reply. Otherwise it ends the session.
    async fn session_refresh(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SessionRefreshInput,
    ) -> Result<SessionRefreshPayload> {
        let result = accounts::refresh(context.app(), &input.refresh_token).await;
        SessionRefreshPayload::of(result.map(Session))
    }
}

/// Reads the `withoutTeam` of a registration.
pub(super) fn start(without_team: bool) -> Start {
    if without_team {
        Start::AccountOnly
    } else {
        Start::WithTeam
    }
}

/// A new account.
#[derive(InputObject)]
struct AccountRegisterInput {
    /// Never shown to others.
    email: String,
    /// 3 to 32 letters, digits, `_`, `-` or `.`.
    username: String,
    /// 8 to 256 characters.
    #[graphql(secret)]
    password: String,
    /// The slug of the first team's league. `dynasty` if left out.
    league: Option<String>,
    /// Up to 60 characters. The username if left out.
    team_name: Option<String>,
    /// Makes the account with no team in any league, for someone who is to be invited or given one.
    #[graphql(default)]
    without_team: bool,
}

/// A user's credentials.
#[derive(InputObject)]
struct AccountSignInInput {
    /// The email address or the username.
    login: String,
    /// The password.
    #[graphql(secret)]
    password: String,
}

/// The session to end.
#[derive(InputObject)]
struct AccountSignOutInput {
    /// Any refresh token of the session.
    #[graphql(secret)]
    refresh_token: String,
}

/// The session to go on with.
#[derive(InputObject)]
struct SessionRefreshInput {
    /// Its latest refresh token.
    #[graphql(secret)]
    refresh_token: String,
}

payload! {
    /// The result of `accountRegister`.
    AccountRegisterPayload {
        /// The new user's session.
        session: Session,
    }
}

payload! {
    /// The result of `accountSignIn`.
    AccountSignInPayload {
        /// The new session.
        session: Session,
    }
}

payload! {
    /// The result of `accountSignOut`.
    AccountSignOutPayload {
        /// True once the session is over, whether or not this call ended it.
        isSignedOut: bool,
    }
}

payload! {
    /// The result of `sessionRefresh`.
    SessionRefreshPayload {
        /// The session, with new tokens.
        session: Session,
    }
}

pub(super) struct Session(pub accounts::Session);

/// The tokens of a signed-in user.
#[Object]
impl Session {
    /// Send it as `Authorization: Bearer ...`. It lasts 15 minutes.
    async fn access_token(&self) -> &str {
        &self.0.access_token
    }

    /// When the access token stops working.
    async fn access_token_expires_at(&self) -> DateTime<Utc> {
        self.0.access_token_expires_at
    }

    /// For `sessionRefresh` and `accountSignOut`. It lasts 30 days.
    async fn refresh_token(&self) -> &str {
        &self.0.refresh_token
    }

    /// When the refresh token stops working.
    async fn refresh_token_expires_at(&self) -> DateTime<Utc> {
        self.0.refresh_token_expires_at
    }

    /// The user whose session it is.
    async fn viewer(&self, context: &Context<'_>) -> Result<Viewer> {
        Ok(Viewer(load(context, self.0.user).await?))
    }
}
