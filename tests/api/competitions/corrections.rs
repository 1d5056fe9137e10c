use super::Field;
use crate::support::*;

const MARKS: &str = "isCorrected correctionTooLateFor";

impl Field {
    async fn marks(&self, fixture: &Value) -> Value {
        self.boss.read(&fixture["id"], "Fixture", MARKS).await
    }

    async fn too_late_for(&self) -> Value {
        self.read("correctionsTooLateFor").await["correctionsTooLateFor"].take()
    }

    async fn until_finished(&self) {
        eventually("it finishes", async || {
            (self.read("status").await["status"] == "COMPLETED").then_some(())
        })
        .await;
    }
}

fn corrected(too_late_for: &[&str]) -> Value {
    json!({ "isCorrected": true, "correctionTooLateFor": too_late_for })
}

#[tokio::test]
async fn a_result_that_is_set_again_is_marked_with_what_it_came_too_late_for() {
    let terms = json!({ "prizes": [100], "finalBestOf": 3 });
    let season = json!({ "meetings": 1, "playoffTeams": 2, "terms": terms });
    let field = Field::of(2).await.enter("seasonCreate", season).await;
    let fixture = field.open().await.remove(0);
    for _ in 0..2 {
        field.award(&fixture, "HOME").await.ok();
    }
    assert_eq!(field.marks(&fixture).await["isCorrected"], false);

    field.open().await;
    field.award(&fixture, "AWAY").await.ok();
    assert_eq!(field.marks(&fixture).await, corrected(&[]));
    assert_eq!(field.too_late_for().await, json!([]));

    field.award(&field.open().await[0], "HOME").await.ok();
    field.award(&fixture, "HOME").await.ok();
    assert_eq!(field.marks(&fixture).await, corrected(&["PLAYOFFS"]));
    assert_eq!(field.too_late_for().await, json!(["PLAYOFFS"]));

    field.award(&field.open().await[0], "AWAY").await.ok();
    field.until_finished().await;
    assert_eq!(field.too_late_for().await, json!(["PLAYOFFS"]));
    field.award(&fixture, "AWAY").await.ok();
    assert_eq!(
        field.marks(&fixture).await,
        corrected(&["PLAYOFFS", "PRIZES"])
    );
    assert_eq!(field.too_late_for().await, json!(["PLAYOFFS", "PRIZES"]));
}

#[tokio::test]
async fn a_game_that_is_corrected_after_the_prizes_is_marked_so() {
    let field = Field::of(2).await;
    field
        .server
        .amend_league("innings = 9", "innings = 1")
        .await;
    let season = json!({ "meetings": 1, "terms": { "prizes": [100] } });
    let field = field.enter("seasonCreate", season).await;
    let fixture = field.open().await.remove(0);
    field.play(&fixture).await;
    field.until_finished().await;
    assert_eq!(field.marks(&fixture).await["isCorrected"], false);

    let result = json!({ "gameId": fixture["game"]["id"], "winner": "AWAY", "homeRuns": 98, "awayRuns": 99 });
    field
        .boss
        .mutate_with_reason("gameResultCorrect", result, "")
        .await
        .ok();
    assert_eq!(field.marks(&fixture).await, corrected(&["PRIZES"]));
    assert_eq!(field.too_late_for().await, json!(["PRIZES"]));
}
