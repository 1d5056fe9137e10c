//! Answering a trade in Discord.

use super::Guild;
use crate::support::*;

#[tokio::test]
async fn an_offer_is_answered_by_a_button_but_never_on_terms_that_have_changed() {
    let guild = Guild::start().await;
    let Guild {
        fox, owl, server, ..
    } = &guild;
    let card = server.card(&fox.site).await;
    let name = fox.site.read(&card, "Card", "template { name }").await["template"]["name"].take();
    let offer = fox
        .site
        .offer(
            &owl.site,
            json!({ "cardIds": [card] }),
            json!({ "coins": 17 }),
        )
        .await;
    guild.send_direct_messages().await;
    let first = guild
        .message_to("72", "**owl** gives 17 coins")
        .await
        .says(name.text());
    guild
        .stranger()
        .press(&first, "Accept")
        .await
        .refuses("link this Discord account");
    fox.discord
        .press(&first, "Accept")
        .await
        .refuses("the turn of owl");

    let terms = json!({ "offerId": offer, "version": 1, "offered": { "coins": 5 }, "requested": { "cardIds": [card] } });
    owl.site.mutate("tradeCounter", terms, "").await.ok();
    let terms = json!({ "offerId": offer, "version": 2, "offered": { "cardIds": [card] }, "requested": { "coins": 40 } });
    fox.site.mutate("tradeCounter", terms, "").await.ok();
    let owl_alone = owl.discord.in_direct_message();
    let present = owl_alone
        .press(&first, "Accept")
        .await
        .says("out of date")
        .says("gives 40 coins");
    assert!(fox.site.owns(&card).await);

    owl_alone
        .press(&present, "Accept")
        .await
        .says("The trade is done");
    owl_alone
        .press(&present, "Accept")
        .await
        .says("out of date");
    assert!(owl.site.owns(&card).await);
    assert_eq!(owl.site.coins().await, 960);

    fox.site
        .offer(
            &owl.site,
            json!({ "coins": 1 }),
            json!({ "cardIds": [card] }),
        )
        .await;
    let waiting = owl
        .discord
        .run("trades", json!({}))
        .await
        .says("**fox** gives 1 coin");
    assert!(waiting.is_ephemeral);
    owl.discord
        .press(&waiting, "Decline")
        .await
        .says("was declined");
    owl.discord.run("trades", json!({})).await.says("No offer");
    server.audit_is_clean().await;
}
