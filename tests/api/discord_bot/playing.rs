//! Games played by Discord's commands and buttons.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{Guild, SCORES};
use crate::support::*;

const STALE: &str = "That button is out of date";

async fn only_game(guild: &Guild) -> Match {
    let games = guild
        .fox
        .site
        .query("{ viewer { games { nodes { id } } } }", json!({}))
        .await
        .ok();
    let [id] = &games["games"]["nodes"].each("/id")[..] else {
        panic!("not one game: {games}");
    };
    Match {
        home: guild.fox.site.clone(),
        away: guild.owl.site.clone(),
        id: id.clone(),
    }
}

fn is_waiting(message: &Answer) -> bool {
    message.labels() == ["Refresh"]
}

#[tokio::test]
async fn two_people_play_a_whole_game_from_their_direct_messages() {
    let guild = Guild::start().await;
    let opponents = guild
        .fox
        .discord
        .suggestions("challenge", "opponent", "")
        .await;
    assert_eq!(opponents.each("/name"), ["owl", "The computer"]);
    let command = guild.fox.discord.command(
        "challenge",
        json!({ "opponent": opponents[0]["value"] }),
        None,
    );
    for _ in 0..2 {
        guild
            .fox
            .discord
            .answer_to(&command)
            .await
            .says("Waiting for owl");
    }
    let game = only_game(&guild).await;

    let players = [
        ("72", guild.owl.discord.in_direct_message()),
        ("71", guild.fox.discord.in_direct_message()),
    ];
    guild.send_direct_messages().await;
    let challenge = guild
        .message_to("72", "You have a challenge from fox")
        .await;
    let mut message = players[0].1.press(&challenge, "Accept").await;
    let mut rng = StdRng::seed_from_u64(1);
    let mut turns_passed = 0;
    while !message.text().contains("· Final") {
        if is_waiting(&message) {
            turns_passed += 1;
            guild.send_direct_messages().await;
            message = Answer::sent(
                guild
                    .messages_to(players[turns_passed % 2].0)
                    .pop()
                    .unwrap(),
            );
        }
        let turn = game.turn().await;
        assert_eq!(
            json!(message.labels()),
            json!(turn["decision"]["options"].each("/label")),
            "{message:?}"
        );
        let label = message.labels()[..2.min(message.labels().len())]
            .choose(&mut rng)
            .unwrap()
            .clone();
        message = players[turns_passed % 2].1.press(&message, &label).await;
        assert!(
            message.is_update && !message.text().contains(STALE),
            "{message:?}"
        );
    }

    assert!(turns_passed > 2);
    assert_eq!(message.labels(), [""; 0]);
    let score = game.read("score { home away }").await["score"].take();
    let result = format!("**owl {}, fox {}** · Final", score["away"], score["home"]);
    message.says(&result);
    guild.message_to(SCORES, &result).await;
    guild.server.record_is_sound(&game.id).await;
}

#[tokio::test]
async fn both_sides_can_play_on_one_message_in_a_channel() {
    let guild = Guild::start().await;
    let Guild { fox, owl, .. } = &guild;
    for site in [&fox.site, &owl.site] {
        let orders = json!({ "mode": "ASYNC", "standingOrders": "ALWAYS" });
        site.for_team("teamStandingOrdersSet", orders).await.ok();
    }
    let challenge = fox
        .discord
        .run("challenge", json!({ "opponent": "OWL" }))
        .await;
    assert!(!challenge.is_ephemeral);
    fox.discord
        .press(&challenge, "Accept")
        .await
        .refuses("waiting for the other side");
    fox.discord
        .press(&challenge, "Decline")
        .await
        .refuses("Only the challenged team");

    let pitch = owl
        .discord
        .press(&challenge, "Accept")
        .await
        .says("**fox**, make your call in the field");
    owl.discord
        .press(&pitch, "")
        .await
        .refuses("the other side's turn");
    let swing = fox
        .discord
        .press(&pitch, "")
        .await
        .says("**owl**, make your call at the plate");
    let after = owl.discord.press(&swing, "Swing").await;
    let game = only_game(&guild).await;
    after.says(&format!("> {}", game.first_plays().await[0].text()));
    owl.discord.press(&challenge, "Decline").await.says(STALE);
}

#[tokio::test]
async fn a_stranger_s_press_and_a_repeated_press_change_nothing() {
    let guild = Guild::start().await;
    let game = guild.game("ASYNC", "PRIVATE").await;
    let fox = &guild.fox.discord;
    let turn = fox
        .run("games", json!({}))
        .await
        .says("You have 1 game to answer");
    assert!(turn.is_ephemeral);

    let outsider = guild.server.register("heron").await;
    guild.discord.link(&outsider, "73").await;
    let before = guild.server.snapshot().await;
    guild
        .stranger()
        .press(&turn, "")
        .await
        .refuses("link this Discord account");
    let heron = guild.discord.user(&guild.server, "73");
    heron
        .press(&turn, "")
        .await
        .refuses("Only this game's managers");
    assert_eq!(guild.server.snapshot().await, before);

    let sequence = game.turn().await["sequence"].number();
    let (first, second) = tokio::join!(fox.press(&turn, ""), fox.press(&turn, ""));
    first.says("Waiting for owl");
    let waiting = second.says("Waiting for owl");
    assert_eq!(game.turn().await["sequence"], sequence + 1);
    heron
        .press(&waiting, "Refresh")
        .await
        .refuses("Only this game's managers");

    let now = game
        .play(|turn| (turn["decision"]["side"] == "AWAY").then(|| default_option(turn)))
        .await;
    let stale = fox.press(&turn, "").await.says(STALE);
    assert!(stale.is_update);
    assert_eq!(
        json!(stale.labels()),
        json!(now["decision"]["options"].each("/label"))
    );
    assert_eq!(game.turn().await, now);

    guild
        .server
        .sql("UPDATE users SET banned_at = now() WHERE username = 'fox'")
        .await
        .unwrap();
    fox.press(&stale, "")
        .await
        .refuses("Only a league's managers");
}

#[tokio::test]
async fn a_game_against_the_computer_keeps_within_the_limits_whatever_is_pressed() {
    let guild = Guild::start().await;
    let long_names = r#"UPDATE card_templates SET card = card || jsonb_build_object('name', rpad(card ->> 'name', 60, '*_'))"#;
    guild.server.sql(long_names).await.unwrap();
    let fox = guild.fox.discord.in_direct_message();
    let mut message = fox
        .run("challenge", json!({ "opponent": "computer" }))
        .await;
    let mut rng = StdRng::seed_from_u64(2);
    while let Some(label) = message.labels().choose(&mut rng) {
        message = fox.press(&message, label).await;
        assert!(
            message.is_update && !message.text().ends_with('…'),
            "{message:?}"
        );
    }
    message.says("· Final");
}

#[tokio::test]
async fn the_list_of_games_starts_with_one_that_waits_and_leads_to_the_others() {
    let guild = Guild::start().await;
    let owl = &guild.owl.discord;
    owl.run("games", json!({})).await.says("no game under way");
    let waiting = guild.game("ASYNC", "PUBLIC").await;
    waiting.play_plainly(1).await;
    guild.game("ASYNC", "PUBLIC").await;

    let list = owl
        .run("games", json!({}))
        .await
        .says("**owl**, make your call");
    assert_eq!(list.labels().last().unwrap(), "See owl at fox");
    assert!(is_waiting(
        &owl.press(&list, "See owl at fox")
            .await
            .says("Waiting for fox")
    ));
}

#[tokio::test]
async fn a_long_absence_is_told_by_its_runs_and_its_last_plays() {
    let guild = Guild::start().await;
    let game = guild.game("ASYNC", "PUBLIC").await;
    let turn = guild.fox.discord.run("games", json!({})).await;
    for manager in [&game.away, &game.home] {
        let orders = json!({ "gameId": game.id, "standingOrders": "NEVER" });
        manager
            .mutate("gameStandingOrdersSet", orders, "")
            .await
            .ok();
    }

    let text = guild
        .fox
        .discord
        .press(&turn, "")
        .await
        .says("> Among ")
        .text();
    let fields = "events(last: 100) { nodes { ... on PlayMade { play { commentary runs } } } }";
    let events = game.read(fields).await["events"]["nodes"].take();
    let plays: Value = events
        .list()
        .iter()
        .filter_map(|event| event.get("play"))
        .cloned()
        .collect();
    let scoring = plays.list().iter().rev().filter(|play| play["runs"] != 0);
    let expected: Vec<_> = scoring.take(9).chain(plays.list().last()).collect();
    assert!(expected.len() > 1, "no run came late in the game");
    for play in expected {
        assert!(
            text.contains(play["commentary"].text()),
            "no {play} in {text}"
        );
    }
}
