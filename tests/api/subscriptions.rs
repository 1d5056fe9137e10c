use crate::support::*;

#[tokio::test]
async fn a_spectator_resumes_after_a_drop_with_nothing_missed_or_repeated() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let watch = async |after: usize| {
        server
            .stranger()
            .socket()
            .await
            .subscribe("Watch", json!({ "gameId": game.id, "after": after }))
            .await
    };

    let mut socket = watch(0).await;
    let mut seen = Vec::new();
    game.play_plainly(6).await;
    while seen.len() < 12 {
        seen.extend(socket.next().await);
    }
    drop(socket);

    // More than one read's worth happens meanwhile, and more while he catches up.
    game.play_plainly(70).await;
    let resumed = watch(seen.len()).await;
    game.play_plainly(6).await;
    game.concede().await;
    seen.extend(resumed.until_complete().await);
    assert_eq!(seen, game.history().await);

    assert_eq!(watch(0).await.until_complete().await, seen);
    assert!(watch(seen.len()).await.until_complete().await.is_empty());
}

#[tokio::test]
async fn the_board_comes_on_joining_and_after_each_change() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut board = server
        .stranger()
        .socket()
        .await
        .subscribe("Board", json!({ "gameId": game.id }))
        .await;
    assert_eq!(board.next().await, Some(game.turn().await));
    for _ in 0..3 {
        let turn = game.play_plainly(1).await;
        assert_eq!(board.next().await, Some(turn));
    }
    game.concede().await;
    assert_eq!(board.until_complete().await, [game.turn().await]);
}

#[tokio::test]
async fn a_bad_subscription_gets_an_error() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    for variables in [
        json!({ "gameId": "nonsense" }),
        json!({ "gameId": game.id, "after": -1 }),
    ] {
        assert_eq!(
            server
                .stranger()
                .socket()
                .await
                .subscribe("Watch", variables)
                .await
                .error()
                .await,
            "BAD_USER_INPUT"
        );
    }
}

#[tokio::test]
async fn without_redis_a_spectator_on_another_node_still_sees_everything() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let far = server.sibling(None).await;
    tokio::spawn(service::games::follow_other_nodes(far.app.clone()));
    let mut socket = far
        .stranger()
        .socket()
        .await
        .subscribe("Watch", json!({ "gameId": game.id }))
        .await;
    let first = socket.next().await;
    game.play_plainly(6).await;
    game.concede().await;
    assert_eq!(
        first
            .into_iter()
            .chain(socket.until_complete().await)
            .collect::<Vec<_>>(),
        game.history().await
    );
}

#[tokio::test]
async fn turns_are_announced_through_redis_and_play_outlives_it() {
    let redis = Redis::start().await;
    let base = Server::start().await;
    let near = base.sibling(Some(redis.client.clone())).await;
    let far = base.sibling(Some(redis.client.clone())).await;
    let game = Match::live(&near.stranger()).await;
    let mut board = far
        .stranger()
        .socket()
        .await
        .subscribe("Board", json!({ "gameId": game.id }))
        .await;
    board.next().await;

    // Without its timer, the far node can only learn of a turn through Redis.
    let listening = tokio::spawn({
        let app = far.app.clone();
        async move { service::games::follow_hints(&app).await }
    });
    let mut connection = redis
        .client
        .get_multiplexed_async_connection()
        .await
        .unwrap();
    let count = redis::cmd("PUBSUB")
        .arg("NUMSUB")
        .arg("dugout:games")
        .clone();
    eventually("the node subscribes", async || {
        count
            .query_async::<(String, u32)>(&mut connection)
            .await
            .ok()
            .filter(|(_, count)| *count == 1)
    })
    .await;
    let turn = game.play_plainly(1).await;
    assert_eq!(board.next().await, Some(turn));

    listening.abort();
    drop(redis);
    tokio::spawn(service::games::follow_other_nodes(far.app.clone()));
    let turn = game.play_plainly(1).await;
    assert_eq!(board.next().await, Some(turn));
}
