//! Coins and cards move as the screen said, and people hear of what concerns them.

mod market;
mod people;
mod trades;

use crate::support::*;

/// Lists the messages of one kind in a user's inbox, in alphabetical order.
async fn news(server: &Server, user: &Client, kind: &str) -> Vec<String> {
    server.queue_rests().await;
    let query = "{ viewer { notifications(first: 100) { nodes { kind message } } } }";
    let inbox = user.query(query, json!({})).await.ok();
    let of_kind = inbox["notifications"]["nodes"]
        .list()
        .iter()
        .filter(|news| news["kind"] == kind);
    let mut messages: Vec<_> = of_kind
        .map(|news| news["message"].text().to_owned())
        .collect();
    messages.sort();
    messages
}

async fn player_on(client: &Client, card: &Value) -> String {
    client.read(card, "Card", "template { name }").await["template"]["name"]
        .text()
        .into()
}

/// Gives the message of a mutation's only user error.
#[track_caller]
fn error_message(reply: Reply) -> String {
    let errors = reply.user_errors();
    assert_eq!(errors.list().len(), 1, "{errors}");
    errors[0]["message"].text().into()
}

async fn working_server() -> Server {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    server
}
