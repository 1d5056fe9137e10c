//! How the import commands tell of bad rows.

use anyhow::bail;
use service::{Code, Error};

/// Prints the rows that have refused an import.
pub fn print_refusal<T>(outcome: service::Result<T>) -> anyhow::Result<T> {
    match outcome {
        Err(Error::Refused(errors))
            if errors.iter().any(|error| error.code == Code::InvalidRow) =>
        {
            errors
                .iter()
                .for_each(|error| println!("Error: {}", error.message));
            bail!(
                "nothing was stored. --dry-run lists every bad row and each question, and --skip-bad-rows loads the other rows"
            );
        }
        done => Ok(done?),
    }
}
