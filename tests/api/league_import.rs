//! Bringing a league over from its sheets.

use crate::{card_import::files, support::*};

const TEAMS: &str = include_str!("../../examples/league/teams.csv");
const ROSTERS: &str = include_str!("../../examples/league/rosters.csv");
const SCHEDULE: &str = include_str!("../../examples/league/schedule.csv");
const LEAGUE: &str = include_str!("../../examples/league/league.toml");

async fn import(boss: &Commissioner, sheets: &[&str], mut input: Value) -> Reply {
    input["files"] = sheets
        .iter()
        .zip(1..)
        .map(|(sheet, number)| files(&format!("{number}.csv"), sheet)[0].take())
        .collect();
    let report = "report { teamsAdded teamsUpdated cardsAdded fixtures results season { id } problems { file row message } notes }";
    boss.mutate_league("leagueImport", input, report).await
}

fn counts(report: &Value) -> [i64; 5] {
    [
        "teamsAdded",
        "teamsUpdated",
        "cardsAdded",
        "fixtures",
        "results",
    ]
    .map(|count| report["report"][count].number())
}

#[tokio::test]
async fn a_league_moves_over_whole_and_its_gms_get_their_teams_at_their_first_sign_in() {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| setup.service.discord = discord.settings()).await;
    let boss = server.found(LEAGUE).await;
    let sheets = [SCHEDULE, ROSTERS, TEAMS];
    let (early, _) = discord
        .sign_in(&server.stranger(), "100000000000000002")
        .await;
    let before = server.snapshot().await;
    assert_eq!(
        counts(&import(&boss, &sheets, json!({ "dryRun": true })).await.ok()),
        [4, 0, 56, 6, 3]
    );
    assert_eq!(server.snapshot().await, before);
    let report = import(&boss, &sheets, json!({})).await.ok();
    assert_eq!(
        (counts(&report), &report["report"]["notes"]),
        ([4, 0, 56, 6, 3], &json!([]))
    );
    assert_eq!(
        counts(&import(&boss, &sheets, json!({})).await.ok()),
        [0; 5]
    );

    let (herons, teams) = discord
        .sign_in(&server.stranger(), "100000000000000001")
        .await;
    assert_eq!(
        teams,
        json!([{ "id": herons.team, "name": "Herons", "coins": 1250, "decks": [{ "id": herons.deck, "name": "Roster" }] }])
    );
    assert_eq!(
        herons
            .mutate(
                "teamCreate",
                json!({ "league": "river", "name": "More" }),
                ""
            )
            .await
            .refusal(),
        "TEAM_EXISTS at league"
    );
    herons
        .mutate(
            "gameCreate",
            json!({ "deckId": herons.deck, "mode": "VS_AI" }),
            "",
        )
        .await
        .ok();
    assert_eq!(
        early
            .query("{ viewer { teams { name } } }", json!({}))
            .await
            .ok()["teams"][1]["name"],
        "Otters"
    );

    herons
        .mutate(
            "packBuy",
            json!({ "teamId": herons.team, "kind": "STANDARD" }),
            "",
        )
        .await
        .ok();
    assert_eq!(
        counts(
            &import(&boss, &[&TEAMS.replace("1250", "1300")], json!({}))
                .await
                .ok()
        ),
        [0, 1, 0, 0, 0]
    );
    assert_eq!(herons.coins().await, 1100);

    let start = json!({ "competitionId": report["report"]["season"]["id"], "terms": {} });
    let fields = "competition { standings { team { name } wins losses } fixtures(hasResult: false) { nodes { id homeTeam { id } game { status } } } }";
    let season = boss.mutate("seasonStart", start, fields).await.ok()["competition"].take();
    assert_eq!(
        season["standings"].each("/team/name"),
        ["Voles", "Herons", "Pikes", "Otters"]
    );
    assert_eq!(
        season["fixtures"]["nodes"].each("/game"),
        [json!({ "status": "PENDING" }), Value::Null, Value::Null]
    );

    let unfinished = &season["fixtures"]["nodes"][0];
    let situation = json!({
        "inning": 7, "half": "TOP", "outs": 0, "fixtureId": unfinished["id"],
        "home": { "teamId": unfinished["homeTeam"]["id"], "runs": 2 }, "away": { "teamId": herons.team },
    });
    let game = boss
        .mutate("gameCarryOver", situation, "game { id }")
        .await
        .ok()["game"]["id"]
        .take();
    server.run(Workers::Queues).await;
    herons
        .mutate("gameConcede", json!({ "gameId": game }), "")
        .await
        .ok();
    server.queue_rests().await;
    assert_eq!(
        boss.read(&unfinished["id"], "Fixture", "winner game { id }")
            .await,
        json!({ "winner": "HOME", "game": { "id": game } })
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_bad_row_is_named_and_refuses_the_import_unless_it_is_to_be_skipped() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let sheets = [
        &*format!("{TEAMS}Newts,1.00000000000000E+17,5\nherons,,1\n"),
        "Team,Player\nHerons,Nobody At All\nNewts,Aaron Judge\nPikes,Shohei Ohtani\nPikes,aaron judge\n",
        "Away,Home,Away runs,Home runs\nPikes,Pikes,,\nVoles,Pikes,2,2\n",
    ];
    let before = server.snapshot().await;
    assert_eq!(
        import(&boss, &sheets, json!({}))
            .await
            .user_errors()
            .each("/code"),
        ["INVALID_ROW"; 7]
    );
    assert_eq!(server.snapshot().await, before);

    let report = import(&boss, &sheets, json!({ "skipBadRows": true }))
        .await
        .ok();
    assert_eq!(counts(&report), [4, 0, 1, 0, 0]);
    let expected = [
        ("1.csv", 6, "rounded"),
        ("1.csv", 7, "An earlier row"),
        ("2.csv", 2, "no card"),
        ("2.csv", 3, "`Newts`"),
        ("2.csv", 4, "Add a `Key`"),
        ("3.csv", 2, "itself"),
        ("3.csv", 3, "tie"),
    ];
    for (problem, (file, row, words)) in report["report"]["problems"].list().iter().zip(expected) {
        assert!(
            problem["file"] == file
                && problem["row"] == row
                && problem["message"].text().contains(words),
            "{problem}"
        );
    }
}

#[tokio::test]
async fn a_date_in_a_schedule_ends_in_the_league_s_time_zone() {
    let server = Server::start().await;
    let boss = server
        .found(&format!("time_zone = 'America/Chicago'\n{LEAGUE}"))
        .await;
    import(
        &boss,
        &[TEAMS, "Away,Home,Date\nOtters,Herons,2127-01-30"],
        json!({}),
    )
    .await
    .ok();
    let deadline = server.rows("SELECT deadline FROM fixtures").await[0]["deadline"].time();
    assert_eq!(deadline.to_string(), "2127-01-31 05:59:59 UTC");
}
