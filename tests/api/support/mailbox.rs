use std::{path::Path, process::Stdio};

use lettre::{AsyncSmtpTransport, Tokio1Executor};
use service::Mailer;
use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::{Child, ChildStdout, Command},
};

use super::{Json, Manager, PATIENCE, Value, json};

/// A real SMTP server, for as long as this lives.
pub struct Mailbox {
    pub url: String,
    letters: Lines<BufReader<ChildStdout>>,
    _server: Child,
}

impl Mailbox {
    pub async fn start() -> Self {
        Self::spawn("smtp", &[]).await
    }

    pub async fn start_with_tls(key: &Path, certificate: &Path) -> Self {
        Self::spawn("smtps", &[key, certificate]).await
    }

    async fn spawn(scheme: &str, tls_files: &[&Path]) -> Self {
        let mut node = Command::new("node");
        node.args(["--import", "tsx", "tests/clients/mail-sink.ts"])
            .args(tls_files)
            .current_dir(env!("CARGO_MANIFEST_DIR"));
        let mut server = node
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let mut letters = BufReader::new(server.stdout.take().unwrap()).lines();
        let port = letters
            .next_line()
            .await
            .unwrap()
            .expect("scripts/test installs smtp-server");
        Self {
            url: format!("{scheme}://dugout:mail-secret@127.0.0.1:{port}"),
            letters,
            _server: server,
        }
    }

    pub fn mailer(&self) -> Option<Mailer> {
        let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(&self.url)
            .unwrap()
            .build();
        Some(Mailer {
            transport,
            from: "Dugout <dugout@example.com>".parse().unwrap(),
        })
    }

    pub async fn next(&mut self) -> Value {
        let line = tokio::time::timeout(PATIENCE, self.letters.next_line()).await;
        serde_json::from_str(&line.expect("no letter comes").unwrap().unwrap()).unwrap()
    }

    /// Gives the token of the link in the next letter, which must be for `to`.
    pub async fn token_for(&mut self, to: &str) -> String {
        let letter = self.next().await;
        assert_eq!(letter["to"], json!([to]));
        letter["text"]
            .text()
            .split_once("#token=")
            .unwrap()
            .1
            .lines()
            .next()
            .unwrap()
            .into()
    }

    /// Confirms the address that a manager registered with. The workers must be running.
    pub async fn confirm(&mut self, manager: &Manager) {
        let asked = manager
            .mutate("emailConfirmationRequest", json!({}), "viewer { email }")
            .await
            .ok();
        let token = self.token_for(asked["viewer"]["email"].text()).await;
        manager
            .mutate("emailConfirm", json!({ "token": token }), "email")
            .await
            .ok();
    }
}
