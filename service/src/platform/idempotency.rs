//! Lets a client repeat a mutation whose answer it never got.

use chrono::{DateTime, TimeDelta, Utc};
use entity::{
    id::UserId,
    idempotency_key::{Column, Entity},
};
use sea_orm::{ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, sea_query::Expr};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{
    Code, Error, Result,
    platform::{sql, text},
};

const KEPT_FOR: TimeDelta = TimeDelta::days(7);
const LONGEST_KEY: usize = 200;

/// One request for a mutation. Without a `key`, it is never taken for a repeat.
pub(crate) struct Attempt<'a, Input> {
    pub user: UserId,
    pub mutation: &'static str,
    pub key: Option<&'a str>,
    pub input: Input,
}

impl<Input: Serialize> Attempt<'_, Input> {
    /// Claims the key for `result`, or gives the result of the attempt that claimed it first.
    ///
    /// A parallel attempt waits here for that one's transaction, and a refusal rolls the claim
    /// back.
    pub async fn first_result<T: Serialize + DeserializeOwned>(
        &self,
        txn: &DatabaseTransaction,
        result: &T,
        now: DateTime<Utc>,
    ) -> Result<Option<T>> {
        let Some(key) = self.key else { return Ok(None) };
        let key = text::plain("idempotencyKey", key, LONGEST_KEY)?;
        let hash = Sha256::digest(serde_json::to_vec(&self.input)?).to_vec();
        let claim = "INSERT INTO idempotency_keys AS old (user_id, mutation, key, input_hash, result, expires_at)
            VALUES ($1, $2, $3, $4, $5, $6)
            ON CONFLICT (user_id, mutation, key) DO UPDATE
            SET input_hash = $4, result = $5, expires_at = $6 WHERE old.expires_at <= $7";
        let values = [
            self.user.into(),
            self.mutation.into(),
            key.into(),
            hash.clone().into(),
            serde_json::to_value(result)?.into(),
            (now + KEPT_FOR).into(),
            now.into(),
        ];
        if sql::execute(txn, claim, values).await? == 1 {
            return Ok(None);
        }

        let first = Entity::find_by_id((self.user, self.mutation.to_owned(), key.to_owned()));
        let first = first.one(txn).await?;
        let first = first.ok_or_else(|| Error::missing("a locked idempotency key"))?;
        if first.input_hash != hash {
            let message = "This key was used with other input.";
            return Err(Code::IdempotencyKeyReused
                .at("idempotencyKey", message)
                .into());
        }
        Ok(Some(serde_json::from_value(first.result)?))
    }

    /// Stores a result that was not yet known when the key was claimed.
    pub async fn settle(&self, txn: &DatabaseTransaction, result: &impl Serialize) -> Result<()> {
        let Some(key) = self.key else { return Ok(()) };
        Entity::update_many()
            .col_expr(Column::Result, Expr::value(serde_json::to_value(result)?))
            .filter(Column::UserId.eq(self.user))
            .filter(Column::Mutation.eq(self.mutation))
            .filter(Column::Key.eq(key))
            .exec(txn)
            .await?;
        Ok(())
    }
}
