//! What a commissioner sets or gives stays in the league.

use super::*;

async fn coached_game(manager: &Manager) -> Match {
    let input = json!({ "deckId": manager.deck, "mode": "VS_AI" });
    let id = manager
        .mutate("gameCreate", input, "game { id }")
        .await
        .ok()["game"]["id"]
        .take();
    against_computer(manager, id)
}

async fn assert_has_no_bonus_xp(server: &Server, game: &Match) {
    let xp = rewards(server, game).await[0]["xp"].number();
    let has_won = game.read("result { winner }").await["result"]["winner"] == "HOME";
    assert_eq!(xp, if has_won { 150 } else { 50 });
}

#[tokio::test]
async fn short_games_get_no_bonuses_and_no_rule_or_time_zone_gives_more_than_five_a_day() {
    let server = server().await;
    let boss = server.commissioner_of("dynasty").await;
    let lavish = DYNASTY
        .replace("innings = 9", "innings = 1")
        .replace("games_a_day = 5", "games_a_day = 100");
    boss.apply(&lavish).await.ok();
    let mut fox = server.register("fox").await;
    leave_it_to_the_coach(&fox).await;
    for _ in 0..5 {
        assert_has_no_bonus_xp(&server, &coached_game(&fox).await).await;
    }
    let earned = xp(&fox).await;

    // The league's next day has begun there.
    boss.apply(&lavish.replace(r#""UTC""#, r#""Etc/GMT+2""#))
        .await
        .ok();
    server.advance(TimeDelta::minutes(90)).await;
    fox.renew().await;
    let sixth = rewards(&server, &coached_game(&fox).await).await;
    assert_eq!(sixth[0]["xp"], 0);
    assert!(sixth[0]["coins"].number() >= 50);
    assert_eq!(xp(&fox).await, earned);
    assert_eq!(
        server
            .rows("SELECT FROM user_counters WHERE counter = 'home_runs'")
            .await,
        json!([])
    );
}

#[tokio::test]
async fn a_league_s_own_cards_get_no_bonuses_even_once_it_has_left_their_set() {
    let server = server().await;
    let fox = server.register("fox").await;
    leave_it_to_the_coach(&fox).await;
    let standard = coached_game(&fox).await;
    server.queue_rests().await;
    assert_eq!(
        standard.read("rewards { note }").await["rewards"],
        json!([{ "note": null }])
    );

    let adopt = "UPDATE card_sets SET league_id = (SELECT id FROM leagues WHERE slug = 'dynasty') WHERE season = 2025";
    server.sql(adopt).await.unwrap();
    assert_has_no_bonus_xp(&server, &coached_game(&fox).await).await;
    server.amend_league("season-2025-2", "season-2000-2").await;
    assert_has_no_bonus_xp(&server, &coached_game(&fox).await).await;
}

#[tokio::test]
async fn a_carried_over_game_and_a_corrected_result_give_no_xp() {
    let server = server().await;
    let boss = server.commissioner_of("dynasty").await;
    let home = server.register("home").await;
    let away = server.register("away").await;
    for side in [&home, &away] {
        let orders = json!({ "teamId": side.team, "mode": "ASYNC", "standingOrders": "ALWAYS" });
        side.mutate("teamStandingOrdersSet", orders, "").await.ok();
    }
    let all_but_won = json!({
        "inning": 9, "half": "TOP", "outs": 2, "runners": [],
        "home": { "teamId": home.team, "runs": 99 }, "away": { "teamId": away.team, "runs": 0 },
    });
    let id = boss
        .mutate("gameCarryOver", all_but_won, "game { id }")
        .await
        .ok()["game"]["id"]
        .take();
    let game = Match { home, away, id };
    game.play_plainly(usize::MAX).await;
    let paid = json!([{ "xp": 0, "coins": 100 }, { "xp": 0, "coins": 50 }]);
    assert_eq!(rewards(&server, &game).await, paid);

    let reversed = json!({ "gameId": game.id, "winner": "AWAY", "homeRuns": 0, "awayRuns": 99 });
    boss.mutate_with_reason("gameResultCorrect", reversed, "")
        .await
        .ok();
    assert_eq!(rewards(&server, &game).await, paid);
    for manager in [&game.home, &game.away] {
        assert_has_earned_nothing(manager).await;
    }
}

#[tokio::test]
async fn a_team_that_was_given_coins_packs_or_cards_earns_nothing_by_crafts_or_trades() {
    let server = server().await;
    let boss = server.commissioner_of("dynasty").await;
    let partner = server.register("partner").await;
    for (mutation, mut gift) in [
        ("coinsGrant", json!({ "amount": 100_000 })),
        ("packsGrant", json!({ "kind": "PREMIUM", "count": 1 })),
        (
            "cardsMove",
            json!({ "cardIds": [server.card(&partner).await] }),
        ),
    ] {
        let pet = server.register(&mutation.to_lowercase()).await;
        gift["teamId"] = pet.team.clone();
        boss.mutate_with_reason(mutation, gift, "").await.ok();
        let crafted = pet.craft(&server.copies(&pet, 1, 3).await).await.ok()["card"]["id"].take();
        let offer = pet
            .offer(&partner, json!({ "cardIds": [crafted] }), json!({}))
            .await;
        partner.accept(&offer, 1).await.ok();
        assert_has_earned_nothing(&pet).await;
    }
    assert_has_earned_nothing(&partner).await;
}

#[tokio::test]
async fn crafts_give_no_more_than_the_server_s_xp_and_only_one_more_often_than_games() {
    let server = server().await;
    let boss = server.commissioner_of("dynasty").await;
    boss.apply(&DYNASTY.replace("xp = 50", "xp = 500"))
        .await
        .ok();
    let fox = server.register("fox").await;
    leave_it_to_the_coach(&fox).await;
    let craft = async || {
        let copies = server.copies(&fox, 1, 3).await;
        let query =
            "query ($input: CardCraftInput!) { craftPreview(input: $input) { preview { xp } } }";
        let input = json!({ "input": { "teamId": fox.team, "cardIds": copies } });
        let shown = fox.query(query, input).await.ok()["preview"]["xp"].number();
        let before = xp(&fox).await;
        fox.craft(&copies).await.ok();
        assert_eq!(xp(&fox).await - before, shown);
        shown
    };
    assert_eq!(craft().await, 75);
    assert_eq!(craft().await, 0);
    for _ in 0..2 {
        rewards(&server, &coached_game(&fox).await).await;
    }
    assert_eq!(craft().await, 75);

    boss.apply(&DYNASTY.replace("price = 200", "price = 0"))
        .await
        .ok();
    assert_eq!(craft().await, 0);
}
