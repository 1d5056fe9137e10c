//! How the import commands tell of bad rows.

use std::fmt::Display;

use anyhow::{bail, ensure};
use service::{Code, Error};

/// Prints the rows that have refused an import. `lister` is what lists them all.
pub fn print_refusal<T>(outcome: service::Result<T>, lister: &str) -> anyhow::Result<T> {
    match outcome {
        Err(Error::Refused(errors))
            if errors.iter().any(|error| error.code == Code::InvalidRow) =>
        {
            errors.iter().for_each(|error| println!("Error: {}", error.message));
            bail!(
                "nothing was stored. {lister} lists every bad row, and --skip-bad-rows loads the others"
            );
        }
        done => Ok(done?),
    }
}

/// Fails for a dry run whose real one would be refused.
pub fn print_findings(
    notes: &[String],
    problems: &[impl Display],
    are_skipped: bool,
) -> anyhow::Result<()> {
    notes.iter().for_each(|note| println!("Note: {note}"));
    let label = if are_skipped { "Skipped" } else { "Error" };
    problems.iter().for_each(|problem| println!("{label}: {problem}"));
    ensure!(
        are_skipped || problems.is_empty(),
        "without --skip-bad-rows, the bad rows would refuse the import"
    );
    Ok(())
}
