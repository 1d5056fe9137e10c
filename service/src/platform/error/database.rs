//! What the database's errors mean.

use sea_orm::{DbErr, RuntimeErr, sqlx};

use super::{Code, Error};

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        if matches!(&error, DbErr::Custom(message) if message == TOO_SLOW) {
            return Code::LimitReached.at("", TOO_SLOW).into();
        }
        if is_transient(&error) {
            Self::Unavailable(error.to_string())
        } else {
            Self::internal(error)
        }
    }
}

/// Whether the same statement may succeed later.
fn is_transient(error: &DbErr) -> bool {
    /// These are lost connections, deadlocks, exhausted resources, shutdowns, disk faults and a
    /// standby.
    const TRANSIENT_SQL_STATES: [&str; 6] = ["08", "40", "53", "57", "58", "25006"];

    if matches!(error, DbErr::ConnectionAcquire(_) | DbErr::Conn(_)) {
        return true;
    }
    match driver_error(error) {
        Some(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::Protocol(_)) => true,
        Some(sqlx::Error::Database(error)) => {
            let code = error.code().unwrap_or_default();
            TRANSIENT_SQL_STATES
                .iter()
                .any(|prefix| code.starts_with(prefix))
        }
        _ => false,
    }
}

fn driver_error(error: &DbErr) -> Option<&sqlx::Error> {
    match error {
        DbErr::Exec(RuntimeErr::SqlxError(error)) | DbErr::Query(RuntimeErr::SqlxError(error)) => {
            Some(error)
        }
        _ => None,
    }
}

/// Whether a statement met its time limit, or was cancelled.
pub(crate) fn was_cancelled(error: &DbErr) -> bool {
    const QUERY_CANCELED: &str = "57014";
    let code = driver_error(error).and_then(|error| error.as_database_error()?.code());
    code.is_some_and(|code| code == QUERY_CANCELED)
}

/// The name of the constraint that a statement broke.
pub(crate) fn broken_constraint(error: &DbErr) -> Option<&str> {
    driver_error(error)?.as_database_error()?.constraint()
}

/// The text of the `DbErr::Custom` for a read that was stopped in the slow lane.
pub(crate) const TOO_SLOW: &str =
    "This takes the server more than 10 seconds to read. Narrow the filter, or ask for less.";
