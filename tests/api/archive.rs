use chrono::TimeDelta;

use crate::support::*;

#[tokio::test]
async fn a_game_is_archived_after_a_year_and_reads_as_before() {
    check_archiving(Stored::InFormat2).await;
}

#[tokio::test]
async fn a_game_that_ended_in_format_1_is_packed_when_it_is_archived() {
    check_archiving(Stored::InFormat1).await;
}

#[derive(PartialEq)]
enum Stored {
    InFormat1,
    InFormat2,
}

async fn check_archiving(stored: Stored) {
    let server = Server::start().await;
    let mut game = Match::live(&server.stranger()).await;
    server.run(Workers::Queues).await;
    let mut defences = 0..4;
    let turn = game
        .play(|turn| {
            (turn["decision"]["kind"] != "DEFENCE" || defences.next().is_some())
                .then(|| default_option(turn))
        })
        .await;
    // A play that is taken back.
    game.decide(&turn, &option(&turn, "Walk")).await;
    game.to_decide(&turn)
        .mutate("gameUndo", json!({ "gameId": game.id }), "")
        .await
        .ok();
    game.concede().await;
    server.queue_rests().await;
    let fields = "recentPlays { sequence } playByPlay { totalCount } boxScore { away { batting { atBats hits walks } } }";
    let before = (game.history().await, game.read(fields).await);
    if stored == Stored::InFormat1 {
        store_in_format_1(&server).await;
    }

    for (days, is_archived) in [(364, false), (1, true)] {
        server.clock.advance(TimeDelta::days(days));
        service::operating::upkeep::clear_expired(&server.app)
            .await
            .unwrap();
        game.home.client = server.stranger();
        assert_eq!(game.read("isArchived").await["isArchived"], is_archived);
        let unpacked = "SELECT FROM game_events UNION ALL SELECT FROM game_turns";
        assert_eq!(
            server.rows(unpacked).await.list().is_empty(),
            is_archived || stored == Stored::InFormat2
        );
        assert_eq!((game.history().await, game.read(fields).await), before);
    }
    server.record_is_sound(&game.id).await;
}
