//! Chooses the front end to serve.

use std::path::Path;

use anyhow::Context;
use api::FrontEnd;

/// Gives the front end in `web_dir`, or else the one that comes with the program.
pub fn choose(web_dir: Option<&Path>) -> anyhow::Result<FrontEnd> {
    let Some(folder) = web_dir else {
        return Ok(shipped());
    };
    FrontEnd::in_folder(folder)
        .context("the setting --web-dir, DUGOUT_WEB_DIR or `web_dir` is wrong")
}

/// A debug build serves the checkout's files, so that building the front end again needs no new program.
#[cfg(debug_assertions)]
fn shipped() -> FrontEnd {
    FrontEnd::Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/web/dist").into())
}

#[cfg(not(debug_assertions))]
fn shipped() -> FrontEnd {
    FrontEnd::Embedded(|path| Some(Dist::get(path)?.data))
}

// `build.rs` writes this file. It declares `Dist`, which embeds the front end that was found or built.
#[cfg(not(debug_assertions))]
include!(concat!(env!("OUT_DIR"), "/front_end.rs"));
