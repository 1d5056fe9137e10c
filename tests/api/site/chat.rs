//! The spectators' chat.

use chrono::TimeDelta;
use service::platform::rate_limits::{Limit, RateLimits};

use crate::support::*;

async fn say(client: &Client, game: &Match, text: &str) -> Reply {
    client
        .mutate(
            "spectatorMessageSend",
            json!({ "gameId": game.id, "text": text }),
            "message { number }",
        )
        .await
}

async fn delete(client: &Client, game: &Match, number: i64) -> Reply {
    client
        .mutate(
            "spectatorMessageDelete",
            json!({ "gameId": game.id, "number": number }),
            "",
        )
        .await
}

async fn said(game: &Match) -> Vec<Value> {
    game.read("spectatorChat { nodes { text } }").await["spectatorChat"]["nodes"].each("/text")
}

#[tokio::test]
async fn a_message_is_text_and_its_author_or_a_commissioner_deletes_it_for_everyone() {
    const MARKUP: &str = "<b>Go</b> '); DROP TABLE games; --";
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let fan = server.register("fan").await;
    let boss = server.commissioner_of("dynasty").await;
    let query = format!(
        "subscription {{ spectatorMessages(gameId: {}) {{ number text author {{ username }} }} }}",
        game.id
    );
    let mut socket = server.follow(&server.stranger(), &query).await;
    let heard =
        |number, text| json!({ "number": number, "text": text, "author": { "username": "fan" } });

    assert_eq!(
        say(&server.stranger(), &game, "Hello").await.refusal(),
        "!UNAUTHENTICATED"
    );
    for text in ["", "a\0b", "two\nlines", &"long".repeat(100)] {
        assert_eq!(
            say(&fan, &game, text).await.refusal(),
            "INVALID_INPUT at text"
        );
    }
    for (number, text) in [(1, MARKUP), (2, "Boo")] {
        say(&fan, &game, text).await.ok();
        assert_eq!(socket.next().await.unwrap(), heard(number, Some(text)));
    }

    assert_eq!(delete(&game.home, &game, 1).await.refusal(), "!FORBIDDEN");
    assert_eq!(
        delete(&fan, &game, 3).await.refusal(),
        "MESSAGE_NOT_FOUND at number"
    );
    delete(&boss.user, &game, 2).await.ok();
    assert_eq!(socket.next().await.unwrap(), heard(2, None));
    assert_eq!(said(&game).await, [json!(MARKUP), Value::Null]);
    delete(&fan, &game, 1).await.ok();
    assert_eq!(
        server
            .rows("SELECT FROM spectator_messages WHERE text IS NOT NULL")
            .await,
        json!([])
    );
}

#[tokio::test]
async fn a_muted_user_says_nothing_until_the_mute_ends_or_is_lifted() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    let mut fan = server.register("fan").await;
    let mut boss = server.commissioner_of("dynasty").await;
    let for_an_hour =
        json!({ "leagueId": boss.league, "username": "FAN", "isMuted": true, "hours": 1 });
    assert_eq!(
        game.home
            .mutate("chatMuteSet", for_an_hour.clone(), "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );

    boss.mutate_league("chatMuteSet", for_an_hour, "")
        .await
        .ok();
    assert_eq!(say(&fan, &game, "Boo").await.refusal(), "MUTED");
    assert_eq!(
        boss.read_league("mutedUsers { nodes { username } }").await["mutedUsers"]["nodes"]
            .each("/username"),
        ["fan"]
    );

    server.clock.advance(TimeDelta::minutes(61));
    for user in [&mut fan, &mut boss.user] {
        user.client.token = None;
        user.renew().await;
    }
    say(&fan, &game, "Sorry").await.ok();

    boss.mutate_league(
        "chatMuteSet",
        json!({ "username": "fan", "isMuted": true }),
        "",
    )
    .await
    .ok();
    assert_eq!(say(&fan, &game, "Boo").await.refusal(), "MUTED");
    boss.mutate_league(
        "chatMuteSet",
        json!({ "username": "fan", "isMuted": false }),
        "",
    )
    .await
    .ok();
    say(&fan, &game, "Thanks").await.ok();
}

#[tokio::test]
async fn chat_is_rate_limited() {
    let server = Server::start_with(|setup| setup.service.rate_limits = RateLimits::On).await;
    let game = Match::live(&server.stranger()).await;
    let (most, _) = Limit::SpectatorChatByUser.allowance();
    for _ in 0..most {
        say(&game.home, &game, "Go").await.ok();
    }
    assert_eq!(
        say(&game.home, &game, "Go").await.refusal(),
        "!RATE_LIMITED"
    );
    say(&game.away, &game, "Hush").await.ok();
    assert_eq!(said(&game).await.len() as u64, most + 1);
}

#[tokio::test]
async fn there_is_no_chat_at_a_private_game_or_where_the_league_turns_it_off() {
    let server = Server::start().await;
    let private = Match::challenge(&server.stranger(), json!({ "visibility": "PRIVATE" }))
        .await
        .started()
        .await;
    assert_eq!(
        say(&private.home, &private, "Go").await.refusal(),
        "FEATURE_DISABLED at gameId"
    );

    let input =
        json!({ "deckId": private.home.deck, "opponentTeamId": private.away.team, "mode": "LIVE" });
    let id = private
        .home
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok()["game"]["id"]
        .take();
    let public = Match { id, ..private }.started().await;
    say(&public.home, &public, "Go").await.ok();

    let off = json!({ "settings": [{ "key": "chat.spectators", "value": "false" }] });
    server
        .commissioner_of("dynasty")
        .await
        .mutate_league("leagueSettingsSet", off, "")
        .await
        .ok();
    assert_eq!(
        say(&public.home, &public, "Go").await.refusal(),
        "FEATURE_DISABLED at gameId"
    );
    assert_eq!(
        public.read("spectatorChat { totalCount }").await["spectatorChat"],
        Value::Null
    );
}
