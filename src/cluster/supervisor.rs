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

/// Stops Postgres when it is dropped.
pub(super) struct Supervisor {
    stop: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Supervisor {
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
        started
            .recv()
            .map_err(|_| ClusterError::Failed {
                program: "postgres",
                output: "its supervisor stopped".into(),
            })?
            .map(|()| supervisor)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Postgres {
    programs: Programs,
    folder: Folder,
    log: PathBuf,
}

impl Postgres {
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
                if self.lock_file().is_some_and(|(pid, is_ready)| {
                    is_ready && pid.as_raw().unsigned_abs() == child.id()
                }) {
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
        let sockets = format!(
            "unix_socket_directories=\"{}\"",
            self.folder
                .route()
                .display()
                .to_string()
                .replace('"', "\"\"")
        );
        let mut postgres = self.folder.command(&self.programs.postgres());
        // Terse errors leave out the failing row, which for a game holds its secret seed.
        postgres.args([
            "-p",
            &PORT.to_string(),
            "-c",
            "listen_addresses=",
            "-c",
            &sockets,
            "-c",
            "log_error_verbosity=terse",
            // The default is for a spinning disk, and has Postgres read whole tables.
            "-c",
            "random_page_cost=1.1",
        ]);
        postgres
            .stdout(log.try_clone().at(&self.log)?)
            .stderr(log)
            .spawn()
            .at(&self.programs.postgres())
    }

    /// The process that `postmaster.pid` names, and whether it takes connections.
    fn lock_file(&self) -> Option<(Pid, bool)> {
        let text = fs::read_to_string(self.folder.route().join("postmaster.pid")).ok()?;
        let pid = text.lines().next()?.parse().ok().filter(|&pid| pid > 1)?;
        Some((
            Pid::from_raw(pid),
            text.lines()
                .nth(7)
                .is_some_and(|status| status.trim() == "ready"),
        ))
    }

    /// This process holds the data folder, so any other Postgres in it has outlived its server.
    fn clear_predecessor(&self) {
        let socket = format!(".s.PGSQL.{PORT}");
        match self.lock_file() {
            Some((pid, _)) if UnixStream::connect(self.folder.route().join(&socket)).is_ok() => {
                kill(pid, Signal::SIGINT).ok();
            }
            // It is dead, but its process id may be taken, which Postgres would mistake for life.
            // Its check of shared memory still keeps a second server off the files.
            _ => {
                for file in ["postmaster.pid".into(), socket + ".lock"] {
                    fs::remove_file(self.folder.route().join(file)).ok();
                }
            }
        }
    }

    fn end_of_log(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        format!(
            "{}\n(the end of {})",
            lines[lines.len().saturating_sub(4)..].join("\n"),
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
