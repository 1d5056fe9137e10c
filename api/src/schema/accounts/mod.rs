mod mutation;

use async_graphql::{Context, ID, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::user;
pub(super) use mutation::AccountMutation;
use service::{accounts, inbox::Inbox};

use super::{
    context::{Request, nullable},
    cost,
    inbox::{Notification, NotificationConnection},
    loaders::{TeamsOf, load},
    teams::Team,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct AccountQuery;

#[Object]
impl AccountQuery {
    /// The signed-in user. Without a valid access token it is null, with an UNAUTHENTICATED error.
    async fn viewer(&self, context: &Context<'_>) -> Option<Result<Viewer>> {
        Some(async { Ok(Viewer(load(context, context.signed_in()?.user).await?)) }.await)
    }

    /// The user with this name, or null if there is none.
    async fn user(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "In any letter case.")] username: String,
    ) -> Option<Result<User>> {
        nullable(accounts::by_username(context.app(), &username).await, User)
    }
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

    /// From 1.
    async fn level(&self) -> i32 {
        self.0.level
    }

    /// The teams that they manage, oldest first. At most 50.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn teams(&self, context: &Context<'_>) -> Result<Vec<Team>> {
        Ok(load(context, TeamsOf(self.0.id)).await?.into_iter().map(Team::new).collect())
    }
}

struct Viewer(user::Model);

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

    /// In lower case. Null for an account that has none.
    async fn email(&self) -> Option<&str> {
        self.0.email.as_deref()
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
    ) -> Result<NotificationConnection> {
        let inbox = Inbox { user: self.0.id, is_unread_only: unread_only };
        page_of!(NotificationConnection, Notification, context, inbox, first, after)
    }

    /// What they have earned, oldest first.
    async fn achievements(&self, context: &Context<'_>) -> Result<Vec<EarnedAchievement>> {
        let earned = accounts::achievements(context.app(), self.0.id).await?;
        Ok(earned
            .into_iter()
            .map(|row| EarnedAchievement { key: row.key, earned_at: row.earned_at })
            .collect())
    }

    /// The teams that they manage, oldest first. At most 50.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn teams(&self, context: &Context<'_>) -> Result<Vec<Team>> {
        Ok(load(context, TeamsOf(self.0.id)).await?.into_iter().map(Team::managed).collect())
    }
}

/// An achievement that a user holds.
#[derive(SimpleObject)]
struct EarnedAchievement {
    /// Its name, such as `first_login`.
    key: String,
    /// When they earned it.
    earned_at: DateTime<Utc>,
}
