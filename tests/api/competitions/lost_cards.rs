//! A deck that has lost a card, in a scheduled game.

use super::{deadlines::one_game, *};
use crate::fair_play::news;

/// Lists the pitchers of the manager's deck, with the starter first.
async fn staff(manager: &Manager) -> Vec<Value> {
    let fields = "cards { id template { name pitcher { ip } } } startingPitcher { id }";
    let deck = manager.read(&manager.deck, "Deck", fields).await;
    let mut pitchers = deck["cards"].list().to_vec();
    pitchers.retain(|card| !card["template"]["pitcher"].is_null());
    pitchers.sort_by_key(|card| card["id"] != deck["startingPitcher"]["id"]);
    pitchers
}

fn name(card: &Value) -> &str {
    card["template"]["name"].text()
}

#[tokio::test]
async fn two_teams_that_swap_a_reliever_are_warned_and_play_with_mended_decks() {
    let (mut field, fixture) = one_game("ASYNC").await;
    let [home, away] = field.sides(&fixture).map(Clone::clone);
    let given = staff(&home).await.pop().unwrap();
    let taken = staff(&away).await.pop().unwrap();
    field
        .server
        .sql("UPDATE cards SET is_tradeable = true")
        .await
        .unwrap();
    let goods = |card: &Value| json!({ "cardIds": [card["id"]] });
    let offer = home.offer(&away, goods(&given), goods(&taken)).await;
    away.accept(&offer, 1).await.ok();

    let opponent = away.read_team("name").await["name"].take();
    let lost = format!("Your deck \"Starter deck\" has lost {}.", name(&given));
    let mended = format!("with {} brought in from your collection.", name(&taken));
    let game = format!("game against {}", opponent.text());
    let warning = format!("{lost} Unless you edit it first, your {game} will be played {mended}");
    assert_eq!(
        news(&field.server, &home, "DECK_AT_RISK").await,
        [warning.as_str()]
    );
    let lobby = home
        .read(
            &fixture["game"]["id"],
            "Game",
            "deckWarning { message deckId }",
        )
        .await;
    assert_eq!(
        lobby["deckWarning"],
        json!({ "message": warning, "deckId": home.deck })
    );
    let spectator = field
        .boss
        .read(&fixture["game"]["id"], "Game", "deckWarning { message }")
        .await;
    assert!(spectator["deckWarning"].is_null());

    field.wait(TimeDelta::hours(10)).await;
    let end = field
        .until(&fixture, "it has a result", |now| now["winner"].is_string())
        .await;
    assert_eq!(end["game"]["status"], "COMPLETED");
    let [home, away] = field.sides(&fixture);
    let told = news(&field.server, home, "DECK_MENDED").await;
    assert!(
        told[0].starts_with(&format!("{lost} Your {game} started {mended}")),
        "{told:?}"
    );
    assert_eq!(news(&field.server, away, "DECK_MENDED").await.len(), 1);
    let saved = home.read(&home.deck, "Deck", "errors { message }").await;
    let not_owned = format!("The team does not own {}.", name(&given));
    assert_eq!(saved["errors"].each("/message"), [not_owned]);
}

#[tokio::test]
async fn a_deck_that_lost_its_starter_before_the_season_is_warned_of_and_can_be_readied() {
    let field = Field::of(2).await;
    let starter = staff(&field.managers[0]).await.remove(0);
    field
        .server
        .sql("UPDATE cards SET is_tradeable = true")
        .await
        .unwrap();
    let moved = json!({ "cardIds": [starter["id"]], "teamId": field.managers[1].team });
    field
        .boss
        .mutate_with_reason("cardsMove", moved, "")
        .await
        .ok();
    assert!(
        news(&field.server, &field.managers[0], "DECK_AT_RISK")
            .await
            .is_empty()
    );

    let field = field
        .enter("seasonCreate", json!({ "meetings": 1, "terms": {} }))
        .await;
    let fixture = field.open().await.remove(0);
    let warnings = news(&field.server, &field.managers[0], "DECK_AT_RISK").await;
    assert!(
        warnings.len() == 1 && warnings[0].contains(name(&starter)),
        "{warnings:?}"
    );
    field.play(&fixture).await;
    field
        .until(&fixture, "it is played", |now| {
            now["game"]["status"] == "COMPLETED"
        })
        .await;
}

#[tokio::test]
async fn a_deck_beyond_mending_forfeits_and_that_counts_in_the_standings_and_the_record() {
    let (mut field, fixture) = one_game("ASYNC").await;
    let [home, away] = field.sides(&fixture);
    field
        .server
        .sql("UPDATE cards SET is_tradeable = true")
        .await
        .unwrap();
    let moved = json!({ "cardIds": json!(staff(home).await).each("/id"), "teamId": away.team });
    field
        .boss
        .mutate_with_reason("cardsMove", moved, "")
        .await
        .ok();
    let warnings = news(&field.server, home, "DECK_AT_RISK").await;
    assert!(warnings[0].contains("or you forfeit"), "{warnings:?}");

    field.wait(TimeDelta::hours(10)).await;
    field
        .until(&fixture, "it is forfeited", |now| now["winner"] == "AWAY")
        .await;
    assert_eq!(
        field
            .boss
            .read(&fixture["id"], "Fixture", "isForfeit")
            .await["isForfeit"],
        true
    );
    // A lobby lapses once a heartbeat has come after its deadline, which takes a clock that moves.
    field.server.clock.advance(TimeDelta::seconds(2));
    let [home, away] = field.sides(&fixture);
    for (manager, why) in [
        (home, "You had no legal deck"),
        (away, "They had no legal deck"),
    ] {
        let told = eventually("the lobby lapses", async || {
            news(&field.server, manager, "GAME_OVER").await.pop()
        });
        let told = told.await;
        assert!(
            told.ends_with(&format!("by forfeit. {why} at the deadline.")),
            "{told}"
        );
    }
    let table = field
        .read("standings { wins losses team { record { wins losses } } }")
        .await;
    assert_eq!(table["standings"].each("/wins"), [1, 0]);
    assert_eq!(table["standings"].each("/team/record/wins"), [1, 0]);
    assert_eq!(table["standings"].each("/team/record/losses"), [0, 1]);

    for (filter, wins) in [
        (
            "isForfeit: true, mode: ASYNC, isPlayoff: false, from: \"2000-01-01T00:00:00Z\"".into(),
            1,
        ),
        (
            format!("competitionId: {}, opponentTeamId: {}", field.id, home.team),
            1,
        ),
        (format!("leagueId: {}", field.boss.league), 1),
        (format!("opponentTeamId: {}", field.boss.team), 0),
        ("isForfeit: false".into(), 0),
        ("isRanked: true".into(), 0),
        ("mode: LIVE".into(), 0),
        ("year: 1999".into(), 0),
    ] {
        let team = away
            .read_team(&format!("record(filter: {{ {filter} }}) {{ wins }}"))
            .await;
        assert_eq!(team["record"]["wins"], wins, "{filter}");
    }
}
