use futures_util::future::join_all;

use crate::support::*;

async fn buy(manager: &Manager, key: Option<&str>) -> Reply {
    manager
        .call(
            "BuyPack",
            json!({ "teamId": manager.team, "idempotencyKey": key }),
        )
        .await
}

async fn open(manager: &Manager, pack: &Value) -> Reply {
    manager.call("OpenPack", json!({ "packId": pack })).await
}

#[tokio::test]
async fn a_pack_opens_once_even_before_its_job_has_run() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let owl = server.register("owl").await;
    let pack = buy(&fox, None).await.ok()["pack"]["id"].take();
    assert_eq!(
        open(&owl, &pack).await.refusal(),
        "PACK_NOT_FOUND at packId"
    );
    assert_eq!(
        fox.read_team("packs { nodes { id } }").await["packs"]["nodes"],
        json!([{ "id": pack }])
    );

    let mut openings: Vec<_> = join_all((0..8).map(|_| open(&fox, &pack)))
        .await
        .into_iter()
        .map(Reply::ok)
        .collect();
    server.run(Workers::Queues).await;
    server.queue_rests().await;
    openings.push(open(&fox, &pack).await.ok());
    openings.dedup();
    assert_eq!((openings.len(), openings[0]["cards"].list().len()), (1, 5));

    let team = fox.read_team("coins cards { totalCount } packs { totalCount } ledger(first: 1) { nodes { amount reason subjectId } } setCompletion { owned }").await;
    assert_eq!(
        [
            &team["coins"],
            &team["cards"]["totalCount"],
            &team["packs"]["totalCount"]
        ],
        [800, 20, 0]
    );
    assert_eq!(
        team["ledger"]["nodes"],
        json!([{ "amount": -200, "reason": "PACK_PURCHASE", "subjectId": pack }])
    );
    assert!(
        (15..=20).contains(
            &team["setCompletion"]
                .each("/owned")
                .iter()
                .map(Json::number)
                .sum::<i64>()
        )
    );
    let seen = owl.read(&fox.team, "Team", "packs { totalCount } ledger { totalCount } tradeOffers { totalCount } craftable { totalCount }").await;
    assert_eq!(
        seen,
        json!({ "packs": null, "ledger": null, "tradeOffers": null, "craftable": null })
    );
}

#[tokio::test]
async fn a_packs_contents_are_drawn_once_whatever_is_retried() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    server.run(Workers::Queues).await;
    let pack = buy(&fox, None).await.ok()["pack"]["id"].take();
    server.queue_rests().await;
    let drawn = server.rows("SELECT contents FROM packs").await;

    server
        .sql("UPDATE apalis.jobs SET status = 'Pending'")
        .await
        .unwrap();
    server.queue_rests().await;
    let cards = open(&fox, &pack).await.ok()["cards"].each("/id");
    assert_eq!(server.rows("SELECT contents FROM packs").await, drawn);
    assert!(
        cards
            .iter()
            .all(|card| drawn.to_string().replace('-', "").contains(uuid(card)))
    );
}

#[tokio::test]
async fn a_repeated_purchase_gives_the_first_answer_and_other_contents_an_error() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let mut answers: Vec<_> = join_all((0..10).map(|_| buy(&fox, Some("once"))))
        .await
        .into_iter()
        .map(Reply::ok)
        .collect();
    answers.dedup();
    assert_eq!((answers.len(), fox.coins().await), (1, 800));
    let premium = json!({ "teamId": fox.team, "kind": "PREMIUM", "idempotencyKey": "once" });
    assert_eq!(
        fox.mutate("packBuy", premium, "").await.refusal(),
        "IDEMPOTENCY_KEY_REUSED at idempotencyKey"
    );
}

#[tokio::test]
async fn a_league_publishes_its_odds_or_turns_packs_and_the_market_off() {
    let server = Server::start().await;
    let fox = server.register("fox").await;
    let offers = async || {
        fox.read_team("league { packOffers { kind price odds { chance } } }")
            .await["league"]["packOffers"]
            .take()
    };
    assert_eq!(
        (
            offers().await.each("/price"),
            &offers().await[0]["odds"][0]["chance"]
        ),
        (vec![json!(200), json!(600)], &json!(0.7))
    );

    server
        .amend_league("enabled = true", "enabled = false")
        .await;
    assert_eq!(offers().await, json!([]));
    assert_eq!(buy(&fox, None).await.refusal(), "FEATURE_DISABLED");
    assert_eq!(
        fox.sell(&server.card(&fox).await, 10).await.refusal(),
        "FEATURE_DISABLED"
    );
}
