use sea_orm::{DbBackend, Statement, Value};

/// A statement that SeaORM's builder cannot express. Every value goes in as a parameter.
pub(crate) fn statement(sql: &str, values: impl IntoIterator<Item = Value>) -> Statement {
    Statement::from_sql_and_values(DbBackend::Postgres, sql, values)
}
