//! How many games have paid a team, or given a user XP, on one day.

use chrono::{DateTime, Utc};
use domain::{calendar::Calendar, progression::may_earn_game_xp};
use entity::{
    game_reward::{self, Column},
    id::{TeamId, UserId},
    xp_game,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, Select};

use crate::Result;

/// A team's games against one opponent, on one of its league's days.
pub(crate) struct GamesThatDay {
    pub team: TeamId,
    /// The other team, or `None` for the computer.
    pub opponent: Option<TeamId>,
    pub calendar: Calendar,
    /// Any moment of the day.
    pub time: DateTime<Utc>,
}

impl GamesThatDay {
    pub async fn count_paid(&self, db: &impl ConnectionTrait) -> Result<u64> {
        let paid = self.select().filter(game_reward::was_paid());
        Ok(paid.count(db).await?)
    }

    pub async fn count_all(&self, db: &impl ConnectionTrait) -> Result<u64> {
        Ok(self.select().count(db).await?)
    }

    fn select(&self) -> Select<game_reward::Entity> {
        let day = self.calendar.span(self.calendar.day_of(self.time), 1);
        let against = match self.opponent {
            Some(opponent) => Column::OpponentId.eq(opponent),
            None => Column::OpponentId.is_null(),
        };
        game_reward::Entity::find()
            .filter(Column::TeamId.eq(self.team))
            .filter(Column::EndedAt.gte(day.start))
            .filter(Column::EndedAt.lt(day.end))
            .filter(against)
    }
}

/// Whether a game is within the user's daily limits on XP. The caller has locked the user.
///
/// The days are UTC's, since a commissioner could start a new day by changing the league's time zone.
pub(crate) async fn may_earn_xp(
    db: &impl ConnectionTrait,
    user: UserId,
    opponent: Option<TeamId>,
    ended_at: DateTime<Utc>,
) -> Result<bool> {
    let utc = Calendar::default();
    let day = utc.span(utc.day_of(ended_at), 1);
    let earlier = xp_game::Entity::find()
        .filter(xp_game::Column::UserId.eq(user))
        .filter(xp_game::Column::EndedAt.gte(day.start))
        .filter(xp_game::Column::EndedAt.lt(day.end))
        .all(db)
        .await?;
    let opponents: Vec<_> = earlier.iter().map(|game| game.opponent_id).collect();
    Ok(may_earn_game_xp(&opponents, &opponent))
}
