//! The real `dugout` program.

use std::{env, fs, path::Path, process::Stdio};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
};

use super::{Client, PATIENCE};

/// Prepares to run `dugout` outside the checkout, with none of the developer's settings.
pub fn dugout(data_dir: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dugout"));
    let kept = ["PATH", "DUGOUT_POSTGRES_BIN", "LLVM_PROFILE_FILE"]
        .into_iter()
        .filter_map(|name| Some((name, env::var_os(name)?)));
    command
        .env_clear()
        .envs(kept)
        .env("DUGOUT_DATA_DIR", data_dir)
        .current_dir("/")
        .kill_on_drop(true);
    command
}

/// Runs a command, and gives its output if it succeeded, or else its errors.
pub async fn outcome(command: &mut Command) -> Result<String, String> {
    let output = tokio::time::timeout(PATIENCE * 3, command.output())
        .await
        .expect("the command does not end")
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

/// Finds the process of the private Postgres in a data folder.
pub fn postgres_of(data_dir: &Path) -> Option<Pid> {
    Some(Pid::from_raw(
        fs::read_to_string(data_dir.join("postgres/postmaster.pid"))
            .ok()?
            .lines()
            .next()?
            .parse()
            .ok()?,
    ))
}

/// A running `dugout serve` or `dugout worker`.
pub struct Dugout {
    /// A client of the server. A worker has no port for it to reach.
    pub client: Client,
    child: Child,
    _output: Lines<BufReader<ChildStdout>>,
}

impl Dugout {
    pub async fn serve(data_dir: &Path) -> Self {
        Self::start(dugout(data_dir).args(["--log", "error"])).await
    }

    /// Starts the program with the settings of `command`.
    pub async fn start(command: &mut Command) -> Self {
        Self::spawn(
            command.args(["serve", "--listen", "127.0.0.1:0"]),
            "/graphql",
        )
        .await
    }

    pub async fn work(command: &mut Command) -> Self {
        Self::spawn(command.arg("worker"), "running.").await
    }

    /// Waits for it to print a word that ends with `sign`.
    async fn spawn(command: &mut Command, sign: &str) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        loop {
            let line = tokio::time::timeout(PATIENCE, output.next_line()).await;
            let line = line.unwrap().unwrap().expect("the process stopped");
            if let Some(url) = line.split_whitespace().find(|word| word.ends_with(sign)) {
                return Self {
                    client: Client::new(url),
                    child,
                    _output: output,
                };
            }
        }
    }

    /// Sends the signal, and says whether the program exited cleanly.
    pub async fn stop(mut self, signal: Signal) -> bool {
        kill(
            Pid::from_raw(self.child.id().unwrap().try_into().unwrap()),
            signal,
        )
        .unwrap();
        self.child.wait().await.unwrap().success()
    }
}
