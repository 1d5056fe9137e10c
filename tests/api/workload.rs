//! Twenty teams doing everything at once, and the audit that checks them.

use std::{cell::RefCell, collections::BTreeMap};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::support::*;

const TEAMS: usize = 20;
/// Each team acts in two threads, so that it also races itself.
const THREADS: u64 = 2 * TEAMS as u64;

const VIEW: &str = "packs { nodes { id } } craftable { nodes { cards { id } } }
    cards(first: 12, sort: { field: ACQUIRED, direction: DESCENDING }) { nodes { id } }
    listings(status: ACTIVE) { nodes { id } } tradeOffers(status: OPEN) { nodes { id version } }
    league { listings(first: 3) { nodes { id price } } }";

/// Makes one random mutation, from a view that other threads are making stale.
async fn act(me: &Manager, other: &Manager, rng: &mut ChaCha8Rng) -> (&'static str, Reply) {
    let view = me.read_team(VIEW).await;
    let mut any = |list: &Value| {
        list["nodes"]
            .list()
            .choose(rng)
            .cloned()
            .unwrap_or(json!({ "id": "none", "price": 1, "version": 1, "cards": [] }))
    };
    let card = any(&view["cards"])["id"].take();
    let pack = any(&view["packs"]);
    let group = any(&view["craftable"]);
    let mine = any(&view["listings"]);
    let listing = any(&view["league"]["listings"]);
    let offer = any(&view["tradeOffers"]);
    let coins = rng.random_range(1..150);
    let goods = json!({ "cardIds": [card] });
    let price = json!({ "coins": coins });
    let (mutation, input) = match rng.random_range(0..14) {
        0 => ("packBuy", json!({ "teamId": me.team, "kind": "STANDARD" })),
        1 => ("packOpen", json!({ "packId": pack["id"] })),
        2 => (
            "cardCraft",
            json!({ "teamId": me.team, "cardIds": group["cards"].each("/id").iter().take(3).collect::<Vec<_>>() }),
        ),
        3 => (
            "cardsQuickSell",
            json!({ "teamId": me.team, "cardIds": [card] }),
        ),
        4 | 5 => ("listingCreate", json!({ "cardId": card, "price": coins })),
        6 => (
            "listingReprice",
            json!({ "listingId": mine["id"], "price": coins }),
        ),
        7 => ("listingCancel", json!({ "listingId": mine["id"] })),
        8 | 9 => (
            "listingBuy",
            json!({ "listingId": listing["id"], "teamId": me.team, "confirmedPrice": listing["price"] }),
        ),
        10 => (
            "tradePropose",
            json!({ "teamId": me.team, "otherTeamId": other.team, "offered": goods, "requested": price }),
        ),
        11 => (
            "tradeCounter",
            json!({ "offerId": offer["id"], "version": offer["version"], "offered": goods, "requested": price }),
        ),
        _ => (
            "tradeAccept",
            json!({ "offerId": offer["id"], "version": offer["version"] }),
        ),
    };
    (mutation, me.mutate(mutation, input, "").await)
}

/// Set `WORKLOAD_OPERATIONS` for a longer run.
#[tokio::test(flavor = "multi_thread")]
async fn a_random_workload_ends_with_a_clean_audit() {
    let operations: u64 =
        std::env::var("WORKLOAD_OPERATIONS").map_or(1000, |count| count.parse().unwrap());
    let server = Server::start().await;
    server.run(Workers::All).await;
    let mut teams = Vec::new();
    for number in 0..TEAMS {
        teams.push(server.register(&format!("team{number}")).await);
        server.copies(&teams[number], 0, 12).await;
    }

    let done = RefCell::new(BTreeMap::<_, u32>::new());
    let thread = async |seed: u64| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..operations / THREADS {
            let (mutation, reply) = act(
                &teams[seed as usize % TEAMS],
                teams.choose(&mut rng).unwrap(),
                &mut rng,
            )
            .await;
            *done.borrow_mut().entry(mutation).or_default() +=
                u32::from(reply.user_errors().list().is_empty());
        }
    };
    join_all((0..THREADS).map(thread)).await;
    println!("{:?}", done.borrow());
    assert_eq!(
        done.borrow().values().filter(|&&count| count > 0).count(),
        11,
        "{done:?}"
    );
    server.queue_rests().await;
    server.audit_is_clean().await;
}

#[tokio::test]
async fn the_audit_names_each_kind_of_difference() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let card = server.card(&fox).await;
    let other = server.card(&fox).await;
    let listing = fox.listing(&card, 10).await;
    server.audit_is_clean().await;

    let foxs = uuid(&fox.team);
    let owls = uuid(&owl.team);
    let tampering = format!(
        "UPDATE ledger_accounts SET balance = 1001 WHERE team_id = '{foxs}';
         UPDATE cards SET team_id = '{owls}' WHERE id = '{}';
         INSERT INTO card_transfers (card_id, from_team_id, to_team_id, reason, created_at) VALUES ('{}', '{owls}', '{foxs}', 'trade', now())",
        uuid(&card),
        uuid(&other)
    );
    server.sql(&tampering).await.unwrap();
    let differences = service::operating::audit::run(&server.app)
        .await
        .unwrap()
        .differences;
    let expected = [
        (
            &fox.team,
            "has 1001 coins, and its transfers add up to 1000",
        ),
        (&card, "is held by"),
        (&other, "has a gap"),
        (&listing, "offers a card"),
    ];
    assert_eq!(differences.len(), expected.len(), "{differences:?}");
    for (difference, (id, words)) in differences.iter().zip(expected) {
        assert!(
            difference.starts_with(&format!("{} {words}", id.text())),
            "{difference}"
        );
    }
}
