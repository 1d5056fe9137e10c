//! Trades of players, coins and picks, between people and with the computer.

use super::Franchise;
use crate::support::{Json, Manager, Reply, Value, eventually, json};

impl Franchise {
    pub async fn propose(&self, from: usize, to: usize, offered: Value, requested: Value) -> Reply {
        let input = json!({ "teamId": self.teams[from], "otherTeamId": self.teams[to], "offered": offered, "requested": requested });
        self.gms[from]
            .mutate("tradePropose", input, "offer { id }")
            .await
    }

    /// The founder makes an offer to the second team, and this gives the computer's answer.
    async fn ask_the_computer(&self, offered: Value, requested: Value) -> Option<Value> {
        let offer = self.propose(0, 1, offered, requested).await.0["data"]["tradePropose"]["offer"]
            ["id"]
            .take();
        offer.as_str()?;
        let answer = eventually("the computer answers", async || {
            let offer = self
                .boss()
                .read(&offer, "TradeOffer", "status answer")
                .await;
            Some(offer).filter(|offer| offer["status"] != "OPEN")
        });
        Some(answer.await)
    }

    /// The id of a team's own pick.
    pub async fn pick_of(&self, team: usize, year: i64, round: i64) -> Value {
        let team = self
            .boss()
            .read(&self.teams[team], "Team", "draftPicks { id year round }")
            .await;
        team["draftPicks"]
            .list()
            .iter()
            .find(|pick| pick["year"] == year && pick["round"] == round)
            .unwrap()["id"]
            .clone()
    }
}

async fn accept(gm: &Manager, proposed: Reply) -> Reply {
    gm.mutate(
        "tradeAccept",
        json!({ "offerId": proposed.ok()["offer"]["id"], "version": 1 }),
        "offer { id status }",
    )
    .await
}

#[tokio::test]
async fn a_trade_moves_players_coins_and_picks_and_lists_each() {
    let (server, league) = Franchise::drafted(2, 2, &[("new_team.coins", "100")]).await;
    let [given, taken] = [
        league.spares(0).await.remove(0),
        league.spares(1).await.remove(0),
    ];
    let pick = league.pick_of(0, 2, 1).await;
    let offered = json!({ "cardIds": [given], "pickIds": [pick], "coins": 30 });
    accept(
        &league.gms[1],
        league
            .propose(0, 1, offered, json!({ "cardIds": [taken] }))
            .await,
    )
    .await
    .ok();

    assert!(league.gms[1].owns(&given).await && league.gms[0].owns(&taken).await);
    assert_eq!(league.gms[1].coins().await, 130);
    let holder = league
        .boss()
        .read(&pick, "DraftPick", "team { id } originalTeam { id }")
        .await;
    assert_eq!(
        [&holder["originalTeam"]["id"], &holder["team"]["id"]],
        [&league.teams[0], &league.teams[1]]
    );
    assert_eq!(league.transactions("TRADED").await.list().len(), 4);

    let again = league
        .propose(0, 1, json!({ "pickIds": [pick] }), json!({}))
        .await;
    assert_eq!(again.refusal(), "PICK_NOT_OWNED at offered.pickIds");
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_trade_that_overfills_a_roster_is_refused() {
    let (_server, league) = Franchise::drafted(2, 2, &[]).await;
    let gift = json!({ "cardIds": league.spares(0).await[..1] });
    let refusal = league.propose(0, 1, gift, json!({})).await.refusal();
    assert_eq!(refusal, "ILLEGAL_ROSTER at requested");
}

#[tokio::test]
async fn the_pick_on_the_clock_can_be_traded() {
    let (server, league) = Franchise::start(2, 2, &[]).await;
    league.run_draft("draftStart").await.ok();
    let offered = json!({ "pickIds": [league.pick_of(0, 1, 1).await] });
    let requested = json!({ "pickIds": [league.pick_of(1, 1, 2).await] });
    accept(
        &league.gms[1],
        league.propose(0, 1, offered, requested).await,
    )
    .await
    .ok();

    assert_eq!(league.turn(1).await["team"]["id"], league.teams[1]);
    let star = league.free_agents("").await.remove(0);
    assert_eq!(
        league.pick(&league.gms[0], 1, &star).await.refusal(),
        "NOT_YOUR_TURN at number"
    );
    league.pick(&league.gms[1], 1, &star).await.ok();
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_trade_waits_for_approval_and_none_is_made_after_the_deadline() {
    let rules = [
        ("trades.needs_approval", "true"),
        ("moves.trade_deadline_week", "1"),
        ("game.innings", "1"),
    ];
    let (server, league) = Franchise::drafted(2, 2, &rules).await;
    let neutral = server.commissioner_of("valley-league").await;
    let swap = async |round| {
        let offered = json!({ "pickIds": [league.pick_of(0, 2, round).await] });
        league
            .propose(
                0,
                1,
                offered,
                json!({ "pickIds": [league.pick_of(1, 2, round + 1).await] }),
            )
            .await
    };
    let agreed = accept(&league.gms[1], swap(1).await).await.ok()["offer"].take();
    assert_eq!(league.transactions("TRADED").await, json!([]));
    let review = json!({ "offerId": agreed["id"], "isApproved": true });
    neutral.mutate("tradeReview", review, "").await.ok();
    assert_eq!(league.transactions("TRADED").await.list().len(), 2);

    let season = league.open_season(8, 0).await;
    let left_open = swap(3).await;
    league.simulate(&season, "WEEK").await;
    assert_eq!(
        league.read("franchise { areTradesOpen }").await["franchise"]["areTradesOpen"],
        false
    );
    assert_eq!(swap(5).await.refusal(), "TRADES_CLOSED");
    assert_eq!(
        accept(&league.gms[1], left_open).await.refusal(),
        "TRADES_CLOSED"
    );
}

#[tokio::test]
async fn the_computer_takes_a_good_offer_and_says_why_it_turns_down_a_bad_one() {
    let (server, league) = Franchise::drafted(1, 2, &[]).await;
    let pick = async |team, round| json!({ "pickIds": [league.pick_of(team, 2, round).await] });
    let bad = league
        .ask_the_computer(pick(0, 20).await, pick(1, 1).await)
        .await
        .unwrap();
    assert_eq!(bad["status"], "DECLINED");
    let best_picks = [
        league.pick_of(0, 2, 1).await,
        league.pick_of(0, 2, 2).await,
        league.pick_of(0, 2, 3).await,
    ];
    let good = league
        .ask_the_computer(json!({ "pickIds": best_picks }), pick(1, 20).await)
        .await
        .unwrap();
    assert_eq!(good["status"], "ACCEPTED", "{good}");
    assert_ne!(bad["answer"].text(), good["answer"].text());
    server.audit_is_clean().await;
}

#[tokio::test]
async fn offering_the_computer_bad_trades_again_and_again_gains_nothing() {
    let (_server, league) = Franchise::drafted(1, 2, &[("new_team.coins", "1000")]).await;
    let mut stars = league.cards(&league.teams[1], "ACTIVE").await;
    stars.sort_by_key(|card| -card["template"]["points"].number());
    let mut own = league.cards(&league.teams[0], "ACTIVE").await;
    own.sort_by_key(|card| card["template"]["points"].number());
    let last_pick = league.pick_of(0, 2, 27).await;

    let mut answered = 0;
    for _ in 0..2 {
        for (star, scrub) in stars[..5]
            .iter()
            .flat_map(|star| own[..3].iter().map(move |scrub| (star, scrub)))
        {
            let offered =
                json!({ "cardIds": [scrub["id"]], "pickIds": [last_pick], "coins": 1000 });
            if let Some(answer) = league
                .ask_the_computer(offered, json!({ "cardIds": [star["id"]] }))
                .await
            {
                assert_eq!(answer["status"], "DECLINED", "{scrub} for {star}");
                answered += 1;
            }
        }
    }
    assert!(answered >= 10, "only {answered} offers were legal");
    assert_eq!(league.transactions("TRADED").await, json!([]));
}
