//! Counts what each user has done, and gives the achievements that those counts reach.

use chrono::{DateTime, Utc};
use domain::progression::{Counter, achievements};
use entity::{achievement, id::UserId, notification::Kind, user_counter};
use sea_orm::{ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel};

use crate::{
    Result,
    people::{
        accounts,
        jobs::{Notify, Recipient},
    },
    platform::{queue, sql},
};

/// The value of one of a user's counters.
pub(crate) async fn counted(
    db: &impl ConnectionTrait,
    user: UserId,
    counter: Counter,
) -> Result<i32> {
    let key = (user, <&str>::from(counter).to_owned());
    let row = user_counter::Entity::find_by_id(key).one(db).await?;
    Ok(row.map_or(0, |row| row.value))
}

/// Adds to one of a user's counters, and awards the achievements that it then reaches.
pub(crate) async fn count(
    txn: &DatabaseTransaction,
    user: UserId,
    counter: Counter,
    more: i32,
    now: DateTime<Utc>,
) -> Result<()> {
    accounts::lock(txn, user).await?;
    let add = "INSERT INTO user_counters AS old (user_id, counter, value) VALUES ($1, $2, $3)
        ON CONFLICT (user_id, counter) DO UPDATE SET value = old.value + $3 RETURNING value";
    let values = [user.into(), <&str>::from(counter).into(), more.into()];
    let value: i32 = sql::value(txn, add, values).await?;

    for (key, achievement) in achievements() {
        if achievement.counter == counter && achievement.needed <= value {
            let earned = achievement::Model {
                user_id: user,
                key: key.clone(),
                earned_at: now,
                claimed_at: None,
            };
            award(txn, earned, &achievement.name).await?;
        }
    }
    Ok(())
}

/// Stores an achievement and tells its user, unless they have it already.
async fn award(txn: &DatabaseTransaction, earned: achievement::Model, name: &str) -> Result<()> {
    let news = Notify {
        to: Recipient::User(earned.user_id),
        kind: Kind::Achievement,
        subject: earned.key.clone(),
        serial: 0,
        message: format!("Achievement: {name}."),
    };
    if sql::insert_if_absent(txn, earned.into_active_model()).await? {
        queue::enqueue(txn, news).await?;
    }
    Ok(())
}
