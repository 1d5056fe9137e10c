//! A franchise's seasons: their schedule, simulation and awards.

use chrono::TimeDelta;

use super::Franchise;
use crate::support::{Json, Match, Value, eventually, json};

pub(super) const SHORT_GAMES: (&str, &str) = ("game.innings", "2");

const FIXTURES: &str = "fixtures(first: 100) {
    nodes { round winner isForfeit homeTeam { id } awayTeam { id } game { id status isSimulated } }
}";

impl Franchise {
    async fn fixtures(&self, season: &Value) -> Vec<Value> {
        self.boss().read(season, "Competition", FIXTURES).await["fixtures"]["nodes"]
            .list()
            .to_vec()
    }

    async fn played(&self, season: &Value) -> usize {
        self.fixtures(season)
            .await
            .iter()
            .filter(|fixture| !fixture["winner"].is_null())
            .count()
    }

    /// Waits for the lobby of the founder's next game.
    async fn lobby(&self, season: &Value) -> Value {
        eventually("a lobby opens", async || {
            let games = json!(self.fixtures(season).await).each("/game");
            Some(games.iter().find(|game| game["status"] == "PENDING")?["id"].clone())
        })
        .await
    }
}

#[tokio::test]
async fn one_person_plays_a_year_keeps_five_and_drafts_again() {
    let (server, mut league) = Franchise::drafted(1, 4, &[("season.best_of", "3")]).await;
    let gm = league.boss().clone();
    assert_eq!(
        league.run("seasonRollOver", json!({})).await.refusal(),
        "WRONG_PHASE"
    );
    let season = league.open_season(12, 2).await;
    assert_eq!(
        league.run("seasonOpen", json!({})).await.refusal(),
        "WRONG_PHASE"
    );

    let id = league.lobby(&season).await;
    let ready = gm.call("Ready", json!({ "gameId": id })).await.ok();
    assert_eq!([&ready["game"]["inning"], &ready["game"]["outs"]], [1, 0]);
    let game = Match {
        home: gm.clone(),
        away: gm.clone(),
        id,
    };
    assert_eq!(game.play_plainly(usize::MAX).await["status"], "COMPLETED");
    server.queue_rests().await;
    let xp = async || gm.query("{ viewer { xp } }", json!({})).await.ok()["xp"].number();
    let xp_by_hand = xp().await;
    assert!(xp_by_hand > 0);

    league.simulate(&season, "END").await;
    server.queue_rests().await;
    assert_eq!(xp().await, xp_by_hand);
    let table = gm.call("Table", json!({ "id": season })).await.ok();
    assert!(league.teams.contains(&table["champion"]["id"]));
    for line in table["standings"].list() {
        assert_eq!(line["wins"].number() + line["losses"].number(), 12);
        assert_eq!(line["hasClinched"], line["place"].number() <= 2);
        assert_ne!(line["hasClinched"], line["isEliminated"]);
    }
    let honours =
        gm.read(&season, "Competition", "honours { kind }").await["honours"].each("/kind");
    assert_eq!(
        honours[..3],
        ["BEST_HITTER", "BEST_STARTER", "BEST_RELIEVER"]
    );

    let roster = league.cards(&gm.team, "ACTIVE").await;
    let keep = |count: usize| {
        gm.for_team(
            "keepersSet",
            json!({ "cardIds": json!(roster[..count]).each("/id") }),
        )
    };
    assert_eq!(keep(6).await.refusal(), "LIMIT_REACHED at cardIds");
    keep(5).await.ok();
    league.roll_over().await;
    assert_eq!(
        json!(league.players(&gm.team).await).each("/card"),
        roster[..5]
    );
    assert_eq!(league.players(&league.teams[1]).await.len(), 5);
    assert_eq!(
        league.run("seasonRollOver", json!({})).await.refusal(),
        "WRONG_PHASE"
    );
    league.draft_by_computer().await;
    assert_eq!(league.players(&gm.team).await.len(), 32);

    assert_eq!(gm.call("Table", json!({ "id": season })).await.ok(), table);
    let fields = format!(
        "finalRoster(teamId: {}) {{ cards {{ template {{ name }} }} }}",
        gm.team
    );
    assert_eq!(
        gm.read(&season, "Competition", &fields).await["finalRoster"]["cards"]
            .list()
            .len(),
        32
    );
    let records = league
        .read("records { titles { titles team { id } } teams { wins } }")
        .await["records"]
        .take();
    assert_eq!(
        records["titles"],
        json!([{ "titles": 1, "team": table["champion"] }])
    );
    assert_eq!(records["teams"][0]["wins"], table["standings"][0]["wins"]);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_simulated_game_is_a_real_one() {
    let (server, league) = Franchise::drafted(1, 2, &[]).await;
    let season = league.open_season(4, 0).await;
    league.simulate(&season, "END").await;
    server.queue_rests().await;
    for fixture in league.fixtures(&season).await {
        assert_eq!(fixture["game"]["isSimulated"], true);
        server.record_is_sound(&fixture["game"]["id"]).await;
    }
    let table = league
        .boss()
        .call("Table", json!({ "id": season }))
        .await
        .ok();
    for line in table["standings"].list() {
        let fields = "record { wins runsFor }";
        let team = league
            .boss()
            .read(&line["team"]["id"], "Team", fields)
            .await;
        assert_eq!(
            [&team["record"]["wins"], &team["record"]["runsFor"]],
            [&line["wins"], &line["runsFor"]]
        );
    }
    assert_eq!(
        league
            .boss()
            .query("{ viewer { xp } }", json!({}))
            .await
            .ok()["xp"],
        0
    );
}

#[tokio::test]
async fn a_simulation_stops_where_it_was_asked_to() {
    let (server, league) = Franchise::drafted(1, 4, &[SHORT_GAMES, ("season.best_of", "3")]).await;
    let season = league.open_season(12, 2).await;
    server.queue_rests().await;
    assert_eq!(league.played(&season).await, 0);
    for (until, played) in [
        ("NEXT_GAME", 2),
        ("WEEK", 8),
        ("WEEK", 16),
        ("PLAYOFFS", 24),
    ] {
        league.simulate(&season, until).await;
        server.queue_rests().await;
        let schedule = league
            .boss()
            .read(
                &season,
                "Competition",
                "fixtures(isPlayoff: false, hasResult: true) { totalCount }",
            )
            .await;
        assert_eq!(schedule["fixtures"]["totalCount"], played, "{until}");
    }
    assert_eq!(
        league.boss().read(&season, "Competition", "status").await["status"],
        "ACTIVE"
    );
}

#[tokio::test]
async fn a_game_is_simulated_only_once_both_its_people_agree() {
    let (server, league) = Franchise::drafted(2, 2, &[SHORT_GAMES]).await;
    let season = league.open_season(4, 0).await;
    let ask = |gm: usize, until: &str| {
        league.gms[gm].call(
            "Simulate",
            json!({ "competitionId": season, "until": until }),
        )
    };
    ask(0, "END").await.ok();
    server.queue_rests().await;
    assert_eq!(league.played(&season).await, 0);
    let outsider = server.register("outsider").await;
    let refused = outsider
        .call(
            "Simulate",
            json!({ "competitionId": season, "until": "END" }),
        )
        .await;
    assert_eq!(refused.refusal(), "!FORBIDDEN");

    ask(1, "NEXT_GAME").await.ok();
    eventually("one game is played", async || {
        (league.played(&season).await == 1).then_some(())
    })
    .await;
    league
        .boss()
        .mutate(
            "seasonSimulationStop",
            json!({ "competitionId": season }),
            "",
        )
        .await
        .ok();
    ask(1, "END").await.ok();
    server.queue_rests().await;
    assert_eq!(league.played(&season).await, 1);
}

#[tokio::test]
async fn simulations_that_run_at_once_play_each_game_once() {
    let (server, league) = Franchise::drafted(1, 4, &[SHORT_GAMES]).await;
    let season = league.open_season(12, 0).await;
    let id = season.text().parse().unwrap();
    let repeat = async || {
        eventually("the season ends", async || {
            service::league_life::simulation::run(&server.app, id)
                .await
                .unwrap();
            (league.played(&season).await == 24).then_some(())
        })
        .await
    };
    tokio::join!(league.simulate(&season, "END"), repeat(), repeat());
    server.queue_rests().await;
    let counted = "SELECT count(DISTINCT game_id) AS games, (SELECT count(*) FROM games WHERE status = 'completed') AS stored FROM stat_lines";
    assert_eq!(
        server.rows(counted).await,
        json!([{ "games": 24, "stored": 24 }])
    );
}

#[tokio::test]
async fn the_computers_games_are_played_by_their_deadline() {
    let (server, mut league) = Franchise::drafted(1, 4, &[SHORT_GAMES]).await;
    league.set_autopilots(true).await;
    let season = league.open_season(12, 0).await;
    league.wait(&server, TimeDelta::weeks(1)).await;
    eventually("the week is played", async || {
        (league.played(&season).await == 8).then_some(())
    })
    .await;
    assert!(
        league
            .fixtures(&season)
            .await
            .iter()
            .all(|fixture| fixture["isForfeit"] == false)
    );
}

#[tokio::test]
async fn the_real_leagues_schedule_leans_toward_the_division() {
    let (_server, league) = Franchise::drafted(1, 16, &[]).await;
    let opened = league
        .boss()
        .mutate(
            "seasonOpen",
            json!({ "leagueId": league.id }),
            "competition { id }",
        )
        .await
        .ok();
    let fields = format!(
        "playoffTeams scheduleRounds divisions {{ name }} all: fixtures {{ totalCount }}
         fixtures(teamId: {}, first: 100) {{ nodes {{ round homeTeam {{ id division {{ name }} }} awayTeam {{ division {{ name }} }} }} }}",
        league.teams[0]
    );
    let season = league
        .boss()
        .read(&opened["competition"]["id"], "Competition", &fields)
        .await;
    assert_eq!(
        [&season["all"]["totalCount"], &season["playoffTeams"]],
        [576, 8]
    );
    assert_eq!(season["scheduleRounds"], 18);
    assert_eq!(season["divisions"].list().len(), 4);
    let own = season["fixtures"]["nodes"].list();
    assert!(
        own.iter()
            .map(|fixture| fixture["round"].number())
            .eq((1..=18).flat_map(|week| [week; 4]))
    );
    let in_division = own
        .iter()
        .filter(|fixture| fixture["homeTeam"]["division"] == fixture["awayTeam"]["division"]);
    assert_eq!(in_division.count(), 24);
}
