//! Counts what each user has done, and gives the achievements that those counts reach.

use crate::{
    Result,
    people::{
        accounts,
        jobs::{Notify, Recipient},
    },
    platform::{
        queue,
        sql::{self, statement},
    },
};
use chrono::{DateTime, Utc};
use domain::progression::{Counter, achievements};
use entity::{achievement, id::UserId, notification::Kind};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    TryInsertResult,
};

pub(crate) async fn counted(
    db: &impl ConnectionTrait,
    user: UserId,
    counter: Counter,
) -> Result<i32> {
    let value = "SELECT value FROM user_counters WHERE user_id = $1 AND counter = $2";
    let values = [user.into(), <&str>::from(counter).into()];
    Ok(sql::column(db, value, values).await?.pop().unwrap_or(0))
}

/// Adds to one of a user's counters, and gives the achievements that it then reaches.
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
    let row = txn
        .query_one_raw(statement(
            add,
            [user.into(), <&str>::from(counter).into(), more.into()],
        ))
        .await?;
    let value: i32 = row.map_or(Ok(0), |row| row.try_get("", "value"))?;

    for (key, achievement) in achievements()
        .iter()
        .filter(|(_, achievement)| achievement.counter == counter && achievement.needed <= value)
    {
        let earned = achievement::Entity::insert(
            achievement::Model {
                user_id: user,
                key: key.clone(),
                earned_at: now,
            }
            .into_active_model(),
        );
        if let TryInsertResult::Inserted(1) = earned
            .on_conflict_do_nothing()
            .exec_without_returning(txn)
            .await?
        {
            let message = format!("Achievement: {}.", achievement.name);
            queue::enqueue(
                txn,
                Notify {
                    to: Recipient::User(user),
                    kind: Kind::Achievement,
                    subject: key.clone(),
                    serial: 0,
                    message,
                },
            )
            .await?;
        }
    }
    Ok(())
}
