//! Keeps Postgres running, from a thread of its own: the signal that stops Postgres when this
//! process dies is tied to the thread that started it.

use std::{
    fs::{self, File},
    os::unix::{fs::OpenOptionsExt, net::UnixStream},
    path::PathBuf,
    process::Child,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use super::{At, ClusterError, Folder, PORT, Programs};

const LOOK_EVERY: Duration = Duration::from_millis(20);
const WATCH_EVERY: Duration = Duration::from_millis(250);
/// The last server's Postgres may still be writing its checkpoint.
const KEEP_TRYING_FOR: Duration = Duration::from_secs(15);
/// Recovery after a crash can take long.
const READY_WITHIN: Duration = Duration::from_secs(300);
const LARGEST_LOG: u64 = 10 << 20;
/// So many of the log's last lines are shown when Postgres does not start.
const LOG_LINES_SHOWN: usize = 4;
/// The index of the line of `postmaster.pid` that has the status.
const STATUS_LINE: usize = 7;

/// Stops Postgres when it is dropped.
pub(super) struct Supervisor {
    /// Dropping this tells the thread to stop Postgres.
    stop: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Supervisor {
    /// Starts Postgres, and blocks until it takes connections.
    pub fn start(programs: Programs, folder: Folder, log: PathBuf) -> Result<Self, ClusterError> {
        let (stop, stopped) = mpsc::channel();
        let (report, started) = mpsc::channel();
        let postgres = Postgres {
            programs,
            folder,
            log,
        };
        let thread = thread::spawn(move || match postgres.start() {
            Ok(child) => {
                report.send(Ok(())).ok();
                postgres.watch(child, &stopped);
            }
            Err(error) => drop(report.send(Err(error))),
        });
        let supervisor = Self {
            stop: Some(stop),
            thread: Some(thread),
        };
        match started.recv() {
            Ok(Ok(())) => Ok(supervisor),
            Ok(Err(error)) => Err(error),
            Err(_) => Err(ClusterError::Failed {
                program: "postgres",
                output: "its supervisor stopped".into(),
            }),
        }
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

/// What `postmaster.pid` says.
struct LockFile {
    pid: Pid,
    /// Whether that process takes connections.
    is_ready: bool,
}

/// All that is needed to start Postgres, again and again.
struct Postgres {
    programs: Programs,
    folder: Folder,
    log: PathBuf,
}

impl Postgres {
    /// Starts Postgres again whenever it ends, until told to stop it.
    fn watch(&self, mut child: Child, stopped: &Receiver<()>) {
        while stopped.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout) {
            if let Ok(Some(status)) = child.try_wait() {
                tracing::error!(%status, "the private database stopped; starting it again");
                match self.start() {
                    Ok(restarted) => child = restarted,
                    Err(error) => tracing::error!(%error, "the private database does not start"),
                }
            }
        }
        stop(&mut child);
    }

    fn start(&self) -> Result<Child, ClusterError> {
        let began = Instant::now();
        loop {
            let mut child = self.spawn()?;
            while child.try_wait().at(&self.programs.postgres())?.is_none()
                && began.elapsed() < READY_WITHIN
            {
                if let Some(lock) = self.lock_file()
                    && lock.is_ready
                    && lock.pid.as_raw().unsigned_abs() == child.id()
                {
                    return Ok(child);
                }
                thread::sleep(LOOK_EVERY);
            }
            stop(&mut child);
            if began.elapsed() > KEEP_TRYING_FOR {
                return Err(ClusterError::Failed {
                    program: "postgres",
                    output: self.end_of_log(),
                });
            }
            self.clear_predecessor();
            thread::sleep(WATCH_EVERY);
        }
    }

    fn spawn(&self) -> Result<Child, ClusterError> {
        if self.log.metadata().is_ok_and(|log| log.len() > LARGEST_LOG) {
            fs::rename(&self.log, self.log.with_extension("log.old")).at(&self.log)?;
        }
        let log = File::options()
            .create(true)
            .append(true)
            .mode(0o600)
            .open(&self.log)
            .at(&self.log)?;
        let folder = self.folder.reachable_path().display().to_string();
        let sockets = format!(
            "unix_socket_directories=\"{}\"",
            folder.replace('"', "\"\"")
        );
        let mut postgres = self.folder.command(&self.programs.postgres());
        postgres
            .args(["-p", &PORT.to_string()])
            .args(["-c", "listen_addresses="])
            .args(["-c", &sockets])
            // Terse errors leave out the failing row, which for a game holds its secret seed.
            .args(["-c", "log_error_verbosity=terse"])
            // The default is for a spinning disk, and has Postgres read whole tables.
            .args(["-c", "random_page_cost=1.1"]);
        postgres
            .stdout(log.try_clone().at(&self.log)?)
            .stderr(log)
            .spawn()
            .at(&self.programs.postgres())
    }

    fn lock_file(&self) -> Option<LockFile> {
        let text = fs::read_to_string(self.folder.reachable_path().join("postmaster.pid")).ok()?;
        let pid = text.lines().next()?.parse().ok().filter(|&pid| pid > 1)?;
        let status = text.lines().nth(STATUS_LINE).unwrap_or_default();
        Some(LockFile {
            pid: Pid::from_raw(pid),
            is_ready: status.trim() == "ready",
        })
    }

    /// Stops any other Postgres in the folder. This process holds the folder, so that one has outlived its server.
    fn clear_predecessor(&self) {
        let socket = format!(".s.PGSQL.{PORT}");
        match self.lock_file() {
            Some(lock)
                if UnixStream::connect(self.folder.reachable_path().join(&socket)).is_ok() =>
            {
                kill(lock.pid, Signal::SIGINT).ok();
            }
            // It is dead, but its process id may be taken, which Postgres would mistake for life.
            // Its check of shared memory still keeps a second server off the files.
            _ => {
                for file in ["postmaster.pid".into(), socket + ".lock"] {
                    fs::remove_file(self.folder.reachable_path().join(file)).ok();
                }
            }
        }
    }

    fn end_of_log(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        format!(
            "{}\n(the end of {})",
            lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n"),
            self.log.display()
        )
    }
}

/// Asks for a fast shutdown, and waits for it.
fn stop(child: &mut Child) {
    if let (Ok(None), Ok(pid)) = (child.try_wait(), child.id().try_into()) {
        kill(Pid::from_raw(pid), Signal::SIGINT).ok();
        child.wait().ok();
    }
}
