//! What a bot's token for the owner's first team can read and run.

use super::{
    Told, operations, query_everything,
    scene::Scene,
    schema::{Schema, named},
};
use crate::{bots::bot_of, support::*};

const PLAYING: [&str; 11] = [
    "gameAccept",
    "gameConcede",
    "gameDecide",
    "gameDecline",
    "gameLineupSet",
    "gameReady",
    "gameResultDeclare",
    "gameRollCall",
    "gameStandingOrdersSet",
    "gameSubstitute",
    "gameUndo",
];

/// The secrets that are the team's own, and not its user's or another team's.
const OF_THE_TEAM: [&str; 8] = [
    "a private game",
    "lobby chat",
    "a private game's dice",
    "a balance",
    "a deck",
    "a deck's id",
    "a matchmaking ticket",
    "a trade offer",
];

pub async fn check(scene: &Scene, schema: &Schema) {
    let bot = bot_of(&scene.owner).await;
    reads_only_what_is_its_team_s(scene, schema, &bot).await;
    runs_no_mutation_but_those_that_play(scene, schema, &bot).await;
    plays_only_for_its_team(scene, &bot).await;
}

async fn reads_only_what_is_its_team_s(scene: &Scene, schema: &Schema, bot: &Client) {
    let mut told = Told::default();
    query_everything(scene, schema, bot, &mut told).await;
    for secret in &scene.secrets {
        let is_told = told.text.contains(&secret.text);
        assert_eq!(
            is_told,
            OF_THE_TEAM.contains(&secret.what),
            "a bot and {}",
            secret.what
        );
    }
    let viewer = bot
        .query("{ viewer { teams { id } } }", json!({}))
        .await
        .ok();
    assert_eq!(viewer["teams"], json!([{ "id": scene.owner.team }]));
    let inbox = json!({ "query": "subscription { notifications { message } }" });
    assert_eq!(
        bot.socket().await.start(inbox).await.error().await,
        "FORBIDDEN"
    );
}

async fn runs_no_mutation_but_those_that_play(scene: &Scene, schema: &Schema, bot: &Client) {
    let before = scene.server.snapshot().await;
    let mut refused = 0;
    for mutation in operations(scene, schema, "Mutation", 0) {
        if !PLAYING
            .iter()
            .any(|name| mutation.contains(&format!("Mutation_{name}:")))
        {
            assert_eq!(
                bot.query(&mutation, json!({})).await.refusal(),
                "!FORBIDDEN",
                "{mutation}"
            );
            refused += 1;
        }
    }
    assert!(refused >= schema.fields("Mutation").len() - PLAYING.len());
    assert_eq!(scene.server.snapshot().await, before);
    let names: Vec<_> = schema.fields("Mutation").iter().map(named).collect();
    assert!(PLAYING.iter().all(|name| names.contains(name)));
}

async fn plays_only_for_its_team(scene: &Scene, bot: &Client) {
    let query = "{ viewer { games(status: ACTIVE) { nodes { id league { slug } } } } }";
    let games = scene.owner.query(query, json!({})).await.ok()["games"]["nodes"].take();
    let other_teams = games
        .list()
        .iter()
        .find(|game| game["league"]["slug"] == "birds")
        .unwrap();
    let concession = json!({ "gameId": other_teams["id"] });
    assert_eq!(
        bot.mutate("gameConcede", concession, "").await.refusal(),
        "!FORBIDDEN"
    );

    let game = scene.challenge("PUBLIC").await;
    let home = Manager {
        client: bot.clone(),
        ..game.home
    };
    let game = Match { home, ..game }.started().await;
    assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
}
