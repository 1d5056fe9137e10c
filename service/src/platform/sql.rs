//! Helpers for statements that are written as SQL, and for what SeaORM's builder makes long.

use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, DbBackend, EntityTrait,
    IntoActiveModel, Iterable, PrimaryKeyToColumn, Statement, TryGetable, TryInsertResult, Value,
    sea_query::OnConflict,
};

use crate::{Error, Result};

/// A statement for Postgres. Every value goes in as a parameter.
pub(crate) fn statement(sql: &str, values: impl IntoIterator<Item = Value>) -> Statement {
    Statement::from_sql_and_values(DbBackend::Postgres, sql, values)
}

/// Takes turns with the other transactions that lock this name, where there is no row to lock.
pub(crate) async fn lock_name(txn: &DatabaseTransaction, name: &str) -> Result<()> {
    let lock = "SELECT pg_advisory_xact_lock(hashtextextended($1, 0))";
    execute(txn, lock, [name.into()]).await?;
    Ok(())
}

/// Runs a statement, and gives the number of rows that it changed.
pub(crate) async fn execute(
    db: &impl ConnectionTrait,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<u64> {
    let outcome = db.execute_raw(statement(sql, values)).await?;
    Ok(outcome.rows_affected())
}

/// The first column of the one row that `query` must give.
pub(crate) async fn value<T: TryGetable>(
    db: &impl ConnectionTrait,
    query: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<T> {
    let row = db.query_one_raw(statement(query, values)).await?;
    let row = row.ok_or_else(|| Error::missing(format!("the row of `{query}`")))?;
    Ok(row.try_get_by_index(0)?)
}

/// How many rows `query` has.
pub(crate) async fn count(
    db: &impl ConnectionTrait,
    query: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<u64> {
    let counting = format!("SELECT count(*) FROM ({query}) AS counted");
    let count: i64 = value(db, &counting, values).await?;
    Ok(count.unsigned_abs())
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

/// Inserts the row, or replaces the one that has its primary key.
pub(crate) async fn upsert<Row>(db: &impl ConnectionTrait, row: Row) -> Result<()>
where
    Row: ActiveModelTrait,
    <Row::Entity as EntityTrait>::Model: IntoActiveModel<Row>,
{
    let key = <Row::Entity as EntityTrait>::PrimaryKey::iter().map(PrimaryKeyToColumn::into_column);
    let mut replace = OnConflict::columns(key);
    replace.update_columns(<Row::Entity as EntityTrait>::Column::iter());
    Row::Entity::insert(row)
        .on_conflict(replace)
        .exec_without_returning(db)
        .await?;
    Ok(())
}

/// Inserts the row unless one with its primary key exists, and says whether it did.
pub(crate) async fn insert_if_absent<Row>(db: &impl ConnectionTrait, row: Row) -> Result<bool>
where
    Row: ActiveModelTrait,
    <Row::Entity as EntityTrait>::Model: IntoActiveModel<Row>,
{
    let insert = Row::Entity::insert(row).on_conflict_do_nothing();
    let outcome = insert.exec_without_returning(db).await?;
    Ok(matches!(outcome, TryInsertResult::Inserted(1)))
}
