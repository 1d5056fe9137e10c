//! Answers an interaction within Discord's three seconds, or says that the answer is coming and sends it later.

use std::time::Duration;

use reqwest::Method;
use serde_json::json;
use tokio::{task::JoinHandle, time};
use twilight_model::{
    application::{
        command::{CommandOptionChoice, CommandOptionChoiceValue},
        interaction::{Interaction, InteractionType},
    },
    channel::message::MessageFlags,
    http::interaction::{InteractionResponse, InteractionResponseData, InteractionResponseType},
};

use super::{RichText, escape, messages, pacing::Route};
use crate::{App, Error, Result, platform::text::shortened};

/// This leaves a second and a half for the way there and back.
const ANSWER_WITHIN: Duration = Duration::from_millis(1500);
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);
const LATE_TRIES: u32 = 4;
const WAIT_BETWEEN_TRIES: Duration = Duration::from_secs(1);
const MOST_SUGGESTIONS: usize = 25;
const LONGEST_SUGGESTION: usize = 100;

/// Who can see a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readers {
    Channel,
    OnlyTheUser,
}

/// The answer to an interaction.
pub(crate) enum Reply {
    /// A command's new message, or what takes the place of the message whose button was pressed.
    Message(RichText),
    /// A message that only the user sees. The message whose button was pressed stays as it is.
    Aside(RichText),
    Suggestions(Vec<Suggestion>),
}

/// One entry of the list that Discord shows while a name is typed.
pub(crate) struct Suggestion {
    pub label: String,
    /// What the command gets if this is chosen.
    pub value: String,
}

/// Who can see the message whose button was pressed.
pub(crate) fn readers_of_message(interaction: &Interaction) -> Readers {
    let flags = interaction
        .message
        .as_ref()
        .and_then(|message| message.flags);
    let is_ephemeral = flags.is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    if interaction.guild_id.is_none() || is_ephemeral {
        Readers::OnlyTheUser
    } else {
        Readers::Channel
    }
}

/// Runs `work` in a task of its own, so that it ends whether or not Discord waits. `readers` are those of a command's message.
pub(crate) async fn answer_in_time(
    app: &App,
    interaction: &Interaction,
    readers: Readers,
    work: impl Future<Output = Result<Reply>> + Send + 'static,
) -> InteractionResponse {
    let pending = Pending {
        kind: interaction.kind,
        readers,
        application: interaction.application_id.to_string(),
        token: interaction.token.clone(),
    };
    let Ok(place) = app.discord.free_interactions.clone().try_acquire_owned() else {
        return pending.response(refusal(Error::Unavailable(
            "too many interactions at once".into(),
        )));
    };
    let mut task = tokio::spawn(async move {
        let late = |_| Error::Unavailable("an interaction took too long".into());
        let reply = time::timeout(GIVE_UP_AFTER, work).await.map_err(late);
        reply.flatten().unwrap_or_else(refusal)
    });
    if let Ok(reply) = time::timeout(ANSWER_WITHIN, reply_of(&mut task)).await {
        return pending.response(reply);
    }
    if interaction.kind == InteractionType::ApplicationCommandAutocomplete {
        // Suggestions cannot be sent late.
        task.abort();
        return pending.response(Reply::Suggestions(Vec::new()));
    }
    let deferral = pending.deferral();
    let app = app.clone();
    tokio::spawn(async move {
        pending.send_late(&app, reply_of(&mut task).await).await;
        drop(place);
    });
    deferral
}

async fn reply_of(task: &mut JoinHandle<Reply>) -> Reply {
    task.await
        .unwrap_or_else(|panic| refusal(Error::internal(panic)))
}

fn refusal(error: Error) -> Reply {
    let text = match error {
        Error::Unavailable(cause) => {
            tracing::warn!(cause, "cannot answer an interaction");
            "The server is busy. Try again in a moment.".into()
        }
        Error::Internal(cause) => {
            tracing::error!(cause, "cannot answer an interaction");
            "Something went wrong on the server.".into()
        }
        _ => error.to_string(),
    };
    Reply::Aside(RichText::new(escape(&text)))
}

/// An interaction that has yet to get its answer.
struct Pending {
    kind: InteractionType,
    readers: Readers,
    application: String,
    /// It lasts 15 minutes.
    token: String,
}

impl Pending {
    fn is_press(&self) -> bool {
        self.kind == InteractionType::MessageComponent
    }

    fn response(&self, reply: Reply) -> InteractionResponse {
        use InteractionResponseType::{
            ApplicationCommandAutocompleteResult, ChannelMessageWithSource, UpdateMessage,
        };
        let (kind, data) = match reply {
            Reply::Suggestions(list) => (ApplicationCommandAutocompleteResult, suggestions(list)),
            _ if self.kind == InteractionType::ApplicationCommandAutocomplete => (
                ApplicationCommandAutocompleteResult,
                suggestions(Vec::new()),
            ),
            Reply::Message(text) if self.is_press() => (UpdateMessage, text.to_replacement()),
            Reply::Message(text) => (
                ChannelMessageWithSource,
                seen_by(self.readers, text.to_data()),
            ),
            Reply::Aside(text) => (
                ChannelMessageWithSource,
                seen_by(Readers::OnlyTheUser, text.to_data()),
            ),
        };
        InteractionResponse {
            kind,
            data: Some(data),
        }
    }

    fn deferral(&self) -> InteractionResponse {
        if self.is_press() {
            return InteractionResponse {
                kind: InteractionResponseType::DeferredUpdateMessage,
                data: None,
            };
        }
        InteractionResponse {
            kind: InteractionResponseType::DeferredChannelMessageWithSource,
            data: Some(seen_by(self.readers, InteractionResponseData::default())),
        }
    }

    async fn send_late(&self, app: &App, reply: Reply) {
        let (method, path, data) = match reply {
            Reply::Aside(text) if self.is_press() => (
                Method::POST,
                "",
                seen_by(Readers::OnlyTheUser, text.to_data()),
            ),
            // Who sees a command's message was settled when it was deferred.
            Reply::Message(text) | Reply::Aside(text) => {
                (Method::PATCH, "/messages/@original", text.to_replacement())
            }
            Reply::Suggestions(_) => return,
        };
        let url = app.discord.api(&format!(
            "webhooks/{}/{}{path}",
            self.application, self.token
        ));
        for tries in 1..=LATE_TRIES {
            let route = Route::Interaction(self.token.clone());
            match messages::call(app, method.clone(), route, url.clone(), json!(data)).await {
                Ok(messages::Outcome::Accepted(_)) => return,
                // Discord refuses an answer that overtakes the deferral, so a refusal is worth another try too.
                Ok(_) => {}
                Err(error) => tracing::warn!(%error, "cannot send Discord a late answer"),
            }
            time::sleep(WAIT_BETWEEN_TRIES * tries).await;
        }
    }
}

fn seen_by(readers: Readers, mut data: InteractionResponseData) -> InteractionResponseData {
    if readers == Readers::OnlyTheUser {
        *data.flags.get_or_insert(MessageFlags::empty()) |= MessageFlags::EPHEMERAL;
    }
    data
}

fn suggestions(list: Vec<Suggestion>) -> InteractionResponseData {
    let choices = list
        .into_iter()
        .take(MOST_SUGGESTIONS)
        .map(|suggestion| CommandOptionChoice {
            name: shortened(&suggestion.label, LONGEST_SUGGESTION),
            name_localizations: None,
            value: CommandOptionChoiceValue::String(suggestion.value),
        });
    InteractionResponseData {
        choices: Some(choices.collect()),
        ..InteractionResponseData::default()
    }
}
