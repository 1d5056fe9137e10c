//! Runs the `dugout` command, and prints its error if it fails.

use std::{io, process::ExitCode};

use clap::Parser;

/// A GraphQL request is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match dugout::Cli::parse().run_blocking() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_output(&error) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether standard output was closed, as when `head` has read enough. That needs no message.
///
/// The errors of other pipes come with a context.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let outermost = error
        .chain()
        .next()
        .and_then(|error| error.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
