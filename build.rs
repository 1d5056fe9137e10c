//! Gives a release build a front end to embed: `web/dist` if it is there, or else one that npm builds.
//!
//! npm works on a copy under `OUT_DIR`, because the checkout may be one that cargo caches and shares.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

const DIST: &str = "web/dist";

/// What the front end is built from. `npm ci` needs the manifest of every workspace in the lock file.
const SOURCES: [&str; 7] = [
    "api/explorer/package.json",
    "examples/package.json",
    "package-lock.json",
    "package.json",
    "schema.graphql",
    "tsconfig.json",
    "web",
];

/// Folders that tools leave among the sources, and that are not copied.
const TOOL_OUTPUT: [&str; 4] = ["dist", "generated", "node_modules", "test-results"];

/// How many of npm's last lines are shown when it fails.
const ERROR_LINES: usize = 15;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // A debug build reads `web/dist` at each request.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        return Ok(());
    }

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let folder = find_or_build(&out_dir);
    // `src/front_end.rs` includes this, since the folder in the attribute has to be a literal.
    let embedding = format!(
        "#[derive(rust_embed::Embed)] #[folder = {:?}] #[allow_missing = true] struct Dist;",
        folder.to_string_lossy()
    );
    fs::write(out_dir.join("front_end.rs"), embedding)
}

/// Gives the folder to embed. If no front end can be built, that is the missing `web/dist`.
fn find_or_build(out_dir: &Path) -> PathBuf {
    if Path::new(DIST).join("index.html").exists() {
        println!("cargo::rerun-if-changed={DIST}");
        return DIST.into();
    }

    // Watching `web` also notices a `web/dist` that appears later.
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    build(out_dir).unwrap_or_else(|error| {
        warn(&format!(
            "This program will have no front end, only the API: {error}\n\
             To have one, install it again with Node 20.19 or later and npm on the PATH.\n\
             In a checkout, run `npm ci && npm run build -w web` first."
        ));
        DIST.into()
    })
}

/// Builds the front end from a copy of its sources, and gives the folder of the built files.
fn build(out_dir: &Path) -> io::Result<PathBuf> {
    let workspace = out_dir.join("npm");
    let dist = out_dir.join("dist");
    remove_if_present(&workspace)?;
    remove_if_present(&dist)?;

    for source in SOURCES {
        copy(Path::new(source), &workspace.join(source))?;
    }
    // The build tools are dev dependencies, which `NODE_ENV=production` would leave out.
    npm(&workspace, "ci -w web --include=dev --no-audit --no-fund")?;
    npm(&workspace, "run build -w web")?;

    fs::rename(workspace.join(DIST), &dist)?;
    fs::remove_dir_all(workspace)?;
    Ok(dist)
}

/// Runs npm with its output captured, because cargo reads this script's output as instructions.
fn npm(folder: &Path, arguments: &str) -> io::Result<()> {
    let output = Command::new("npm")
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .map_err(|error| io::Error::other(format!("npm could not be started: {error}")))?;
    if output.status.success() {
        return Ok(());
    }

    let printed = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    let lines: Vec<_> = printed.lines().collect();
    let last_lines = lines[lines.len().saturating_sub(ERROR_LINES)..].join("\n");
    Err(io::Error::other(format!(
        "`npm {arguments}` failed.\n{last_lines}"
    )))
}

/// Copies a file, or a folder with everything in it but [`TOOL_OUTPUT`].
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            if !TOOL_OUTPUT.iter().any(|skipped| name == *skipped) {
                copy(&from.join(&name), &to.join(&name))?;
            }
        }
        return Ok(());
    }

    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    match fs::copy(from, to) {
        Ok(_) => Ok(()),
        Err(error) => Err(io::Error::other(format!(
            "{} could not be copied: {error}",
            from.display()
        ))),
    }
}

fn remove_if_present(folder: &Path) -> io::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

/// Cargo takes one line for each warning.
fn warn(message: &str) {
    for line in message.lines() {
        println!("cargo::warning={line}");
    }
}
