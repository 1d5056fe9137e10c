//! A user's page: their display name, their achievements, and what their decisions cost.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use chrono::{DateTime, Utc};
use entity::{achievement, id::UserId, manager_review, user};
use service::{
    economy::achievements,
    league_life::stats::{self, DecisionCosts},
    people::accounts,
};

use super::Viewer;
use crate::{
    fault::Result,
    schema::{
        connection::Connection,
        context::{RequestContext, parse_id},
        cost,
        list::List,
        loaders::{AchievementsOf, load},
        stats::GameFilter,
    },
};

pub(super) fn display_name(user: &user::Model) -> &str {
    user.display_name.as_deref().unwrap_or(&user.username)
}

/// These fields are flattened into `User`.
pub(super) struct UserProfile<'a>(pub &'a user::Model);

impl UserProfile<'_> {
    fn costs(&self, context: &Context<'_>, filter: Option<GameFilter>) -> Result<DecisionCosts> {
        Ok(DecisionCosts {
            user: self.0.id,
            filter: GameFilter::for_viewer(filter, context)?,
        })
    }
}

#[Object]
impl UserProfile<'_> {
    /// The name that they have chosen to be shown by, or else their username. It need not be unique.
    async fn display_name(&self) -> &str {
        display_name(self.0)
    }

    /// What they have earned, oldest first.
    async fn achievements(&self, context: &Context<'_>) -> Result<List<EarnedAchievement>> {
        EarnedAchievement::of_user(context, self.0.id).await
    }

    /// What the decisions that they made in person have cost, over the reviewed games that the viewer may see.
    #[graphql(complexity = "cost::search(child_complexity)")]
    async fn decision_totals(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
    ) -> Result<DecisionTotals> {
        Ok(self
            .costs(context, filter)?
            .totals(context.app())
            .await?
            .into())
    }

    /// The same in each game, the latest first.
    #[graphql(complexity = "cost::search(cost::page(first, child_complexity))")]
    async fn decision_costs(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<DecisionCost>> {
        let costs = self.costs(context, filter)?;
        page_of!(context, costs, DecisionCost::from, first, after).await
    }
}

/// An achievement that a user holds.
#[derive(SimpleObject)]
pub(super) struct EarnedAchievement {
    /// Its name, such as `first_login`.
    key: String,
    /// When they earned it.
    earned_at: DateTime<Utc>,
    /// Whether they have had its XP, by `achievementClaim`.
    is_claimed: bool,
}

impl EarnedAchievement {
    pub async fn of_user(context: &Context<'_>, user: UserId) -> Result<List<Self>> {
        let earned = |row: achievement::Model| Self {
            key: row.key,
            earned_at: row.earned_at,
            is_claimed: row.claimed_at.is_some(),
        };
        Ok(load(context, AchievementsOf(user))
            .await?
            .into_iter()
            .map(earned)
            .collect())
    }
}

/// What a manager's decisions have cost over many games.
#[derive(SimpleObject)]
struct DecisionTotals {
    /// The games in which they made any.
    games: i64,
    /// How many they made.
    decisions: i64,
    /// The win probability that they gave up in the mean game, against their best option each time. Null until there has been one.
    cost_per_game: Option<f64>,
}

impl From<stats::DecisionTotals> for DecisionTotals {
    fn from(totals: stats::DecisionTotals) -> Self {
        Self {
            games: totals.games,
            decisions: totals.decisions,
            cost_per_game: (totals.games > 0).then(|| totals.cost / totals.games as f64),
        }
    }
}

/// What a manager's decisions cost in one game.
#[derive(SimpleObject)]
struct DecisionCost {
    /// The game.
    game_id: ID,
    /// When it ended.
    ended_at: DateTime<Utc>,
    /// How many decisions they made in person.
    decisions: i32,
    /// The win probability that they gave up, against their best option each time.
    cost: f64,
}

impl From<manager_review::Model> for DecisionCost {
    fn from(row: manager_review::Model) -> Self {
        Self {
            game_id: row.game_id.into(),
            ended_at: row.ended_at,
            decisions: row.decisions,
            cost: row.cost,
        }
    }
}

#[derive(Default)]
pub(in crate::schema) struct UserProfileMutation;

#[Object]
impl UserProfileMutation {
    /// Sets the name that the viewer is shown by.
    async fn display_name_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: DisplayNameSetInput,
    ) -> Result<DisplayNameSetPayload> {
        let change =
            accounts::set_display_name(context.app(), context.signed_in()?, &input.display_name)
                .await;
        DisplayNameSetPayload::of(Viewer::after(context, change).await)
    }

    /// Gives the viewer the XP of an achievement that they have earned. A repeat changes nothing.
    async fn achievement_claim(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: AchievementClaimInput,
    ) -> Result<AchievementClaimPayload> {
        let team = parse_id(&input.team_id);
        let change =
            achievements::claim(context.app(), context.signed_in()?, &input.key, team).await;
        AchievementClaimPayload::of(Viewer::after(context, change).await)
    }
}

/// A display name.
#[derive(InputObject)]
struct DisplayNameSetInput {
    /// One line of up to 40 characters. Empty goes back to the username.
    display_name: String,
}

/// The achievement to claim.
#[derive(InputObject)]
struct AchievementClaimInput {
    /// Its key.
    key: String,
    /// The viewer's team that gets the pack of any level that the XP brings.
    team_id: ID,
}

payload! {
    /// The result of `displayNameSet`.
    DisplayNameSetPayload {
        /// The viewer.
        viewer: Viewer,
    }
}

payload! {
    /// The result of `achievementClaim`.
    AchievementClaimPayload {
        /// The viewer, with their new XP.
        viewer: Viewer,
    }
}
