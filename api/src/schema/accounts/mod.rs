//! Users, as anyone sees them and as they see themselves.

mod api_tokens;
mod deletion;
mod discord;
mod mutation;
mod profile;
mod recovery;

use api_tokens::ApiToken;
pub(super) use api_tokens::ApiTokenMutation;
use async_graphql::{Context, ID, Object};
pub(super) use deletion::DeletionMutation;
use discord::DiscordAccount;
pub(super) use discord::DiscordMutation;
use entity::user;
pub(super) use mutation::AccountMutation;
use profile::EarnedAchievement;
pub(super) use profile::UserProfileMutation;
pub(super) use recovery::RecoveryMutation;
use service::{
    games::GameList,
    holdings::{
        sign_up,
        teams::{appointments, managers},
    },
    people::{
        accounts,
        inbox::{self, Inbox, push_subscriptions},
        tutorial,
    },
};

use super::{
    connection::Connection,
    context::{RequestContext, nullable},
    cost,
    games::{Game, GameStatus},
    inbox::{Notification, NotificationChannel, NotificationPreference, PushSubscription},
    list::List,
    loaders::{TeamsOf, find, load, load_own_teams},
    teams::Team,
    tutorial::Tutorial,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct AccountQuery;

#[Object]
impl AccountQuery {
    /// The signed-in user. Without a valid access token it is null, with an UNAUTHENTICATED error.
    async fn viewer(&self, context: &Context<'_>) -> Option<Result<Viewer>> {
        Some(Viewer::signed_in(context).await)
    }

    /// The user with this name, or null if there is none.
    async fn user(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "In any letter case.")] username: String,
    ) -> Option<Result<User>> {
        nullable(accounts::by_username(context.app(), &username).await, User)
    }

    /// For a signed-in viewer: up to 10 users with this in their name, best match first. Banned and deleted users are left out.
    #[graphql(complexity = "user_search_cost(child_complexity)")]
    async fn user_search(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Part of a username, in any letter case.")] search: String,
    ) -> Result<List<User>> {
        context.signed_in()?;
        let users = accounts::search(context.app(), &search).await?;
        Ok(users.into_iter().map(User).collect())
    }
}

fn user_search_cost(inside: usize) -> usize {
    cost::USERNAME_SEARCH + cost::page(Some(accounts::MOST_USERS_FOUND.into()), inside)
}

pub(super) struct User(pub user::Model);

/// A user, as anyone may see them.
#[Object]
impl User {
    /// The user's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Unique, ignoring letter case.
    async fn username(&self) -> &str {
        &self.0.username
    }

    #[graphql(flatten)]
    async fn profile(&self) -> profile::UserProfile<'_> {
        profile::UserProfile(&self.0)
    }

    /// From 1.
    async fn level(&self) -> i32 {
        self.0.level
    }

    /// Whether an admin has banned them.
    async fn is_banned(&self) -> bool {
        self.0.banned_at.is_some()
    }

    /// Whether they have deleted their account. Their name is then a stand-in.
    async fn is_deleted(&self) -> bool {
        self.0.deleted_at.is_some()
    }

    /// The teams that they manage, oldest first. At most 50.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn teams(&self, context: &Context<'_>) -> Result<List<Team>> {
        let teams = load(context, TeamsOf(self.0.id)).await?;
        Ok(teams.into_iter().map(Team::new).collect())
    }
}

struct Viewer(user::Model);

impl Viewer {
    async fn signed_in(context: &Context<'_>) -> Result<Self> {
        let user = context.signed_in()?.user;
        Ok(Self(load(context, user).await?))
    }

    /// Reads the viewer as a change to their account has left them, unless that change failed.
    async fn after(context: &Context<'_>, change: service::Result<()>) -> service::Result<Self> {
        change?;
        let viewer = context.viewer().ok_or(service::Error::Unauthenticated)?;
        let user = find(context, viewer.user).await?;
        user.map(Self).ok_or(service::Error::Unauthenticated)
    }
}

/// The signed-in user, with what only they may see.
#[Object]
impl Viewer {
    /// The id of their `User`.
    async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Unique, ignoring letter case.
    async fn username(&self) -> &str {
        &self.0.username
    }

    /// The name that they have chosen to be shown by, or else their username.
    async fn display_name(&self) -> &str {
        profile::display_name(&self.0)
    }

    /// In lower case. Null for an account that has none, and for a read-only token.
    async fn email(&self, context: &Context<'_>) -> Option<&str> {
        if context.is_read_only() {
            return None;
        }
        self.0.email.as_deref()
    }

    /// Whether they have followed a link sent to `email`.
    async fn is_email_confirmed(&self) -> bool {
        self.0.is_email_confirmed
    }

    /// The address that a link for `emailConfirm` was last sent to. Null once it is confirmed.
    async fn pending_email(&self, context: &Context<'_>) -> Option<&str> {
        if context.is_read_only() {
            return None;
        }
        self.0.pending_email.as_deref()
    }

    /// False for a user who has only ever signed in with Discord.
    async fn has_password(&self) -> bool {
        self.0.password_hash.is_some()
    }

    /// Whether their front end's events are kept. `telemetrySet` changes it.
    async fn shares_telemetry(&self) -> bool {
        self.0.shares_telemetry
    }

    /// How far they are through the tutorial.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn tutorial(&self, context: &Context<'_>) -> Result<Tutorial> {
        let progress = tutorial::progress(context.app(), self.0.id).await?;
        Ok(Tutorial(progress))
    }

    /// Whether the operator lets them found another league.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn may_found_league(&self, context: &Context<'_>) -> Result<bool> {
        let Some(viewer) = context.viewer() else {
            return Ok(false);
        };
        Ok(service::league_life::founding::may_found(context.app(), viewer).await?)
    }

    /// Whether they run this server.
    async fn is_admin(&self, context: &Context<'_>) -> bool {
        self.0.role == user::Role::Admin && !context.is_read_only()
    }

    /// Their linked Discord account. Null if there is none.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn discord(&self, context: &Context<'_>) -> Option<Result<DiscordAccount>> {
        if context.is_read_only() {
            return None;
        }
        let account = sign_up::discord::account_of(context.app(), self.0.id).await;
        nullable(account, DiscordAccount)
    }

    /// Their API tokens, oldest first. At most 20.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn api_tokens(&self, context: &Context<'_>) -> Result<List<ApiToken>> {
        context.require_no_bot()?;
        let tokens = accounts::api_tokens::of_user(context.app(), self.0.id).await?;
        Ok(tokens.into_iter().map(ApiToken).collect())
    }

    /// The browsers that take their notifications by Web Push, oldest first. At most 10, and none for an API token.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn push_subscriptions(&self, context: &Context<'_>) -> Result<List<PushSubscription>> {
        if context.is_read_only() {
            return Ok(List::empty());
        }
        let subscriptions = push_subscriptions::of_user(context.app(), self.0.id).await?;
        Ok(subscriptions.into_iter().map(Into::into).collect())
    }

    /// The channels that they have chosen, for every kind of news.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn notification_preferences(
        &self,
        context: &Context<'_>,
    ) -> Result<List<NotificationPreference>> {
        let preferences = inbox::preferences(context.app(), self.0.id).await?;
        Ok(NotificationPreference::list(preferences))
    }

    /// The channels that can reach them now. One that they have chosen and is not here is passed over.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn notification_channels(
        &self,
        context: &Context<'_>,
    ) -> Result<Vec<NotificationChannel>> {
        let open = inbox::open_channels(context.app(), self.0.id).await?;
        Ok(open.into_iter().map(Into::into).collect())
    }

    /// From 1.
    async fn level(&self) -> i32 {
        self.0.level
    }

    /// All the experience that they have earned.
    async fn xp(&self) -> i32 {
        self.0.xp
    }

    /// All the XP that the next level needs. Null if there is none higher.
    async fn next_level_xp(&self, context: &Context<'_>) -> Option<i32> {
        context.app().level_curve.xp_for(self.0.level + 1)
    }

    /// Their inbox, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn notifications(
        &self,
        context: &Context<'_>,
        #[graphql(default, desc = "Leaves out what has been read.")] unread_only: bool,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Notification>> {
        context.require_no_bot()?;
        let inbox = Inbox {
            user: self.0.id,
            is_unread_only: unread_only,
        };
        page_of!(context, inbox, Notification, first, after).await
    }

    /// The games of all their teams, newest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn games(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only games with this status.")] status: Option<GameStatus>,
        #[graphql(
            default,
            desc = "Only games that wait for them: to accept, to be ready or to decide."
        )]
        waiting_on_me: bool,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Game>> {
        let teams = load_own_teams(context, self.0.id).await?;
        let teams: Vec<_> = teams.iter().map(|team| team.id).collect();
        let list = GameList::of_own_teams(&teams, waiting_on_me).only(status.map(Into::into), None);
        page_of!(context, list, Game, first, after).await
    }

    /// The teams that have invited them to be a manager, newest first. At most 50.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn invitations(&self, context: &Context<'_>) -> Result<List<Team>> {
        context.require_no_bot()?;
        let teams = managers::invitations(context.app(), self.0.id).await?;
        Ok(teams.into_iter().map(Team::new).collect())
    }

    /// The teams that they were made a GM of without being asked, and have yet to keep or refuse. They manage these meanwhile. At most 50.
    #[graphql(complexity = "cost::read(cost::list(child_complexity))")]
    async fn appointments(&self, context: &Context<'_>) -> Result<List<Team>> {
        context.require_no_bot()?;
        let teams = appointments::unanswered(context.app(), self.0.id).await?;
        Ok(teams.into_iter().map(Team::managed).collect())
    }

    /// What they have earned, oldest first.
    async fn achievements(&self, context: &Context<'_>) -> Result<List<EarnedAchievement>> {
        EarnedAchievement::of_user(context, self.0.id).await
    }

    /// The teams that they manage, oldest first. At most 50.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn teams(&self, context: &Context<'_>) -> Result<List<Team>> {
        let teams = load_own_teams(context, self.0.id).await?;
        Ok(teams.into_iter().map(Team::managed).collect())
    }
}
