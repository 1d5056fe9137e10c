//! Opens the cluster's folder, and runs Postgres's programs so that they can reach it.

use std::{
    fs::{DirBuilder, File},
    io,
    os::{
        fd::{AsFd, AsRawFd},
        unix::{
            fs::{self, DirBuilderExt, MetadataExt},
            process::CommandExt,
        },
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Arc,
};

use nix::{
    fcntl::{FcntlArg, FdFlag, fcntl},
    unistd::{User, geteuid},
};

use super::{At, ClusterError};

/// A socket's whole path may have about 100 bytes.
const LONGEST_SOCKET_FOLDER: usize = 85;
/// The bit of a folder's mode that lets any user pass through it.
const OTHERS_MAY_ENTER: u32 = 0o001;

/// The open folder of a cluster.
pub(super) struct Folder {
    handle: Arc<File>,
    reachable_path: PathBuf,
    /// Whom to run Postgres as, when this process is root's.
    owner: Option<Owner>,
}

#[derive(Clone, Copy)]
struct Owner {
    user: u32,
    group: u32,
}

impl Folder {
    pub fn create(path: &Path) -> Result<Self, ClusterError> {
        DirBuilder::new().mode(0o700).create(path).at(path)?;
        if geteuid().is_root() {
            let user = ["postgres", "nobody"]
                .into_iter()
                .find_map(|name| User::from_name(name).ok()?)
                .ok_or(ClusterError::NoUser)?;
            fs::chown(path, Some(user.uid.as_raw()), Some(user.gid.as_raw())).at(path)?;
        }
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self, ClusterError> {
        let path = path.canonicalize().at(path)?;
        let handle = File::open(&path).at(&path)?;
        let metadata = handle.metadata().at(&path)?;
        let owner = if geteuid().is_root() {
            Some(Owner {
                user: metadata.uid(),
                group: metadata.gid(),
            })
        } else {
            None
        };

        // On Linux, an open folder can be reached through its descriptor. That is short enough for
        // a socket, and passes a home folder that Postgres's user may not enter, without opening it up.
        let is_shut = |dir: &Path| {
            dir.metadata()
                .is_ok_and(|metadata| metadata.mode() & OTHERS_MAY_ENTER == 0)
        };
        let is_out_of_reach = owner.is_some() && path.ancestors().skip(1).any(is_shut);
        let needs_descriptor = is_out_of_reach || path.as_os_str().len() > LONGEST_SOCKET_FOLDER;
        let reachable_path = if needs_descriptor && cfg!(target_os = "linux") {
            format!("/proc/self/fd/{}", handle.as_raw_fd()).into()
        } else {
            path
        };
        Ok(Self {
            handle: Arc::new(handle),
            reachable_path,
            owner,
        })
    }

    /// A path to the folder, good in this process and in those from [`Folder::command`].
    pub fn reachable_path(&self) -> &Path {
        &self.reachable_path
    }

    /// Runs a Postgres program on this folder. On Linux it stops when the calling thread ends.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // Its own process group keeps Ctrl-C from reaching it before the server has finished with it.
        command
            .arg("-D")
            .arg(&self.reachable_path)
            .env_clear()
            .env("LC_ALL", "C")
            .current_dir("/")
            .stdin(Stdio::null())
            .process_group(0);
        if let Some(owner) = self.owner {
            command.uid(owner.user).gid(owner.group);
        }
        let handle = self.handle.clone();
        let prepare = move || -> io::Result<()> {
            fcntl(handle.as_fd(), FcntlArg::F_SETFD(FdFlag::empty()))?;
            #[cfg(target_os = "linux")]
            nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGINT)?;
            Ok(())
        };
        // SAFETY: between fork and exec, `prepare` makes two system calls, and takes no lock and no memory.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(prepare);
        }
        command
    }
}
