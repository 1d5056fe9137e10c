//! Jobs that fail.

use chrono::TimeDelta;

use crate::support::*;

#[tokio::test]
async fn a_failing_job_backs_off_is_kept_for_an_admin_and_runs_again_on_retry() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let admin = server.register("admin").await;
    server.appoint("admin", None).await;
    fox.call("BuyPack", json!({ "teamId": fox.team }))
        .await
        .ok();
    server.sql("ALTER TABLE packs RENAME TO mislaid; UPDATE apalis.jobs SET attempts = 10 WHERE job_type = 'generate_pack'").await.unwrap();
    server.run(Workers::Queues).await;

    let failed = async |client: &Client| {
        client
            .query(
                "{ failedJobs { nodes { id queue attempts error } } }",
                json!({}),
            )
            .await
    };
    for attempts in [11, 12] {
        let waiting = format!(
            "SELECT FROM apalis.jobs WHERE status = 'Failed' AND attempts = {attempts} AND run_at > now() + interval '10 minutes'"
        );
        eventually("the job backs off", async || {
            server.rows(&waiting).await.list().first().map(drop)
        })
        .await;
        assert_eq!(failed(&admin).await.ok()["nodes"], json!([]));
        server.hasten_jobs(TimeDelta::hours(2)).await;
    }
    let job = eventually("the job is given up", async || {
        failed(&admin).await.ok()["nodes"].list().first().cloned()
    })
    .await;
    assert!(
        job["queue"] == "generate_pack"
            && job["attempts"] == 13
            && job["error"].text().contains("packs"),
        "{job}"
    );

    let retry = json!({ "jobId": job["id"] });
    assert_eq!(
        [
            failed(&fox).await.refusal(),
            fox.mutate("jobRetry", retry.clone(), "").await.refusal()
        ],
        ["!FORBIDDEN"; 2]
    );
    server.sql("ALTER TABLE mislaid RENAME TO packs; UPDATE apalis.jobs SET done_at = now() - interval '2 hours'").await.unwrap();
    server.run(Workers::Timers).await;
    eventually("finished jobs are cleared", async || {
        (server.rows("SELECT FROM apalis.jobs").await.list().len() == 1).then_some(())
    })
    .await;

    admin.mutate("jobRetry", retry.clone(), "").await.ok();
    server.queue_rests().await;
    assert_eq!(
        server
            .rows("SELECT jsonb_array_length(contents) AS cards FROM packs")
            .await,
        json!([{ "cards": 5 }])
    );
    assert_eq!(
        admin.mutate("jobRetry", retry, "").await.refusal(),
        "JOB_NOT_FOUND at jobId"
    );
}
