use std::process::Stdio;

use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::eventually;

/// A Redis server on a Unix socket of its own, for as long as this lives.
pub struct Redis {
    pub client: redis::Client,
    _server: Child,
    _dir: TempDir,
}

impl Redis {
    pub async fn start() -> Self {
        let dir = TempDir::new().unwrap();
        let socket = dir.path().join("redis.sock");
        let mut command = Command::new("redis-server");
        command
            .args(["--port", "0", "--save", "", "--unixsocket"])
            .arg(&socket)
            .current_dir(&dir)
            .stdout(Stdio::null())
            .kill_on_drop(true);
        let server = command.spawn().expect("scripts/test installs redis-server");
        let client = redis::Client::open(format!("redis+unix://{}", socket.display())).unwrap();
        eventually("Redis starts", async || client.get_multiplexed_async_connection().await.ok())
            .await;
        Self { client, _server: server, _dir: dir }
    }
}
