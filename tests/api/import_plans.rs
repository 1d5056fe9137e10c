//! An import as a plan that is read and corrected, and importing again.

use crate::{
    card_import::{SHEET, files},
    support::*,
};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../formats/tests/sheets/", $name, ".csv"))
    };
}

const LEAGUE: &str = "format = 1\nslug = 'river'\nname = 'River League'\ncard_set = 'season-2025'";
const TEAMS: &str = sample!("teams");
const ROSTERS: &str = include_str!("../../examples/league/rosters.csv");
const PLAN: &str = "plan { digest isBlocked changes { kind description }
    questions { key kind answer isChosen options { value label } } }";

async fn import(boss: &Commissioner, sheets: &[&str], mut input: Value) -> Reply {
    let file = |(sheet, number)| files(&format!("{number}.csv"), sheet)[0].take();
    input["files"] = sheets.iter().zip(1..).map(file).collect();
    let report = format!(
        "report {{ teamsAdded cardsAdded fixtures results season {{ id }} problemCount notes {PLAN} }}"
    );
    boss.mutate_league("leagueImport", input, &report).await
}

async fn report(boss: &Commissioner, sheets: &[&str], input: Value) -> Value {
    import(boss, sheets, input).await.ok()["report"].take()
}

async fn imported(boss: &Commissioner, sheets: &[&str]) -> Value {
    report(boss, sheets, json!({})).await
}

async fn planned(boss: &Commissioner, sheets: &[&str]) -> Value {
    report(boss, sheets, json!({ "dryRun": true })).await
}

fn choosing(key: &Value, answer: impl Into<Value>) -> Value {
    json!({ "choices": [{ "key": key, "answer": answer.into() }] })
}

fn changes(report: &Value, kind: &str) -> Vec<String> {
    let of_kind = report["plan"]["changes"]
        .list()
        .iter()
        .filter(|change| change["kind"] == kind);
    of_kind
        .map(|change| change["description"].text().to_owned())
        .collect()
}

fn open_question(report: &Value) -> &Value {
    let question = &report["plan"]["questions"][0];
    assert!(
        question["key"].is_string() && question["answer"].is_null(),
        "{report}"
    );
    question
}

async fn join(server: &Server, boss: &Commissioner, username: &str, team: &str) -> Manager {
    let mut manager = server.register(username).await;
    let input = json!({ "leagueId": boss.league, "teamName": team });
    manager.team = manager
        .mutate("leagueJoin", input, "team { id }")
        .await
        .ok()["team"]["id"]
        .take();
    manager
}

async fn team_names(boss: &Commissioner) -> Vec<Value> {
    boss.read_league("teams { nodes { name } }").await["teams"]["nodes"].each("/name")
}

/// Lists the teams that own an imported copy of the player.
async fn owners(server: &Server, player: &str) -> Vec<Value> {
    let query = format!(
        "SELECT teams.name FROM cards JOIN teams ON teams.id = team_id JOIN card_templates ON card_templates.id = template_id
         WHERE origin = 'import' AND card ->> 'name' = '{player}' ORDER BY 1"
    );
    server.rows(&query).await.each("/name")
}

#[tokio::test]
async fn each_sample_sheet_gives_its_right_result() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    for (sheets, counts) in [
        (&[sample!("teams-with-headings")][..], [2, 0, 0, 0]),
        (&[sample!("teams-then-rosters")], [2, 1, 0, 0]),
        (&[TEAMS, sample!("rosters-everyday-names")], [4, 8, 0, 0]),
        (&[TEAMS, sample!("schedule-dates")], [4, 0, 3, 0]),
        (&[TEAMS, sample!("schedule-byes")], [4, 0, 2, 0]),
        (&[TEAMS, sample!("schedule-merged-weeks")], [4, 0, 4, 0]),
        (&[TEAMS, sample!("schedule-score-columns")], [4, 0, 2, 2]),
    ] {
        let report = planned(&boss, sheets).await;
        let found =
            ["teamsAdded", "cardsAdded", "fixtures", "results"].map(|count| report[count].number());
        assert_eq!(found, counts, "{report}");
        assert_eq!(report["problemCount"], 0, "{report}");
    }
    let season =
        imported(&boss, &[TEAMS, sample!("schedule-unequal-games")]).await["season"]["id"].take();
    let table = boss
        .read(
            &season,
            "Competition",
            "standings { team { name } gamesBehind }",
        )
        .await;
    assert_eq!(
        table["standings"].each("/team/name")[..2],
        ["Herons", "Otters"]
    );
    assert_eq!(table["standings"].each("/gamesBehind")[..2], [0.0, 0.5]);
}

#[tokio::test]
async fn teams_that_joined_are_matched_and_get_the_rosters() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let herons = join(&server, &boss, "fox", "Herons").await;
    join(&server, &boss, "owl", "otters").await;
    let schedule = imported(&boss, &["Away,Home\nOtters,Herons"]).await;
    assert_eq!(schedule["fixtures"], 1);
    assert_eq!(
        changes(&schedule, "TEAM_MATCHED"),
        [
            "Otters in the sheets is the league's otters (GM owl).",
            "Herons in the sheets is the league's Herons (GM fox)."
        ]
    );

    let report = imported(&boss, &[TEAMS, ROSTERS]).await;
    assert_eq!(
        changes(&report, "TEAM_MADE"),
        ["Pikes is made.", "Voles is made."]
    );
    assert_eq!(team_names(&boss).await.len(), 4);
    assert_eq!(herons.coins().await, 100);
    let decks = herons
        .read_team("decks { name isValid cards { id } }")
        .await["decks"]
        .take();
    let roster = decks
        .list()
        .iter()
        .find(|deck| deck["name"] == "Roster")
        .unwrap();
    assert_eq!(roster["cards"].list().len(), 14);
    assert_eq!(roster["isValid"], true);
    assert_eq!(
        imported(&boss, &[TEAMS, ROSTERS]).await["plan"]["changes"],
        json!([])
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_team_that_took_anothers_name_is_not_given_their_roster() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    join(&server, &boss, "stranger", "Herons").await;
    server.register("fox").await;
    let sheet = ["Team,Owner\nHerons,fox"];
    assert_eq!(
        import(&boss, &sheet, json!({})).await.refusal(),
        "INVALID_ROW at files"
    );

    let plan = planned(&boss, &sheet).await;
    let question = open_question(&plan);
    assert_eq!(
        question["options"].each("/label"),
        ["Herons (GM stranger)", "Make a new team", "Leave it out"]
    );
    let report = report(&boss, &sheet, choosing(&question["key"], "new")).await;
    assert_eq!(changes(&report, "MANAGER"), ["fox becomes a GM of Herons."]);
    assert_eq!(imported(&boss, &sheet).await["plan"]["changes"], json!([]));
}

#[tokio::test]
async fn a_name_that_is_not_matched_has_candidates_and_the_choice_is_remembered() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let sheets = [
        TEAMS,
        "Team,Player\nHerons,Aaron Jugde\nOters,Juan Soto\nPikes,Shohei Ohtani",
    ];
    let plan = planned(&boss, &sheets).await;
    let questions = &plan["plan"]["questions"].list()[..3];
    let mut choices = Vec::new();
    for (question, label) in questions
        .iter()
        .zip(["Aaron Judge", "Both cards", "Otters"])
    {
        let is_it = |option: &&Value| option["label"].text().starts_with(label);
        let option = question["options"].list().iter().find(is_it).expect(label);
        choices.push(json!({ "key": question["key"], "answer": option["value"] }));
    }

    let before = server.snapshot().await;
    let plan = report(
        &boss,
        &sheets,
        json!({ "choices": choices, "dryRun": true }),
    )
    .await;
    assert_eq!(server.snapshot().await, before);
    let input = json!({ "choices": choices, "expectedPlan": plan["plan"]["digest"] });
    assert_eq!(
        report(&boss, &sheets, input).await["plan"]["changes"],
        plan["plan"]["changes"]
    );
    assert_eq!(owners(&server, "Aaron Judge").await, ["Herons"]);
    assert_eq!(owners(&server, "Juan Soto").await, ["Otters"]);
    assert_eq!(owners(&server, "Shohei Ohtani").await, ["Pikes", "Pikes"]);

    let again = imported(&boss, &sheets).await;
    assert_eq!(again["plan"]["changes"], json!([]));
    assert_eq!(again["plan"]["questions"].each("/isChosen"), [true; 3]);
    let mut forget = choosing(&choices[0]["key"], Value::Null);
    forget["dryRun"] = true.into();
    assert_eq!(report(&boss, &sheets, forget).await["problemCount"], 1);
}

#[tokio::test]
async fn a_plan_that_has_changed_is_not_applied() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let expected = json!({ "expectedPlan": planned(&boss, &[TEAMS]).await["plan"]["digest"] });
    join(&server, &boss, "fox", "Herons").await;
    assert_eq!(
        import(&boss, &[TEAMS], expected).await.refusal(),
        "PLAN_CHANGED at expectedPlan"
    );
    assert_eq!(team_names(&boss).await, ["Herons"]);
}

#[tokio::test]
async fn skipping_bad_rows_does_not_get_past_a_column_in_doubt() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let sheets = [TEAMS, "Away,Home,Date\nOtters,Herons,3/4/2127"];
    assert_eq!(
        import(&boss, &sheets, json!({ "skipBadRows": true }))
            .await
            .refusal(),
        "INVALID_ROW at files"
    );
    let plan = planned(&boss, &sheets).await;
    assert_eq!(plan["plan"]["isBlocked"], true);
    let report = report(
        &boss,
        &sheets,
        choosing(&open_question(&plan)["key"], "day-first"),
    )
    .await;
    assert_eq!(
        changes(&report, "FIXTURE"),
        ["Otters at Herons in round 1 is added, due on 3 April 2127."]
    );
}

#[tokio::test]
async fn importing_again_keeps_results_and_deadlines_that_were_entered_here() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let header = "Round,Date,Away,Home,Away runs,Home runs\n";
    let first = format!(
        "{header}1,2127-01-01,Otters,Herons,3,5\n1,2127-01-01,Voles,Pikes,,\n2,2127-01-08,Pikes,Otters,,\n2,,Herons,Voles,,"
    );
    let named = json!({ "seasonName": "Spring" });
    let season = report(&boss, &[TEAMS, &first], named).await["season"]["id"].take();
    let read = async || {
        let fields = "fixtures { nodes { id round winner deadline } }";
        boss.read(&season, "Competition", fields).await["fixtures"]["nodes"].take()
    };
    let before = read().await;
    let result =
        json!({ "fixtureId": before[1]["id"], "winner": "AWAY", "homeRuns": 1, "awayRuns": 9 });
    boss.mutate_with_reason("fixtureResultSet", result, "")
        .await
        .ok();
    let next_month = server.clock.now() + chrono::TimeDelta::days(30);
    let moved = json!({ "fixtureId": before[2]["id"], "deadline": next_month });
    boss.mutate_with_reason("fixtureReschedule", moved, "")
        .await
        .ok();
    let entered = read().await;
    assert_eq!(imported(&boss, &[&first]).await["fixtures"], 0);
    assert_eq!(read().await, entered);

    let second = format!(
        "{header}1,2127-01-01,Otters,Herons,6,5\n1,2127-01-01,Voles,Pikes,0,2\n2,2127-01-09,Pikes,Otters,,\n3,,Pikes,Herons,,"
    );
    let report = imported(&boss, &[&second]).await;
    assert_eq!(report["season"]["id"], season);
    assert_eq!(
        changes(&report, "RESULT"),
        ["Otters beat Herons 6-5 in round 1."]
    );
    assert_eq!(
        changes(&report, "KEPT"),
        [
            "Voles at Pikes in round 1 keeps the game or the result that it has here.",
            "Pikes at Otters in round 2 keeps the deadline that it was given here."
        ]
    );
    let after = read().await;
    assert_eq!(after.each("/round"), [1, 1, 2, 3]);
    assert_eq!(after.list()[1..3], entered.list()[1..3]);

    boss.mutate(
        "seasonStart",
        json!({ "competitionId": season, "terms": {} }),
        "",
    )
    .await
    .ok();
    for input in [
        json!({}),
        json!({ "seasonName": "spring" }),
        json!({ "seasonName": "Spring 2127" }),
    ] {
        assert_eq!(
            self::report(&boss, &[&second], input).await["season"]["id"],
            season
        );
    }
    assert_eq!(
        server
            .rows("SELECT name FROM competitions")
            .await
            .each("/name"),
        ["Spring"]
    );
    let autumn = self::report(
        &boss,
        &["Away,Home\nOtters,Herons"],
        json!({ "seasonName": "Autumn" }),
    )
    .await;
    assert_ne!(autumn["season"]["id"], season);
}

#[tokio::test]
async fn a_replaced_gm_does_not_come_back() {
    let discord = Discord::start().await;
    let server = Server::start_with(|setup| setup.service.discord = discord.settings()).await;
    let boss = server.found(LEAGUE).await;
    for username in ["fox", "owl", "hare"] {
        server.register(username).await;
    }
    let sheet = "Team,GM\nHerons,Fox\nOtters,100000000000000001\nPikes,Not Here Yet";
    let first = imported(&boss, &[sheet]).await;
    assert_eq!(open_question(&first)["kind"], "MANAGER");
    discord
        .sign_in(&server.stranger(), "100000000000000001")
        .await;
    let read = async || {
        boss.read_league("teams { nodes { id managers { username } } }")
            .await["teams"]["nodes"]
            .take()
    };
    for team in &read().await.list()[..2] {
        boss.mutate_with_reason(
            "teamManagersReplace",
            json!({ "teamId": team["id"], "usernames": ["owl"] }),
            "",
        )
        .await
        .ok();
    }

    let again = imported(&boss, &[sheet]).await;
    assert_eq!(again["plan"]["changes"].each("/kind"), ["KEPT"; 2]);
    let added = imported(&boss, &[&sheet.replace("Fox", "Fox & hare")]).await;
    assert_eq!(changes(&added, "MANAGER"), ["hare becomes a GM of Herons."]);
    let teams = read().await;
    assert_eq!(teams[0]["managers"].each("/username"), ["owl", "hare"]);
    assert_eq!(teams[1]["managers"].each("/username"), ["owl"]);
}

#[tokio::test]
async fn a_deck_that_its_gm_has_saved_is_not_rebuilt() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let herons = join(&server, &boss, "fox", "Herons").await;
    imported(&boss, &[TEAMS, ROSTERS]).await;
    let read = async || herons.read_team("decks { id name cards { id } }").await["decks"].take();
    let more = format!("{ROSTERS}Herons,Max Muncy (ATH)\nPikes,Brett Harris\n");
    let roster = read()
        .await
        .list()
        .iter()
        .find(|deck| deck["name"] == "Roster")
        .unwrap()
        .clone();
    let save = json!({ "deckId": roster["id"], "cardIds": roster["cards"].each("/id") });
    herons.mutate("deckUpdate", save, "").await.ok();
    let saved = read().await;

    let report = imported(&boss, &[&more]).await;
    assert_eq!(
        changes(&report, "KEPT"),
        ["The decks of Herons are not rebuilt."]
    );
    assert_eq!(
        changes(&report, "DECK"),
        ["The Roster deck of Pikes is made again, of 15 cards."]
    );
    assert_eq!(read().await, saved);
}

#[tokio::test]
async fn a_player_who_changed_teams_in_the_sheet_moves_only_if_that_is_chosen() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    imported(&boss, &[TEAMS, ROSTERS]).await;
    let sheet = ROSTERS.replace("Herons,Alex Bregman", "Otters,Alex Bregman");
    let had = owners(&server, "Alex Bregman").await;
    assert_eq!(had, ["Herons"]);
    assert_eq!(
        import(&boss, &[&sheet], json!({})).await.refusal(),
        "INVALID_ROW at files"
    );

    let plan = planned(&boss, &[&sheet]).await;
    let question = open_question(&plan);
    assert_eq!(
        question["options"].each("/value"),
        ["move", "copy", "ignore"]
    );
    let report = report(&boss, &[&sheet], choosing(&question["key"], "move")).await;
    assert_eq!(
        changes(&report, "CARD_MOVED"),
        ["Alex Bregman moves from Herons to Otters."]
    );
    assert_eq!(
        changes(&report, "DECK")[0],
        "A deck of Herons loses Alex Bregman."
    );
    assert_eq!(owners(&server, "Alex Bregman").await, ["Otters"]);
    assert_eq!(
        imported(&boss, &[&sheet]).await["plan"]["changes"],
        json!([])
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_sheet_that_follows_a_trade_made_here_gives_no_second_copy() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    imported(
        &boss,
        &[TEAMS, "Team,Player\nHerons,Aaron Judge\nOtters,Juan Soto"],
    )
    .await;
    let teams = boss.read_league("teams { nodes { id } }").await["teams"]["nodes"].take();
    let judge = server.rows("SELECT 'card_' || replace(cards.id::text, '-', '') AS id FROM cards
        JOIN card_templates ON card_templates.id = template_id WHERE origin = 'import' AND key = 'judgeaa01-h'").await;
    boss.mutate_with_reason(
        "cardsMove",
        json!({ "cardIds": judge.each("/id"), "teamId": teams[1]["id"] }),
        "",
    )
    .await
    .ok();
    for owner in ["Herons", "Otters"] {
        let sheet = format!("Team,Player\n{owner},Aaron Judge\nOtters,Juan Soto");
        assert_eq!(imported(&boss, &[&sheet]).await["cardsAdded"], 0);
        assert_eq!(owners(&server, "Aaron Judge").await, ["Otters"]);
    }
}

#[tokio::test]
async fn a_mended_card_sheet_goes_into_the_leagues_own_set() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let import = async |name: &str, sheet: &str, mut input: Value| {
        input["files"] = files(name, sheet);
        let fields = format!("report {{ setSlug isNewSet added updated {PLAN} }}");
        boss.mutate_league("cardSetImport", input, &fields)
            .await
            .ok()["report"]
            .take()
    };
    let first = import("hitters.csv", SHEET, json!({})).await;
    assert_eq!(
        (&first["setSlug"], &first["isNewSet"]),
        (&json!("hitters"), &json!(true))
    );
    for name in ["hitters (1).csv", "final version.csv"] {
        let mended = import(
            name,
            &SHEET.replace("300", "310"),
            json!({ "dryRun": true }),
        )
        .await;
        assert_eq!(
            (&mended["setSlug"], &mended["isNewSet"]),
            (&json!("hitters"), &json!(false))
        );
        assert_eq!(
            changes(&mended, "CARD_UPDATED"),
            ["First Bat changes in points (300 to 310), on every copy."]
        );
    }
    let with_years = SHEET
        .replace("Notes", "Year")
        .replace("p-1,", "p-1,2001")
        .replace("p-2,", "p-2,2001");
    assert_eq!(
        import("hitters.csv", &with_years, json!({})).await["added"],
        0
    );
    assert_eq!(
        import("hitters.csv", SHEET, json!({ "slug": "other" })).await["isNewSet"],
        true
    );

    let rival = server.commissioner_of("dynasty").await;
    let input = json!({ "files": files("hitters.csv", SHEET) });
    let theirs = rival
        .mutate_league("cardSetImport", input, "report { setSlug }")
        .await
        .ok();
    assert_eq!(theirs["report"]["setSlug"], "dynasty-hitters");
}

#[tokio::test]
async fn an_import_from_before_plans_is_repeated_with_nothing_lost() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    server.register("owl").await;
    let teams = include_str!("../../examples/league/teams.csv");
    let schedule = include_str!("../../examples/league/schedule.csv");
    let season = imported(&boss, &[teams, ROSTERS, schedule]).await["season"]["id"].take();
    let first_team =
        boss.read_league("teams { nodes { id } }").await["teams"]["nodes"][0]["id"].take();
    boss.mutate_with_reason(
        "teamManagersReplace",
        json!({ "teamId": first_team, "usernames": ["owl"] }),
        "",
    )
    .await
    .ok();
    let fixtures = boss
        .read(&season, "Competition", "fixtures { nodes { id } }")
        .await;
    let fixture = &fixtures["fixtures"]["nodes"][0]["id"];
    let result = json!({ "fixtureId": fixture, "winner": "AWAY", "homeRuns": 1, "awayRuns": 9 });
    boss.mutate_with_reason("fixtureResultSet", result, "")
        .await
        .ok();
    server
        .sql("DROP TABLE import_choices, imported_teams, imported_fixtures, roster_decks")
        .await
        .unwrap();
    server
        .sql(include_str!("../../migration/src/sql/0023_imports.sql"))
        .await
        .unwrap();

    let again = imported(&boss, &[teams, ROSTERS, schedule]).await;
    assert_eq!(again["plan"]["changes"].each("/kind"), ["KEPT"; 2]);
    let mended = imported(
        &boss,
        &[
            &schedule.replace("7,2", "7,3"),
            "Team,Player\nPikes,Brett Harris",
        ],
    )
    .await;
    assert_eq!(
        changes(&mended, "RESULT"),
        ["Voles beat Pikes 7-3 in round 1."]
    );
    assert_eq!(
        changes(&mended, "DECK"),
        ["The Roster deck of Pikes is made again, of 15 cards."]
    );
}

#[tokio::test]
async fn the_command_prints_the_same_plan_and_takes_the_same_choices() {
    let server = Server::start().await;
    let boss = server.found(LEAGUE).await;
    let folder = tempfile::TempDir::new().unwrap();
    let sheet = format!("{TEAMS}\nTeam,Player\nHerons,Aaron Jugde\n");
    std::fs::write(folder.path().join("1.csv"), &sheet).unwrap();
    let run = async |flags: &[&str]| {
        let mut command = dugout(folder.path());
        command
            .env("DATABASE_URL", server.database_url())
            .current_dir(folder.path());
        let output = command
            .args(["league", "import", "river", "1.csv"])
            .args(flags)
            .output()
            .await
            .unwrap();
        (
            output.status.success(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    let (is_fine, printed) = run(&["--dry-run"]).await;
    assert!(
        !is_fine && printed.contains("[player:aaron-jugde=judgeaa01-h]"),
        "{printed}"
    );

    let choose = "--choose=player:aaron-jugde=judgeaa01-h";
    let printed: Value =
        serde_json::from_str(&run(&["--dry-run", "--json", choose]).await.1).unwrap();
    let mut input = choosing(&"player:aaron-jugde".into(), "judgeaa01-h");
    input["dryRun"] = true.into();
    let plan = report(&boss, &[&sheet], input).await["plan"].take();
    assert_eq!(
        printed["plan"]["changes"].each("/description"),
        plan["changes"].each("/description")
    );
    assert!(!run(&[choose, "--expect-plan", "0000"]).await.0);
    assert!(
        run(&[choose, "--expect-plan", plan["digest"].text()])
            .await
            .0
    );
    assert_eq!(owners(&server, "Aaron Judge").await, ["Herons"]);
}
