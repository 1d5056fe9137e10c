//! A league's webhooks.

mod deliveries;
mod events;
mod managing;

use crate::support::*;

const ALL_EVENTS: [&str; 5] = [
    "GAME_COMPLETED",
    "GAME_CORRECTED",
    "TRANSACTION",
    "DRAFT_PICK",
    "SEASON_ENDED",
];

/// A server with its workers, which may call these receivers.
async fn server_for(receivers: &[&Receiver]) -> Server {
    let hosts = receivers
        .iter()
        .map(|receiver| receiver.url.parse().unwrap())
        .collect();
    let server = Server::start_with(|setup| setup.service.allowed_hosts = hosts).await;
    server.run(Workers::All).await;
    server
}

/// The deliveries of a league's first webhook, newest first.
async fn deliveries(boss: &Commissioner) -> Value {
    let fields =
        "webhooks { deliveries { nodes { id status tries lastStatusCode lastAnswer nextTryAt } } }";
    boss.read_league(fields).await["webhooks"][0]["deliveries"]["nodes"].take()
}

async fn ping(boss: &Commissioner, webhook: &Value) {
    boss.mutate("webhookPing", json!({ "webhookId": webhook }), "")
        .await
        .ok();
}
