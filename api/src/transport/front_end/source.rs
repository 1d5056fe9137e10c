//! Where the files come from.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use moka::sync::Cache;

use super::{
    file::File,
    path::{FilePath, INDEX},
};

/// Files are sent from memory.
const LARGEST_FILE: u64 = 16 << 20;
const CACHED_BYTES: u64 = 64 << 20;

/// Where the front end's files come from.
///
/// While it has no `index.html`, a page that says so is served in its place.
#[derive(Clone, Default)]
pub enum FrontEnd {
    #[default]
    Missing,
    /// The function gives the file at a relative path.
    Embedded(fn(&str) -> Option<Cow<'static, [u8]>>),
    /// The folder is looked at on every request, so it may change.
    Folder(PathBuf),
}

#[derive(Debug, thiserror::Error)]
#[error("{} has no {INDEX} that can be read; name the folder of a built front end, such as web/dist", .0.display())]
pub struct NoIndex(PathBuf);

/// A file that has changed is a new entry in the cache.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    BuiltIn(String),
    OnDisk {
        name: String,
        location: PathBuf,
        length: u64,
        modified: SystemTime,
    },
}

impl FrontEnd {
    /// Serves the front end that was built into `folder`, which must have an index.
    pub fn in_folder(folder: &Path) -> Result<Self, NoIndex> {
        match locate(folder, INDEX).filter(|(location, _)| fs::File::open(location).is_ok()) {
            Some(_) => Ok(Self::Folder(folder.into())),
            None => Err(NoIndex(folder.into())),
        }
    }
}

/// The front end's files, each read and compressed once.
pub(super) struct Files {
    front_end: FrontEnd,
    cache: Cache<Key, Arc<File>>,
}

impl Files {
    pub fn new(front_end: FrontEnd) -> Self {
        let weigh = |_: &Key, file: &Arc<File>| file.size().try_into().unwrap_or(u32::MAX);
        Self {
            front_end,
            cache: Cache::builder()
                .max_capacity(CACHED_BYTES)
                .weigher(weigh)
                .build(),
        }
    }

    /// Finds a file. It may read the disk, so call it on a blocking thread.
    pub fn get(&self, path: &FilePath) -> Option<Arc<File>> {
        let name = path.name()?;
        let own = match &self.front_end {
            FrontEnd::Missing => None,
            FrontEnd::Embedded(read) => {
                self.cached(Key::BuiltIn(name.into()), name, || Some(read(name)?.into()))
            }
            FrontEnd::Folder(folder) => self.in_folder(folder, name),
        };
        own.or_else(|| {
            self.cached(Key::BuiltIn(name.into()), name, || {
                Some(stand_in(name)?.into())
            })
        })
    }

    fn in_folder(&self, folder: &Path, name: &str) -> Option<Arc<File>> {
        let (location, metadata) = locate(folder, name)?;
        let length = metadata.len();
        let modified = metadata.modified().ok()?;
        let key = Key::OnDisk {
            name: name.into(),
            location: location.clone(),
            length,
            modified,
        };
        self.cached(key, name, || fs::read(location).ok())
    }

    fn cached(
        &self,
        key: Key,
        name: &str,
        read: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Option<Arc<File>> {
        self.cache
            .optionally_get_with(key, || Some(Arc::new(File::new(name, read()?))))
    }
}

/// Finds a plain file, unless a link leads to it from outside the folder.
fn locate(folder: &Path, name: &str) -> Option<(PathBuf, fs::Metadata)> {
    let folder = folder.canonicalize().ok()?;
    let location = folder.join(name).canonicalize().ok()?;
    if !location.starts_with(&folder) {
        return None;
    }
    let metadata = location.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > LARGEST_FILE {
        return None;
    }
    Some((location, metadata))
}

/// Gives a file of the page that says that the front end is missing.
fn stand_in(name: &str) -> Option<&'static str> {
    match name {
        INDEX => Some(include_str!("../../../stand-in/index.html")),
        "stand-in.css" => Some(include_str!("../../../stand-in/stand-in.css")),
        _ => None,
    }
}
