//! Lets a client repeat a mutation whose answer it never got.

use chrono::{DateTime, TimeDelta, Utc};
use entity::id::UserId;
use sea_orm::{ConnectionTrait, DatabaseTransaction};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use crate::{
    Code, Error, Result,
    platform::{sql::statement, text},
};

const KEPT_FOR: TimeDelta = TimeDelta::days(7);
const LONGEST_KEY: usize = 200;

pub(crate) struct Attempt<'a, Input> {
    pub user: UserId,
    pub mutation: &'static str,
    pub key: Option<&'a str>,
    pub input: Input,
}

impl<Input: Serialize> Attempt<'_, Input> {
    /// Claims the key for `result`, or gives the result of the attempt that claimed it first.
    ///
    /// A parallel attempt waits here for that one's transaction, and a refusal rolls the claim back.
    pub async fn first_result<T: Serialize + DeserializeOwned>(
        &self,
        txn: &DatabaseTransaction,
        result: &T,
        now: DateTime<Utc>,
    ) -> Result<Option<T>> {
        let Some(key) = self.key else { return Ok(None) };
        let key = text::plain("idempotencyKey", key, LONGEST_KEY)?;
        let hash = Sha256::digest(serde_json::to_vec(&self.input)?).to_vec();
        let claim = statement(
            "INSERT INTO idempotency_keys AS old VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (user_id, mutation, key) DO UPDATE
             SET input_hash = $4, result = $5, expires_at = $6 WHERE old.expires_at <= $7",
            [
                self.user.into(),
                self.mutation.into(),
                key.into(),
                hash.clone().into(),
                serde_json::to_value(result)?.into(),
                (now + KEPT_FOR).into(),
                now.into(),
            ],
        );
        if txn.execute_raw(claim).await?.rows_affected() == 1 {
            return Ok(None);
        }

        let first = statement(
            "SELECT input_hash, result FROM idempotency_keys WHERE (user_id, mutation, key) = ($1, $2, $3)",
            [self.user.into(), self.mutation.into(), key.into()],
        );
        let first = txn
            .query_one_raw(first)
            .await?
            .ok_or_else(|| Error::internal("a locked idempotency key is gone"))?;
        if first.try_get::<Vec<u8>>("", "input_hash")? != hash {
            return Err(Code::IdempotencyKeyReused
                .at("idempotencyKey", "This key was used with other input.")
                .into());
        }
        Ok(Some(serde_json::from_value(first.try_get("", "result")?)?))
    }

    /// Stores a result that was not yet known when the key was claimed.
    pub async fn settle(&self, txn: &DatabaseTransaction, result: &impl Serialize) -> Result<()> {
        if let Some(key) = self.key {
            let store = "UPDATE idempotency_keys SET result = $4 WHERE (user_id, mutation, key) = ($1, $2, $3)";
            txn.execute_raw(statement(
                store,
                [
                    self.user.into(),
                    self.mutation.into(),
                    key.into(),
                    serde_json::to_value(result)?.into(),
                ],
            ))
            .await?;
        }
        Ok(())
    }
}
