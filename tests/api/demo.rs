//! The demo's clubs, games and market.

use chrono::TimeDelta;
use nix::sys::signal::Signal;
use service::operating::demo;
use tempfile::TempDir;

use crate::support::*;

const COUNTS: &str =
    "SELECT (SELECT count(*) FROM users) AS users, (SELECT count(*) FROM games) AS games,
    (SELECT count(*) FROM cards) AS cards, (SELECT count(*) FROM listings) AS listings,
    (SELECT count(*) FROM ledger_transfers) AS transfers";

/// It is founded, drafts twice, opens two seasons, rolls over, and simulates five times.
const MOST_STEPS_OF_THE_FRANCHISE: usize = 11;

async fn rounds(server: &Server, count: usize) {
    for _ in 0..count {
        demo::run_round(&server.app).await.unwrap();
    }
}

/// Starts a demo with no market, since stocking the market takes the most time.
async fn without_a_market() -> Server {
    let server = Server::start().await;
    server
        .amend_league("[market]\nenabled = true", "[market]\nenabled = false")
        .await;
    server
}

async fn live_games(client: &Client) -> Value {
    let query = "{ liveGames { nodes { id mode inning sequence league { slug } } } }";
    client.query(query, json!({})).await.ok()["nodes"].take()
}

async fn club(client: &Client, username: &str) -> Value {
    let query = "query ($name: String!) { user(username: $name) { teams { id } } }";
    client.query(query, json!({ "name": username })).await.ok()["teams"][0]["id"].take()
}

async fn listings(client: &Client, league: &str) -> Value {
    let query = "query ($league: String!) { league(slug: $league) { listings(first: 100) { nodes {
        id price card { id rarity template { sales(first: 4) { nodes { closedAt } } } }
    } } } }";
    client.query(query, json!({ "league": league })).await.ok()["listings"]["nodes"].take()
}

async fn count_plays(server: &Server) -> usize {
    let events = server.events().await;
    events.iter().filter(|row| row.kind == "played").count()
}

async fn count(server: &Server, from: &str) -> i64 {
    server.rows(&format!("SELECT count(*) FROM {from}")).await[0]["count"].number()
}

#[tokio::test]
async fn games_are_under_way_after_one_round_and_move_a_play_at_a_time() {
    let server = without_a_market().await;
    let client = server.stranger();
    rounds(&server, 1).await;
    let first = live_games(&client).await;
    assert_eq!(
        first.each("/league/slug"),
        ["classic", "classic", "dynasty", "dynasty", "dynasty"]
    );
    assert!(
        first
            .list()
            .iter()
            .all(|game| game["mode"] == "LIVE" && game["inning"].number() >= 2),
        "{first}"
    );

    rounds(&server, 5).await;
    assert_eq!(count(&server, "games WHERE status = 'completed'").await, 6);
    server.advance(TimeDelta::seconds(3)).await;
    rounds(&server, 1).await;
    assert_eq!(live_games(&client).await, first);

    let plays = count_plays(&server).await;
    server.advance(TimeDelta::seconds(1)).await;
    rounds(&server, 2).await;
    let more = count_plays(&server).await - plays;
    assert!((5..=10).contains(&more), "{more}");
    let moved = live_games(&client).await;
    assert!(
        moved
            .list()
            .iter()
            .zip(first.list())
            .all(|(now, before)| now["sequence"] != before["sequence"])
    );
    for game in server.rows("SELECT 'game_' || replace(id::text, '-', '') AS id FROM games WHERE status = 'completed'").await.each("/id") {
        service::games::replay(&server.app, game.text().parse().unwrap()).await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn ended_games_are_replaced_pay_nothing_and_are_cleared_but_a_person_s_is_kept() {
    let server = without_a_market().await;
    server.amend_league("innings = 9", "innings = 1").await;
    server
        .amend_league(
            "extra_innings_runner = false",
            "extra_innings_runner = true",
        )
        .await;
    let fox = server.register("fox").await;
    rounds(&server, 1).await;
    let gulls = club(&fox, "harbor-gulls").await;
    let input = json!({ "deckId": fox.deck, "opponentTeamId": gulls, "mode": "ASYNC", "standingOrders": "NEVER" });
    let own = fox.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
    let fewest = "SELECT min(count) FROM (SELECT count(ended_at) FROM exhibitions GROUP BY league_id) AS each";
    eventually("each league has played a dozen games", async || {
        server.advance(TimeDelta::seconds(4)).await;
        rounds(&server, 1).await;
        assert!(live_games(&fox).await.list().len() <= 5);
        (server.rows(fewest).await[0]["min"].number() >= 12).then_some(())
    })
    .await;
    rounds(&server, 1).await;
    let live = live_games(&fox).await.each("/id");
    assert_eq!(live.len(), 5);
    server.run(Workers::Queues).await;
    server.queue_rests().await;
    assert_eq!(
        count(
            &server,
            "game_rewards JOIN exhibitions ON id = game_id WHERE xp + coins > 0"
        )
        .await,
        0
    );

    let games = count(&server, "games").await;
    demo::tidy(&server.app).await.unwrap();
    assert_eq!(count(&server, "games").await, games);
    server.clock.advance(TimeDelta::minutes(61));
    demo::tidy(&server.app).await.unwrap();
    assert_eq!(
        count(&server, "exhibitions WHERE ended_at IS NOT NULL").await,
        20
    );
    let totals = "SELECT sum(at_bats) FROM stat_totals WHERE kind = 'template_id' AND year = 0";
    assert_eq!(
        server.rows(totals).await,
        server.rows("SELECT sum(at_bats) FROM stat_lines").await
    );
    assert_eq!(
        count(&server, "notifications JOIN demo_clubs USING (user_id)").await,
        0
    );
    assert_eq!(live_games(&server.stranger()).await.each("/id"), live);
    let kept = server
        .stranger()
        .call("Game", json!({ "id": own }))
        .await
        .ok();
    assert_eq!(kept["status"], "COMPLETED");
    for (game, table) in [(&own, "packed_games"), (&live[0], "game_turns")] {
        let erase = format!("DELETE FROM {table} WHERE game_id = '{}'", uuid(game));
        assert!(
            server
                .sql(&erase)
                .await
                .unwrap_err()
                .to_string()
                .contains("append-only")
        );
    }
    server.audit_is_clean().await;
}

#[tokio::test]
async fn two_nodes_stock_the_market_once_and_keep_it_stocked() {
    let server = Server::start().await;
    let other = server.sibling(None).await;
    let client = server.stranger();
    for _ in 0..36 {
        tokio::join!(rounds(&server, 1), rounds(&other, 1));
    }
    let stocked = server.rows(COUNTS).await;
    assert_eq!([&stocked[0]["users"], &stocked[0]["games"]], [15, 11]);
    rounds(&other, 2).await;
    assert_eq!(server.rows(COUNTS).await, stocked);
    for league in ["classic", "dynasty"] {
        let on_sale = listings(&client, league).await;
        let of = |rarity| {
            on_sale
                .each("/card/rarity")
                .iter()
                .filter(|&found| found == rarity)
                .count()
        };
        assert_eq!(
            ["COMMON", "UNCOMMON", "RARE", "EPIC", "LEGENDARY"].map(of),
            [12, 10, 7, 4, 3]
        );
        assert_eq!(
            on_sale
                .each("/price")
                .iter()
                .filter(|price| price.number() <= 1000)
                .count(),
            33
        );
        for sales in on_sale.each("/card/template/sales/nodes") {
            let times = sales.each("/closedAt");
            assert!(times.len() == 4 && times[0] != times[3], "{sales}");
        }
    }

    let fox = server.register("fox").await;
    let on_sale = listings(&client, "dynasty").await;
    let cheap = on_sale
        .list()
        .iter()
        .find(|listing| listing["card"]["rarity"] == "RARE")
        .unwrap();
    fox.buy(&cheap["id"], cheap["price"].number()).await.ok();
    assert!(fox.owns(&cheap["card"]["id"]).await);
    rounds(&server, 2).await;
    assert_eq!(listings(&client, "dynasty").await.list().len(), 36);

    // A listing that runs out is put up again, with the same card.
    let cards = count(&server, "cards").await;
    let unsold = listings(&client, "dynasty").await[0].take();
    server
        .sql(&format!(
            "UPDATE listings SET expires_at = created_at WHERE id = '{}'",
            uuid(&unsold["id"])
        ))
        .await
        .unwrap();
    service::economy::market::expire(&server.app, unsold["id"].text().parse().unwrap())
        .await
        .unwrap();
    rounds(&server, 2).await;
    assert!(
        listings(&client, "dynasty")
            .await
            .each("/card/id")
            .contains(&unsold["card"]["id"])
    );
    assert_eq!(count(&server, "cards").await, cards);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_club_never_takes_a_person_s_account_and_nobody_can_sign_in_to_its_own() {
    let server = without_a_market().await;
    let person = server.register("Harbor-Gulls").await;
    rounds(&server, 2).await;
    assert_eq!(count(&server, "demo_clubs").await, 14);
    assert_eq!(
        person.read_team("games { totalCount }").await["games"]["totalCount"],
        0
    );
    let gulls =
        "SELECT username FROM demo_clubs JOIN users ON id = user_id WHERE name = 'Harbor Gulls'";
    let username = server.rows(gulls).await[0]["username"].take();
    assert!(username.text().starts_with("harbor-gulls-"), "{username}");
    for password in ["", PASSWORD] {
        let input = json!({ "login": username, "password": password });
        let refusal = server
            .stranger()
            .mutate("accountSignIn", input, "")
            .await
            .refusal();
        assert!(refusal.starts_with("INVALID_CREDENTIALS"), "{refusal}");
    }
}

#[tokio::test]
async fn a_club_plays_a_person_s_challenge_and_answers_an_offer() {
    let server = without_a_market().await;
    let fox = server.register("fox").await;
    rounds(&server, 1).await;
    let gulls = club(&fox, "harbor-gulls").await;
    let challenge = async |mode| {
        let input = json!({ "deckId": fox.deck, "opponentTeamId": gulls, "mode": mode });
        let id = fox.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        Match {
            home: fox.clone(),
            away: fox.clone(),
            id,
        }
    };
    let live = challenge("LIVE").await;
    rounds(&server, 1).await;
    let lobby = live.read("status away { isReady }").await;
    assert_eq!(
        lobby,
        json!({ "status": "PENDING", "away": { "isReady": true } })
    );
    fox.call("Ready", json!({ "gameId": live.id })).await.ok();
    assert_eq!(live.play_plainly(usize::MAX).await["status"], "COMPLETED");

    let card = server.card(&fox).await;
    let input = json!({ "teamId": fox.team, "otherTeamId": gulls, "offered": { "cardIds": [card] }, "requested": { "coins": 5 } });
    let offer = fox.mutate("tradePropose", input, "offer { id }").await.ok()["offer"]["id"].take();
    let unplayable = challenge("ASYNC").await;
    fox.mutate("deckDelete", json!({ "deckId": fox.deck }), "")
        .await
        .ok();
    rounds(&server, 1).await;
    assert_eq!(
        fox.read(&offer, "TradeOffer", "status").await["status"],
        "DECLINED"
    );
    assert_eq!(unplayable.read("status").await["status"], "ABANDONED");
}

#[tokio::test]
async fn the_franchise_gets_a_past_season_and_stops_in_the_middle_of_the_next() {
    let server = without_a_market().await;
    server.run(Workers::Queues).await;
    let query = r#"{ league(slug: "exhibition-franchise") {
        drafts { nodes { status } }
        records { titles { titles } }
        franchise { year openTeams { id } season { fixtures(hasResult: true) { totalCount } } }
    } }"#;
    let read = async || server.stranger().query(query, json!({})).await.ok();
    let games_played =
        |league: &Value| league["franchise"]["season"]["fixtures"]["totalCount"].clone();
    for _ in 0..MOST_STEPS_OF_THE_FRANCHISE {
        rounds(&server, 1).await;
        server.queue_rests().await;
    }
    let league = read().await;
    assert_eq!(league["franchise"]["year"], 2);
    assert_eq!(games_played(&league), 32);
    assert_eq!(league["drafts"]["nodes"].each("/status"), ["COMPLETED"; 2]);
    assert_eq!(league["records"]["titles"], json!([{ "titles": 1 }]));
    assert_eq!(league["franchise"]["openTeams"].list().len(), 8);

    rounds(&server, 2).await;
    server.queue_rests().await;
    assert_eq!(read().await, league);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn the_program_runs_the_demo_only_when_told_to_and_goes_on_after_a_restart() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    let start = async |arguments: &[&str]| {
        let mut command = dugout(dir.path());
        Dugout::start(
            command
                .env("DATABASE_URL", database.url())
                .args(["--log", "error"])
                .args(arguments),
        )
        .await
    };
    let five_games = async |node: &Dugout| {
        eventually("five games are on", async || {
            Some(live_games(&node.client).await).filter(|games| {
                games.list().len() == 5
                    && games
                        .each("/inning")
                        .iter()
                        .all(|inning| inning.number() > 1)
            })
        })
        .await
    };
    let node = start(&[]).await;
    assert_eq!(live_games(&node.client).await, json!([]));
    assert!(node.stop(Signal::SIGTERM).await);

    let node = start(&["--demo"]).await;
    let before = five_games(&node).await;
    assert!(node.stop(Signal::SIGTERM).await);

    std::fs::write(dir.path().join("dugout.toml"), "demo = true").unwrap();
    let node = start(&[]).await;
    let resumed = five_games(&node).await;
    assert!(
        resumed
            .each("/id")
            .iter()
            .any(|game| before.each("/id").contains(game))
    );
    eventually("the games move", async || {
        (five_games(&node).await != resumed).then_some(())
    })
    .await;
    assert!(node.stop(Signal::SIGTERM).await);
}
