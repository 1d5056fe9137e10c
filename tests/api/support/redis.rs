use std::{path::Path, process::Stdio, time::Duration};

use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::eventually;

/// A Redis server on a Unix socket of its own, for as long as this lives.
pub struct Redis {
    pub url: String,
    pub client: redis::Client,
    server: Child,
    dir: TempDir,
}

impl Redis {
    pub async fn start() -> Self {
        let dir = TempDir::new().unwrap();
        let url = format!("redis+unix://{}/redis.sock", dir.path().display());
        let client = redis::Client::open(url.as_str()).unwrap();
        Self {
            server: spawn(dir.path(), &client).await,
            url,
            client,
            dir,
        }
    }

    pub async fn restart_after(&mut self, outage: Duration) {
        self.server.kill().await.unwrap();
        tokio::time::sleep(outage).await;
        self.server = spawn(self.dir.path(), &self.client).await;
    }
}

async fn spawn(dir: &Path, client: &redis::Client) -> Child {
    let mut command = Command::new("redis-server");
    command
        .args(["--port", "0", "--save", "", "--unixsocket"])
        .arg(dir.join("redis.sock"));
    let server = command
        .current_dir(dir)
        .stdout(Stdio::null())
        .kill_on_drop(true)
        .spawn();
    let server = server.expect("scripts/test installs redis-server");
    eventually("Redis starts", async || {
        client.get_multiplexed_async_connection().await.ok()
    })
    .await;
    server
}
