use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn the_best_seeds_get_byes_and_the_bracket_advances_once_for_all_to_see() {
    let field = Field::of(5).await;
    field
        .server
        .sql("UPDATE teams SET rating = 1200 + right(name, 1)::integer WHERE name LIKE 'team_'")
        .await
        .unwrap();
    let field = field
        .enter(
            "tournamentCreate",
            json!({ "terms": { "bestOf": 3, "prizes": [700] } }),
        )
        .await;
    let bracket = field
        .read("bracket { isBye top { team { name } } bottom { team { name } } }")
        .await["bracket"]
        .take();
    assert_eq!(
        bracket.each("/isBye"),
        [true, false, true, true, false, false, false]
    );
    assert_eq!(bracket[0]["top"]["team"]["name"], "team5");
    assert_eq!(
        [
            &bracket[1]["top"]["team"]["name"],
            &bracket[1]["bottom"]["team"]["name"]
        ],
        ["team2", "team1"]
    );

    let query = format!(
        "subscription {{ competitionUpdated(competitionId: {}) {{ status champion {{ id }} }} }}",
        field.id
    );
    let mut spectator = field.server.follow(&field.server.stranger(), &query).await;
    assert_eq!(spectator.next().await.unwrap()["status"], "ACTIVE");
    while let [fixture, ..] = &*field.open().await {
        field.play(fixture).await;
        field
            .until(fixture, "it has a result", |now| now["winner"].is_string())
            .await;
        let racing = (0..3).map(|_| {
            service::league_life::competitions::advance(
                &field.server.app,
                field.id.text().parse().unwrap(),
            )
        });
        assert!(join_all(racing).await.iter().all(Result::is_ok));
    }
    let champion = eventually("the end is told", async || {
        Some(spectator.next().await?["champion"].take()).filter(Value::is_object)
    })
    .await;
    assert_eq!(field.read("champion { id }").await["champion"], champion);
    let games = field.server.rows("SELECT status FROM games").await;
    assert_eq!(
        games.each("/status"),
        vec!["completed"; field.fixtures().await.len()]
    );
    assert!((8..=12).contains(&games.list().len()));
    assert_eq!(
        field
            .server
            .rows("SELECT amount FROM ledger_transfers WHERE reason = 'prize'")
            .await
            .each("/amount"),
        [700]
    );
}

#[tokio::test]
async fn a_corrected_winner_goes_on_until_the_next_game_has_begun() {
    let field = Field::of(4)
        .await
        .enter(
            "tournamentCreate",
            json!({ "seeding": "AS_GIVEN", "terms": { "finalBestOf": 3 } }),
        )
        .await;
    let semis = field.open().await;
    for semi in &semis {
        field.award(semi, "HOME").await.ok();
    }
    let finalists = async || {
        let last = field.open().await.remove(0);
        (
            field.sides(&last).map(|side| {
                field
                    .managers
                    .iter()
                    .position(|manager| manager.team == side.team)
                    .unwrap()
            }),
            last,
        )
    };
    assert_eq!(finalists().await.0, [0, 1]);
    field.award(&semis[0], "AWAY").await.ok();
    let (seeds, last) = finalists().await;
    assert_eq!(seeds, [1, 3]);

    field.play(&last).await;
    assert_eq!(
        field.award(&semis[0], "HOME").await.refusal(),
        "RESULT_IS_FINAL at winner"
    );
    assert_eq!(
        field.award(&last, "HOME").await.refusal(),
        "GAME_NOT_PENDING at fixtureId"
    );
}

#[tokio::test]
async fn a_correction_seeds_playoffs_again_that_have_not_begun() {
    let field = Field::of(2)
        .await
        .enter(
            "seasonCreate",
            json!({ "meetings": 1, "playoffTeams": 2, "terms": {} }),
        )
        .await;
    let game = field.open().await.remove(0);
    for (winner, team) in [("HOME", "homeTeam"), ("AWAY", "awayTeam")] {
        field.award(&game, winner).await.ok();
        assert_eq!(field.open().await[0]["homeTeam"], game[team]);
    }
}

#[tokio::test]
async fn no_lobby_opens_before_the_start() {
    let field = Field::of(2).await;
    let starts_at = field.server.clock.now() + TimeDelta::days(2);
    let mut field = field
        .enter(
            "tournamentCreate",
            json!({ "terms": { "startsAt": starts_at } }),
        )
        .await;
    field.wait(TimeDelta::days(1)).await;
    service::league_life::competitions::advance(
        &field.server.app,
        field.id.text().parse().unwrap(),
    )
    .await
    .unwrap();
    assert!(field.open().await.is_empty());
    field.wait(TimeDelta::days(1)).await;
    eventually("the final's lobby opens", async || field.open().await.pop()).await;
}
