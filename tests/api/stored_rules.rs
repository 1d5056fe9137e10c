//! A stored league goes on playing by the rules that it had, whatever today's defaults and checks are.

use domain::{
    game::RestRule,
    league::{LeagueRules, stored},
};

use crate::support::*;

/// A file that leaves every setting to its default.
const BARE: &str = r#"
format = 1
slug = "dynasty"
name = "Dynasty"
card_set = "season-2025"
"#;

/// A file with the settings that are stored in a special way.
const UNUSUAL: &str = r#"
time_zone = "America/Chicago"
theme.logo = "https://images.example.com/a.png"
membership.admission = "invitation"
game.selection.dice = [6, 6, 20]
clock.async = { decision_seconds = 600, bank_seconds = 5 }
deck.points_cap = false
archive.after_days = false
upstream.url = "https://league.example/v1"
charts."a slugger" = "SO 1-5, 1B 6-17, HR 18+"
"#;

async fn read_dynasty(server: &Server, fields: &str) -> Value {
    let query = format!("{{ league(slug: \"dynasty\") {{ {fields} }} }}");
    server.stranger().query(&query, json!({})).await.ok()
}

async fn innings(server: &Server) -> Value {
    read_dynasty(server, "gameRules { innings }").await["gameRules"]["innings"].clone()
}

/// Makes the stored rules of `dynasty` what another release might have written.
async fn change_stored_rules(server: &Server, assignment: &str) {
    let change = format!(
        "ALTER TABLE league_rules DISABLE TRIGGER append_only;
         UPDATE league_rules SET {assignment} FROM leagues WHERE id = league_id AND slug = 'dynasty'"
    );
    server.sql(&change).await.unwrap();
}

#[test]
fn every_setting_is_read_back_as_it_was_written() {
    for source in [BARE, DYNASTY, &format!("{BARE}{UNUSUAL}")] {
        let mut rules = LeagueRules::parse(source).unwrap();
        let text = stored::write(&rules).unwrap();
        assert_eq!(stored::read(stored::FORMAT, &text).unwrap(), rules);
        // A release that changes a default must expect the old value here.
        if source != DYNASTY {
            rules.rest.rule = RestRule::Starts;
        }
        assert_eq!(stored::read_bare_file(source).unwrap(), rules);
    }
}

#[tokio::test]
async fn a_version_is_stored_with_its_defaults_and_keeps_them() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    boss.apply(BARE).await.ok();
    let rows = server
        .rows("SELECT format, rules FROM league_rules WHERE version = 2")
        .await;
    assert_eq!(rows[0]["format"], stored::FORMAT);
    let rules = rows[0]["rules"].text();
    for setting in ["innings = 9", "fee_percent = 5", "time_zone = \"UTC\""] {
        assert!(rules.contains(setting), "{setting} in {rules}");
    }

    // This is what a release whose default was seven innings would have stored.
    change_stored_rules(
        &server,
        "rules = replace(rules, 'innings = 9', 'innings = 7')",
    )
    .await;
    server.prepare().await;
    assert_eq!(innings(&server).await, 7);
    assert_eq!(boss.read_league("source").await["source"], BARE);
}

#[tokio::test]
async fn a_stored_value_that_would_be_refused_today_still_opens() {
    let server = Server::start().await;
    let boss = server.commissioner_of("dynasty").await;
    let too_long = DYNASTY.replace("innings = 9", "innings = 19");
    assert_eq!(
        boss.apply(&too_long).await.refusal(),
        "INVALID_RULES at source.game.innings"
    );

    change_stored_rules(
        &server,
        "rules = replace(rules, 'innings = 9', 'innings = 19')",
    )
    .await;
    assert_eq!(innings(&server).await, 19);
}

#[tokio::test]
async fn a_version_that_has_only_its_file_is_filled_in_at_start_up_unchecked() {
    let server = Server::start().await;
    server.amend_league("innings = 9", "innings = 19").await;
    assert_eq!(innings(&server).await, 19);

    tokio::join!(server.prepare(), server.prepare());
    let filled = "SELECT version FROM league_rules WHERE rules LIKE '%innings = 19%'";
    assert_eq!(server.rows(filled).await.each("/version"), [1, 1]);
    assert_eq!(innings(&server).await, 19);
}

#[tokio::test]
async fn a_league_that_cannot_be_read_hides_no_other() {
    for damage in ["rules = 'not TOML'", "format = 99"] {
        let server = Server::start().await;
        change_stored_rules(&server, damage).await;
        assert_eq!(listed_slugs(&server).await, ["classic"], "{damage}");
        let by_name = service::holdings::leagues::by_slug(&server.app, "dynasty").await;
        assert!(matches!(by_name, Err(service::Error::Internal(_))));
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_read_does_not_stop_a_node_from_starting() {
    let server = Server::start().await;
    server.amend_league("name = \"Dynasty\"", "name =").await;
    server.prepare().await;
    assert_eq!(listed_slugs(&server).await, ["classic"]);
}

async fn listed_slugs(server: &Server) -> Vec<Value> {
    let reply = server
        .stranger()
        .query("{ leagues { slug } }", json!({}))
        .await;
    reply.ok().each("/slug")
}
