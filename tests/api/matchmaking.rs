//! Tickets, ratings, and a team's second manager.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use futures_util::future::join_all;

use crate::support::*;

async fn join(manager: &Manager) -> Value {
    manager
        .mutate(
            "matchmakingJoin",
            json!({ "deckId": manager.deck }),
            "ticket { id status game { id } }",
        )
        .await
        .ok()["ticket"]
        .take()
}

async fn status(manager: &Manager, ticket: &Value) -> Value {
    manager.read(&ticket["id"], "MatchTicket", "status").await["status"].take()
}

async fn pair(server: &Server) {
    service::league_life::matchmaking::pair_all(&server.app)
        .await
        .unwrap();
}

async fn add_manager(team: &Manager, username: &str, user: &Manager) -> Reply {
    team.mutate(
        "managerInvite",
        json!({ "teamId": team.team, "username": username }),
        "",
    )
    .await
    .ok();
    user.mutate(
        "managerInvitationAnswer",
        json!({ "teamId": team.team, "isAccepted": true }),
        "",
    )
    .await
}

#[tokio::test]
async fn a_matched_game_is_announced_played_and_rated() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    let ticket = join(&home).await;
    assert_eq!(join(&home).await, ticket);
    let query = format!(
        "subscription {{ matchFound(ticketId: {}) {{ status game {{ id }} }} }}",
        ticket["id"]
    );
    let waiting = server.follow(&home, &query).await;
    let id = join(&away).await["game"]["id"].take();
    let found = [json!({ "status": "MATCHED", "game": { "id": id } })];
    assert_eq!(waiting.until_complete().await, found);
    assert_eq!(
        home.socket()
            .await
            .start(json!({ "query": query }))
            .await
            .until_complete()
            .await,
        found
    );

    // The rating that counts is the one at the end.
    let game = Match { home, away, id };
    server
        .sql("UPDATE teams SET rating = 1400 WHERE name = 'home'")
        .await
        .unwrap();
    game.play_plainly(usize::MAX).await;
    server.queue_rests().await;
    let end = game.read("result { winner } rewards { ratingChange } home { team { rating } } away { team { rating } }").await;
    let change = if end["result"]["winner"] == "HOME" {
        8
    } else {
        -24
    };
    assert_eq!(end["rewards"].each("/ratingChange"), [change, -change]);
    assert_eq!(
        [
            &end["home"]["team"]["rating"],
            &end["away"]["team"]["rating"]
        ],
        [1400 + change, 1200 - change]
    );
}

#[tokio::test]
async fn only_ranked_games_move_ratings_and_only_five_a_day_against_one_team() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let mut game = Match::live(&server.stranger()).await;
    let mut changes = Vec::new();
    for _ in 0..6 {
        game.concede().await;
        server.queue_rests().await;
        changes.push(game.read("rewards { ratingChange }").await["rewards"].each("/ratingChange"));
        let input = json!({ "deckId": game.home.deck, "opponentTeamId": game.away.team, "mode": "LIVE", "isRanked": true });
        game.id = game
            .home
            .mutate("gameCreate", input, "game { id }")
            .await
            .ok()["game"]["id"]
            .take();
        game = game.started().await;
    }
    assert_eq!(
        changes,
        [0, 16, 15, 13, 12, 0].map(|change| [change, -change])
    );
}

#[tokio::test]
async fn the_window_widens_with_the_wait() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    server
        .sql("UPDATE teams SET rating = 1400 WHERE name = 'owl'")
        .await
        .unwrap();
    let ticket = join(&fox).await;
    let _ = join(&owl).await;
    for (seconds, expected) in [(19, "WAITING"), (1, "MATCHED")] {
        server.clock.advance(TimeDelta::seconds(seconds));
        pair(&server).await;
        assert_eq!(status(&fox, &ticket).await, expected);
    }
}

#[tokio::test]
async fn across_nodes_each_ticket_makes_one_match() {
    let server = Server::start().await;
    let far = server.sibling(None).await;
    let mut managers = Vec::new();
    for number in 0..12 {
        managers.push(
            [&server, &far][number % 2]
                .register(&format!("team{number}"))
                .await,
        );
    }
    let (tickets, ..) = tokio::join!(
        join_all(managers.iter().map(join)),
        pair(&server),
        pair(&far)
    );
    tokio::join!(pair(&server), pair(&far));
    for (manager, ticket) in managers.iter().zip(&tickets) {
        assert_eq!(status(manager, ticket).await, "MATCHED");
    }
    let seated = server
        .rows("SELECT unnest(ARRAY[home_team_id, away_team_id]) AS team FROM games")
        .await
        .each("/team");
    assert_eq!(
        (
            seated.len(),
            BTreeSet::from_iter(seated.iter().map(Json::text)).len()
        ),
        (12, 12)
    );
}

#[tokio::test]
async fn leaving_dropping_silence_or_a_lost_deck_ends_a_ticket() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let left = join(&fox).await;
    fox.mutate("matchmakingLeave", json!({ "ticketId": left["id"] }), "")
        .await
        .ok();
    assert_eq!(
        owl.mutate("matchmakingLeave", json!({ "ticketId": left["id"] }), "")
            .await
            .refusal(),
        "TICKET_NOT_FOUND at ticketId"
    );

    let socket = fox.socket().await;
    let dropped = join(&fox).await;
    server.drop_socket(socket).await;
    let silent = join(&owl).await;
    for (seconds, expected) in [
        (4, ["WAITING", "WAITING"]),
        (1, ["EXPIRED", "WAITING"]),
        (55, ["EXPIRED", "EXPIRED"]),
    ] {
        server.clock.advance(TimeDelta::seconds(seconds));
        pair(&server).await;
        assert_eq!(
            [status(&fox, &dropped).await, status(&owl, &silent).await],
            expected
        );
    }

    let deckless = join(&fox).await;
    fox.mutate("deckDelete", json!({ "deckId": fox.deck }), "")
        .await
        .ok();
    assert_eq!(join(&owl).await["status"], "WAITING");
    assert_eq!(
        [status(&fox, &left).await, status(&fox, &deckless).await],
        ["LEFT", "INVALID_DECK"]
    );
}

#[tokio::test]
async fn teams_with_a_manager_in_common_never_meet() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let elk = server.register("elk").await;
    add_manager(&fox, "elk", &elk).await.ok();
    add_manager(&owl, "elk", &elk).await.ok();
    for manager in [&fox, &owl, &elk] {
        assert_eq!(join(manager).await["status"], "WAITING");
    }
    let challenge = json!({ "deckId": fox.deck, "opponentTeamId": owl.team, "mode": "LIVE" });
    assert_eq!(
        fox.mutate("gameCreate", challenge, "").await.refusal(),
        "INVALID_OPPONENT at opponentTeamId"
    );
}

#[tokio::test]
async fn either_manager_may_act_until_the_second_is_removed() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::live(&server.stranger()).await;
    let elk = server.register("elk").await;
    let home = &game.home;
    let ids = "{ viewer { id } }";
    assert_eq!(
        add_manager(home, "away", &game.away).await.refusal(),
        "INVALID_OPPONENT at teamId"
    );
    let uninvited = elk
        .mutate(
            "managerInvitationAnswer",
            json!({ "teamId": home.team, "isAccepted": true }),
            "",
        )
        .await;
    assert_eq!(uninvited.refusal(), "INVITATION_NOT_FOUND at teamId");
    add_manager(home, "ELK", &elk).await.ok();
    let third = home
        .mutate(
            "managerInvite",
            json!({ "teamId": home.team, "username": "away" }),
            "",
        )
        .await;
    assert_eq!(third.refusal(), "LIMIT_REACHED at teamId");

    let turn = game.turn().await;
    game.decide_as(&elk, &turn, &default_option(&turn))
        .await
        .ok();
    game.play_plainly(2).await;
    let mut socket = elk.socket().await;
    let remove = async |by: &Manager, user: &Manager| {
        let user = user.query(ids, json!({})).await.ok()["id"].take();
        by.mutate(
            "managerRemove",
            json!({ "teamId": home.team, "userId": user }),
            "team { managers { username } }",
        )
        .await
    };
    assert_eq!(
        remove(&elk, home).await.refusal(),
        "INVALID_INPUT at userId"
    );
    assert_eq!(
        remove(home, &elk).await.ok()["team"]["managers"],
        json!([{ "username": "home" }])
    );
    assert_eq!(
        elk.mutate("gameConcede", json!({ "gameId": game.id }), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    assert_eq!(socket.receive().await, json!({ "closed": 4403 }));
    elk.socket().await;
}
