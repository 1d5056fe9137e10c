//! Reads the files that a command is given.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::Context;
use formats::sheet::{File, MOST_BYTES};

/// Reads a file up to just past the limit on its size, which its reader then refuses.
pub fn read(path: &Path) -> anyhow::Result<File> {
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(File {
        name: path.display().to_string(),
        bytes,
    })
}

pub fn read_all(paths: &[PathBuf]) -> anyhow::Result<Vec<File>> {
    paths.iter().map(|path| read(path)).collect()
}
