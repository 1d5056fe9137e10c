use super::Field;
use crate::support::*;

const POTS: &str =
    "pots { kind count countInGame isOpen isFinal thresholds { multiplier isReached } }";

/// Sets up the final of a tournament between the first two of three teams, with its pots open.
async fn lobby() -> (Field, Value) {
    let field = Field::of(3).await;
    field
        .server
        .amend_league("innings = 9", "innings = 2")
        .await;
    field
        .server
        .amend_league("enabled = false\ncall", "enabled = true\ncall")
        .await;
    let teams = json!({ "teamIds": [field.managers[0].team, field.managers[1].team], "terms": {} });
    let field = field.enter("tournamentCreate", teams).await;
    let fixture = field.open().await.remove(0);
    (field, fixture)
}

async fn stake(by: &Manager, fixture: &Value, mut input: Value) -> Reply {
    input["gameId"] = fixture["game"]["id"].clone();
    input["teamId"] = by.team.clone();
    by.mutate("potStake", input, "stake { amount }").await
}

#[tokio::test]
async fn stakes_are_held_until_the_game_ends_and_paid_once_by_the_final_multipliers() {
    let (field, fixture) = lobby().await;
    let fan = &field.managers[2];
    let game = &fixture["game"]["id"];
    let call = json!({ "pot": "RUNS", "bid": "CALL", "idempotencyKey": "once" });
    for (input, amount) in [
        (call.clone(), 50),
        (call, 50),
        (json!({ "pot": "HITS", "bid": "RAISE", "amount": 333 }), 333),
        (json!({ "pot": "HOME_RUNS", "bid": "FOLD" }), 0),
    ] {
        assert_eq!(
            stake(fan, &fixture, input).await.ok()["stake"]["amount"],
            amount
        );
    }
    let strikeouts =
        |bid: &str, amount: i32| json!({ "pot": "STRIKEOUTS", "bid": bid, "amount": amount });
    for (by, input, refusal) in [
        (
            fan,
            json!({ "pot": "HOME_RUNS", "bid": "CALL" }),
            "STAKE_EXISTS at pot",
        ),
        (
            fan,
            json!({ "pot": "STRIKEOUTS", "bid": "ALL_IN", "confirmedAmount": 600 }),
            "PRICE_CHANGED at confirmedAmount",
        ),
        (fan, strikeouts("RAISE", 10_001), "INVALID_INPUT at amount"),
        (fan, strikeouts("RAISE", -5), "INVALID_INPUT at amount"),
        (fan, strikeouts("RAISE", 700), "INSUFFICIENT_BALANCE"),
        (
            &field.managers[0],
            strikeouts("CALL", 0),
            "CANNOT_STAKE_ON_OWN_GAME at gameId",
        ),
        (
            &field.boss.user,
            strikeouts("CALL", 0),
            "WRONG_LEAGUE at teamId",
        ),
    ] {
        assert_eq!(stake(by, &fixture, input).await.refusal(), refusal);
    }
    assert_eq!(
        stake(fan, &fixture, strikeouts("ALL_IN", 0)).await.ok()["stake"]["amount"],
        617
    );
    assert_eq!(fan.coins().await, 0);
    field.server.audit_is_clean().await;

    let query = format!(
        "subscription {{ gameState(gameId: {game}) {{ {POTS} home {{ hits }} away {{ hits }} }} }}"
    );
    let watching = field
        .server
        .stranger()
        .socket()
        .await
        .start(json!({ "query": query }))
        .await;
    field.play(&fixture).await;
    let last = watching.until_complete().await.pop().unwrap();
    assert_eq!(
        last["pots"][1]["countInGame"],
        last["home"]["hits"].number() + last["away"]["hits"].number()
    );
    let tend =
        || service::league_life::pots::update(&field.server.app, game.text().parse().unwrap());
    tokio::try_join!(tend(), tend()).unwrap();
    field.server.queue_rests().await;

    let end = fan
        .read(
            game,
            "Game",
            &format!("{POTS} viewerStakes {{ pot amount status payout }}"),
        )
        .await;
    for stake in end["viewerStakes"].list() {
        let pot = end["pots"]
            .list()
            .iter()
            .find(|pot| pot["kind"] == stake["pot"])
            .unwrap();
        let reached = pot["thresholds"]
            .list()
            .iter()
            .rfind(|mark| mark["isReached"] == true);
        let hundredths = reached.map_or(0, |mark| {
            (mark["multiplier"].as_f64().unwrap() * 100.0).round() as i64
        });
        assert_eq!(
            [&pot["isFinal"], &stake["status"], &stake["payout"]],
            [
                &json!(true),
                &json!("SETTLED"),
                &json!(stake["amount"].number() * hundredths / 100)
            ]
        );
    }
    assert_eq!(
        fan.coins().await,
        end["viewerStakes"]
            .each("/payout")
            .iter()
            .map(Json::number)
            .sum::<i64>()
    );
    field.server.audit_is_clean().await;
    field
        .server
        .sql("UPDATE stakes SET payout = payout + 1 WHERE pot = 'runs'")
        .await
        .unwrap();
    assert_eq!(
        service::operating::audit::run(&field.server.app)
            .await
            .unwrap()
            .differences,
        [format!(
            "{} has stakes that its transfers do not match",
            game.text()
        )]
    );
}

#[tokio::test]
async fn pots_close_at_the_first_pitch_and_a_game_in_which_no_die_is_rolled_refunds() {
    for is_conceded in [true, false] {
        let (field, fixture) = lobby().await;
        let fan = &field.managers[2];
        let game = &fixture["game"]["id"];
        stake(fan, &fixture, json!({ "pot": "HITS", "bid": "ALL_IN" }))
            .await
            .ok();
        if is_conceded {
            let orders = json!({ "gameId": game, "standingOrders": "ALWAYS" });
            field.sides(&fixture)[0]
                .mutate("gameStandingOrdersSet", orders, "")
                .await
                .ok();
            field.play(&fixture).await;
            let late = stake(fan, &fixture, json!({ "pot": "RUNS", "bid": "FOLD" })).await;
            assert_eq!(late.refusal(), "POTS_CLOSED at gameId");
            field.managers[0]
                .mutate("gameConcede", json!({ "gameId": game }), "")
                .await
                .ok();
        } else {
            field.award(&fixture, "HOME").await.ok();
            // Its lobby lapses a moment later.
            field.server.advance(chrono::TimeDelta::seconds(1)).await;
        }
        eventually("the stake comes back", async || {
            (fan.coins().await == 1000).then_some(())
        })
        .await;
        assert_eq!(
            fan.read(game, "Game", "viewerStakes { status payout }")
                .await["viewerStakes"],
            json!([{ "status": "REFUNDED", "payout": 1000 }])
        );
        field.server.audit_is_clean().await;
    }
}

#[tokio::test]
async fn whoever_has_a_stake_on_a_game_cannot_join_one_of_its_sides() {
    let (field, fixture) = lobby().await;
    stake(
        &field.managers[2],
        &fixture,
        json!({ "pot": "HITS", "bid": "CALL" }),
    )
    .await
    .ok();
    let seat = json!({ "teamId": field.managers[0].team, "usernames": ["team1", "team3"] });
    assert_eq!(
        field
            .boss
            .mutate_with_reason("teamManagersReplace", seat, "")
            .await
            .user_errors()
            .each("/code"),
        ["INVALID_OPPONENT"]
    );
}

/// Starts a game that has a stake of 1,000 coins on its runs.
async fn staked_game() -> (Field, Match) {
    let (field, fixture) = lobby().await;
    stake(
        &field.managers[2],
        &fixture,
        json!({ "pot": "RUNS", "bid": "ALL_IN" }),
    )
    .await
    .ok();
    let [home, away] = field.sides(&fixture).map(Manager::clone);
    let game = Match {
        home,
        away,
        id: fixture["game"]["id"].clone(),
    };
    for manager in [&game.home, &game.away] {
        let orders = json!({ "gameId": game.id, "standingOrders": "ALWAYS" });
        manager
            .mutate("gameStandingOrdersSet", orders, "")
            .await
            .ok();
    }
    field.play(&fixture).await;
    (field, game)
}

/// Checks that the stake was paid by what the runs pot counts, and gives that pot.
async fn settled_runs_pot(field: &Field, game: &Match) -> Value {
    field.server.queue_rests().await;
    let fan = &field.managers[2];
    let fields =
        "pots { count countInGame thresholds { count multiplier } } viewerStakes { status }";
    let end = fan.read(&game.id, "Game", fields).await;
    let pot = &end["pots"][0];
    let is_reached = |mark: &&Value| mark["count"].number() <= pot["count"].number();
    let reached = pot["thresholds"].list().iter().rfind(is_reached);
    let due = reached.map_or(0.0, |mark| 1000.0 * mark["multiplier"].as_f64().unwrap());
    assert_eq!(end["viewerStakes"], json!([{ "status": "SETTLED" }]));
    assert_eq!(fan.coins().await, due.round() as i64);
    field.server.audit_is_clean().await;
    pot.clone()
}

#[tokio::test]
async fn the_runs_that_intentional_walks_bring_in_do_not_count() {
    let (field, game) = staked_game().await;
    game.play(|turn| {
        let options = turn["decision"]["options"].list();
        let walk = options
            .iter()
            .find(|option| option["label"].text().starts_with("Walk"));
        Some(walk.map_or_else(|| default_option(turn), |walk| walk["id"].clone()))
    })
    .await;
    let pot = settled_runs_pot(&field, &game).await;
    assert!(pot["count"].number() < pot["countInGame"].number(), "{pot}");
}

#[tokio::test]
async fn a_concession_does_not_save_a_stake_once_a_die_is_rolled() {
    let (field, game) = staked_game().await;
    game.play_plainly(2).await;
    game.concede().await;
    settled_runs_pot(&field, &game).await;
}

#[tokio::test]
async fn a_merged_teams_stake_comes_back_to_the_team_that_stays() {
    let (field, fixture) = lobby().await;
    let fan = &field.managers[2];
    stake(fan, &fixture, json!({ "pot": "RUNS", "bid": "CALL" }))
        .await
        .ok();
    let heir = field.server.register("heir").await;
    let merge = json!({ "teamId": fan.team, "intoTeamId": heir.team });
    field
        .boss
        .mutate_with_reason("teamMerge", merge, "")
        .await
        .ok();
    assert_eq!(heir.coins().await, 2000);

    let seeded = json!({ "teamId": field.managers[0].team });
    let refusal = field
        .boss
        .mutate_with_reason("teamRemove", seeded, "")
        .await
        .refusal();
    assert_eq!(refusal, "TEAM_IN_COMPETITION at teamId");
    field.server.audit_is_clean().await;
}
