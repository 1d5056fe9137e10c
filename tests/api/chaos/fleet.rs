//! Two nodes, a worker, Postgres and Redis as real processes, and the harm that is done to them.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use dugout::cluster::{Cluster, DataDir};
use nix::sys::signal::{Signal, kill};
use tempfile::TempDir;
use tokio::{process::Command, sync::watch, time};

use crate::support::*;

/// Long enough to count as an outage, which a gap of three seconds in the heartbeat does.
pub const OUTAGE: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    KillNode(usize),
    StopNode(usize),
    /// The worker goes on, and must play nobody's turn.
    KillBothNodes,
    KillWorker,
    CrashPostgres,
    StopPostgres,
    RestartRedis,
}

pub struct Fleet {
    nodes: [Option<Dugout>; 2],
    worker: Option<Dugout>,
    redis: Redis,
    postgres: Option<Cluster>,
    dir: TempDir,
    /// As a load balancer would know them.
    pub urls: watch::Sender<[String; 2]>,
    /// From each start of a node's process to its first answer.
    pub starts: Vec<Duration>,
}

fn start_postgres(dir: &Path) -> Option<Cluster> {
    let bin = std::env::var_os("DUGOUT_POSTGRES_BIN");
    let start = || Cluster::start(DataDir::lock(dir).unwrap(), bin.as_deref().map(Path::new));
    Some(tokio::task::block_in_place(start).unwrap())
}

impl Fleet {
    pub async fn start() -> Self {
        let dir = TempDir::new().unwrap();
        let mut fleet = Self {
            nodes: [None, None],
            worker: None,
            redis: Redis::start().await,
            postgres: start_postgres(dir.path()),
            dir,
            urls: watch::Sender::default(),
            starts: Vec::new(),
        };
        fleet.revive().await;
        fleet.starts.clear();
        fleet
    }

    pub fn command(&self) -> Command {
        let socket = self.dir.path().join("postgres");
        let mut command = dugout(self.dir.path());
        command
            .env(
                "DATABASE_URL",
                format!("postgres:///postgres?user=dugout&host={}", socket.display()),
            )
            .env("REDIS_URL", &self.redis.url)
            .env("DUGOUT_RATE_LIMITS", "off")
            .env("DUGOUT_LOG", "error");
        command
    }

    pub async fn connect(&self) -> service::Database {
        service::connect(self.postgres.as_ref().unwrap().connect_options(), 4).await.unwrap()
    }

    pub async fn suffer(&mut self, fault: Fault) {
        match fault {
            Fault::KillNode(index) => {
                assert!(!self.nodes[index].take().unwrap().stop(Signal::SIGKILL).await)
            }
            Fault::StopNode(index) => {
                assert!(self.nodes[index].take().unwrap().stop(Signal::SIGTERM).await)
            }
            Fault::KillBothNodes => {
                for node in &mut self.nodes {
                    node.take().unwrap().stop(Signal::SIGKILL).await;
                }
                time::sleep(OUTAGE).await;
            }
            Fault::KillWorker => assert!(!self.worker.take().unwrap().stop(Signal::SIGKILL).await),
            Fault::CrashPostgres => {
                // No checkpoint is written, so its supervisor's next start is a crash recovery.
                let crashed = postgres_of(self.dir.path()).unwrap();
                kill(crashed, Signal::SIGQUIT).unwrap();
                eventually("Postgres starts again", async || {
                    postgres_of(self.dir.path()).filter(|&pid| pid != crashed)
                })
                .await;
            }
            Fault::StopPostgres => {
                tokio::task::block_in_place(|| self.postgres = None);
                time::sleep(OUTAGE).await;
                self.postgres = start_postgres(self.dir.path());
            }
            Fault::RestartRedis => self.redis.restart_after(OUTAGE / 2).await,
        }
        self.revive().await;
    }

    async fn revive(&mut self) {
        for index in 0..self.nodes.len() {
            if self.nodes[index].is_none() {
                let (began, node) = (Instant::now(), Dugout::start(&mut self.command()).await);
                node.client.query("{ leagues { slug } }", json!({})).await.ok();
                self.starts.push(began.elapsed());
                // This connects it to Redis, which takes a task that the baseline must have too.
                node.client.route("/readyz").send().await.unwrap();
                self.urls.send_modify(|urls| urls[index].clone_from(&node.client.url));
                self.nodes[index] = Some(node);
            }
        }
        if self.worker.is_none() {
            self.worker = Some(Dugout::work(&mut self.command()).await);
        }
    }
}
