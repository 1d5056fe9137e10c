//! A league in Discord, against a stand-in that signs as Discord does and keeps its limits.

mod channels;
mod franchise;
mod pages;
mod playing;
mod route;
mod trading;

use chrono::TimeDelta;

use crate::support::*;

const SCORES: &str = "501";
const TRANSACTIONS: &str = "502";

/// A server with its bot, and two managers of `dynasty` who have linked their Discord accounts.
struct Guild {
    server: Server,
    discord: Discord,
    /// He runs `dynasty`, and manages the Discord server.
    fox: Member,
    owl: Member,
}

struct Member {
    site: Manager,
    discord: DiscordUser,
}

impl Guild {
    async fn untied() -> Self {
        let discord = Discord::start().await;
        let server = Server::start_with(|setup| {
            setup.service.discord = discord.settings();
            setup.service.discord_public_key = Some(Discord::public_key().parse().unwrap());
        })
        .await;
        server.run(Workers::All).await;
        let member = async |name, snowflake| {
            let site = server.register(name).await;
            discord.link(&site, snowflake).await;
            Member {
                site,
                discord: discord.user(&server, snowflake),
            }
        };
        let mut fox = member("fox", "71").await;
        let owl = member("owl", "72").await;
        fox.discord.manages_server = true;
        server.appoint("fox", Some("dynasty")).await;
        eventually("the commands are registered", async || {
            discord.seen().commands.first().cloned()
        })
        .await;
        Self {
            server,
            discord,
            fox,
            owl,
        }
    }

    async fn start() -> Self {
        let guild = Self::untied().await;
        guild.tie("dynasty").await;
        guild
    }

    async fn tie(&self, league: &str) {
        let arguments = json!({ "league": league, "scores": SCORES, "transactions": TRANSACTIONS });
        self.fox
            .discord
            .run("setup", arguments)
            .await
            .says("now lives in this server");
    }

    /// Someone in the Discord server who has no account.
    fn stranger(&self) -> DiscordUser {
        self.discord.user(&self.server, "79")
    }

    /// Makes a game on the site, in which both sides are asked everything.
    async fn game(&self, mode: &str, visibility: &str) -> Match {
        let home = self.fox.site.clone();
        let away = self.owl.site.clone();
        let input = json!({ "deckId": home.deck, "opponentTeamId": away.team, "mode": mode, "visibility": visibility });
        let id = home.mutate("gameCreate", input, "game { id }").await.ok()["game"]["id"].take();
        Match { home, away, id }.started_asking_always().await
    }

    fn messages_to(&self, to: &str) -> Vec<Value> {
        let seen = self.discord.seen();
        seen.messages
            .iter()
            .filter(|message| message["to"] == to)
            .cloned()
            .collect()
    }

    /// Waits for a message to a user or a channel that has these words, and gives the latest.
    async fn message_to(&self, to: &str, words: &str) -> Answer {
        eventually(words, async || {
            let mut messages = self.messages_to(to).into_iter().rev().map(Answer::sent);
            messages.find(|message| message.text().contains(words))
        })
        .await
    }

    /// Lets the quiet time pass, after which direct messages are sent.
    async fn send_direct_messages(&self) {
        self.server.queue_rests().await;
        self.server.hasten_jobs(TimeDelta::seconds(15)).await;
        self.server.queue_rests().await;
    }
}
