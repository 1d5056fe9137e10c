use crate::support::*;

#[tokio::test]
async fn progress_is_kept_for_each_user_and_can_be_skipped_and_reset() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let progress = async |user: &Manager| {
        let tutorial = user
            .query(
                "{ viewer { tutorial { isSkipped steps { key isDone } } } }",
                json!({}),
            )
            .await
            .ok()["tutorial"]
            .take();
        let done = tutorial["steps"]
            .list()
            .iter()
            .filter(|step| step["isDone"] == true);
        json!([
            tutorial["isSkipped"],
            Value::from_iter(done.map(|step| step["key"].clone()))
        ])
    };
    for key in ["first_pack", "pitching", "first_pack"] {
        fox.mutate("tutorialStepComplete", json!({ "key": key }), "")
            .await
            .ok();
    }
    assert_eq!(
        fox.mutate(
            "tutorialStepComplete",
            json!({ "key": "\0" }),
            "tutorial { isSkipped }"
        )
        .await
        .refusal(),
        "STEP_NOT_FOUND at key"
    );
    fox.mutate("tutorialSet", json!({ "action": "SKIP" }), "")
        .await
        .ok();
    assert_eq!(
        [progress(&fox).await, progress(&owl).await],
        [
            json!([true, ["pitching", "first_pack"]]),
            json!([false, []])
        ]
    );
    fox.mutate("tutorialSet", json!({ "action": "RESET" }), "")
        .await
        .ok();
    assert_eq!(progress(&fox).await, json!([false, []]));
}
