//! What a collector does, in short.

use super::{Json, Manager, Reply, Server, Value, json};

/// Gives the UUID within a public id, which is what the database stores.
pub fn uuid(id: &Value) -> &str {
    id.text().rsplit('_').next().unwrap()
}

impl Server {
    /// Gives the manager tradeable copies of a common template, as if from packs. `rank` is its
    /// place in the order of keys.
    pub async fn copies(&self, manager: &Manager, rank: u32, count: u32) -> Vec<Value> {
        let ids: Vec<_> = (0..count)
            .map(|_| json!(format!("card_{:032x}", rand::random::<u128>())))
            .collect();
        let team = uuid(&manager.team);
        let list = ids.iter().map(uuid).collect::<Vec<_>>().join(",");
        let grant = format!(
            "WITH made AS (
                INSERT INTO cards SELECT card, template.id, '{team}', 0, 'pack', true, now() FROM unnest('{{{list}}}'::uuid[]) AS card,
                    (SELECT card_templates.id FROM card_templates JOIN card_sets ON card_sets.id = set_id
                     WHERE rarity = 0 AND slug = 'season-2025-2' ORDER BY key OFFSET {rank} LIMIT 1) AS template
                RETURNING id
            ) INSERT INTO card_transfers (card_id, to_team_id, reason, created_at) SELECT id, '{team}', 'pack', now() FROM made"
        );
        self.sql(&grant).await.unwrap();
        ids
    }

    pub async fn card(&self, manager: &Manager) -> Value {
        self.copies(manager, 0, 1).await.remove(0)
    }
}

impl super::Client {
    pub async fn read(&self, id: &Value, typename: &str, fields: &str) -> Value {
        self.query(
            &format!("{{ node(id: {id}) {{ ... on {typename} {{ {fields} }} }} }}"),
            json!({}),
        )
        .await
        .ok()
    }
}

impl Manager {
    pub async fn read_team(&self, fields: &str) -> Value {
        self.read(&self.team, "Team", fields).await
    }

    pub async fn coins(&self) -> i64 {
        self.read_team("coins").await["coins"].number()
    }

    pub async fn owns(&self, card: &Value) -> bool {
        self.read(card, "Card", "team { id }").await["team"]["id"] == self.team
    }

    pub async fn sell(&self, card: &Value, price: i64) -> Reply {
        self.call("Sell", json!({ "cardId": card, "price": price }))
            .await
    }

    pub async fn listing(&self, card: &Value, price: i64) -> Value {
        self.sell(card, price).await.ok()["listing"]["id"].take()
    }

    pub async fn buy(&self, listing: &Value, price: i64) -> Reply {
        self.call(
            "Buy",
            json!({ "listingId": listing, "teamId": self.team, "confirmedPrice": price }),
        )
        .await
    }

    pub async fn craft(&self, cards: &[Value]) -> Reply {
        self.mutate(
            "cardCraft",
            json!({ "teamId": self.team, "cardIds": cards }),
            "card { id rarity origin isTradeable parents { id } }",
        )
        .await
    }

    pub async fn quick_sell(&self, cards: &[Value]) -> Reply {
        self.mutate(
            "cardsQuickSell",
            json!({ "teamId": self.team, "cardIds": cards }),
            "coins",
        )
        .await
    }

    pub async fn propose(&self, other: &Manager, offered: Value, requested: Value) -> Reply {
        let input = json!({ "teamId": self.team, "otherTeamId": other.team, "offered": offered, "requested": requested });
        self.mutate("tradePropose", input, "offer { id }").await
    }

    pub async fn offer(&self, other: &Manager, offered: Value, requested: Value) -> Value {
        self.propose(other, offered, requested).await.ok()["offer"]["id"].take()
    }

    pub async fn accept(&self, offer: &Value, version: i64) -> Reply {
        self.mutate(
            "tradeAccept",
            json!({ "offerId": offer, "version": version }),
            "offer { status }",
        )
        .await
    }
}
