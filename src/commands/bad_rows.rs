//! Tells how bad rows have refused an import.

use anyhow::bail;
use service::{Code, Error};

/// Passes the outcome on, after printing the rows if they are why it failed.
pub fn print_refusal<T>(outcome: service::Result<T>) -> anyhow::Result<T> {
    match outcome {
        Err(Error::Refused(errors))
            if errors.iter().any(|error| error.code == Code::InvalidRow) =>
        {
            for error in errors {
                println!("Error: {}", error.message);
            }
            bail!(
                "nothing was stored. --dry-run lists every bad row and each question, \
                 and --skip-bad-rows loads the other rows"
            );
        }
        done => Ok(done?),
    }
}
