use chrono::{DateTime, Datelike, TimeDelta, TimeZone, Utc};
use entity::id::WeekId;

use crate::support::*;

const WEEK: &str = "monday endsAt hand coins days { feat done }";

async fn go_to(server: &Server, manager: &mut Manager, time: DateTime<Utc>) {
    server.advance(time - server.clock.now()).await;
    manager.client.token = None;
    let login = json!({ "login": "fox", "password": PASSWORD });
    manager.client.token = Some(
        manager
            .mutate("accountSignIn", login, "session { accessToken }")
            .await
            .ok()["session"]["accessToken"]
            .text()
            .into(),
    );
}

async fn craft(server: &Server, manager: &Manager) {
    manager
        .craft(&server.copies(manager, 0, 3).await)
        .await
        .ok();
}

#[tokio::test]
async fn a_week_across_daylight_saving_is_paid_once_however_late_or_often() {
    let server = Server::start().await;
    server
        .amend_league(r#"time_zone = "UTC""#, r#"time_zone = "America/Chicago""#)
        .await;
    let mut fox = server.register("fox").await;
    // Chicago's clocks go back on the first Sunday of November.
    let november = |day| {
        Utc.with_ymd_and_hms(server.clock.now().year() + 1, 11, day, 0, 0, 0)
            .unwrap()
    };
    let sunday = (1..=7)
        .map(november)
        .find(|day| day.weekday() == chrono::Weekday::Sun)
        .unwrap();
    let hour = |hours| sunday + TimeDelta::hours(hours) + TimeDelta::minutes(30);
    // 23:30 on Saturday, 00:30 and 23:30 on Sunday, and 00:30 on Monday.
    for hours in [4, 5, 29, 30] {
        go_to(&server, &mut fox, hour(hours)).await;
        craft(&server, &fox).await;
    }
    let weeks = async |fox: &Manager| {
        fox.read_team(&format!("featWeeks {{ nodes {{ {WEEK} }} }}"))
            .await["featWeeks"]["nodes"]
            .take()
    };
    let before = weeks(&fox).await;
    let days = |week: &Value| {
        Vec::from_iter((0..7).filter(|&day| week["days"][day]["feat"] == "TRADE_OR_CRAFT"))
    };
    assert_eq!([days(&before[0]), days(&before[1])], [vec![0], vec![5, 6]]);
    assert_eq!(
        (before[1]["endsAt"].time(), &before[1]["hand"]),
        (sunday + TimeDelta::hours(30), &json!("PAIR"))
    );

    let ids = server
        .rows("SELECT id FROM feat_weeks ORDER BY monday")
        .await
        .each("/id");
    let pay = |place: usize| {
        service::league_life::feats::pay(&server.app, WeekId(ids[place].text().parse().unwrap()))
    };
    pay(1).await.unwrap();
    assert_eq!((weeks(&fox).await, fox.coins().await), (before, 1000));

    go_to(&server, &mut fox, hour(30 + 24 * 40)).await;
    server.run(Workers::Queues).await;
    tokio::try_join!(pay(0), pay(0), pay(0)).unwrap();
    server.queue_rests().await;
    assert_eq!(
        (weeks(&fox).await.each("/coins"), fox.coins().await),
        (vec![json!(0), json!(20)], 1020)
    );
    let news = server
        .rows("SELECT message FROM notifications WHERE kind = 'weekly_hand'")
        .await;
    assert_eq!(
        news.each("/message"),
        ["fox earned 20 coins for last week's feats (pair)."]
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_game_counts_for_the_day_that_it_ended_and_a_manager_picks_among_the_days_feats() {
    let server = Server::start().await;
    let game = Match::live(&server.stranger()).await;
    game.play_an_inning().await;
    game.concede().await;
    let home = &game.home;
    let away = &game.away;
    let id = game.id.text().parse().unwrap();
    let today = server.clock.now().weekday().num_days_from_monday() as usize;
    server.clock.advance(TimeDelta::days(9));
    service::league_life::progression::reward_game(&server.app, id)
        .await
        .unwrap();
    server.clock.advance(TimeDelta::days(-9));
    home.accept(
        &away
            .offer(
                home,
                json!({ "coins": 1 }),
                json!({ "cardIds": [server.card(home).await] }),
            )
            .await,
        1,
    )
    .await
    .ok();

    let day = async |manager: &Manager| {
        manager.read_team(&format!("featWeek {{ {WEEK} }}")).await["featWeek"]["days"][today].take()
    };
    assert_eq!(
        day(home).await,
        json!({ "feat": "WIN", "done": ["WIN", "TRADE_OR_CRAFT"] })
    );
    assert_eq!(
        day(away).await,
        json!({ "feat": "TRADE_OR_CRAFT", "done": ["TRADE_OR_CRAFT"] })
    );
    let choose = async |by: &Manager, feat| {
        by.mutate(
            "featChoose",
            json!({ "teamId": home.team, "feat": feat }),
            "week { hand }",
        )
        .await
    };
    assert_eq!(
        choose(home, "HOME_RUN").await.refusal(),
        "FEAT_NOT_DONE at feat"
    );
    assert_eq!(
        choose(away, "TRADE_OR_CRAFT").await.refusal(),
        "TEAM_NOT_MANAGED at teamId"
    );
    choose(home, "TRADE_OR_CRAFT").await.ok();
    assert_eq!(day(home).await["feat"], "TRADE_OR_CRAFT");
}

#[tokio::test]
async fn a_week_is_paid_for_its_unscored_games_too_and_by_the_time_zone_that_it_ends_in() {
    let server = Server::start().await;
    // A Wednesday, so that it is in the same week in both zones.
    let to_wednesday = 9 - server.clock.now().weekday().num_days_from_monday();
    server.advance(TimeDelta::days(to_wednesday.into())).await;
    let game = Match::live(&server.stranger()).await;
    let week = async || server.rows("SELECT * FROM feat_weeks").await[0].take();
    craft(&server, &game.home).await;
    game.play_an_inning().await;
    game.concede().await;
    let public = format!(
        "{{ team(id: {}) {{ featWeek {{ hand }} featWeeks {{ totalCount }} }} }}",
        game.home.team
    );
    assert_eq!(
        game.away.query(&public, json!({})).await.ok(),
        json!({ "featWeek": null, "featWeeks": null })
    );

    server
        .amend_league(r#"time_zone = "UTC""#, r#"time_zone = "Etc/GMT+8""#)
        .await;
    let id = week().await["id"].text().parse().unwrap();
    let end = week().await["ends_at"].time();
    let pay_at = async |time: DateTime<Utc>| {
        server.clock.advance(time - server.clock.now());
        service::league_life::feats::pay(&server.app, WeekId(id))
            .await
            .unwrap();
        week().await
    };
    let early = pay_at(end + TimeDelta::hours(7)).await;
    assert_eq!(
        (early["ends_at"].time(), &early["coins"]),
        (end + TimeDelta::hours(8), &Value::Null)
    );
    let paid = pay_at(end + TimeDelta::hours(9)).await;
    assert!(
        paid["coins"].is_number() && paid["days"].to_string().contains("win"),
        "{paid}"
    );
}
