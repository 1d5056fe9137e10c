//! A league that exists already comes in from its sheets.

use super::Franchise;
use crate::{
    card_import::files,
    support::{Json, Manager, Server, Value, json},
};

const TEAMS: &str = "Team,GM,Division\nHerons,,East\nVoles,,East\nOtters,,West\nMoles,,West\n";
const NAMES: [&str; 4] = ["Herons", "Voles", "Otters", "Moles"];

/// A sheet of four whole rosters, which the computer has drafted in another league.
async fn drafted_sheet(source: &Franchise) -> String {
    let mut sheet = String::from("Team,Card key\n");
    for (name, team) in NAMES.iter().zip(&source.teams) {
        let cards = source
            .boss()
            .read(
                team,
                "Team",
                "roster { players { card { template { key } } } }",
            )
            .await;
        for key in cards["roster"]["players"].each("/card/template/key") {
            sheet += &format!("{name},{}\n", key.text());
        }
    }
    sheet
}

async fn empty_league(founder: &Manager) -> Value {
    let input = json!({ "name": "From sheets", "kind": "FRANCHISE", "start": "SHEETS" });
    founder
        .mutate("leagueFound", input, "league { id }")
        .await
        .ok()["league"]["id"]
        .take()
}

async fn import(founder: &Manager, league: &Value, rosters: &str) -> Value {
    let sheets = [
        files("teams.csv", TEAMS)[0].take(),
        files("rosters.csv", rosters)[0].take(),
    ];
    let fields = "report { teamsAdded cardsAdded problems { row message } }";
    let reply = founder
        .mutate(
            "leagueImport",
            json!({ "leagueId": league, "files": sheets }),
            fields,
        )
        .await;
    reply.0["data"]["leagueImport"].clone()
}

#[tokio::test]
async fn sheets_bring_the_divisions_and_the_rosters_and_no_draft_is_needed() {
    let (server, source) = Franchise::drafted(1, 4, &[]).await;
    let founder = source.boss();
    let league = empty_league(founder).await;
    let sheet = drafted_sheet(&source).await;
    let first = import(founder, &league, &sheet).await;
    assert_eq!(first["userErrors"], json!([]));
    assert_eq!(first["report"]["teamsAdded"], 4);
    assert_eq!(
        import(founder, &league, &sheet).await["report"]["cardsAdded"],
        0
    );

    let fields = "draft { id } franchise { phase openTeams { name isAutopilot division { name } roster { players { status } } } }";
    let read = founder.read(&league, "League", fields).await;
    assert_eq!(
        [&read["draft"], &read["franchise"]["phase"]],
        [&Value::Null, &json!("PRESEASON")]
    );
    let teams = &read["franchise"]["openTeams"];
    assert_eq!(teams.each("/name"), NAMES);
    assert_eq!(teams.each("/isAutopilot"), [true; 4]);
    assert_eq!(
        teams.each("/division/name"),
        ["East", "East", "West", "West"]
    );
    assert!(
        teams
            .each("/roster/players")
            .iter()
            .all(|players| players.list().len() == 32)
    );

    founder
        .mutate("leagueJoin", json!({ "leagueId": league }), "")
        .await
        .ok();
    let opened = founder
        .mutate(
            "seasonOpen",
            json!({ "leagueId": league }),
            "competition { divisions { name } }",
        )
        .await
        .ok();
    assert_eq!(
        opened["competition"]["divisions"].each("/name"),
        ["East", "West"]
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_player_on_two_rosters_is_named_and_nothing_is_stored() {
    let server = Server::start().await;
    let founder = server.register("founder").await;
    let league = empty_league(&founder).await;
    let sheet = "Team,Player\nHerons,Aaron Judge\nHerons,Juan Soto\nVoles,aaron judge\n";
    let problems = import(&founder, &league, sheet).await["userErrors"].take();
    assert_eq!(problems.each("/code"), ["INVALID_ROW"]);
    let message = problems[0]["message"].text();
    let both_rows = "row 4: Aaron Judge is on two rosters: Herons (rosters.csv, row 2) and Voles.";
    assert!(message.contains(both_rows), "{message}");
    assert_eq!(server.rows("SELECT FROM roster_players").await, json!([]));
}
