//! What the real program makes of its settings, as the services that it calls see it.

use std::{
    fs::{self, File},
    path::Path,
    sync::{Arc, Mutex},
};

use axum::{Router, body::Bytes, routing::post};
use nix::sys::signal::Signal;
use tempfile::TempDir;
use tokio::process::Command;

use crate::support::*;

/// Gives a letter from a real worker that has these variables, and the worker's log. A worker opens
/// no port.
async fn letter_from_worker(mailbox: &mut Mailbox, variables: &[(&str, &str)]) -> (Value, String) {
    let server = Server::start_with(|setup| setup.service.mailer = mailbox.mailer()).await;
    let fox = server.register("fox").await;
    fox.mutate(
        "passwordResetRequest",
        json!({ "email": "fox@example.com" }),
        "",
    )
    .await
    .ok();
    let dir = TempDir::new().unwrap();
    let log = dir.path().join("log");
    let mut command = dugout(dir.path());
    command
        .env("DATABASE_URL", server.database_url())
        .env("DUGOUT_SMTP_URL", &mailbox.url)
        .env("DUGOUT_MAIL_FROM", "Dugout <dugout@mail.example.org>")
        .envs(variables.iter().copied())
        .stderr(File::create(&log).unwrap());
    let worker = Dugout::work(&mut command).await;
    let letter = mailbox.next().await;
    worker.stop(Signal::SIGTERM).await;
    (letter, fs::read_to_string(log).unwrap())
}

#[tokio::test]
async fn the_mail_server_is_greeted_with_a_real_name() {
    let mut mailbox = Mailbox::start().await;
    let public = ("DUGOUT_PUBLIC_URL", "https://league.example.com");
    let (letter, _) = letter_from_worker(&mut mailbox, &[public]).await;
    assert_eq!(letter["greeting"], "league.example.com");

    let with_name = format!("{}/chosen.example.net", mailbox.url);
    let (letter, _) =
        letter_from_worker(&mut mailbox, &[public, ("DUGOUT_SMTP_URL", &with_name)]).await;
    assert_eq!(letter["greeting"], "chosen.example.net");
}

#[tokio::test]
async fn with_the_docker_images_settings_links_can_be_opened_and_the_log_asks_for_a_public_url() {
    let mut mailbox = Mailbox::start().await;
    let (letter, log) =
        letter_from_worker(&mut mailbox, &[("DUGOUT_LISTEN", "0.0.0.0:4000")]).await;
    assert!(
        letter["text"]
            .text()
            .contains("http://127.0.0.1:4000/reset-password#"),
        "{letter}"
    );
    assert_eq!(letter["greeting"], "mail.example.org");
    assert!(log.contains("DUGOUT_PUBLIC_URL"), "{log}");
}

#[tokio::test]
async fn a_mail_servers_certificate_is_checked_against_the_systems_roots() {
    let dir = TempDir::new().unwrap();
    let key = dir.path().join("key.pem");
    let certificate = dir.path().join("certificate.pem");
    make_certificate(&key, &certificate).await;
    let mut mailbox = Mailbox::start_with_tls(&key, &certificate).await;
    let roots = ("SSL_CERT_FILE", certificate.to_str().unwrap());
    let (letter, _) = letter_from_worker(&mut mailbox, &[roots]).await;
    assert_eq!(letter["to"], json!(["fox@example.com"]));
}

async fn make_certificate(key: &Path, certificate: &Path) {
    let mut openssl = Command::new("openssl");
    openssl
        .args([
            "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-subj", "/CN=mail",
        ])
        .args(["-addext", "subjectAltName=IP:127.0.0.1"])
        .args(["-addext", "basicConstraints=critical,CA:FALSE"])
        .arg("-keyout")
        .arg(key)
        .arg("-out")
        .arg(certificate);
    outcome(&mut openssl).await.unwrap();
}

#[tokio::test]
async fn traces_name_the_service_as_the_environment_does() {
    let traces = Arc::new(Mutex::new(Vec::new()));
    let collected = traces.clone();
    let collect = post(async move |body: Bytes| collected.lock().unwrap().extend(body));
    let collector = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}", collector.local_addr().unwrap());
    tokio::spawn(axum::serve(collector, Router::new().route("/v1/traces", collect)).into_future());

    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    for (variable, value, name) in [
        ("OTEL_SERVICE_NAME", "", "dugout"),
        ("OTEL_SERVICE_NAME", "river-league", "river-league"),
        (
            "OTEL_RESOURCE_ATTRIBUTES",
            "service.name=hill-league",
            "hill-league",
        ),
    ] {
        let mut command = dugout(dir.path());
        command
            .env("DATABASE_URL", database.url())
            .env("OTEL_EXPORTER_OTLP_ENDPOINT", &endpoint)
            .env("DUGOUT_LOG", "error")
            .env(variable, value);
        let server = Dugout::start(&mut command).await;
        server.client.query("{ __typename }", json!({})).await.ok();
        server.stop(Signal::SIGTERM).await;
        let sent = std::mem::take(&mut *traces.lock().unwrap());
        let sent = String::from_utf8_lossy(&sent);
        // In protobuf, four bytes of framing lie between a key and its text.
        let after_key = sent.split_once("service.name").unwrap().1;
        assert!(
            after_key[4..].starts_with(name),
            "{variable}={value}: {after_key:.40}"
        );
    }
}

#[tokio::test]
async fn the_cards_credit_has_the_uri_of_their_licence_in_new_and_old_databases() {
    let old = TestDatabase::empty();
    let dir = TempDir::new().unwrap();
    let backup = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/api/stored/0.1.0.dump");
    outcome(
        dugout(dir.path())
            .env("DATABASE_URL", old.url())
            .arg("restore")
            .arg(backup),
    )
    .await
    .unwrap();

    assert!(
        formats::lahman::CREDIT
            .contains("CC BY-SA 3.0 (https://creativecommons.org/licenses/by-sa/3.0/)")
    );
    for server in [Server::start().await, Server::start_on(old).await] {
        for slug in ["season-2000", "season-2025"] {
            let query = "query ($slug: String!) { cardSet(slug: $slug) { credit } }";
            let set = server
                .stranger()
                .query(query, json!({ "slug": slug }))
                .await
                .ok();
            assert_eq!(set["credit"], formats::lahman::CREDIT);
        }
    }
}
