//! Players, spectators and traders who retry as a good client would, and write down what they were told.

use std::{sync::Mutex, time::Duration};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tokio::{sync::watch, time};

use crate::support::*;

const RETRY_AFTER: Duration = Duration::from_millis(50);
const TURN: &str = "status decision { id side options { id label isDefault } }";

#[derive(Default)]
pub struct Journal {
    /// Each answer is recorded as its game, its decision and the option's label.
    pub answers: Vec<[String; 3]>,
    pub packs: Vec<String>,
    pub listings: Vec<String>,
    pub purchases: Vec<String>,
    /// Each draft pick is recorded as its number and its template.
    pub picks: Vec<String>,
    /// The templates that both GMs claimed.
    pub claims: Vec<String>,
    /// Each spectator's game, and the sequences that they got.
    pub watched: Vec<(String, Vec<i64>)>,
    pub retries: usize,
}

pub struct Crowd {
    pub urls: watch::Receiver<[String; 2]>,
    pub journal: Mutex<Journal>,
    /// How many turns have been acknowledged. It paces the faults and the traders.
    pub turns: watch::Sender<usize>,
}

impl Crowd {
    pub fn note(&self, write: impl FnOnce(&mut Journal)) {
        write(&mut self.journal.lock().unwrap());
    }

    /// Sends the same request to one node after the other, until one gives a definite answer.
    pub async fn insist(&self, client: &Client, mut node: usize, body: Value) -> Value {
        eventually("a node answers", async || {
            let at_node = client.at(&self.urls.borrow()[node % 2]);
            match at_node.post(body.clone()).await {
                Ok(reply) if reply.0["errors"][0]["extensions"]["code"] != "UNAVAILABLE" => {
                    return Some(reply.ok());
                }
                _ => self.note(|journal| journal.retries += 1),
            }
            node += 1;
            time::sleep(RETRY_AFTER).await;
            None
        })
        .await
    }

    /// Plays the game out, with each side on a different node.
    pub async fn play(&self, game: &Match, seed: u64) {
        let mut rng = StdRng::seed_from_u64(seed);
        let id = &game.id;
        let mut turn = self
            .insist(
                &game.home,
                0,
                json!({ "query": format!("{{ game(id: {id}) {{ {TURN} }} }}") }),
            )
            .await;
        while turn["status"] == "ACTIVE" {
            let decision = &turn["decision"];
            let is_bold = rng.random_bool(0.1);
            let options: Vec<_> = decision["options"]
                .list()
                .iter()
                .filter(|option| is_bold || option["isDefault"] == true)
                .collect();
            let option = options.choose(&mut rng).unwrap();
            let input =
                json!({ "gameId": id, "decisionId": decision["id"], "optionId": option["id"] });
            let answer = mutation("gameDecide", input, &format!("game {{ {TURN} }}"));
            let mut reply = self
                .insist(
                    game.to_decide(&turn),
                    usize::from(decision["side"] == "AWAY"),
                    answer,
                )
                .await;
            self.note(|journal| {
                journal
                    .answers
                    .push([id, &decision["id"], &option["label"]].map(|text| text.text().into()))
            });
            self.turns.send_modify(|turns| *turns += 1);
            turn = reply["game"].take();
        }
    }

    /// Watches the game, and resumes after the last event whenever the socket breaks. After the
    /// first event, it reads nothing until `stall` is over.
    pub async fn watch(&self, game: &Match, mut node: usize, fields: &str, stall: impl Future) {
        let mut seen = Vec::new();
        let mut stall = Some(stall);
        loop {
            let client = Client::new(&self.urls.borrow()[node % 2]);
            let after = seen.last().unwrap_or(&0);
            let query = format!(
                "subscription {{ gameEvents(gameId: {}, after: {after}) {{ sequence {fields} }} }}",
                game.id
            );
            let mut socket = Socket::try_subscribe(&client, &query).await;
            while let Some(open) = &mut socket
                && let Some(message) = open.try_receive().await
            {
                match message["type"].as_str() {
                    Some("next") => {
                        seen.push(message["payload"]["data"]["gameEvents"]["sequence"].number())
                    }
                    Some("complete") => {
                        return self
                            .note(|journal| journal.watched.push((game.id.text().into(), seen)));
                    }
                    _ => break,
                }
                if let Some(stall) = stall.take() {
                    stall.await;
                }
            }
            node += 1;
            time::sleep(RETRY_AFTER).await;
        }
    }

    /// Buys a pack and sells its cards to `buyer`, a card for every `pace` turns, for as long as it is polled.
    pub async fn trade(
        &self,
        seller: &Manager,
        buyer: &Manager,
        pace: usize,
        mut is_over: watch::Receiver<bool>,
    ) {
        let mut turns = self.turns.subscribe();
        for round in 0.. {
            let send = async |manager: &Manager, name, input, fields| {
                self.insist(manager, round, mutation(name, input, fields))
                    .await
            };
            let input = json!({ "teamId": seller.team, "kind": "STANDARD", "idempotencyKey": round.to_string() });
            let pack = send(seller, "packBuy", input, "pack { id }").await["pack"]["id"].take();
            self.note(|journal| journal.packs.push(pack.text().into()));
            for card in send(
                seller,
                "packOpen",
                json!({ "packId": pack }),
                "cards { id }",
            )
            .await["cards"]
                .each("/id")
            {
                let input = json!({ "cardId": card, "price": 50, "idempotencyKey": card });
                let listing =
                    send(seller, "listingCreate", input, "listing { id }").await["listing"]["id"]
                        .take();
                self.note(|journal| journal.listings.push(listing.text().into()));
                let next = *turns.borrow() + pace;
                tokio::select! {
                    _ = turns.wait_for(|&turns| turns >= next) => {}
                    _ = is_over.wait_for(|&is_over| is_over) => return,
                }
                let input = json!({ "listingId": listing, "teamId": buyer.team, "confirmedPrice": 50, "idempotencyKey": listing });
                send(buyer, "listingBuy", input, "").await;
                self.note(|journal| journal.purchases.push(listing.text().into()));
            }
        }
    }
}
