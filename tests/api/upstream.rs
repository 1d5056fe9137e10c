//! A league with a service of its own, which is the example one.

use chrono::TimeDelta;

use crate::support::*;

pub struct Birds {
    pub server: Server,
    pub service: LeagueService,
    discord: Discord,
    pub boss: Commissioner,
}

impl Birds {
    pub async fn start() -> Self {
        let discord = Discord::start().await;
        let service = LeagueService::start().await;
        let server = Server::start_with(|setup| {
            setup.service.discord = discord.settings();
            setup.service.allowed_hosts = vec![service.url.parse().unwrap()];
        });
        let server = server.await;
        let boss = server.found(&service.league()).await;
        boss.mutate_league("upstreamKeySet", json!({ "key": LeagueService::KEY }), "")
            .await
            .ok();
        Self {
            server,
            service,
            discord,
            boss,
        }
    }

    pub async fn sync(&self, by: &Client, team: &str) -> Reply {
        by.mutate(
            "upstreamTeamSync",
            json!({ "leagueId": self.boss.league, "upstreamId": team }),
            "team { name }",
        )
        .await
    }

    pub async fn gm(&self, team: &str) -> Manager {
        self.sync(&self.boss, team).await.ok();
        self.discord
            .sign_in(
                &self.server.stranger(),
                &format!("{}{team}", LeagueService::GM),
            )
            .await
            .0
    }

    pub async fn game(&self, home: &str, away: &str) -> Match {
        let home = self.gm(home).await;
        let away = self.gm(away).await;
        let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": "LIVE" });
        let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        Match { home, away, id }.started().await
    }
}

#[tokio::test]
async fn a_game_needs_no_service_once_begun_and_its_result_counts_once_through_an_outage() {
    let birds = Birds::start().await;
    let game = birds.game("1", "2").await;
    let Birds {
        server,
        service,
        boss,
        ..
    } = &birds;
    server.run(Workers::All).await;
    service.suffer("", Mishap::Answers(503, String::new()));
    let end = game.play_plainly(usize::MAX).await;
    let status = async || {
        boss.read_league("upstream { undeliveredResults lastError }")
            .await["upstream"]
            .take()
    };
    let fails_with = async |code| {
        eventually(code, async || {
            status().await["lastError"]
                .as_str()?
                .contains(code)
                .then_some(())
        })
        .await
    };
    fails_with("503").await;
    service.suffer("", Mishap::LosesTheReply);
    server.advance(TimeDelta::seconds(15)).await;
    fails_with("502").await;
    service.recover();
    server.advance(TimeDelta::seconds(30)).await;
    let delivered = async || {
        eventually("it is delivered", async || {
            (status().await["undeliveredResults"] == 0).then_some(())
        })
        .await
    };
    delivered().await;

    assert_eq!(
        service.idempotency_keys(),
        vec![format!("{}:0", game.id.text()); 3]
    );
    let results = service.results().await;
    assert_eq!(results.each("/home/teamId"), ["1"]);
    assert_eq!(
        [&results[0]["home"]["runs"], &results[0]["away"]["runs"]],
        [&end["score"]["home"], &end["score"]["away"]]
    );
    boss.mutate_with_reason(
        "gameResultCorrect",
        json!({ "gameId": game.id, "winner": "AWAY", "homeRuns": 0, "awayRuns": 99 }),
        "",
    )
    .await
    .ok();
    delivered().await;
    assert_eq!(service.results().await.each("/away/runs"), [99]);
}

#[tokio::test]
async fn a_commissioner_has_a_result_tried_again_without_waiting() {
    let birds = Birds::start().await;
    let game = birds.game("1", "2").await;
    let Birds {
        server,
        service,
        boss,
        ..
    } = &birds;
    server.run(Workers::Queues).await;
    game.concede().await;
    server.queue_rests().await;
    let submit = async || {
        service::league_life::submissions::submit_due(&server.app)
            .await
            .unwrap()
    };
    service.suffer("", Mishap::Answers(503, String::new()));
    submit().await;
    service.recover();
    submit().await;
    assert_eq!(service.results().await, json!([]));

    let retry = json!({ "leagueId": boss.league });
    assert_eq!(
        game.home
            .mutate("upstreamResultsRetry", retry, "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    boss.mutate_league("upstreamResultsRetry", json!({}), "")
        .await
        .ok();
    submit().await;
    assert_eq!(service.results().await.each("/home/teamId"), ["1"]);
}

#[tokio::test]
async fn a_bad_reply_gives_a_clear_error_and_no_game() {
    let birds = Birds::start().await;
    let owls = birds.gm("1").await;
    let before = birds.server.snapshot().await;
    let answers = |body: &str| Mishap::Answers(200, body.into());
    for (path, mishap, words) in [
        (
            "/teams/1",
            Mishap::Answers(500, String::new()),
            "answered /api/teams/1 with 500",
        ),
        ("/teams/1", Mishap::Answers(302, String::new()), "with 302"),
        (
            "/roster",
            answers(""),
            "an empty reply for /api/teams/1/roster",
        ),
        (
            "/roster",
            answers(r#"{"players":[]}"#),
            "from 1 to 64 players",
        ),
        (
            "/roster",
            answers(r#"{"players":["../teams/2"]}"#),
            "an id is",
        ),
        (
            "/players/1-SS",
            answers("<html>"),
            "/api/players/1-SS that cannot be read",
        ),
        (
            "/players/1-SS",
            answers(r#"{"name":"Blank"}"#),
            "has no chart",
        ),
        (
            "/players/1-SS",
            answers(r#"{"name":"Lost","chart":"none"}"#),
            "`[charts]` lack",
        ),
        (
            "/cards/1-RP",
            answers(r#"{"chart":"SO 1-3, HR 9-20"}"#),
            "cannot be read",
        ),
        ("/cards/1-RP", answers(&" ".repeat(2 << 20)), "sent over"),
        ("/cards/1-RP", Mishap::Hangs, "did not answer in time"),
    ] {
        birds.service.suffer(path, mishap);
        let error = owls
            .mutate(
                "gameCreate",
                json!({ "deckId": owls.deck, "mode": "VS_AI" }),
                "",
            )
            .await
            .user_errors()[0]
            .take();
        assert!(
            error["code"] == "UPSTREAM_FAILED" && error["message"].text().contains(words),
            "{words}: {error}"
        );
    }
    assert_eq!(birds.server.snapshot().await, before);
}

#[tokio::test]
async fn the_service_says_who_manages_a_team_and_who_plays_for_it() {
    let birds = Birds::start().await;
    let (gm, _) = birds
        .discord
        .sign_in(&birds.server.stranger(), &format!("{}2", LeagueService::GM))
        .await;
    assert_eq!(birds.sync(&gm, "1").await.refusal(), "TEAM_NOT_MANAGED");
    birds.sync(&gm, "2").await.ok();
    let teams = async || {
        gm.query(
            "{ viewer { teams { cards { totalCount nodes { id } } } } }",
            json!({}),
        )
        .await
        .ok()["teams"]
            .take()
    };
    let cards = teams().await[1]["cards"].take();
    assert_eq!(cards["totalCount"], 11);
    assert_eq!(
        gm.sell(&cards["nodes"][0]["id"], 10).await.refusal(),
        "CARD_NOT_TRADEABLE at cardId"
    );

    birds.service.suffer(
        "/roster",
        Mishap::Answers(200, r#"{"players":["2-C","1-SS"]}"#.into()),
    );
    birds.sync(&gm, "2").await.ok();
    assert_eq!(teams().await[1]["cards"]["totalCount"], 2);
    birds.service.suffer(
        "/teams/2",
        Mishap::Answers(200, r#"{"name":"Sold","gms":[]}"#.into()),
    );
    birds.sync(&birds.boss, "2").await.ok();
    assert_eq!(teams().await.list().len(), 1);
    birds.server.audit_is_clean().await;

    birds
        .boss
        .apply(
            &birds
                .service
                .league()
                .replace(&birds.service.url, birds.discord.url.as_str()),
        )
        .await
        .ok();
    assert_eq!(
        birds.boss.read_league("upstream { hasKey }").await["upstream"]["hasKey"],
        false
    );
}

#[tokio::test]
async fn the_offence_selects_an_image_s_result_and_the_defence_may_dispute_it() {
    let birds = Birds::start().await;
    let game = birds.game("3", "1").await;
    birds.server.run(Workers::Queues).await;
    let to_selection = async || {
        game.play(|turn| {
            (turn["decision"]["kind"] != "SELECT_RESULT").then(|| default_option(turn))
        })
        .await
    };
    let turn = to_selection().await;
    let faces =
        game.read("decision { selection { faces } }").await["decision"]["selection"]["faces"]
            .take();
    let faces: Vec<_> = faces.list().iter().map(Json::number).collect();
    assert!(
        turn["decision"]["side"] == "AWAY"
            && faces.len() == 4
            && faces[..3].iter().all(|face| (1..=6).contains(face))
    );
    let after = game.decide(&turn, &option(&turn, "Home run")).await;
    assert!(after["score"]["away"].number() > turn["score"]["away"].number());

    let sequence = turn["sequence"].number() + 1;
    let dispute = async |by: &Manager, sequence| {
        by.mutate(
            "disputeFile",
            json!({ "gameId": game.id, "sequence": sequence, "reason": "That is a fly out" }),
            "dispute { id play }",
        )
        .await
    };
    assert_eq!(
        dispute(&game.away, sequence).await.refusal(),
        "NOTHING_TO_DISPUTE at sequence"
    );
    for other in [i32::MIN.into(), 1, sequence - 1, i32::MAX.into()] {
        assert_eq!(
            dispute(&game.home, other).await.refusal(),
            "NOTHING_TO_DISPUTE at sequence"
        );
    }
    let filed = dispute(&game.home, sequence).await.ok()["dispute"].take();
    assert!(
        filed["play"]
            .text()
            .contains(&format!("{}, {}", faces[0], faces[1]))
            && filed["play"].text().contains("Home run"),
        "{filed}"
    );
    assert_eq!(
        birds
            .boss
            .read_league("disputes(status: OPEN) { nodes { id play } }")
            .await["disputes"]["nodes"],
        json!([filed])
    );
    birds
        .boss
        .mutate_with_reason(
            "disputeRule",
            json!({ "disputeId": filed["id"], "isUpheld": true }),
            "",
        )
        .await
        .ok();
    birds.server.queue_rests().await;
    let inbox = game
        .away
        .query(
            "{ viewer { notifications { nodes { message } } } }",
            json!({}),
        )
        .await
        .ok();
    let told = inbox.to_string();
    assert!(
        told.contains("A dispute in the game ") && told.contains(" was upheld."),
        "{inbox}"
    );

    let dismiss = async |dispute: &Value| {
        let input = json!({ "disputeId": dispute["id"], "isUpheld": false });
        birds
            .boss
            .mutate_with_reason("disputeRule", input, "dispute { status }")
            .await
    };
    assert_eq!(
        dismiss(&filed).await.refusal(),
        "RESULT_IS_FINAL at disputeId"
    );
    let turn = to_selection().await;
    game.play_plainly(1).await;
    let second = dispute(&game.home, turn["sequence"].number() + 1)
        .await
        .ok()["dispute"]
        .take();
    assert_eq!(
        dismiss(&second).await.ok()["dispute"]["status"],
        "DISMISSED"
    );

    let turn = to_selection().await;
    let declare = async |result: &str, moves: Value| {
        let input = json!({ "gameId": game.id, "decisionId": turn["decision"]["id"], "result": result, "moves": moves });
        game.to_decide(&turn)
            .mutate("gameResultDeclare", input, "")
            .await
    };
    assert_eq!(
        declare("SINGLE", json!([{ "from": "THIRD", "to": "FIRST" }]))
            .await
            .refusal(),
        "ILLEGAL_MOVE at moves"
    );
    declare("STRIKEOUT", json!([])).await.ok();
    assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
    birds.server.record_is_sound(&game.id).await;
}

#[tokio::test]
async fn results_that_nobody_can_dispute_earn_nothing() {
    let birds = Birds::start().await;
    let herons = birds.gm("3").await;
    birds.server.run(Workers::Queues).await;
    let id = herons
        .mutate(
            "gameCreate",
            json!({ "deckId": herons.deck, "mode": "VS_AI" }),
            "game { id }",
        )
        .await
        .ok()["game"]["id"]
        .take();
    let game = Match {
        home: herons.clone(),
        away: herons,
        id,
    };
    game.play_plainly(usize::MAX).await;
    birds.server.queue_rests().await;
    assert_eq!(
        game.read("rewards { xp coins }").await["rewards"],
        json!([{ "xp": 0, "coins": 0 }])
    );
    let replace = json!({ "teamId": game.home.team, "usernames": ["runs-birds"] });
    assert_eq!(
        birds
            .boss
            .mutate_with_reason("teamManagersReplace", replace, "")
            .await
            .refusal(),
        "INVALID_INPUT at teamId"
    );
}
