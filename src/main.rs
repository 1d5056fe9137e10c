use std::{io, process::ExitCode};

use clap::Parser;

/// A GraphQL request is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    match dugout::Cli::parse().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_output(&error) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// As when `head` has read enough, which needs no message. Other pipes' errors come with a context.
fn is_closed_output(error: &anyhow::Error) -> bool {
    let outermost = error
        .chain()
        .next()
        .and_then(|error| error.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
