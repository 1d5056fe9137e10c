//! The channels of scores and of transactions.

use chrono::TimeDelta;

use super::{Guild, SCORES, TRANSACTIONS};
use crate::support::*;

#[tokio::test]
async fn a_public_game_has_one_message_which_follows_it_to_its_corrected_result() {
    let guild = Guild::start().await;
    guild
        .message_to(SCORES, "this channel now carries live scores")
        .await;
    let private = guild.game("LIVE", "PRIVATE").await;
    let game = guild.game("LIVE", "PUBLIC").await;
    let first = guild
        .message_to(SCORES, "**owl 0, fox 0** · Top of the 1st, 0 out")
        .await;

    game.play_an_inning().await;
    guild.message_to(SCORES, "Top of the 2nd").await;
    private.concede().await;
    game.concede().await;
    guild.message_to(SCORES, "Final, conceded to fox").await;
    let correction = json!({ "gameId": game.id, "winner": "AWAY", "homeRuns": 1, "awayRuns": 4, "reason": "A vote" });
    guild
        .fox
        .site
        .mutate("gameResultCorrect", correction, "")
        .await
        .ok();
    let last = guild
        .message_to(SCORES, "**owl 4, fox 1** · Final, corrected")
        .await;

    assert_eq!(last.message["id"], first.message["id"]);
    assert_eq!(guild.messages_to(SCORES).len(), 2);
}

#[tokio::test]
async fn a_message_that_a_moderator_has_deleted_stays_deleted() {
    let guild = Guild::start().await;
    let game = guild.game("LIVE", "PUBLIC").await;
    guild.message_to(SCORES, "Top of the 1st").await;
    guild.discord.seen().messages.clear();
    game.play_an_inning().await;
    let settled = "SELECT FROM discord_scores WHERE is_settled";
    eventually("the game is left alone", async || {
        guild.server.rows(settled).await.list().first().cloned()
    })
    .await;
    assert_eq!(guild.messages_to(SCORES), [""; 0]);
}

#[tokio::test]
async fn a_channel_that_refuses_the_bot_is_shown_so_and_gets_its_lines_once_it_is_mended() {
    let guild = Guild::untied().await;
    let Guild {
        fox, owl, server, ..
    } = &guild;
    guild
        .discord
        .seen()
        .failures
        .push_back((403, json!({ "code": 50013 })));
    fox.discord
        .run(
            "setup",
            json!({ "league": "dynasty", "transactions": TRANSACTIONS }),
        )
        .await;
    let is_refused = async || {
        let fields = "league { discord { transactionsChannel { isRefused } } }";
        fox.site.read_team(fields).await["league"]["discord"]["transactionsChannel"]["isRefused"]
            == true
    };
    eventually("the refusal shows", async || {
        is_refused().await.then_some(())
    })
    .await;

    server
        .sql("UPDATE teams SET name = '@everyone **owls**' WHERE name = 'owl'")
        .await
        .unwrap();
    let card = server.card(&fox.site).await;
    let offer = fox
        .site
        .offer(
            &owl.site,
            json!({ "cardIds": [card] }),
            json!({ "coins": 17 }),
        )
        .await;
    owl.site.accept(&offer, 1).await.ok();
    server.renew_heartbeat().await;
    server.advance(TimeDelta::minutes(1)).await;

    let post = guild
        .message_to(TRANSACTIONS, "Trade: ")
        .await
        .says("this channel now carries");
    assert!(
        post.message["content"]
            .text()
            .contains(r"\@everyone \*\*owls\*\* got "),
        "{post:?}"
    );
    eventually("the refusal goes", async || {
        (!is_refused().await).then_some(())
    })
    .await;
}
