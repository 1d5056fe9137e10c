//! A gauntlet's coins and cards move only as its screens say.

use super::*;
use crate::gauntlets::{draft, play};

#[tokio::test]
async fn a_win_pays_what_was_promised_and_its_reward_shows_it_on_both_sides_of_the_daily_limit() {
    let server = server().await;
    server.amend_league("losses = 2", "losses = 99").await;
    server.amend_league("innings = 9", "innings = 2").await;
    let fox = server.register("fox").await;
    leave_it_to_the_coach(&fox).await;
    let run = draft(&fox).await;
    assert_eq!(
        fox.read(
            &run["id"],
            "Gauntlet",
            "rules { winCoins usualWinCoins usualLossCoins paidGamesADay }"
        )
        .await["rules"],
        json!({ "winCoins": 25, "usualWinCoins": 100, "usualLossCoins": 50, "paidGamesADay": 5 })
    );

    let mut wins_paid = Vec::new();
    while wins_paid.last() != Some(&25) {
        let promised =
            fox.read(&run["id"], "Gauntlet", "nextWinCoins").await["nextWinCoins"].number();
        let before = fox.coins().await;
        let game = play(&fox, &run).await.ok()["game"].take();
        server.queue_rests().await;
        let shown = fox
            .read(&game["id"], "Game", "rewards { coins gauntletCoins }")
            .await;
        let arrived = fox.coins().await - before;
        assert_eq!(shown["rewards"][0]["coins"], arrived);
        if game["result"]["winner"] == "HOME" {
            assert_eq!(arrived, promised);
            assert_eq!(shown["rewards"][0]["gauntletCoins"], 25);
            wins_paid.push(arrived);
        }
    }
    wins_paid.dedup();
    assert_eq!(wins_paid, [125, 25]);
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_fee_or_a_pick_that_the_manager_has_not_seen_is_refused() {
    let server = server().await;
    let fox = server.register("fox").await;
    let fields = "gauntlet { id offer { id } picks { id } }";
    let start = async |fee: i32| {
        fox.mutate(
            "gauntletStart",
            json!({ "teamId": fox.team, "confirmedFee": fee }),
            fields,
        )
        .await
    };
    assert_eq!(start(10).await.refusal(), "PRICE_CHANGED at confirmedFee");
    assert_eq!(fox.coins().await, 1000);

    let pick = async |run: &Value, number: i32| {
        let input = json!({ "gauntletId": run["id"], "templateId": run["offer"][0]["id"], "pickNumber": number });
        fox.mutate("gauntletPick", input, fields).await
    };
    let first = start(100).await.ok()["gauntlet"].take();
    let second = pick(&first, 1).await.ok()["gauntlet"].take();
    assert_eq!(pick(&first, 1).await.ok()["gauntlet"], second);
    for stale in [1, 3, -1] {
        assert_eq!(
            pick(&second, stale).await.refusal(),
            "STALE_PICK at pickNumber"
        );
    }
    assert_eq!(
        pick(&second, 2).await.ok()["gauntlet"]["picks"]
            .list()
            .len(),
        2
    );
}
