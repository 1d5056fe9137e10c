//! The options that add the rest of baseball: misplays, eras, icons, declared plays and a league's
//! own rolls.

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::*;

const RULES: &str =
    "gameRules { hasMisplays hasEra hasIcons contests { jump } } restRules { rule }";
const SHORTEST_FILE: &str = "format = 1\nslug = 'own'\nname = 'Own'\ncard_set = 'season-2025-2'\n";

#[tokio::test]
async fn dynasty_has_the_options_and_classic_is_the_published_game() {
    let server = Server::start().await;
    let query = format!("{{ leagues {{ {RULES} cardSet {{ slug }} }} }}");
    let leagues = server.stranger().query(&query, json!({})).await.ok();
    assert_eq!(
        leagues.each("/cardSet/slug"),
        ["season-2000", "season-2025-2"]
    );
    assert_eq!(leagues.each("/gameRules/hasMisplays"), [false, true]);
    assert_eq!(leagues.each("/restRules/rule"), ["STARTS", "WORKLOAD"]);
    assert_eq!(leagues.each("/gameRules/contests/jump"), [20, 9]);
}

#[tokio::test]
async fn a_commissioner_turns_options_on_and_an_edit_leaves_the_rest_rule_alone() {
    let server = Server::start().await;
    let boss = server.found(SHORTEST_FILE).await;
    let league = boss.read_league(RULES).await;
    assert_eq!(league["gameRules"]["hasMisplays"], false);
    assert_eq!(league["restRules"]["rule"], "WORKLOAD");

    boss.apply(&format!("{SHORTEST_FILE}[rest]\nrule = 'starts'"))
        .await
        .ok();
    let options = "[game]\nmisplays = true\nera = true\nicons = true";
    boss.apply(&format!("{SHORTEST_FILE}{options}")).await.ok();
    assert_eq!(
        boss.read_league(RULES).await,
        json!({
            "gameRules": { "hasMisplays": true, "hasEra": true, "hasIcons": true, "contests": { "jump": 9 } },
            "restRules": { "rule": "STARTS" },
        })
    );
}

async fn give_every_card(server: &Server, fields: Value) {
    let update = format!("UPDATE card_templates SET card = card || '{fields}'");
    server.sql(&update).await.unwrap();
}

#[tokio::test]
async fn a_game_with_every_option_on_is_scored_counted_and_verified() {
    let server = Server::start().await;
    server.amend_league("icons = false", "icons = true").await;
    server
        .amend_league("bench_from_inning = 1", "bench_from_inning = 7")
        .await;
    server
        .amend_league(
            "era = true",
            "contests = { hard_chance = 8, jump = 10, pick_off = 20, bunt = 4 }",
        )
        .await;
    server
        .amend_league("[clock]", "[rolls]\nfielding = [20, 6, 100]\n[clock]")
        .await;
    give_every_card(&server, json!({ "icons": "K 20 RP CY G HR S V SB" })).await;
    let game = Match::live(&server.stranger()).await;
    let roll = json!({ "gameId": game.id, "name": "fielding" });
    game.away.mutate("gameRollCall", roll, "").await.ok();
    let mut rng = StdRng::seed_from_u64(1);
    let end = game
        .play(|turn| Some(turn["decision"]["options"].list().choose(&mut rng)?["id"].clone()))
        .await;
    assert_eq!(end["status"], "COMPLETED");
    server.record_is_sound(&game.id).await;
    assert!(
        game.history()
            .await
            .iter()
            .any(|event| event["__typename"] == "IconUsed")
    );

    let lines = "errors fielding { putouts errors } pitching { outs }";
    let score = game
        .read(&format!(
            "home {{ errors }} boxScore {{ home {{ {lines} }} away {{ {lines} }} }}"
        ))
        .await;
    let sum = |side: &str, table: &str, figure| -> i64 {
        let figures = score["boxScore"][side][table].each(figure);
        figures.iter().map(|count| count.number()).sum()
    };
    assert_eq!(
        sum("home", "fielding", "/putouts"),
        sum("home", "pitching", "/outs")
    );
    assert_eq!(score["home"]["errors"], sum("home", "fielding", "/errors"));
    let errors = sum("home", "fielding", "/errors") + sum("away", "fielding", "/errors");
    assert!(errors > 0);

    server.run(Workers::Queues).await;
    server.queue_rests().await;
    let counted = server
        .rows("SELECT sum(errors)::int AS errors FROM stat_lines")
        .await;
    assert_eq!(counted[0]["errors"], errors);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn either_manager_calls_for_a_league_s_roll_and_everyone_sees_it() {
    let server = Server::start().await;
    server
        .amend_league("[clock]", "[rolls]\ninjury = [6, 6, 6]\n[clock]")
        .await;
    let game = Match::live(&server.stranger()).await;
    let turn = game.turn().await;
    let call = async |client: &Client, name: &str| {
        let input = json!({ "gameId": game.id, "name": name, "lastSequence": turn["sequence"] });
        client.mutate("gameRollCall", input, "").await
    };
    assert_eq!(
        call(&game.away, "jump").await.refusal(),
        "INVALID_INPUT at name"
    );
    let outsider = server.register("outsider").await;
    let forbidden = call(&outsider, "injury").await.0;
    assert!(
        forbidden.to_string().contains("You do not manage a team"),
        "{forbidden}"
    );
    call(&game.away, "injury").await.ok();
    assert!(
        call(&game.away, "injury")
            .await
            .refusal()
            .starts_with("STALE")
    );

    let fields = "events(first: 50) { nodes { ... on LeagueRollShown { name faces } } }";
    let events = outsider.read(&game.id, "Game", fields).await;
    let shown = events["events"]["nodes"].list().last().unwrap();
    assert_eq!(shown["name"], "injury");
    let faces: Vec<_> = shown["faces"]
        .list()
        .iter()
        .map(|face| face.number())
        .collect();
    assert!(faces.len() == 3 && faces.iter().all(|face| (1..=6).contains(face)));

    game.decide(&turn, &default_option(&turn)).await;
    game.concede().await;
    server.record_is_sound(&game.id).await;
}

#[tokio::test]
async fn a_whole_scorecard_is_declared_and_a_play_that_could_not_happen_is_refused() {
    let server = Server::start().await;
    give_every_card(&server, json!({ "reading": "image" })).await;
    let game = Match::live(&server.stranger()).await;
    let declare = async |mut input: Value| {
        let is_selecting = |turn: &Value| turn["decision"]["kind"] == "SELECT_RESULT";
        let turn = game
            .play(|turn| (!is_selecting(turn)).then(|| default_option(turn)))
            .await;
        input["gameId"] = game.id.clone();
        input["decisionId"] = turn["decision"]["id"].clone();
        game.to_decide(&turn)
            .mutate("gameResultDeclare", input, "")
            .await
    };
    let no_runner = declare(json!({ "play": "WILD_PITCH" })).await.user_errors();
    assert_eq!(
        no_runner[0]["message"],
        "This play needs a runner who takes a base."
    );
    assert_eq!(
        declare(json!({})).await.refusal(),
        "INVALID_INPUT at result"
    );

    declare(json!({ "play": "HIT_BY_PITCH" })).await.ok();
    let forced = json!([{ "from": "FIRST", "to": "SECOND", "isOut": true }]);
    let force_on_hit = declare(json!({ "result": "SINGLE", "moves": forced })).await;
    assert_eq!(force_on_hit.refusal(), "ILLEGAL_MOVE at moves");
    declare(json!({ "play": "ERROR", "errorBy": "SHORTSTOP" }))
        .await
        .ok();
    declare(json!({ "play": "BALK" })).await.ok();
    let stretched = json!({
        "result": "SINGLE", "batterTo": "SECOND", "isBatterOut": true,
        "fielders": ["LEFT_FIELD", "SECOND_BASE"],
        "moves": [{ "from": "THIRD", "to": "HOME" }, { "from": "SECOND", "to": "HOME" }],
    });
    declare(stretched).await.ok();

    let fields =
        "boxScore { home { errors earnedRunsAllowed pitching { runs hitBatters balks } } }";
    assert_eq!(
        game.read(fields).await["boxScore"]["home"],
        json!({ "errors": 1, "earnedRunsAllowed": 1, "pitching": [{ "runs": 2, "hitBatters": 1, "balks": 1 }] })
    );
    game.concede().await;
    server.record_is_sound(&game.id).await;
}
