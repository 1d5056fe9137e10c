//! Locks the data folder.

use std::{
    fs::{DirBuilder, File, TryLockError},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use super::{At, ClusterError};

/// A data folder that this process has to itself. The system lifts the lock however the process ends.
pub struct DataDir {
    path: PathBuf,
    _lock: File,
}

impl DataDir {
    /// Makes the folder if need be, and locks it. Fails if another process holds it.
    pub fn lock(path: &Path) -> Result<Self, ClusterError> {
        // Others may pass through and not list it: under root, Postgres runs as one of them.
        DirBuilder::new()
            .recursive(true)
            .mode(0o711)
            .create(path)
            .at(path)?;
        let path = path.canonicalize().at(path)?;
        let lock = File::options()
            .create(true)
            .append(true)
            .open(path.join("dugout.lock"))
            .at(&path)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(ClusterError::InUse(path)),
            Err(TryLockError::Error(error)) => Err(error).at(&path),
        }
    }

    /// The folder's canonical path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}
