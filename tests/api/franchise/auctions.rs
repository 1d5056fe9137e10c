//! Auction drafts.

use chrono::TimeDelta;

use super::Franchise;
use crate::support::{Json, Reply, Value, json};

const AUCTION: [(&str, &str); 2] = [("draft.format", "auction"), ("draft.budget", "100")];

impl Franchise {
    async fn nominate(&self, gm: usize, number: i64, template: &Value, amount: i64) -> Reply {
        let input = json!({ "draftId": self.draft, "number": number, "templateId": template, "amount": amount });
        self.gms[gm].mutate("draftNominate", input, "").await
    }

    async fn bid(&self, gm: usize, number: i64, amount: i64) -> Reply {
        let input = json!({ "draftId": self.draft, "number": number, "amount": amount });
        self.gms[gm].mutate("draftBid", input, "").await
    }
}

#[tokio::test]
async fn the_highest_sealed_bid_wins_and_pays_the_second_plus_one() {
    let (server, league) = Franchise::start(3, 3, &AUCTION).await;
    league.run_draft("draftStart").await.ok();
    let star = league.free_agents("").await.remove(0);
    assert_eq!(
        league.bid(1, 1, 5).await.refusal(),
        "DRAFT_CLOSED at number"
    );
    assert_eq!(
        league.nominate(1, 1, &star, 5).await.refusal(),
        "NOT_YOUR_TURN at number"
    );
    league.nominate(0, 1, &star, 12).await.ok();
    assert_eq!(
        league.bid(1, 1, 101).await.refusal(),
        "INVALID_BID at amount"
    );
    assert_eq!(
        league.bid(1, 1, 95).await.refusal(),
        "ILLEGAL_ROSTER at amount"
    );
    league.bid(1, 1, 40).await.ok();
    for (gm, bid) in league.gms.iter().zip([json!(12), json!(40), Value::Null]) {
        assert_eq!(
            gm.read(&league.draft, "Draft", "viewerBid").await["viewerBid"],
            bid
        );
    }

    league.bid(2, 1, 0).await.ok();
    assert_eq!(league.turn(2).await["team"]["id"], league.teams[1]);
    let draft = league
        .read_draft("picks { nodes { price team { id } } } teams { budgetLeft }")
        .await;
    assert_eq!(
        draft["picks"]["nodes"],
        json!([{ "price": 13, "team": { "id": league.teams[1] } }])
    );
    assert_eq!(draft["teams"].each("/budgetLeft"), [100, 87, 100]);
    assert_eq!(league.bid(2, 1, 50).await.refusal(), "STALE_PICK at number");
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_lot_is_sold_when_its_time_runs_out() {
    let (server, mut league) = Franchise::start(2, 2, &AUCTION).await;
    league.run_draft("draftStart").await.ok();
    let star = league.free_agents("").await.remove(0);
    league.nominate(0, 1, &star, 60).await.ok();
    league.wait(&server, TimeDelta::minutes(10)).await;
    league.turn(2).await;
    assert_eq!(
        league.owner_of(&star).await.as_ref(),
        Some(&league.teams[0])
    );
}

#[tokio::test]
async fn the_computer_buys_a_legal_roster_within_its_budget() {
    let (server, league) = Franchise::drafted(2, 2, &AUCTION).await;
    for gm in &league.gms {
        let fields = format!(
            "picks(teamId: {}, first: 100) {{ nodes {{ price }} }}",
            gm.team
        );
        let prices = league.read_draft(&fields).await["picks"]["nodes"].each("/price");
        assert!(prices.iter().map(Json::number).sum::<i64>() <= 100);
        let roster = gm.read_team("roster { deck { isValid } }").await;
        assert_eq!(roster["roster"]["deck"]["isValid"], true);
    }
    assert_eq!(league.transactions("SIGNED").await, json!([]));
    server.audit_is_clean().await;
}
