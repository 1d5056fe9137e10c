//! Two nodes, a worker, Postgres and Redis as real processes, and the harm that is done to them.

use std::{
    iter,
    path::Path,
    time::{Duration, Instant},
};

use dugout::cluster::{Cluster, DataDir};
use nix::sys::signal::{Signal, kill};
use sea_orm::{ConnectionTrait, TransactionTrait};
use tempfile::TempDir;
use tokio::{process::Command, sync::watch, task::JoinSet, time};

use crate::{heavy_reads::leaderboards, support::*};

/// This counts as an outage, since the heartbeat may have a gap of only three seconds.
pub const OUTAGE: Duration = Duration::from_secs(4);
/// How many heavy readers each node gets.
const READERS: usize = 20;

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
    /// Postgres still answers, but refuses to store a turn.
    FillDisk,
    /// Clients send more never-ending reads than there are connections.
    HeavyReader,
}

pub struct Fleet {
    nodes: [Option<Dugout>; 2],
    worker: Option<Dugout>,
    redis: Redis,
    postgres: Option<Cluster>,
    dir: TempDir,
    /// The receivers of webhooks, with commas between them.
    allowed_hosts: String,
    /// The nodes' current addresses, as a load balancer would know them.
    pub urls: watch::Sender<[String; 2]>,
    /// The time from each start of a node's process to its first answer.
    pub starts: Vec<Duration>,
}

fn start_postgres(dir: &Path) -> Option<Cluster> {
    let bin = std::env::var_os("DUGOUT_POSTGRES_BIN");
    let start = || Cluster::start(DataDir::lock(dir).unwrap(), bin.as_deref().map(Path::new));
    Some(tokio::task::block_in_place(start).unwrap())
}

impl Fleet {
    pub async fn start(allowed_hosts: &[&str]) -> Self {
        let dir = TempDir::new().unwrap();
        let mut fleet = Self {
            nodes: [None, None],
            worker: None,
            redis: Redis::start().await,
            postgres: start_postgres(dir.path()),
            dir,
            allowed_hosts: allowed_hosts.join(","),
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
            .env("DUGOUT_ALLOWED_HOSTS", &self.allowed_hosts)
            .env("DUGOUT_RATE_LIMITS", "off")
            .env("DUGOUT_LOG", "error");
        command
    }

    pub async fn connect(&self) -> service::Database {
        service::connect(self.postgres.as_ref().unwrap().connect_options(), 4)
            .await
            .unwrap()
    }

    /// Causes the fault. If it must not stop play, `play_goes_on` waits for some more turns.
    pub async fn suffer(&mut self, fault: Fault, play_goes_on: impl Future) {
        match fault {
            Fault::KillNode(index) => {
                assert!(
                    !self.nodes[index]
                        .take()
                        .unwrap()
                        .stop(Signal::SIGKILL)
                        .await
                )
            }
            Fault::StopNode(index) => {
                assert!(
                    self.nodes[index]
                        .take()
                        .unwrap()
                        .stop(Signal::SIGTERM)
                        .await
                )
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
            Fault::FillDisk => self.fill_disk_for_a_while().await,
            Fault::HeavyReader => self.read_heavily_until(play_goes_on).await,
        }
        self.revive().await;
    }

    fn clients(&self) -> impl Iterator<Item = &Client> {
        self.nodes.iter().flatten().map(|node| &node.client)
    }

    async fn fill_disk_for_a_while(&self) {
        self.readiness_becomes("ready").await;
        let db = self.connect().await;
        fill_disk(&db).await;
        // The players' turns are refused too, unless play is already over.
        let account =
            json!({ "email": "late@example.com", "username": "late", "password": PASSWORD });
        let refused = self
            .clients()
            .next()
            .unwrap()
            .call("Register", account)
            .await;
        assert_eq!(refused.refusal(), "!UNAVAILABLE");
        self.readiness_becomes("the database cannot store turns")
            .await;
        time::sleep(OUTAGE).await;
        free_disk(&db).await;
        self.readiness_becomes("ready").await;
    }

    async fn readiness_becomes(&self, text: &str) {
        for client in self.clients() {
            eventually(text, async || {
                let reply = client.route("/readyz").send().await.unwrap();
                reply.text().await.unwrap().starts_with(text).then_some(())
            })
            .await;
        }
    }

    async fn read_heavily_until(&self, play_goes_on: impl Future) {
        self.readiness_becomes("ready").await;
        let db = self.connect().await;
        let lock = db.begin().await.unwrap();
        lock.execute_unprepared("LOCK TABLE stat_lines")
            .await
            .unwrap();
        let mut readers = JoinSet::new();
        for client in self
            .clients()
            .flat_map(|client| iter::repeat_n(client.clone(), READERS))
        {
            readers.spawn(async move { client.query(&leaderboards(19), json!({})).await });
        }
        let stalled = "SELECT FROM pg_stat_activity
            WHERE application_name LIKE 'dugout read %' AND query_start < now() - interval '1 second'";
        eventually("the reads stall", async || {
            (!rows(&db, stalled).await.list().is_empty()).then_some(())
        })
        .await;
        play_goes_on.await;
        self.readiness_becomes("ready").await;
        readers.shutdown().await;
        lock.rollback().await.unwrap();
    }

    async fn revive(&mut self) {
        for index in 0..self.nodes.len() {
            if self.nodes[index].is_none() {
                let began = Instant::now();
                let node = Dugout::start(&mut self.command()).await;
                node.client
                    .query("{ leagues { slug } }", json!({}))
                    .await
                    .ok();
                self.starts.push(began.elapsed());
                // This connects it to Redis, which takes a task that the baseline must have too.
                node.client.route("/readyz").send().await.unwrap();
                self.urls
                    .send_modify(|urls| urls[index].clone_from(&node.client.url));
                self.nodes[index] = Some(node);
            }
        }
        if self.worker.is_none() {
            self.worker = Some(Dugout::work(&mut self.command()).await);
        }
    }
}
