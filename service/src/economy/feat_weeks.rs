//! Notes a team's feats in its week. Games, trades and crafts all earn them.

use chrono::{DateTime, TimeDelta, Utc};
use domain::feats::{Feat, Week};
use entity::{
    feat_week::{Column, Entity, Model, StoredWeek},
    id::{TeamId, WeekId},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, QueryFilter,
};

use crate::{Result, economy::jobs::PayWeeklyHand, holdings::leagues::League, platform::queue};

/// A week is paid this long after its end, so that a game that ends just before midnight has been committed.
pub(crate) const PAY_AFTER: TimeDelta = TimeDelta::minutes(15);
pub(crate) const DAYS_A_WEEK: u64 = 7;

/// The team's week at `time`, and the index of that day in it. A week is not stored until it has a feat.
pub(crate) async fn week_at(
    db: &impl ConnectionTrait,
    team: TeamId,
    league: &League,
    time: DateTime<Utc>,
) -> Result<(Model, usize)> {
    let calendar = league.rules.calendar;
    let (monday, day) = calendar.week_of(time);
    let stored = Entity::find()
        .filter(Column::TeamId.eq(team))
        .filter(Column::Monday.eq(monday));
    let blank = || Model {
        id: WeekId::generate(),
        team_id: team,
        monday,
        days: StoredWeek(Week::default()),
        ends_at: calendar.span(monday, DAYS_A_WEEK).end,
        coins: None,
    };
    Ok((stored.one(db).await?.unwrap_or_else(blank), day))
}

pub(crate) async fn update(txn: &DatabaseTransaction, week: Model) -> Result<Model> {
    Ok(week.into_active_model().reset_all().update(txn).await?)
}

/// Adds feats to the day of `done_at`, however late this runs, unless that week is paid. The caller holds the team's
/// lock.
pub(crate) async fn note(
    txn: &DatabaseTransaction,
    team: TeamId,
    league: &League,
    feats: &[Feat],
    done_at: DateTime<Utc>,
    now: DateTime<Utc>,
) -> Result<()> {
    if feats.is_empty() || !league.rules.feats.enabled {
        return Ok(());
    }
    let (mut week, day) = week_at(txn, team, league, done_at).await?;
    let before = week.days.0.clone();
    week.days.0.0[day].add(feats);
    let is_first_feat = before == Week::default();
    if is_first_feat {
        let wait = week.ends_at + PAY_AFTER - now;
        queue::enqueue_after(txn, PayWeeklyHand { week: week.id }, wait).await?;
        week.into_active_model().insert(txn).await?;
    } else if week.coins.is_none() && week.days.0 != before {
        update(txn, week).await?;
    }
    Ok(())
}
