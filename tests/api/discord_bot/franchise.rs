//! A franchise's draft and claims in Discord.

use super::{Guild, TRANSACTIONS};
use crate::{franchise::Franchise, support::*};

impl Guild {
    /// Founds a franchise for the two, with `fox` first in its draft, and ties it to the server.
    pub(super) async fn found_franchise(&self, rules: &[(&str, &str)]) -> Franchise {
        let league =
            Franchise::found(vec![self.fox.site.clone(), self.owl.site.clone()], 2, rules).await;
        self.tie("valley-league").await;
        league
    }
}

fn name_in(suggestion: &Value) -> &str {
    suggestion["name"].text().split(" · ").next().unwrap()
}

#[tokio::test]
async fn two_people_draft_by_command_and_by_button() {
    let guild = Guild::untied().await;
    let league = guild.found_franchise(&[]).await;
    let fox = &guild.fox.discord;
    let owl = &guild.owl.discord;
    let best = fox.suggestions("draft pick", "player", "").await;
    assert_eq!(best.list().len(), 25);
    let choice = |place: usize| json!({ "player": best[place]["value"] });
    guild
        .stranger()
        .run("draft status", json!({}))
        .await
        .says("has not started");
    league.run_draft("draftStart").await.ok();

    owl.run("draft pick", choice(0))
        .await
        .refuses("is on the clock");
    for place in [0, 1, 2] {
        owl.run("draft queue", choice(place)).await;
    }
    let queue = owl
        .run("draft queue", json!({}))
        .await
        .says(&format!("3. {}", name_in(&best[2])));
    assert!(queue.is_ephemeral);
    fox.press(&queue, "Remove")
        .await
        .refuses("You do not manage");
    owl.press(&queue, &format!("Remove {}", name_in(&best[1])))
        .await;

    let drafted = format!("You drafted **{}** with pick 1", name_in(&best[0]));
    for _ in 0..2 {
        fox.run("draft pick", choice(0)).await.says(&drafted);
    }
    guild.send_direct_messages().await;
    let on_the_clock = guild.message_to("72", "You are on the clock").await;
    assert!(
        on_the_clock.labels()[0].starts_with(&format!("Draft {}", name_in(&best[2]))),
        "{on_the_clock:?}"
    );
    for _ in 0..2 {
        owl.in_direct_message()
            .press(&on_the_clock, "Draft")
            .await
            .says("with pick 2");
    }

    for (team, place) in league.teams.iter().zip([0, 2]) {
        let players = json!(league.players(team).await);
        assert_eq!(
            players.each("/card/template/id"),
            [best[place]["value"].clone()]
        );
    }
    assert_ne!(
        fox.suggestions("draft pick", "player", "").await[0],
        best[0]
    );
    guild
        .message_to(TRANSACTIONS, &format!("drafted {}", name_in(&best[2])))
        .await;
    guild.server.audit_is_clean().await;
}

#[tokio::test]
async fn a_queue_that_outgrows_the_buttons_goes_on_in_menus() {
    let guild = Guild::untied().await;
    let league = guild.found_franchise(&[]).await;
    let players = league.free_agents("").await;
    league
        .boss()
        .for_team("draftQueueSet", json!({ "templateIds": players }))
        .await
        .ok();
    let queue = guild.fox.discord.run("draft queue", json!({})).await;
    let labels = queue.labels();
    assert_eq!(labels.len(), 50);
    let shorter = guild.fox.discord.press(&queue, &labels[49]).await;
    assert_eq!(shorter.labels(), labels[..49]);
}

#[tokio::test]
async fn an_auction_takes_nominations_and_sealed_bids() {
    let guild = Guild::untied().await;
    let league = guild
        .found_franchise(&[("draft.format", "auction"), ("draft.budget", "100")])
        .await;
    league.run_draft("draftStart").await.ok();
    let fox = &guild.fox.discord;
    let owl = &guild.owl.discord;
    let best = fox.suggestions("draft bid", "player", "").await;
    let bid =
        |place: usize, amount: i64| json!({ "player": best[place]["value"], "amount": amount });

    assert!(
        fox.run("draft bid", bid(1, 12))
            .await
            .says("is up for bids")
            .is_ephemeral
    );
    assert_eq!(
        owl.suggestions("draft bid", "player", "").await,
        json!([best[1]])
    );
    owl.run("draft bid", bid(0, 20))
        .await
        .refuses(name_in(&best[1]));
    owl.run("draft bid", bid(1, 20))
        .await
        .says("Your sealed bid");
    guild
        .message_to(TRANSACTIONS, &format!("won {} for 13", name_in(&best[1])))
        .await;
}

#[tokio::test]
async fn a_claim_is_made_listed_withdrawn_and_won() {
    let guild = Guild::untied().await;
    let league = guild.found_franchise(&[]).await;
    league.draft_by_computer().await;
    let owl = &guild.owl.discord;
    let wanted = league.cheap_relievers().await;
    let spare = league.cards(&league.teams[1], "RESERVE").await.remove(0);
    let spare_name = spare["template"]["name"].text();
    let drop = owl.suggestions("claim", "drop", spare_name).await[0]["value"].take();

    assert!(
        owl.run("claim", json!({ "player": wanted[0] }))
            .await
            .labels()
            .is_empty()
    );
    owl.run("claim", json!({})).await.says("no claims");
    for player in [&wanted[0], &wanted[0], &wanted[1]] {
        owl.run("claim", json!({ "player": player, "drop": drop }))
            .await;
    }
    let claims = owl
        .run("claim", json!({}))
        .await
        .says(&format!("dropping {spare_name}"));
    assert!(claims.is_ephemeral);
    assert_eq!(claims.labels().len(), 2);
    guild
        .fox
        .discord
        .press(&claims, "Withdraw")
        .await
        .refuses("You do not manage");
    assert_eq!(
        owl.press(&claims, "Withdraw").await.labels(),
        claims.labels()[1..]
    );

    league.run("claimsSettle", json!({})).await.ok();
    let players = json!(league.players(&league.teams[1]).await).each("/card/template/id");
    assert!(players.contains(&wanted[1]) && !players.contains(&wanted[0]));
    guild
        .message_to(TRANSACTIONS, &format!("dropped {spare_name}"))
        .await;
    let posts: Vec<_> = guild
        .messages_to(TRANSACTIONS)
        .into_iter()
        .map(|post| Answer::sent(post).text())
        .collect();
    let lines = posts.iter().flat_map(|post| post.lines());
    let numbers: Vec<usize> = lines
        .filter_map(|line| line.strip_prefix("Pick ")?.split_once(':')?.0.parse().ok())
        .collect();
    assert_eq!(numbers, Vec::from_iter(1..=2 * players.len()));
}
