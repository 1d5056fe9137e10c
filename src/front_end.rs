//! Chooses the front end to serve.

use std::path::Path;

use anyhow::Context;
use api::FrontEnd;

pub fn choose(web_dir: Option<&Path>) -> anyhow::Result<FrontEnd> {
    let Some(folder) = web_dir else {
        return Ok(shipped());
    };
    FrontEnd::in_folder(folder)
        .context("the setting --web-dir, DUGOUT_WEB_DIR or `web_dir` is wrong")
}

/// From the checkout, so that building the front end again needs no new program.
#[cfg(debug_assertions)]
fn shipped() -> FrontEnd {
    FrontEnd::Folder(concat!(env!("CARGO_MANIFEST_DIR"), "/web/dist").into())
}

#[cfg(not(debug_assertions))]
fn shipped() -> FrontEnd {
    #[derive(rust_embed::Embed)]
    #[folder = "web/dist"]
    #[allow_missing = true]
    struct Dist;

    FrontEnd::Embedded(|path| Some(Dist::get(path)?.data))
}
