//! A draft's order and its picks.

use domain::dice::{CheckableDice, Dice, Nonce, Seed};

use super::{Franchise, is_told};
use crate::support::{Json, Value, json, uuid};

const PICKS: &str =
    "picks(first: 100, withUnused: true) { nodes { number outcome team { id } template { id } } }";

impl Franchise {
    pub(super) async fn picks(&self) -> Value {
        self.read_draft(PICKS).await["picks"]["nodes"].take()
    }

    /// Starts the draft, and gives the dearest hitters.
    pub(super) async fn begin(&self) -> Vec<Value> {
        self.run_draft("draftStart").await.ok();
        self.free_agents("filter: { kind: HITTER }").await
    }
}

#[tokio::test]
async fn a_draft_is_linear_for_some_rounds_and_then_snakes() {
    let (_server, league) = Franchise::start(1, 3, &[("draft.linear_rounds", "2")]).await;
    let [a, b, c] = [0, 1, 2].map(|index| league.teams[index].clone());
    let order = |teams: Value| {
        league.boss().mutate(
            "draftOrderSet",
            json!({ "draftId": league.draft, "teamIds": teams }),
            "",
        )
    };
    assert_eq!(
        order(json!([a, a, b])).await.refusal(),
        "INVALID_INPUT at teamIds"
    );
    order(json!([c, a, b])).await.ok();
    league.begin().await;

    let expected = json!([c, a, b, c, a, b, b, a, c, c, a, b]);
    assert_eq!(
        league.picks().await.each("/team/id")[..12],
        *expected.list()
    );
    assert_eq!(
        order(json!([a, b, c])).await.refusal(),
        "DRAFT_CLOSED at draftId"
    );
}

#[tokio::test]
async fn a_drawn_order_can_be_checked_against_its_commitment() {
    let (_server, league) = Franchise::start(1, 4, &[("draft.order", "drawn")]).await;
    let fields = "order { id } draw { commitment seed teams { rolls team { id } } }";
    let before = league.read_draft(fields).await["draw"].take();
    assert_eq!(before["seed"], Value::Null);
    league.begin().await;

    let after = league.read_draft(fields).await;
    let seed = Seed::from(
        <[u8; 32]>::try_from(hex::decode(after["draw"]["seed"].text()).unwrap()).unwrap(),
    );
    assert_eq!(before["commitment"], seed.commitment());
    let mut dice = CheckableDice {
        seed,
        home_nonce: Nonce::default(),
        away_nonce: Nonce::default(),
    };
    let mut teams = after["draw"]["teams"].list().to_vec();
    for (index, roll) in (0..).zip(teams.iter().flat_map(|team| team["rolls"].list())) {
        assert_eq!(*roll, json!(dice.roll(index)));
    }
    teams.sort_by_key(|team| {
        team["rolls"]
            .list()
            .iter()
            .map(|roll| -roll.number())
            .collect::<Vec<_>>()
    });
    assert_eq!(after["order"].each("/id"), json!(teams).each("/team/id"));
}

#[tokio::test]
async fn a_pick_quotes_its_number_so_a_repeat_takes_no_other_turn() {
    let (server, league) = Franchise::start(2, 2, &[]).await;
    let [first, second] = [&league.gms[0], &league.gms[1]];
    let stars = league.free_agents("filter: { kind: HITTER }").await;
    assert_eq!(
        league.pick(first, 1, &stars[0]).await.refusal(),
        "DRAFT_CLOSED at draftId"
    );
    assert_eq!(
        second
            .call("StartDraft", json!({ "draftId": league.draft }))
            .await
            .refusal(),
        "!FORBIDDEN"
    );
    league.begin().await;
    is_told(first, "You are on the clock").await;
    is_told(second, "You are next").await;

    assert_eq!(
        league.pick(second, 1, &stars[0]).await.refusal(),
        "NOT_YOUR_TURN at number"
    );
    league.pick(first, 1, &stars[0]).await.ok();
    assert_eq!(
        league.pick(second, 2, &stars[0]).await.refusal(),
        "PLAYER_TAKEN at templateId"
    );

    // The snake gives this team picks 2 and 3.
    league.pick(second, 2, &stars[1]).await.ok();
    league.pick(second, 2, &stars[1]).await.ok();
    assert_eq!(
        league.pick(second, 2, &stars[2]).await.refusal(),
        "STALE_PICK at number"
    );
    let room = server
        .stranger()
        .call("DraftRoom", json!({ "id": league.draft }))
        .await
        .ok();
    assert_eq!(room["onTheClock"]["number"], 3);
    assert_eq!(room["picks"]["nodes"].each("/team/id"), league.teams);
    assert!(!room["available"]["nodes"].each("/id").contains(&stars[1]));
    server.audit_is_clean().await;
}

#[tokio::test]
async fn picks_at_one_moment_give_one_player_and_one_owner() {
    let (server, league) = Franchise::start(2, 2, &[]).await;
    let stars = league.begin().await;
    let tries = stars[..6]
        .iter()
        .map(|star| league.pick(league.boss(), 1, star));
    let mut refusals: Vec<_> = futures_util::future::join_all(tries)
        .await
        .into_iter()
        .map(|reply| reply.refusal())
        .collect();
    refusals.sort();
    assert_eq!(refusals[0], "");
    assert_eq!(refusals[1..], ["STALE_PICK at number"; 5]);
    assert_eq!(league.players(&league.teams[0]).await.len(), 1);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn the_database_refuses_a_second_owner() {
    let (server, league) = Franchise::start(2, 2, &[]).await;
    let stars = league.begin().await;
    league.pick(league.boss(), 1, &stars[0]).await.ok();
    let other = uuid(&league.teams[1]);
    let second_owner = format!(
        "INSERT INTO roster_players SELECT league_id, player, '{other}' FROM roster_players"
    );
    assert!(
        server
            .sql(&second_owner)
            .await
            .unwrap_err()
            .to_string()
            .contains("one_owner_a_player")
    );
    let stray_card = format!("UPDATE cards SET team_id = '{other}' WHERE player IS NOT NULL");
    assert!(
        server
            .sql(&stray_card)
            .await
            .unwrap_err()
            .to_string()
            .contains("card_follows_its_player")
    );
}

#[tokio::test]
async fn the_audit_finds_a_player_or_a_pick_that_moved_unlisted() {
    let (server, league) = Franchise::start(2, 2, &[]).await;
    let stars = league.begin().await;
    league.pick(league.boss(), 1, &stars[0]).await.ok();
    let other = uuid(&league.teams[1]);
    let tamper = format!(
        "INSERT INTO roster_players SELECT league_id, 'nobody01', '{other}' FROM roster_players;
         UPDATE draft_picks SET team_id = '{other}' WHERE number = 4"
    );
    server.sql(&tamper).await.unwrap();
    let differences = service::operating::audit::run(&server.app)
        .await
        .unwrap()
        .differences;
    assert_eq!(differences.len(), 3, "{differences:?}");
    assert!(differences[0].starts_with("nobody01 of league_"));
    assert!(differences[1].contains("nobody01 without his cards"));
    assert!(differences[2].starts_with("pick_"));
}

#[tokio::test]
async fn a_two_way_players_cards_go_together() {
    let (_server, league) = Franchise::start(2, 2, &[]).await;
    league.begin().await;
    let cards = league.free_agents(r#"filter: { search: "Ohtani" }"#).await;
    assert_eq!(cards.len(), 2);
    league.pick(&league.gms[0], 1, &cards[1]).await.ok();
    assert_eq!(
        league.pick(&league.gms[1], 2, &cards[0]).await.refusal(),
        "PLAYER_TAKEN at templateId"
    );
    let team = league
        .boss()
        .read_team("cards { totalCount } roster { players { otherCards { id } } }")
        .await;
    assert_eq!(team["cards"]["totalCount"], 2);
    assert_eq!(team["roster"]["players"].list().len(), 1);
}

#[tokio::test]
async fn a_pick_must_leave_enough_to_fill_the_roster() {
    let (_server, league) = Franchise::start(
        1,
        2,
        &[
            ("draft.format", "linear"),
            ("roster.reserve", "0"),
            ("draft.rounds", "26"),
        ],
    )
    .await;
    league.begin().await;
    let mut number = 1;
    let refusal = loop {
        league.turn(number).await;
        let dearest = league
            .free_agents("filter: { role: STARTER }")
            .await
            .remove(0);
        let errors = league
            .pick(league.boss(), number, &dearest)
            .await
            .user_errors();
        if let Some(refusal) = errors.list().first() {
            break refusal.clone();
        }
        number += 2;
    };
    assert_eq!(refusal["code"], "ILLEGAL_ROSTER");
    assert!(
        refusal["message"]
            .text()
            .contains("could not field a legal deck"),
        "{refusal}"
    );

    league.draft_by_computer().await;
    let roster = league.boss().read_team("roster { deck { isValid } }").await;
    assert_eq!(roster["roster"]["deck"]["isValid"], true);
    assert_eq!(league.transactions("SIGNED, RELEASED").await, json!([]));
}

#[tokio::test]
async fn the_commissioner_takes_back_the_last_pick_only() {
    let (server, league) = Franchise::start(2, 2, &[]).await;
    let stars = league.begin().await;
    league.pick(&league.gms[0], 1, &stars[0]).await.ok();
    league.pick(&league.gms[1], 2, &stars[1]).await.ok();
    let take_back = |number| {
        league.boss().mutate(
            "draftPickTakeBack",
            json!({ "draftId": league.draft, "number": number }),
            "",
        )
    };
    assert_eq!(take_back(1).await.refusal(), "STALE_PICK at number");
    take_back(2).await.ok();
    assert_eq!(take_back(2).await.refusal(), "STALE_PICK at number");
    assert_eq!(league.owner_of(&stars[1]).await, None);
    assert_eq!(league.read_draft("status").await["status"], "PAUSED");

    league.run_draft("draftResume").await.ok();
    league.pick(&league.gms[1], 2, &stars[2]).await.ok();
    league.pick(&league.gms[1], 3, &stars[1]).await.ok();
    server.audit_is_clean().await;
}

#[tokio::test]
async fn anyone_may_watch_a_draft_and_resume() {
    let (server, league) = Franchise::start(1, 2, &[]).await;
    let query = |after: i64| {
        format!(
            "subscription {{ draftEvents(draftId: {}, after: {after}) {{ sequence kind number }} }}",
            league.draft
        )
    };
    let watcher = server.follow(&server.stranger(), &query(0)).await;
    league.draft_by_computer().await;
    let events = json!(watcher.until_complete().await);
    assert!(events.each("/sequence").iter().map(Json::number).eq(1..=66));
    assert_eq!(
        [&events[0]["kind"], &events[65]["kind"]],
        ["STARTED", "COMPLETED"]
    );

    let resumed = server
        .stranger()
        .socket()
        .await
        .start(json!({ "query": query(60) }))
        .await;
    assert_eq!(resumed.until_complete().await, events.list()[60..]);
}

#[tokio::test]
async fn the_room_shows_each_teams_needs_and_points() {
    let (_server, league) = Franchise::start(2, 2, &[]).await;
    league.begin().await;
    let fields = "teams { playerCount needs points pointsLeft picksLeft }";
    let before = league.read_draft(fields).await["teams"][0].take();
    let starter = league
        .free_agents("filter: { role: STARTER, maxPoints: 300 }")
        .await
        .remove(0);
    league.pick(league.boss(), 1, &starter).await.ok();

    let after = league.read_draft(fields).await["teams"][0].take();
    let starters = |team: &Value| {
        team["needs"]
            .list()
            .iter()
            .filter(|need| *need == "starter")
            .count()
    };
    assert_eq!([starters(&before), starters(&after)], [5, 4]);
    assert_eq!(
        [&after["points"], &after["pointsLeft"], &after["picksLeft"]],
        [300, 4700, 31]
    );
}
