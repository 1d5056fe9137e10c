//! A game from its lobby to its exports.

use std::io::{self, Cursor};

use chrono::TimeDelta;

use super::{assert_reply, assert_text, start_server};
use crate::support::*;

const DECISION: &str = "decision {
    id kind side deadline warningAt isRunningOut
    options { id kind label isDefault winProbability odds }
}";

/// The batting and pitching lines of one side.
const TEAM_BOX_SCORE: &str = "{
    leftOnBase isShutout isNoHitter
    batting { player { name } slot: battingSlot ab: atBats r: runs h: hits hr: homeRuns rbi: runsBattedIn bb: walks so: strikeouts }
    pitching { player { name } outs bf: battersFaced h: hits r: runs er: earnedRuns bb: walks so: strikeouts credit }
}";

#[tokio::test]
async fn a_lobby() {
    let server = start_server().await;
    let game = Match::challenge(&server.stranger(), json!({ "isRanked": true })).await;
    let side = "{ name hasAccepted isReady isAwaited standingOrders bankSeconds lobbyLineup { startingPitcher { template { name } } } }";
    let fields = format!(
        "id mode visibility status sequence isRanked isOpen viewerSide url createdAt lobbyDeadline
         clock {{ decisionSeconds bankSeconds }} dice {{ commitment seed homeNonce awayNonce }} decision {{ id }}
         home {side} away {side} events {{ nodes {{ __typename sequence at commentary }} }}"
    );
    let challenged = game.read(&fields).await;

    server.clock.advance(TimeDelta::minutes(1));
    let input = json!({ "gameId": game.id, "deckId": game.away.deck });
    game.away.call("Accept", input).await.ok();
    let input = json!({ "gameId": game.id, "nonce": "lucky" });
    game.home.call("Ready", input).await.ok();
    let replies =
        json!({ "1 challenged": challenged, "2 home is ready": game.read(&fields).await });
    assert_reply("lobby", &replies);
}

#[tokio::test]
async fn a_game_under_way() {
    let server = start_server().await;
    let game = Match::live(&server.stranger()).await;
    let first_decision = game.read(DECISION).await;
    assert_reply("decision_of_the_defence", &first_decision);

    game.play(|turn| {
        server.clock.advance(TimeDelta::seconds(16));
        let may_steal = turn["decision"]["options"].to_string().contains("Steal");
        (!may_steal).then(|| default_option(turn))
    })
    .await;
    let side = "{
        name runs hits bankSeconds tiredness isAwaited lastAnswerSequence
        pitcher { name } bench { name } bullpen { name }
        lineup { battingSlot position isDueUp player { rosterSlot name } }
    }";
    let fields = format!(
        "status sequence inning half outs alignment canUndo startedAt serverTime
         score {{ home away }} lineScore {{ inning away home }} winProbability {{ home away }}
         runners {{ base player {{ name }} }} batter {{ side rosterSlot name }} pitcher {{ side rosterSlot name }}
         recentPlays {{ sequence kind commentary }} home {side} away {side} {DECISION}"
    );
    assert_reply("game_under_way", &game.read(&fields).await);

    let turn = game.turn().await;
    game.decide(&turn, &option(&turn, "Steal")).await;
    game.play_plainly(1).await;
    game.concede().await;
    let since = turn["sequence"].number();
    let events = format!("events(after: \"{since}\") {{ nodes {{ __typename commentary }} }}");
    assert_reply("steal_and_concession", &game.read(&events).await);
}

#[tokio::test]
async fn events_and_plays_across_an_undo() {
    let server = start_server().await;
    let game = Match::live(&server.stranger()).await;
    let play_slowly = async |decisions| {
        for _ in 0..decisions {
            server.clock.advance(TimeDelta::seconds(2));
            game.play_plainly(1).await;
        }
    };
    play_slowly(2).await;
    let turn = game.turn().await;
    game.decide(&turn, &option(&turn, "Walk")).await;
    let plays = "recentPlays { sequence kind } playByPlay { totalCount } canUndo";
    let before = game.read(plays).await;
    server.clock.advance(TimeDelta::seconds(2));
    let input = json!({ "gameId": game.id });
    game.home.mutate("gameUndo", input, "").await.ok();
    let after = game.read(plays).await;
    assert_reply("undo", &json!({ "1 before": before, "2 after": after }));
    play_slowly(2).await;

    let events = "events(first: 50) { totalCount pageInfo { hasNextPage endCursor } nodes {
        __typename sequence at commentary
        ... on DecisionMade { decisionId side decisionKind optionKind decidedBy }
        ... on DecisionUndone { side fromSequence }
        ... on DiceRolled { index roll purpose }
        ... on PitchThrown { roll advantage contest { rating target rollNeeded offenceChance } }
        ... on SwingTaken { roll chartResult }
        ... on PlayMade { play { kind } }
    } }";
    assert_reply("events_across_an_undo", &game.read(events).await);

    let play_by_play = "playByPlay { totalCount edges { cursor node {
        decisions { sequence label decidedBy } dice { sequence roll purpose } overriddenDice
        play {
            sequence kind commentary inning half runs winProbability { home } batter { name } pitcher { name }
            advances { player { name } from to isOut } before { outs runners { base } } after { outs runners { base } }
        }
    } } }";
    let reply = game.read(play_by_play).await;
    assert_reply("play_by_play_across_an_undo", &reply);
}

#[tokio::test]
async fn a_finished_game() {
    let server = start_server().await;
    let challenge = Match::challenge(&server.stranger(), json!({ "isRanked": true })).await;
    let game = challenge.started().await;
    game.play(|turn| {
        server.clock.advance(TimeDelta::seconds(1));
        Some(default_option(turn))
    })
    .await;
    server.run(Workers::Queues).await;
    server.queue_rests().await;

    let fields = format!(
        "status sequence inning half outs startedAt endedAt decision {{ id }} dice {{ commitment seed }}
         score {{ home away }} lineScore {{ away home }} result {{ winner ending }} winProbability {{ home away }}
         officialResult {{ winner score {{ home away }} corrections }}
         rewards {{ side xp coins gauntletCoins ratingChange isOverDailyLimit note }}
         recentPlays {{ sequence commentary }}
         boxScore {{ home {TEAM_BOX_SCORE} away {TEAM_BOX_SCORE} }}"
    );
    assert_reply("finished_game", &game.read(&fields).await);

    let team = "rating coins record { wins losses runsFor runsAgainst }
        featWeek { monday hand days { date feat done } }
        cards(first: 2) { nodes { template { name } career { games atBats hits homeRuns outsPitched } } }";
    let viewer = format!("{{ viewer {{ level xp achievements {{ key }} teams {{ {team} }} }} }}");
    let replies = json!({
        "home": game.home.query(&viewer, json!({})).await.ok(),
        "away": game.away.query(&viewer, json!({})).await.ok(),
    });
    assert_reply("managers_after_a_game", &replies);
}

#[tokio::test]
async fn exports() {
    let server = start_server().await;
    server.amend_league("innings = 9", "innings = 2").await;
    let game = Match::live(&server.stranger()).await;
    // A play that is taken back is in no export.
    let turn = game.turn().await;
    game.decide(&turn, &option(&turn, "Walk")).await;
    let input = json!({ "gameId": game.id });
    game.home.mutate("gameUndo", input, "").await.ok();
    game.play_plainly(usize::MAX).await;
    server.run(Workers::Queues).await;
    server.queue_rests().await;

    let download = async |file: &str| {
        let path = format!("/export/games/{}/{file}", game.id.text());
        let response = server.stranger().route(&path).send().await.unwrap();
        response.error_for_status().unwrap().bytes().await.unwrap()
    };
    for table in ["games", "lines", "plays"] {
        let csv = download(&format!("{table}.csv")).await;
        let name = format!("export_{table}_csv");
        assert_text(&name, str::from_utf8(&csv).unwrap());
    }
    let mut json: Value = serde_json::from_slice(&download("games.json").await).unwrap();
    // The CSV files show every row, so two of each are enough to show the shape.
    for table in ["lines", "plays"] {
        json["games"][0][table].as_array_mut().unwrap().truncate(2);
    }
    assert_reply("export_json", &json);
    let retrosheet = unzip(&download("retrosheet.zip").await);
    assert_text("export_retrosheet", &retrosheet);
}

/// Gives the text of each file in a zip archive, under its name.
fn unzip(bytes: &[u8]) -> String {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut text = String::new();
    for index in 0..archive.len() {
        let file = archive.by_index(index).unwrap();
        text += &format!("==> {}\n", file.enclosed_name().unwrap().display());
        text += &io::read_to_string(file).unwrap();
    }
    text
}
