//! Someone in Discord, whose commands and presses reach the server as Discord sends them.

use std::time::Duration;

use ed25519_dalek::{Signer, SigningKey};
use reqwest::Method;

use super::{Client, Discord, Json, Server, Value, discord_limits, eventually, json};

/// Discord gives up on an interaction after this.
const DISCORDS_LIMIT: Duration = Duration::from_secs(3);
const EPHEMERAL: i64 = 64;
const MANAGE_SERVER: &str = "32";

/// What a user sees after a command or a press.
#[derive(Debug)]
pub struct Answer {
    pub message: Value,
    /// Whether it took the place of the message whose button was pressed.
    pub is_update: bool,
    pub is_ephemeral: bool,
}

impl Answer {
    /// A message that the bot sent by itself.
    pub fn sent(message: Value) -> Self {
        Self {
            message,
            is_update: false,
            is_ephemeral: false,
        }
    }

    /// Its text as Discord shows it, without the backslashes of escapes.
    pub fn text(&self) -> String {
        self.message["content"].text().replace('\\', "")
    }

    /// The label and the id of each button and each choice of a menu, without the links.
    pub fn buttons(&self) -> Vec<(String, String)> {
        let rows = self.message["components"].as_array().into_iter().flatten();
        let components = rows.flat_map(|row| row["components"].list());
        let buttons = components.flat_map(|component| match component["options"].as_array() {
            Some(choices) => choices.iter().map(|choice| (choice, "value")).collect(),
            None => vec![(component, "custom_id")],
        });
        buttons
            .filter_map(|(button, id)| {
                Some((button["label"].text().into(), button[id].as_str()?.into()))
            })
            .collect()
    }

    pub fn labels(&self) -> Vec<String> {
        self.buttons().into_iter().map(|(label, _)| label).collect()
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.text().contains(words),
            "no {words:?} in {:?}",
            self.text()
        );
        self
    }

    /// Checks that it is a refusal that only its user sees, and which changed no message.
    #[track_caller]
    pub fn refuses(self, words: &str) {
        assert!(self.is_ephemeral && !self.is_update, "{self:?}");
        self.says(words);
    }
}

#[derive(Clone)]
pub struct DiscordUser {
    discord: Discord,
    route: Client,
    snowflake: String,
    /// Without one, they write in a direct message.
    pub server: Option<&'static str>,
    pub manages_server: bool,
}

impl Discord {
    pub fn signing_key() -> SigningKey {
        SigningKey::from_bytes(&[7; 32])
    }

    pub fn public_key() -> String {
        hex::encode(Self::signing_key().verifying_key())
    }

    pub fn user(&self, server: &Server, snowflake: &str) -> DiscordUser {
        DiscordUser {
            discord: self.clone(),
            route: Client::new(server.app.site.route("discord/interactions").as_str()),
            snowflake: snowflake.into(),
            server: Some("300"),
            manages_server: false,
        }
    }
}

impl DiscordUser {
    pub fn in_direct_message(&self) -> Self {
        Self {
            server: None,
            ..self.clone()
        }
    }

    /// Sends a body with this signature's key and time.
    pub async fn send_signed(
        &self,
        body: &str,
        key: &SigningKey,
        timestamp: i64,
    ) -> reqwest::Response {
        let signature = key.sign(format!("{timestamp}{body}").as_bytes());
        let request = self.route.request(Method::POST, "").timeout(DISCORDS_LIMIT);
        let request = request
            .header("content-type", "application/json")
            .header("x-signature-ed25519", hex::encode(signature.to_bytes()))
            .header("x-signature-timestamp", timestamp);
        request.body(body.to_owned()).send().await.unwrap()
    }

    /// Sends an interaction, and gives the server's first response.
    pub async fn send(&self, interaction: &Value) -> Value {
        let now = chrono::Utc::now().timestamp();
        let response = self
            .send_signed(&interaction.to_string(), &Discord::signing_key(), now)
            .await;
        response.error_for_status().unwrap().json().await.unwrap()
    }

    fn interaction(&self, kind: u8, data: Value) -> Value {
        let id = (rand::random::<u64>() >> 1 | 1).to_string();
        let user = json!({ "id": self.snowflake, "username": "handle", "discriminator": "0", "avatar": null, "global_name": null });
        let mut interaction = json!({
            "id": id, "application_id": "42", "type": kind, "data": data, "token": format!("token-{id}"), "version": 1,
            "locale": "en-US", "entitlements": [], "attachment_size_limit": 10_485_760, "authorizing_integration_owners": { "0": "300" },
        });
        match self.server {
            Some(server) => {
                let permissions = if self.manages_server {
                    MANAGE_SERVER
                } else {
                    "0"
                };
                interaction["guild_id"] = server.into();
                interaction["member"] = json!({
                    "user": user, "roles": [], "deaf": false, "mute": false, "flags": 0, "permissions": permissions,
                    "joined_at": "2026-04-01T00:00:00.000000+00:00",
                });
            }
            None => interaction["user"] = user,
        }
        interaction
    }

    /// Builds a command such as `draft pick`, which must have been registered with these options.
    pub fn command(&self, words: &str, arguments: Value, focused: Option<&str>) -> Value {
        let (name, subcommand) = words
            .split_once(' ')
            .map_or((words, None), |(name, rest)| (name, Some(rest)));
        let named = |list: &[Value], name: &str| {
            list.iter()
                .find(|item| item["name"] == name)
                .expect(name)
                .clone()
        };
        let mut definition = named(&self.discord.seen().commands, name);
        if let Some(subcommand) = subcommand {
            definition = named(definition["options"].list(), subcommand);
        }
        let mut options = Vec::new();
        let mut channels = json!({});
        for (option, value) in arguments.as_object().unwrap() {
            let declared = named(definition["options"].list(), option);
            let mut given = json!({ "name": option, "type": declared["type"], "value": value });
            if focused == Some(option) {
                assert_eq!(declared["autocomplete"], true);
                given["focused"] = true.into();
            }
            if declared["channel_types"].is_array() {
                channels[value.text()] =
                    json!({ "id": value, "type": 0, "name": option, "permissions": "3072" });
            }
            options.push(given);
        }
        if let Some(subcommand) = subcommand {
            options = vec![json!({ "name": subcommand, "type": 1, "options": options })];
        }
        let data = json!({ "id": "1", "type": 1, "name": name, "options": options, "resolved": { "channels": channels } });
        self.interaction(if focused.is_some() { 4 } else { 2 }, data)
    }

    /// Builds a press of the first button, or choice of a menu, whose label starts so.
    pub fn pressing(&self, on: &Answer, label: &str) -> Value {
        let found = on
            .buttons()
            .into_iter()
            .find(|(own, _)| own.starts_with(label));
        let (_, id) = found.unwrap_or_else(|| panic!("no {label:?} on {on:?}"));
        let is_in_a_menu = on
            .message
            .to_string()
            .contains(&format!(r#""value":"{id}""#));
        let data = if is_in_a_menu {
            json!({ "component_type": 3, "custom_id": "menu:0", "values": [id] })
        } else {
            json!({ "component_type": 2, "custom_id": id })
        };
        let mut interaction = self.interaction(3, data);
        interaction["message"] = json!({
            "id": "1", "channel_id": "500", "type": 0, "content": on.message["content"], "components": on.message["components"],
            "author": { "id": "42", "username": "Dugout", "discriminator": "0", "bot": true },
            "timestamp": "2026-04-01T00:00:00.000000+00:00", "flags": if on.is_ephemeral { EPHEMERAL } else { 0 },
            "attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "mention_everyone": false, "pinned": false, "tts": false,
        });
        interaction
    }

    /// Gives what the user ends up seeing, waiting for it if `response` is a deferral.
    pub async fn outcome(&self, interaction: &Value, mut response: Value) -> Answer {
        let is_press = interaction["type"] == 3;
        let has_flag = |message: &Value| message["flags"].as_i64().unwrap_or(0) & EPHEMERAL != 0;
        let late = async || {
            let token = interaction["token"].text();
            eventually("the late answer", async || {
                self.discord.seen().late_answers.remove(token)
            })
            .await
        };
        let was_ephemeral = has_flag(&response["data"]);
        let (message, is_update) = match (response["type"].number(), is_press) {
            (4, _) => (response["data"].take(), false),
            (7, true) => (response["data"].take(), true),
            (5, false) => (late().await, false),
            (6, true) => {
                let message = late().await;
                let is_edit = message["isEdit"] == true;
                (message, is_edit)
            }
            _ => panic!("Discord takes no such response to this: {response}"),
        };
        discord_limits::check_message(&message);
        let is_ephemeral = was_ephemeral
            || has_flag(if is_update {
                &interaction["message"]
            } else {
                &message
            });
        Answer {
            message,
            is_update,
            is_ephemeral,
        }
    }

    pub async fn answer_to(&self, interaction: &Value) -> Answer {
        self.outcome(interaction, self.send(interaction).await)
            .await
    }

    pub async fn run(&self, words: &str, arguments: Value) -> Answer {
        self.answer_to(&self.command(words, arguments, None)).await
    }

    pub async fn press(&self, on: &Answer, label: &str) -> Answer {
        self.answer_to(&self.pressing(on, label)).await
    }

    /// Types into an option, and waits for some suggestions. A slow server may offer none at first.
    pub async fn suggestions(&self, words: &str, option: &str, typed: &str) -> Value {
        eventually("a suggestion", async || {
            let mut response = self
                .send(&self.command(words, json!({ option: typed }), Some(option)))
                .await;
            assert_eq!(response["type"], 8);
            let choices = response["data"]["choices"].take();
            discord_limits::check_choices(&choices, "name");
            (!choices.list().is_empty()).then_some(choices)
        })
        .await
    }
}
