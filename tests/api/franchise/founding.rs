//! Founding a league, and its form of rules.

use super::{Franchise, settings};
use crate::support::{Json, Manager, Reply, Server, Value, json};

async fn found(founder: &Manager, mut input: Value) -> Reply {
    input
        .as_object_mut()
        .unwrap()
        .entry("name")
        .or_insert("Valley League".into());
    founder
        .mutate(
            "leagueFound",
            input,
            "league { id slug joinUrl viewerTeam { id name } }",
        )
        .await
}

fn value_of(groups: &Value, key: &str) -> Value {
    let mut all = groups
        .list()
        .iter()
        .flat_map(|group| group["settings"].list());
    all.find(|setting| setting["key"] == key).unwrap()["value"].clone()
}

#[tokio::test]
async fn a_founder_gets_a_team_fifteen_computer_clubs_and_a_draft() {
    let server = Server::start().await;
    let founder = server.register("founder").await;
    let input = json!({ "name": "Valley League", "teams": 16, "divisions": 4 });
    let league = founder.call("Found", input).await.ok()["league"].take();

    let fields = "kind commissioners { username } franchise { year phase }
        draft { status rounds order { id isAutopilot division { name } cards { totalCount } } }";
    let read = founder.read(&league["id"], "League", fields).await;
    assert_eq!(read["kind"], "FRANCHISE");
    assert_eq!(read["commissioners"], json!([{ "username": "founder" }]));
    assert_eq!(read["franchise"], json!({ "year": 1, "phase": "DRAFT" }));
    assert_eq!(read["draft"]["status"], "PENDING");
    assert_eq!(read["draft"]["rounds"], 32);
    let teams = read["draft"]["order"].list();
    assert_eq!(teams.len(), 16);
    for team in teams {
        assert_eq!(
            team["isAutopilot"],
            team["id"] != league["viewerTeam"]["id"]
        );
        assert_eq!(team["cards"]["totalCount"], 0);
        assert_eq!(
            teams
                .iter()
                .filter(|other| other["division"] == team["division"])
                .count(),
            4
        );
    }
}

#[tokio::test]
async fn a_founder_of_a_collecting_league_gets_a_starter_deck() {
    let server = Server::start().await;
    let founder = server.register("founder").await;
    let league = found(&founder, json!({ "kind": "COLLECTING" })).await.ok()["league"].take();
    let team = founder
        .read(
            &league["viewerTeam"]["id"],
            "Team",
            "decks { isValid } roster { players { status } }",
        )
        .await;
    assert_eq!(
        team,
        json!({ "decks": [{ "isValid": true }], "roster": null })
    );
    let settle = founder
        .mutate("claimsSettle", json!({ "leagueId": league["id"] }), "")
        .await;
    assert_eq!(settle.refusal(), "NOT_A_FRANCHISE");
}

#[tokio::test]
async fn the_operator_says_how_many_leagues_a_user_may_found() {
    let server =
        Server::start_with(|setup| setup.service.leagues_a_user = "2".parse().unwrap()).await;
    let founder = server.register("founder").await;
    let input = |key: &str| json!({ "kind": "FRANCHISE", "teams": 2, "idempotencyKey": key });
    let first = found(&founder, input("a")).await.ok();
    assert_eq!(found(&founder, input("a")).await.ok(), first);

    let (second, third) = tokio::join!(found(&founder, input("b")), found(&founder, input("c")));
    let mut refusals = [second.refusal(), third.refusal()];
    refusals.sort();
    assert_eq!(refusals, ["", "LIMIT_REACHED"]);
    let viewer = founder
        .query("{ viewer { mayFoundLeague } }", json!({}))
        .await
        .ok();
    assert_eq!(viewer["mayFoundLeague"], false);

    server.appoint("founder", None).await;
    let by_admin = found(&founder, input("d")).await.ok();
    assert_ne!(by_admin["league"]["slug"], first["league"]["slug"]);
}

#[tokio::test]
async fn a_bad_answer_founds_nothing_and_names_its_field() {
    let server = Server::start().await;
    let founder = server.register("founder").await;
    let before = server.rows("SELECT count(*) FROM leagues").await;
    for (mut input, refusal) in [
        (json!({ "teams": 1 }), "INVALID_INPUT at teams"),
        (json!({ "teams": 33 }), "INVALID_INPUT at teams"),
        (
            json!({ "teams": 4, "divisions": 3 }),
            "INVALID_INPUT at divisions",
        ),
        (json!({ "name": " " }), "INVALID_INPUT at name"),
        (
            json!({ "settings": settings(&[("draft.rounds", "many")]) }),
            "INVALID_RULES at settings.draft.rounds",
        ),
        (
            json!({ "settings": settings(&[("draft.pick_seconds", "29")]) }),
            "INVALID_RULES at settings.draft.pick_seconds",
        ),
        (
            json!({ "settings": settings(&[("packs.cards", "5")]) }),
            "INVALID_INPUT at settings.0.key",
        ),
        (
            json!({ "start": "REAL_CLUBS", "teamName": "Nowhere" }),
            "TEAM_NOT_FOUND at teamName",
        ),
    ] {
        input["kind"] = "FRANCHISE".into();
        assert_eq!(
            found(&founder, input.clone()).await.refusal(),
            refusal,
            "{input}"
        );
    }
    assert_eq!(server.rows("SELECT count(*) FROM leagues").await, before);
}

#[tokio::test]
async fn every_setting_of_the_form_can_be_saved_as_it_is_shown() {
    let server = Server::start().await;
    let founder = server.register("founder").await;
    for kind in ["FRANCHISE", "COLLECTING"] {
        let league = found(&founder, json!({ "kind": kind })).await.ok()["league"]["id"].take();
        let read = async || {
            founder
                .read(&league, "League", "settings { settings { key value } }")
                .await["settings"]
                .take()
        };
        let shown = read().await;
        let all: Value = shown
            .list()
            .iter()
            .flat_map(|group| group["settings"].list().to_vec())
            .collect();
        founder
            .mutate(
                "leagueSettingsSet",
                json!({ "leagueId": league, "settings": all }),
                "",
            )
            .await
            .ok();
        assert_eq!(read().await, shown);
    }
}

#[tokio::test]
async fn the_form_changes_the_rules_and_refuses_a_stale_edit() {
    let (_server, league) = Franchise::start(2, 2, &[]).await;
    league
        .set_rules(&[("draft.rounds", "30"), ("deck.points_cap", "")])
        .await
        .ok();
    let read = league
        .read("settings { settings { key value } } draft { rounds }")
        .await;
    assert_eq!(value_of(&read["settings"], "deck.points_cap"), "");
    assert_eq!(read["draft"]["rounds"], 30);
    assert_eq!(
        league.boss().read_team("draftPicks { id }").await["draftPicks"]
            .list()
            .len(),
        30 + 25
    );

    let mut input = json!({ "settings": settings(&[("draft.rounds", "31")]), "baseVersion": 1 });
    assert_eq!(
        league
            .run("leagueSettingsSet", input.clone())
            .await
            .refusal(),
        "STALE_RULES at baseVersion"
    );
    input["leagueId"] = league.id.clone();
    assert_eq!(
        league.gms[1]
            .mutate("leagueSettingsSet", input, "")
            .await
            .refusal(),
        "!FORBIDDEN"
    );
}

#[tokio::test]
async fn a_franchise_has_no_packs_market_or_second_deck() {
    let (server, league) = Franchise::drafted(1, 2, &[]).await;
    let gm = league.boss();
    let card = league.cards(&gm.team, "RESERVE").await[0]["id"].take();
    let deck = gm.read_team("roster { deck { id } }").await["roster"]["deck"]["id"].take();
    let before = server.snapshot().await;
    for (name, input) in [
        ("packBuy", json!({ "teamId": gm.team, "kind": "STANDARD" })),
        ("listingCreate", json!({ "cardId": card, "price": 10 })),
        (
            "cardsQuickSell",
            json!({ "teamId": gm.team, "cardIds": [card] }),
        ),
        ("cardCraft", json!({ "teamId": gm.team, "cardIds": [card] })),
        ("gauntletStart", json!({ "teamId": gm.team })),
        ("deckDelete", json!({ "deckId": deck })),
        (
            "teamCreate",
            json!({ "league": "valley-league", "name": "A second" }),
        ),
    ] {
        let refusal = gm.mutate(name, input, "").await.refusal();
        assert!(
            !refusal.is_empty() && !refusal.starts_with('!'),
            "{name}: {refusal}"
        );
    }
    assert_eq!(server.snapshot().await, before);
}

#[tokio::test]
async fn a_real_season_gives_each_club_its_own_players_and_division() {
    let server = Server::start().await;
    let founder = server.register("founder").await;
    for set in ["season-2025-2", "season-2000-2"] {
        let rules = settings(&[("card_set", set)]);
        let input = json!({ "kind": "FRANCHISE", "start": "REAL_CLUBS", "teamName": "new york yankees", "settings": rules });
        let league = found(&founder, input).await.ok()["league"].take();
        let fields = "name division { name } roster { deck { isValid } players { card { template { club } } } }";
        let team = founder
            .read(&league["viewerTeam"]["id"], "Team", fields)
            .await;
        assert_eq!(team["name"], "New York Yankees");
        assert_eq!(team["division"]["name"], "AL East");
        assert_eq!(team["roster"]["deck"]["isValid"], true);
        let clubs = team["roster"]["players"].each("/card/template/club");
        assert!(
            clubs.len() >= 20 && clubs.iter().all(|club| *club == team["name"]),
            "{clubs:?}"
        );

        let open = founder.mutate(
            "seasonOpen",
            json!({ "leagueId": league["id"] }),
            "competition { fixtures { totalCount } }",
        );
        assert_eq!(
            open.await.ok()["competition"]["fixtures"]["totalCount"],
            30 * 162 / 2
        );
    }
    server.audit_is_clean().await;
}
