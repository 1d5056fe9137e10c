//! The active roster, the rotation, the lineups and the injured list.

use super::{Franchise, is_told};
use crate::support::{Json, Manager, Value, eventually, json, uuid};

const PLAN: &str = "roster {
    rotation { id } lineupAgainstLeft { card { id } position }
    deck { isValid version cards { id } lineup { card { id } position } }
}";

async fn plan_of(gm: &Manager) -> Value {
    gm.read_team(PLAN).await["roster"].take()
}

fn as_input(lineup: &Value) -> Vec<Value> {
    let entry =
        |entry: &Value| json!({ "cardId": entry["card"]["id"], "position": entry["position"] });
    lineup.list().iter().map(entry).collect()
}

#[tokio::test]
async fn a_roster_is_public_and_its_plans_are_not() {
    let (server, league) = Franchise::drafted(1, 2, &[]).await;
    assert_eq!(league.cards(&league.teams[0], "ACTIVE").await.len(), 26);
    assert_eq!(league.cards(&league.teams[0], "RESERVE").await.len(), 6);
    assert_eq!(plan_of(league.boss()).await["rotation"].list().len(), 5);
    let spied = server.stranger().read(&league.teams[0], "Team", PLAN).await;
    assert_eq!(
        spied["roster"],
        json!({ "rotation": null, "lineupAgainstLeft": null, "deck": null })
    );
}

#[tokio::test]
async fn a_drop_that_leaves_no_legal_deck_is_refused_with_the_reason() {
    let (server, league) = Franchise::drafted(1, 2, &[]).await;
    let gm = league.boss();
    let players = league.players(&gm.team).await;
    let pitchers = players
        .iter()
        .filter(|player| player["card"]["template"]["kind"] == "PITCHER");
    let mut refusal = Value::Null;
    for pitcher in pitchers {
        let errors = gm
            .for_team("playerDrop", json!({ "cardId": pitcher["card"]["id"] }))
            .await
            .user_errors();
        refusal = errors.list().first().cloned().unwrap_or(refusal);
        assert_eq!(plan_of(gm).await["deck"]["isValid"], true);
    }
    assert_eq!(refusal["code"], "ILLEGAL_ROSTER");
    assert!(
        refusal["message"]
            .text()
            .contains("could not field a legal deck"),
        "{refusal}"
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_bad_roster_is_refused_and_the_old_one_stays() {
    let (_server, league) = Franchise::drafted(2, 2, &[]).await;
    let gm = league.boss();
    let plan = plan_of(gm).await;
    let active = plan["deck"]["cards"].each("/id");
    let hitter = &plan["deck"]["lineup"][0]["card"]["id"];
    let with_anothers = [&active[1..], &league.spares(1).await[..1]].concat();
    for (input, refusal) in [
        (
            json!({ "activeCardIds": active, "version": 99 }),
            "STALE_DECK at version",
        ),
        (
            json!({ "activeCardIds": active[1..] }),
            "ILLEGAL_ROSTER at activeCardIds",
        ),
        (
            json!({ "activeCardIds": with_anothers }),
            "CARD_NOT_OWNED at activeCardIds",
        ),
        (
            json!({ "activeCardIds": active, "rotation": [hitter] }),
            "INVALID_STARTING_PITCHER at rotation.0",
        ),
    ] {
        assert_eq!(gm.for_team("rosterSet", input).await.refusal(), refusal);
    }
    assert_eq!(plan_of(gm).await, plan);
}

#[tokio::test]
async fn games_follow_the_rotation_and_the_lineup_for_the_starters_hand() {
    let (_server, league) =
        Franchise::drafted(1, 2, &[("game.innings", "3"), ("season.series_games", "4")]).await;
    let gm = league.boss();
    let plan = plan_of(gm).await;
    let mut rotation = plan["rotation"].each("/id");
    rotation.reverse();
    let against_right = as_input(&plan["deck"]["lineup"]);
    let against_left: Vec<_> = against_right.iter().rev().cloned().collect();
    let input = json!({
        "activeCardIds": plan["deck"]["cards"].each("/id"),
        "rotation": rotation,
        "lineup": against_right,
        "lineupAgainstLeft": against_left,
    });
    gm.for_team("rosterSet", input).await.ok();
    let season = league.open_season(4, 0).await;
    league.simulate(&season, "END").await;

    let fields = "fixtures { nodes { homeTeam { id } game { id } } }";
    let fixtures = gm.read(&season, "Competition", fields).await["fixtures"]["nodes"].take();
    for (fixture, starter) in fixtures.list().iter().zip(&rotation) {
        let side = "{ pitching { player { cardId card { hand } } } batting { player { cardId } } }";
        let fields = format!("boxScore {{ home {side} away {side} }}");
        let boxes = gm.read(&fixture["game"]["id"], "Game", &fields).await["boxScore"].take();
        let [own, other] = if fixture["homeTeam"]["id"] == gm.team {
            ["home", "away"]
        } else {
            ["away", "home"]
        };
        assert_eq!(boxes[own]["pitching"][0]["player"]["cardId"], *starter);
        let is_lefty = boxes[other]["pitching"][0]["player"]["card"]["hand"] == "LEFT";
        let lineup = if is_lefty {
            &against_left
        } else {
            &against_right
        };
        assert_eq!(
            boxes[own]["batting"][0]["player"]["cardId"],
            lineup[0]["cardId"]
        );
    }
}

#[tokio::test]
async fn a_player_who_is_ruled_out_misses_his_games_and_comes_back() {
    let (server, league) = Franchise::drafted(2, 2, &[("game.innings", "3")]).await;
    let gm = &league.gms[1];
    let card = plan_of(gm).await["deck"]["lineup"][0]["card"]["id"].take();
    let rule_out = |by: usize, games| {
        league.gms[by].mutate(
            "playerRuleOut",
            json!({ "cardId": card, "games": games }),
            "",
        )
    };
    rule_out(1, 3).await.ok();
    assert_eq!(rule_out(1, 2).await.refusal(), "INVALID_INPUT at games");
    rule_out(0, 2).await.ok();
    is_told(gm, "A commissioner ruled").await;
    assert_eq!(league.cards(&gm.team, "INJURED").await[0]["id"], card);
    assert_eq!(plan_of(gm).await["deck"]["isValid"], true);

    let season = league.open_season(4, 0).await;
    league.simulate(&season, "NEXT_GAME").await;
    assert_eq!(league.cards(&gm.team, "INJURED").await.len(), 1);
    league.simulate(&season, "NEXT_GAME").await;
    eventually("he is back", async || {
        league
            .cards(&gm.team, "INJURED")
            .await
            .is_empty()
            .then_some(())
    })
    .await;
    let played = format!("SELECT FROM stat_lines WHERE card_id = '{}'", uuid(&card));
    assert_eq!(server.rows(&played).await, json!([]));
    assert_eq!(
        league
            .transactions("INJURED, RECOVERED")
            .await
            .each("/kind"),
        ["RECOVERED", "INJURED", "INJURED"]
    );
}

#[tokio::test]
async fn rules_under_which_a_team_has_no_legal_deck_are_refused() {
    let (_server, league) = Franchise::drafted(1, 2, &[]).await;
    let refusal = league
        .set_rules(&[("deck.points_cap", "2000")])
        .await
        .refusal();
    assert!(refusal.starts_with("ILLEGAL_ROSTER"), "{refusal}");
    assert_eq!(league.read("version").await["version"], 1);
}
