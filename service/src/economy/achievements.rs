//! The XP that an achievement's holder may claim.

use domain::progression::achievements;
use entity::{achievement::Entity, id::TeamId};
use sea_orm::{ActiveModelTrait, ActiveValue::Set, EntityTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Result,
    economy::xp::award_xp,
    holdings::teams,
    people::accounts::{self, Viewer},
};

/// Gives the viewer an achievement's XP, once. `team` gets the pack of any level that this brings.
///
/// It is claimed, and not given at once, since a user may have several teams.
pub async fn claim(app: &App, viewer: &Viewer, key: &str, team: TeamId) -> Result<()> {
    let not_earned = || Code::AchievementNotEarned.at("key", "You have no such achievement.");
    let achievement = achievements().get(key).ok_or_else(not_earned)?;

    let txn = app.db.begin().await?;
    let league = teams::lock_managed(&txn, viewer, team).await?;
    let user = accounts::lock(&txn, viewer.user).await?;
    let earned = Entity::find_by_id((user.id, key.to_owned()))
        .one(&txn)
        .await?;
    let earned = earned.ok_or_else(not_earned)?;
    if earned.claimed_at.is_none() {
        let mut claimed = earned.into_active_model();
        claimed.claimed_at = Set(Some(app.clock.now()));
        claimed.update(&txn).await?;
        award_xp(app, &txn, user, achievement.xp, team, &league).await?;
    }
    Ok(txn.commit().await?)
}
