//! Free agents, waivers and claims.

use chrono::{Datelike, TimeDelta, Timelike, Weekday};

use super::{Franchise, is_told};
use crate::support::{Json, Value, json};

impl Franchise {
    /// The ids of the cards that a team can best do without.
    pub async fn spares(&self, team: usize) -> Vec<Value> {
        json!(self.cards(&self.teams[team], "RESERVE").await).each("/id")
    }
}

#[tokio::test]
async fn two_signings_at_one_moment_give_one_owner_and_a_refusal() {
    let (server, league) = Franchise::drafted(2, 2, &[]).await;
    let wanted = league.cheap_relievers().await.remove(0);
    let full = league
        .boss()
        .for_team("playerSign", json!({ "templateId": wanted }))
        .await;
    assert_eq!(full.refusal(), "ILLEGAL_ROSTER at templateId");

    let drops = [
        league.spares(0).await.remove(0),
        league.spares(1).await.remove(0),
    ];
    let sign = |gm: usize| {
        league.gms[gm].for_team(
            "playerSign",
            json!({ "templateId": wanted, "dropCardId": drops[gm] }),
        )
    };
    let (first, second) = tokio::join!(sign(0), sign(1));
    let refusals = [first.refusal(), second.refusal()];
    let winner = refusals.iter().position(String::is_empty).unwrap();
    assert_eq!(refusals[1 - winner], "PLAYER_TAKEN at templateId");
    assert_eq!(
        league.owner_of(&wanted).await.as_ref(),
        Some(&league.teams[winner])
    );
    assert!(league.spares(1 - winner).await.contains(&drops[1 - winner]));
    assert_eq!(
        league.transactions("SIGNED, DROPPED").await.each("/kind"),
        ["SIGNED", "DROPPED"]
    );
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_dropped_player_can_only_be_claimed_until_claims_are_settled() {
    let (_server, league) = Franchise::drafted(2, 2, &[]).await;
    let dropped = league.cards(&league.teams[0], "RESERVE").await.remove(0);
    league
        .boss()
        .for_team("playerDrop", json!({ "cardId": dropped["id"] }))
        .await
        .ok();
    let template = &dropped["template"]["id"];
    assert!(
        league
            .free_agents("isOnWaivers: true")
            .await
            .contains(template)
    );

    let sign_again = || {
        league
            .boss()
            .for_team("playerSign", json!({ "templateId": template }))
    };
    assert_eq!(sign_again().await.refusal(), "CLAIM_REQUIRED at templateId");
    league.run("claimsSettle", json!({})).await.ok();
    league
        .set_rules(&[("moves.free_agents", "claims")])
        .await
        .ok();
    assert_eq!(sign_again().await.refusal(), "CLAIM_REQUIRED at templateId");
    league
        .set_rules(&[("moves.free_agents", "first_come")])
        .await
        .ok();
    sign_again().await.ok();
}

#[tokio::test]
async fn claims_go_to_the_worst_record_and_a_winner_goes_to_the_back() {
    let rules = [
        ("moves.claims_day", "friday"),
        ("moves.claims_hour", "18"),
        ("season.hours_a_week", "720"),
    ];
    let (server, mut league) = Franchise::drafted(2, 2, &rules).await;
    let season = league.open_season(8, 0).await;
    league.simulate(&season, "NEXT_GAME").await;
    let standings = league
        .boss()
        .read(&season, "Competition", "standings { team { id } }")
        .await;
    let worst = league
        .teams
        .iter()
        .position(|team| *team == standings["standings"][1]["team"]["id"])
        .unwrap();
    let best = 1 - worst;

    let wanted = league.cheap_relievers().await;
    for team in [best, worst] {
        let spares = league.spares(team).await;
        let claims: Vec<_> = wanted.iter().zip(&spares).take(3).collect();
        league.gms[team].claim(&claims).await.ok();
    }
    let spied = league
        .boss()
        .read(&league.teams[1], "Team", "claims { template { id } }")
        .await;
    assert_eq!(spied["claims"], Value::Null);

    let due = league.read("franchise { claimsAt }").await["franchise"]["claimsAt"].time();
    assert_eq!((due.weekday(), due.hour()), (Weekday::Fri, 18));
    league.wait(&server, due - server.clock.now()).await;
    let report = is_told(&league.gms[best], "Claims have been settled").await;
    assert_eq!(report.matches("You won").count(), 1, "{report}");
    assert_eq!(report.matches("You did not get").count(), 2, "{report}");
    for (template, owner) in wanted.iter().zip([worst, best, worst]) {
        assert_eq!(
            league.owner_of(template).await.as_ref(),
            Some(&league.teams[owner])
        );
    }

    // A job that runs again leaves a new claim for next week.
    let spare = league.spares(best).await.remove(0);
    league.gms[best].claim(&[(&wanted[5], &spare)]).await.ok();
    let id = league.id.text().parse().unwrap();
    service::league_life::franchises::claims::settle_if_due(&server.app, id)
        .await
        .unwrap();
    assert_eq!(league.owner_of(&wanted[5]).await, None);
    let next = league.read("franchise { claimsAt }").await["franchise"]["claimsAt"].time();
    assert_eq!(next - due, TimeDelta::weeks(1));
    server.audit_is_clean().await;
}

#[tokio::test]
async fn a_claim_whose_drop_has_gone_is_lost_with_the_reason() {
    let (_server, league) = Franchise::drafted(2, 2, &[]).await;
    let gm = league.boss();
    let wanted = league.cheap_relievers().await;
    let spare = league.spares(0).await.remove(0);
    let not_own = league.spares(1).await.remove(0);
    assert_eq!(
        gm.claim(&[(&wanted[0], &not_own)]).await.refusal(),
        "CARD_NOT_OWNED at claims.0.dropCardId"
    );
    gm.claim(&[(&wanted[0], &spare), (&wanted[1], &spare)])
        .await
        .ok();

    league.run("claimsSettle", json!({})).await.ok();
    is_told(gm, "The player that you named to drop has gone").await;
    assert_eq!(
        league.transactions("CLAIMED").await.each("/template/id"),
        wanted[..1]
    );
    assert_eq!(
        gm.read_team("claims { drop { id } }").await["claims"],
        json!([])
    );
}

#[tokio::test]
async fn a_computer_club_replaces_an_injured_star() {
    let (_server, league) = Franchise::drafted(1, 2, &[]).await;
    let club = &league.teams[1];
    let mut its_players = league.cards(club, "ACTIVE").await;
    its_players.sort_by_key(|card| -card["template"]["points"].number());
    let best = &its_players[0];
    league
        .boss()
        .mutate(
            "playerRuleOut",
            json!({ "cardId": best["id"], "games": 50 }),
            "",
        )
        .await
        .ok();

    league.run("claimsSettle", json!({})).await.ok();
    let claimed = league
        .transactions("CLAIMED, SIGNED")
        .await
        .each("/team/id");
    assert!(
        !claimed.is_empty() && claimed.iter().all(|team| team == club),
        "{claimed:?}"
    );
}
