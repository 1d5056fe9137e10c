//! Games kept in memory, and turns that share a commit.

use futures_util::future::join_all;
use sea_orm::ConnectionTrait;

use crate::support::*;

#[tokio::test]
async fn a_turn_reads_its_session_and_writes_its_game_and_no_more() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let turn = game.play_plainly(1).await;
    let statements = server
        .statements_of(game.decide(&turn, &default_option(&turn)))
        .await;
    assert_eq!(statements.len(), 2, "{statements:#?}");
}

#[tokio::test]
async fn a_node_that_remembers_an_old_state_neither_plays_on_it_nor_refuses_by_it() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let other = server.sibling(None).await.stranger();
    let far = |turn: &Value| game.to_decide(turn).at(&other.url);

    let remembered = game.play_plainly(2).await;
    let walk = option(&remembered, "Walk");
    let newer = game
        .decide_as(&far(&remembered), &remembered, &walk)
        .await
        .ok()["game"]
        .take();
    let overtaken = game
        .decide_as(
            game.to_decide(&remembered),
            &remembered,
            &default_option(&remembered),
        )
        .await;
    assert_eq!(overtaken.refusal(), "STALE_DECISION at decisionId");

    let remembered = game.decide(&newer, &default_option(&newer)).await;
    let newer = game
        .decide_as(&far(&remembered), &remembered, &default_option(&remembered))
        .await
        .ok()["game"]
        .take();
    assert!(
        game.decide(&newer, &default_option(&newer)).await["sequence"].number()
            > newer["sequence"].number()
    );
    game.concede().await;
    server.record_is_sound(&game.id).await;
}

#[tokio::test]
async fn a_game_that_is_locked_or_cannot_be_written_holds_up_no_other() {
    let server = Server::start().await;
    let games = Match::several(&server.stranger(), 8).await;
    let ([locked, broken], others) = games.split_first_chunk().unwrap();
    let turn = broken.turn().await;
    let id = uuid(&broken.id);
    server
        .sql(&format!(
            "ALTER TABLE game_turns ADD CHECK (game_id <> '{id}') NOT VALID"
        ))
        .await
        .unwrap();
    let lock = server.begin().await;
    lock.execute_unprepared(&format!(
        "SELECT FROM games WHERE id = '{}' FOR UPDATE",
        uuid(&locked.id)
    ))
    .await
    .unwrap();

    let fail = async {
        for _ in 0..10 {
            let reply = broken
                .decide_as(&broken.home, &turn, &default_option(&turn))
                .await;
            assert_eq!(reply.0["errors"][0]["extensions"]["code"], "INTERNAL");
        }
    };
    let meanwhile = async {
        let (turns, ()) = tokio::join!(
            join_all(others.iter().map(|game| game.play_plainly(10))),
            fail
        );
        lock.commit().await.unwrap();
        turns
    };
    let (late, turns) = tokio::join!(locked.play_plainly(1), meanwhile);
    assert_eq!([locked.turn().await, broken.turn().await], [late, turn]);
    for (game, turn) in others.iter().zip(turns) {
        assert_eq!(game.history().await.len() as i64, turn["sequence"].number());
        game.concede().await;
        server.record_is_sound(&game.id).await;
    }
}
