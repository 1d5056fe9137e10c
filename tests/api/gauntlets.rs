use crate::support::*;

const RUN: &str = "id status wins losses offer { id } picks { id }";

pub async fn draft(manager: &Manager) -> Value {
    let fields = format!("gauntlet {{ {RUN} }}");
    let mut run = manager
        .mutate("gauntletStart", json!({ "teamId": manager.team }), &fields)
        .await
        .ok()["gauntlet"]
        .take();
    while run["status"] == "DRAFTING" {
        let pick = json!({ "gauntletId": run["id"], "templateId": run["offer"][0]["id"] });
        run = manager
            .mutate("gauntletPick", pick.clone(), &fields)
            .await
            .ok()["gauntlet"]
            .take();
        assert_eq!(
            manager.mutate("gauntletPick", pick, &fields).await.ok()["gauntlet"],
            run
        );
    }
    run
}

pub async fn play(manager: &Manager, run: &Value) -> Reply {
    manager
        .mutate(
            "gauntletPlay",
            json!({ "gauntletId": run["id"] }),
            "game { id result { winner } }",
        )
        .await
}

#[tokio::test]
async fn a_run_ends_at_two_losses_and_its_cards_are_never_the_team_s() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    server.run(Workers::Queues).await;
    let cards = server.rows("SELECT FROM cards").await;
    let run = draft(&fox).await;
    assert_eq!((run["picks"].list().len(), fox.coins().await), (15, 900));
    assert_eq!(
        fox.mutate("gauntletStart", json!({ "teamId": fox.team }), "")
            .await
            .refusal(),
        "GAUNTLET_UNDER_WAY at teamId"
    );
    assert_eq!(
        play(&owl, &run).await.refusal(),
        "TEAM_NOT_MANAGED at gauntletId"
    );
    assert_eq!(
        fox.sell(&run["picks"][0]["id"], 10).await.refusal(),
        "CARD_NOT_FOUND at cardId"
    );

    for losses in 1..=2 {
        let game = play(&fox, &run).await.ok()["game"]["id"].take();
        assert_eq!(play(&fox, &run).await.ok()["game"]["id"], game);
        fox.mutate("gameConcede", json!({ "gameId": game }), "")
            .await
            .ok();
        server.queue_rests().await;
        service::league_life::progression::reward_game(&server.app, game.text().parse().unwrap())
            .await
            .unwrap();
        assert_eq!(
            fox.read(&run["id"], "Gauntlet", "losses").await["losses"],
            losses
        );
    }
    assert_eq!(
        play(&fox, &run).await.refusal(),
        "GAUNTLET_CLOSED at gauntletId"
    );
    assert_eq!(
        fox.read(&run["id"], "Gauntlet", "status").await["status"],
        "LOST"
    );
    assert_eq!(server.rows("SELECT FROM cards").await, cards);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn ten_wins_end_a_run_against_ever_stronger_clubs_and_each_is_paid() {
    let server = Server::start().await;
    server.amend_league("losses = 2", "losses = 99").await;
    server.amend_league("innings = 9", "innings = 3").await;
    let fox = server.register("fox").await;
    server.run(Workers::Queues).await;
    fox.mutate(
        "teamStandingOrdersSet",
        json!({ "teamId": fox.team, "mode": "VS_AI", "standingOrders": "NEVER" }),
        "",
    )
    .await
    .ok();
    let run = draft(&fox).await;
    let mut wins = 0;
    while wins < 10 {
        wins += i64::from(play(&fox, &run).await.ok()["game"]["result"]["winner"] == "HOME");
        server.queue_rests().await;
    }
    assert_eq!(
        fox.read(&run["id"], "Gauntlet", "status wins").await,
        json!({ "status": "WON", "wins": 10 })
    );
    assert_eq!(
        server
            .rows("SELECT sum(amount) FROM ledger_transfers WHERE reason = 'gauntlet_win'")
            .await[0]["sum"],
        250
    );
    let games = server
        .rows("SELECT id FROM games ORDER BY id")
        .await
        .each("/id");
    let mut clubs = Vec::new();
    for id in [&games[0], games.last().unwrap()] {
        let id = entity::id::GameId(id.text().parse().unwrap());
        let game = service::games::by_id(&server.app, None, id)
            .await
            .unwrap()
            .unwrap();
        let club = &game.copies.as_ref().unwrap().setup.rosters.away;
        let points = club.players().map(|(_, card)| u32::from(card.points));
        clubs.push((json!(game.row.terms.level), points.sum::<u32>()));
    }
    let (first_level, first_points) = &clubs[0];
    let (last_level, last_points) = &clubs[1];
    assert_eq!([first_level, last_level], ["easy", "hard"]);
    assert!(2 * last_points > 3 * first_points, "{clubs:?}");
}

#[tokio::test]
async fn a_team_that_retires_may_start_again_and_the_game_that_it_left_does_not_count() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    server.run(Workers::Queues).await;
    let run = draft(&fox).await;
    let game = play(&fox, &run).await.ok()["game"]["id"].take();
    for _ in 0..2 {
        fox.mutate("gauntletRetire", json!({ "gauntletId": run["id"] }), "")
            .await
            .ok();
    }
    fox.mutate("gameConcede", json!({ "gameId": game }), "")
        .await
        .ok();
    server.queue_rests().await;
    assert_eq!(
        fox.read(&run["id"], "Gauntlet", "status losses").await,
        json!({ "status": "RETIRED", "losses": 0 })
    );
    assert_eq!(
        play(&fox, &run).await.refusal(),
        "GAUNTLET_CLOSED at gauntletId"
    );
    fox.mutate("gauntletStart", json!({ "teamId": fox.team }), "")
        .await
        .ok();
    server.audit_is_clean().await;
}
