//! The chat between a game's managers.

use async_graphql::{Context, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use entity::chat_message;
use futures_util::{Stream, TryStreamExt};
use service::games::chat;

use crate::{
    fault::{Fault, Result},
    schema::{
        accounts::User,
        context::{RequestContext, parse_id},
        loaders::load,
        teams::Team,
    },
};

pub(in crate::schema) struct ChatMessage(pub chat_message::Model);

/// What a manager said to the others in a game.
#[Object]
impl ChatMessage {
    /// Its number in the game's chat: from 1, with no gaps.
    async fn number(&self) -> i32 {
        self.0.number
    }

    /// Who wrote it.
    async fn author(&self, context: &Context<'_>) -> Result<User> {
        Ok(User(load(context, self.0.user_id).await?))
    }

    /// Their team in the game.
    async fn team(&self, context: &Context<'_>) -> Result<Team> {
        Ok(Team::new(load(context, self.0.team_id).await?))
    }

    /// Plain text, as they wrote it.
    async fn text(&self) -> &str {
        &self.0.text
    }

    /// When it was sent.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.created_at
    }
}

#[derive(Default)]
pub(in crate::schema) struct ChatMutation;

#[Object]
impl ChatMutation {
    /// Says something to the game's managers, before, during or after it.
    async fn chat_message_send(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ChatMessageSendInput,
    ) -> Result<ChatMessageSendPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&input.game_id);
        let key = input.idempotency_key.as_deref();
        let result = chat::say(app, viewer, game, &input.text, key).await;
        ChatMessageSendPayload::of(result.map(ChatMessage))
    }
}

/// What to say.
#[derive(InputObject)]
struct ChatMessageSendInput {
    /// The game.
    game_id: ID,
    /// One line of up to 500 characters.
    text: String,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

payload! {
    /// The result of `chatMessageSend`.
    ChatMessageSendPayload {
        /// The message.
        message: ChatMessage,
    }
}

#[derive(Default)]
pub(in crate::schema) struct ChatSubscription;

#[async_graphql::Subscription]
impl ChatSubscription {
    /// For a game's managers: every message of its chat, once and in order.
    async fn game_chat(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "The last number seen, to resume from. 0 if left out.")] after: Option<
            i32,
        >,
    ) -> Result<impl Stream<Item = Result<ChatMessage>> + use<>> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let game = parse_id(&game_id);
        let messages = chat::follow(app, viewer, game, after.unwrap_or(0)).await?;
        Ok(messages.map_ok(ChatMessage).map_err(Fault::from))
    }
}
