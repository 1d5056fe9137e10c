//! The scene's webhook, Discord server and phone.

use super::scene::{Role, SNOWFLAKE, Scene};
use crate::support::*;

const DEVICE: &str = "owners-phone";
const DISCORD_SERVER: &str = "31415926535";

impl Scene {
    pub async fn reach_outside(&mut self, discord: &Discord) {
        const OFFICIALS: &[Role] = &[Role::Owner, Role::Admin];
        let league = self.known["leagueId"][0].clone();
        let webhook = self
            .receiver
            .register(&self.owner, &league, json!(["SEASON_ENDED"]))
            .await;
        let ping = json!({ "webhookId": webhook });
        self.owner.mutate("webhookPing", ping, "").await.ok();
        self.know(&["id", "webhookId"], &webhook);
        self.keep("a webhook's URL", "/hook-secret", OFFICIALS);
        let secret = self.server.rows("SELECT secret FROM webhooks").await[0]["secret"].take();
        self.keep("a webhook's secret", secret.text(), &[]);

        service::league_life::discord::register_commands(&self.server.app).await;
        let mut owner = discord.user(&self.server, SNOWFLAKE);
        owner.server = Some(DISCORD_SERVER);
        owner.manages_server = true;
        let channels = json!({ "league": "dynasty", "scores": "501", "transactions": "502" });
        owner.run("setup", channels).await.says("now lives");
        self.keep("a league's Discord server", DISCORD_SERVER, OFFICIALS);

        self.push.subscribe(&self.owner, DEVICE).await.ok();
        self.keep("a user's device", DEVICE, &[Role::Owner]);
        self.keep("a push endpoint", &self.push.url.clone(), &[]);
        self.know(&["subscriptionId"], &json!("none"));
    }
}
