//! Has a release built again when the front end that it embeds appears or changes.

use std::{env, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A debug build reads the files at each request.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        // Cargo takes a path that is missing to have changed every time.
        let watched = if Path::new("web/dist").exists() {
            "web/dist"
        } else {
            "web"
        };
        println!("cargo::rerun-if-changed={watched}");
    }
}
