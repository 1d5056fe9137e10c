//! Loading a set, by a commissioner and by the operator.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use tempfile::TempDir;

use crate::support::*;

pub const SHEET: &str = "\
Name,Pts,OB/C,Spd/IP,Pos,PU,SO,GB,FB,BB,1B,2B,HR,Upstream ID,Notes
First Bat,300,10,15,SS+3,,1-2,3-4,5,6-10,11-17,18,19-20,p-1,
First Arm,400,4,6,Starter,1-2,3-8,9-13,14-17,18,19-20,,,p-2,
";
pub const BAD_ROW: &str = "Gap,100,8,10,C+5,,1-2,4,5,6-10,11-17,18,19-20\n";
const REPORT: &str = "report { cardSet { slug } added updated unchanged kept problems { row column message } notes }";

pub fn files(name: &str, bytes: impl AsRef<[u8]>) -> Value {
    json!([{ "name": name, "contentBase64": BASE64_STANDARD.encode(bytes) }])
}

async fn commissioner(server: &Server) -> Manager {
    let manager = server.register("boss").await;
    server.appoint("boss", Some("dynasty")).await;
    manager
}

async fn import(by: &Manager, files: Value, settings: Value) -> Reply {
    let mut input =
        json!({ "leagueId": by.read_team("league { id }").await["league"]["id"], "files": files });
    input
        .as_object_mut()
        .unwrap()
        .extend(settings.as_object().unwrap().clone());
    by.mutate("cardSetImport", input, REPORT).await
}

async fn templates(client: &Client, slug: &str) -> Value {
    let query = "query ($slug: String!) { cardSet(slug: $slug) { templates { nodes { id name points upstreamId hand } } } }";
    client.query(query, json!({ "slug": slug })).await.ok()["templates"]["nodes"].clone()
}

fn counts(reply: Reply) -> [i64; 4] {
    let payload = reply.ok();
    ["added", "updated", "unchanged", "kept"].map(|count| payload["report"][count].number())
}

#[tokio::test]
async fn a_bad_row_refuses_the_whole_import_unless_it_is_to_be_skipped() {
    let server = Server::start().await;
    let boss = commissioner(&server).await;
    let sheet = files("Our Cards.csv", format!("{SHEET}{BAD_ROW}"));
    let errors = import(&boss, sheet.clone(), json!({})).await.user_errors();
    assert_eq!(errors.each("/code"), ["INVALID_ROW"]);
    assert_eq!(
        errors[0]["message"],
        "Our Cards.csv, row 4, column G (SO): The chart has a gap: face 3 has no result."
    );

    let dry = import(&boss, sheet.clone(), json!({ "dryRun": true }))
        .await
        .ok()["report"]
        .take();
    assert_eq!(
        (&dry["added"], &dry["problems"][0]["row"], &dry["cardSet"]),
        (&json!(2), &json!(4), &Value::Null)
    );
    assert!(dry["notes"][0].text().contains("O (Notes)"));
    assert_eq!(templates(&boss, "our-cards").await, Value::Null);

    assert_eq!(
        counts(import(&boss, sheet, json!({ "skipBadRows": true })).await),
        [2, 0, 0, 0]
    );
    assert_eq!(
        templates(&boss, "our-cards").await.each("/upstreamId"),
        ["p-2", "p-1"]
    );
    let unreadable = import(
        &boss,
        files("x.xlsx", b"PK\x03\x04"),
        json!({ "skipBadRows": true }),
    )
    .await;
    assert_eq!(unreadable.refusal(), "INVALID_ROW at files");
}

#[tokio::test]
async fn importing_again_updates_in_place_and_makes_no_duplicates() {
    let server = Server::start().await;
    let boss = commissioner(&server).await;
    let again = async |sheet: &str| counts(import(&boss, files("own.csv", sheet), json!({})).await);
    let both = tokio::join!(again(SHEET), again(SHEET));
    assert!(
        [([2, 0, 0, 0], [0, 0, 2, 0]), ([0, 0, 2, 0], [2, 0, 0, 0])].contains(&both),
        "{both:?}"
    );
    let before = templates(&boss, "own").await;

    assert_eq!(
        again(
            &SHEET
                .replace(",300,", ",310,")
                .replace("First Arm", "Second Arm")
        )
        .await,
        [1, 1, 0, 1]
    );
    let after = templates(&boss, "own").await;
    assert_eq!(
        (after.list().len(), &after[2]["id"], &after[2]["points"]),
        (3, &before[1]["id"], &json!(310))
    );
    assert_eq!(
        server
            .rows("SELECT FROM admin_log WHERE action = 'import_cards'")
            .await
            .list()
            .len(),
        2
    );
}

#[tokio::test]
async fn a_commissioner_imports_only_into_their_own_leagues_sets() {
    let server = Server::start().await;
    let boss = commissioner(&server).await;
    let player = server.register("player").await;
    let rival = server.stranger().register("rival", "classic").await;
    server.appoint("rival", Some("classic")).await;
    let sheet = || files("own.csv", SHEET);
    assert_eq!(
        import(&player, sheet(), json!({})).await.refusal(),
        "!FORBIDDEN"
    );
    import(&boss, sheet(), json!({})).await.ok();
    let into_theirs = import(&rival, sheet(), json!({ "slug": "own" })).await;
    assert_eq!(into_theirs.refusal(), "CARD_SET_NOT_OWNED at slug");
    // A file of the same name makes a set of the rival's own.
    import(&rival, sheet(), json!({})).await.ok();
    assert_eq!(templates(&rival, "classic-own").await.list().len(), 2);
    for (settings, expected) in [
        (
            json!({ "slug": "season-2025" }),
            "CARD_SET_NOT_OWNED at slug",
        ),
        (json!({ "slug": "No Slug" }), "INVALID_INPUT at slug"),
        (json!({ "credit": "a\0b" }), "INVALID_INPUT at credit"),
        (json!({ "files": [] }), "INVALID_INPUT at files"),
        (
            json!({ "files": [{ "name": "a", "contentBase64": "?" }] }),
            "INVALID_INPUT at files.0.contentBase64",
        ),
        (json!({ "useInLeague": true }), "CARD_SET_UNFIT at files"),
    ] {
        assert_eq!(import(&boss, sheet(), settings).await.refusal(), expected);
    }
}

#[tokio::test]
async fn a_league_plays_with_an_imported_set_and_a_later_import_alters_no_game() {
    let server = Server::start().await;
    let boss = commissioner(&server).await;
    let other_node = server.sibling(None).await;
    let mut cards = service::holdings::league_versions::shipped("classic")
        .unwrap()
        .unwrap()
        .1
        .cards;
    let sheet = |cards: &[_]| files("own.csv", formats::cards::write_csv(cards));
    import(&boss, sheet(&cards), json!({ "useInLeague": true }))
        .await
        .ok();
    assert_eq!(
        boss.read_team("league { version cardSet { slug } }").await["league"],
        json!({ "version": 2, "cardSet": { "slug": "own" } })
    );

    let game = Match::live(&other_node.stranger()).await;
    game.play_plainly(10).await;
    let roster = "home { roster { name } } batter { card { points } }";
    let before = game.read(roster).await;
    cards.iter_mut().for_each(|card| card.name += " Jr.");
    assert_eq!(
        counts(import(&boss, sheet(&cards), json!({})).await)[..2],
        [0, cards.len() as i64]
    );
    assert_eq!(
        server
            .sibling(None)
            .await
            .stranger()
            .query(
                &format!("{{ game(id: {}) {{ {roster} }} }}", game.id),
                json!({})
            )
            .await
            .ok(),
        before
    );
    assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");

    let computer = game
        .home
        .mutate(
            "gameCreate",
            json!({ "deckId": game.home.deck, "mode": "VS_AI" }),
            "game { away { roster { name } } }",
        )
        .await
        .ok();
    assert!(
        computer["game"]["away"]["roster"][0]["name"]
            .text()
            .ends_with(" Jr."),
        "a node drew from its stale copy"
    );
    cards.iter_mut().for_each(|card| card.points = 900);
    assert_eq!(
        import(&boss, sheet(&cards), json!({})).await.refusal(),
        "CARD_SET_UNFIT at files"
    );
}

#[tokio::test]
async fn the_operator_checks_imports_and_exports_a_sheet() {
    let dir = TempDir::new().unwrap();
    let database = TestDatabase::new();
    fs::write(dir.path().join("own.csv"), format!("{SHEET}{BAD_ROW}")).unwrap();
    let run = async |arguments: &str| {
        let mut command = dugout(dir.path());
        let output = command
            .env("DATABASE_URL", database.url())
            .current_dir(dir.path())
            .arg("cards")
            .args(arguments.split(' '))
            .output()
            .await
            .unwrap();
        (
            output.status.success(),
            String::from_utf8(
                [
                    output.stdout,
                    if arguments.contains("json") {
                        Vec::new()
                    } else {
                        output.stderr
                    },
                ]
                .concat(),
            )
            .unwrap(),
        )
    };
    let (is_clean, checked) = run("check own.csv --json").await;
    let checked: Value = serde_json::from_str(&checked).unwrap();
    assert_eq!(
        (
            is_clean,
            checked["cards"].each("/points"),
            checked["errors"].each("/row")
        ),
        (false, vec![json!(300), json!(400)], vec![json!(4)])
    );
    assert_eq!(
        checked["cards"][1]["faces"].list()[16..],
        ["FB", "BB", "1B", "1B"]
    );

    for (arguments, succeeds, expected) in [
        (
            "check own.csv",
            false,
            "Hitters: 1. Pitchers: 1. Errors: 1.",
        ),
        ("check none.csv", false, "cannot read none.csv"),
        ("import own.csv", false, "nothing was stored"),
        (
            "import own.csv --skip-bad-rows --dry-run",
            true,
            "It would import own: 2 added",
        ),
        ("export own", false, "there is no set `own`"),
        (
            "import own.csv --skip-bad-rows",
            true,
            "Imported own: 2 added",
        ),
    ] {
        let (succeeded, said) = run(arguments).await;
        assert!(
            succeeded == succeeds && said.contains(expected),
            "{arguments}: {said}"
        );
    }
    fs::write(dir.path().join("own.csv"), run("export own").await.1).unwrap();
    fs::write(
        dir.path().join("set"),
        run("export own --format json").await.1,
    )
    .unwrap();
    for arguments in ["import own.csv", "import set"] {
        assert!(
            run(arguments)
                .await
                .1
                .contains("Imported own: 0 added, 0 updated, 2 unchanged")
        );
    }
}
