//! Every game in play, from one subscription.

use super::dynasty;
use crate::support::*;

async fn scores(client: &Client) -> Socket {
    let league = dynasty(client, "id").await["id"].take();
    client
        .socket()
        .await
        .subscribe("Scoreboard", json!({ "leagueId": league }))
        .await
}

/// Plays until the game's outs or score change, and gives its line.
async fn play_to_a_change(game: &Match) -> Value {
    const LINE: &str = "id status inning half outs score { home away }";
    let before = game.read(LINE).await;
    loop {
        game.play_plainly(1).await;
        let now = game.read(LINE).await;
        if now != before {
            return now;
        }
    }
}

#[tokio::test]
async fn a_crowd_gets_each_public_game_and_then_only_changes_from_one_run_each() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let games = Match::several(&stranger, 2).await;
    let Match { home, away, .. } = &games[0];
    let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE", "visibility": "PRIVATE" });
    let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
    let private = Match {
        home: home.clone(),
        away: away.clone(),
        id,
    }
    .started()
    .await;

    let mut crowd = Vec::new();
    for _ in 0..5 {
        let mut socket = scores(&stranger).await;
        let joined = [socket.next().await.unwrap(), socket.next().await.unwrap()];
        assert!(
            games
                .iter()
                .all(|game| joined.iter().any(|line| line["id"] == game.id))
        );
        crowd.push(socket);
    }
    let runs = async || stranger.metrics().await["subscription_runs_total"];
    let runs_before = runs().await;

    for game in [&games[0], &games[1], &games[0]] {
        play_to_a_change(&private).await;
        let line = play_to_a_change(game).await;
        for socket in &mut crowd {
            assert_eq!(socket.next().await.unwrap(), line);
        }
    }
    assert_eq!(runs().await - runs_before, 3.0);

    games[1].concede().await;
    assert_eq!(crowd[0].next().await.unwrap()["status"], "COMPLETED");
    assert_eq!(
        scores(&stranger).await.next().await.unwrap()["id"],
        games[0].id
    );
}

#[tokio::test]
async fn a_game_that_is_played_on_another_node_reaches_the_scoreboard() {
    let server = Server::start().await;
    let other = server.sibling(None).await;
    tokio::spawn(service::games::follow_other_nodes(other.app.clone()));
    let mut socket = scores(&other.stranger()).await;

    let game = Match::live(&server.stranger()).await;
    assert_eq!(socket.next().await.unwrap()["id"], game.id);
    let line = play_to_a_change(&game).await;
    assert_eq!(socket.next().await.unwrap(), line);
    game.concede().await;
    assert_eq!(socket.next().await.unwrap()["status"], "COMPLETED");
}

#[tokio::test]
async fn the_tensest_game_comes_first() {
    let server = Server::start().await;
    let games = Match::several(&server.stranger(), 3).await;
    for (game, turns) in games.iter().zip([90, 0, 40]) {
        game.play_plainly(turns).await;
    }
    let listed = server
        .stranger()
        .query("{ scoreboard { tension } }", json!({}))
        .await
        .ok();
    let tensions: Vec<_> = listed.each("/tension").iter().map(super::figure).collect();
    assert_eq!(tensions.len(), 3);
    assert!(
        tensions.is_sorted_by(|one, next| one > next),
        "{tensions:?}"
    );
}

#[tokio::test]
async fn a_league_that_does_not_exist_has_no_scoreboard() {
    let server = Server::start().await;
    let socket = server
        .stranger()
        .socket()
        .await
        .subscribe("Scoreboard", json!({ "leagueId": "none" }))
        .await;
    assert_eq!(socket.error().await, "BAD_USER_INPUT");
}
