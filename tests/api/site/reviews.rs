//! A finished game's recap and review, and what a manager's decisions cost.

use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{assert_near, award, figure, sum};
use crate::support::*;

async fn assert_review_adds_up(server: &Server, game: &Value, winner: &Value) -> Value {
    let game = server
        .stranger()
        .call("Review", json!({ "id": game }))
        .await
        .ok();
    let parts: f64 = game["review"]
        .as_object()
        .unwrap()
        .values()
        .map(figure)
        .sum();
    assert_near(parts, f64::from(winner == "HOME"));
    game
}

#[tokio::test]
async fn a_review_adds_up_before_its_job_and_after_and_blames_the_careless() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    assert_eq!(
        game.read("review { dice } recap { text }").await,
        json!({ "review": null, "recap": null })
    );
    let mut rng = StdRng::seed_from_u64(3);
    let careless_at_home = |turn: &Value| match turn["decision"]["side"].text() {
        "HOME" => Some(
            turn["decision"]["options"]
                .list()
                .iter()
                .take(3)
                .choose(&mut rng)?["id"]
                .clone(),
        ),
        _ => Some(default_option(turn)),
    };
    game.play(careless_at_home).await;
    let winner = game.read("result { winner }").await["result"]["winner"].take();

    let ahead_of_the_job = assert_review_adds_up(&server, &game.id, &winner).await;
    server.run(Workers::Queues).await;
    server.queue_rests().await;
    assert_eq!(
        assert_review_adds_up(&server, &game.id, &winner).await,
        ahead_of_the_job
    );

    let fields = "home { team { managers { decisionTotals { games costPerGame } decisionCosts { nodes { gameId cost } } } } }
        review { opening homeCost awayCost plays { change homeChance } turningPoints { change play { broadcast } }
            costlyChoices { side sequence chosen better cost isByManager } }";
    let page = game.read(fields).await;
    let review = &page["review"];
    assert!(
        figure(&review["homeCost"]) > figure(&review["awayCost"]),
        "{review}"
    );
    assert_near(
        figure(&review["opening"]) + sum(&review["plays"], "/change"),
        f64::from(winner == "HOME"),
    );
    assert_eq!(review["turningPoints"].list().len(), 5);

    let worst = &review["costlyChoices"][0];
    assert_eq!(
        [&worst["side"], &worst["isByManager"]],
        [&json!("HOME"), &json!(true)]
    );
    assert_ne!(worst["chosen"], worst["better"]);
    let at_that_point = format!(
        r#"events(first: 1, after: "{}") {{ nodes {{ ... on DecisionMade {{ label }} }} }}"#,
        worst["sequence"].number() - 1
    );
    assert_eq!(
        game.read(&at_that_point).await["events"]["nodes"][0]["label"],
        worst["chosen"]
    );

    let manager = &page["home"]["team"]["managers"][0];
    assert_eq!(
        manager["decisionCosts"]["nodes"].each("/gameId"),
        std::slice::from_ref(&game.id)
    );
    assert_near(
        figure(&manager["decisionTotals"]["costPerGame"]),
        figure(&review["homeCost"]),
    );
}

#[tokio::test]
async fn a_concession_is_the_losers_own_doing_and_a_recap_tells_of_a_correction() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let game = Match::live(&server.stranger()).await;
    game.play_an_inning().await;
    game.concede().await;
    server.queue_rests().await;

    let conceded = assert_review_adds_up(&server, &game.id, &json!("HOME")).await;
    assert!(
        figure(&conceded["review"]["awayDecisions"]) > 0.1,
        "{conceded}"
    );
    assert!(conceded["recap"]["headline"].text().contains("conceded by"));

    server.appoint("away", Some("dynasty")).await;
    award(&game.away, &game.id, "AWAY").await;
    let corrected = assert_review_adds_up(&server, &game.id, &json!("HOME")).await;
    assert!(
        corrected["recap"]["text"].text().contains("commissioner"),
        "{corrected}"
    );
}

#[tokio::test]
async fn a_game_in_play_has_each_mans_line_from_the_games_before_it() {
    let server = Server::start().await;
    server.run(Workers::Queues).await;
    let games = Match::several(&server.stranger(), 2).await;
    games[0].play_plainly(usize::MAX).await;
    server.queue_rests().await;

    let lines = games[1]
        .read("seasonLines { stats { batting { hits } } }")
        .await;
    let first = games[0].read("home { hits } away { hits }").await;
    assert_eq!(
        sum(&lines["seasonLines"], "/stats/batting/hits"),
        figure(&first["home"]["hits"]) + figure(&first["away"]["hits"])
    );
}
