use sea_orm::{ConnectionTrait, DatabaseTransaction, DbBackend, Statement, TryGetable, Value};

use crate::Result;

/// A statement that SeaORM's builder cannot express. Every value goes in as a parameter.
pub(crate) fn statement(sql: &str, values: impl IntoIterator<Item = Value>) -> Statement {
    Statement::from_sql_and_values(DbBackend::Postgres, sql, values)
}

/// Takes turns with the other transactions that lock this name, where there is no row to lock.
pub(crate) async fn lock_name(txn: &DatabaseTransaction, name: &str) -> Result<()> {
    let lock = "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))";
    txn.execute_raw(statement(lock, [name.into()])).await?;
    Ok(())
}

/// How many rows `query` has.
pub(crate) async fn count(
    db: &impl ConnectionTrait,
    query: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<u64> {
    let row = db
        .query_one_raw(statement(
            &format!("SELECT count(*) FROM ({query}) AS counted"),
            values,
        ))
        .await?;
    Ok(row
        .map_or(Ok(0), |row| row.try_get::<i64>("", "count"))?
        .unsigned_abs())
}

/// The first column of each row of `query`.
pub(crate) async fn column<T: TryGetable>(
    db: &impl ConnectionTrait,
    query: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<Vec<T>> {
    let rows = db.query_all_raw(statement(query, values)).await?;
    rows.iter()
        .map(|row| Ok(row.try_get_by_index(0)?))
        .collect()
}
