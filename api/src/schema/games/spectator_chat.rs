//! The chat among a public game's spectators, and its moderation.

use async_graphql::{Context, ID, InputObject, Object};
use chrono::{DateTime, Utc};
use futures_util::{Stream, TryStreamExt};
use service::{
    games::spectator_chat::{self, Message},
    holdings::mutes::{self, Muting},
};

use crate::{
    fault::{Fault, Result},
    schema::{
        accounts::User,
        context::{RequestContext, parse_id},
    },
};

pub(in crate::schema) struct SpectatorMessage(pub Message);

/// What someone said at a public game.
#[Object]
impl SpectatorMessage {
    /// Its number in the game's chat: from 1, with no gaps.
    async fn number(&self) -> i32 {
        self.0.row.number
    }

    /// Each message and each deletion takes the chat's next revision. Give the highest to `spectatorMessages` to go on from there.
    async fn revision(&self) -> i32 {
        self.0.row.revision
    }

    /// Who wrote it.
    async fn author(&self) -> User {
        User(self.0.author.clone())
    }

    /// Plain text, as they wrote it. Null once it is deleted.
    async fn text(&self) -> Option<&str> {
        self.0.row.text.as_deref()
    }

    /// When it was sent.
    async fn created_at(&self) -> DateTime<Utc> {
        self.0.row.created_at
    }
}

#[derive(Default)]
pub(in crate::schema) struct SpectatorChatMutation;

#[Object]
impl SpectatorChatMutation {
    /// Says something at a public game, from its first pitch until an hour after its last.
    async fn spectator_message_send(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SpectatorMessageSendInput,
    ) -> Result<SpectatorMessageSendPayload> {
        let game = parse_id(&input.game_id);
        let key = input.idempotency_key.as_deref();
        let sent =
            spectator_chat::say(context.app(), context.signed_in()?, game, &input.text, key).await;
        SpectatorMessageSendPayload::of(sent.map(SpectatorMessage))
    }

    /// For its author or a commissioner: deletes a message.
    async fn spectator_message_delete(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: SpectatorMessageDeleteInput,
    ) -> Result<SpectatorMessageDeletePayload> {
        let game = parse_id(&input.game_id);
        let deleted =
            spectator_chat::delete(context.app(), context.signed_in()?, game, input.number).await;
        SpectatorMessageDeletePayload::of(deleted.map(SpectatorMessage))
    }

    /// For a commissioner: keeps a user from chatting at the league's games, as a spectator or a manager, or lets them again.
    async fn chat_mute_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: ChatMuteSetInput,
    ) -> Result<ChatMuteSetPayload> {
        let muting = match input.hours {
            _ if !input.is_muted => Muting::Lift,
            Some(hours) => Muting::ForHours(hours),
            None => Muting::UntilLifted,
        };
        let league = parse_id(&input.league_id);
        let user = mutes::set(
            context.app(),
            context.signed_in()?,
            league,
            &input.username,
            muting,
        )
        .await;
        ChatMuteSetPayload::of(user.map(User))
    }
}

/// What to say.
#[derive(InputObject)]
struct SpectatorMessageSendInput {
    /// The game.
    game_id: ID,
    /// One line of up to 300 characters.
    text: String,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

/// The message to delete.
#[derive(InputObject)]
struct SpectatorMessageDeleteInput {
    /// The game.
    game_id: ID,
    /// The message's number.
    number: i32,
}

/// Whom to mute.
#[derive(InputObject)]
struct ChatMuteSetInput {
    /// The league.
    league_id: ID,
    /// The user.
    username: String,
    /// False lets them chat again.
    is_muted: bool,
    /// For how long, up to a year. Until it is lifted if left out.
    hours: Option<u16>,
}

payload! {
    /// The result of `spectatorMessageSend`.
    SpectatorMessageSendPayload {
        /// The message.
        message: SpectatorMessage,
    }
}

payload! {
    /// The result of `spectatorMessageDelete`.
    SpectatorMessageDeletePayload {
        /// The message, without its text.
        message: SpectatorMessage,
    }
}

payload! {
    /// The result of `chatMuteSet`.
    ChatMuteSetPayload {
        /// The user.
        user: User,
    }
}

#[derive(Default)]
pub(in crate::schema) struct SpectatorChatSubscription;

#[async_graphql::Subscription]
impl SpectatorChatSubscription {
    /// Each message of a public game's spectators, and the same message again if it is deleted. It needs no login.
    async fn spectator_messages(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The game's id.")] game_id: ID,
        #[graphql(desc = "The highest revision seen, to resume from. 0 if left out.")]
        after: Option<i32>,
    ) -> Result<impl Stream<Item = Result<SpectatorMessage>> + use<>> {
        let messages =
            spectator_chat::follow(context.app(), parse_id(&game_id), after.unwrap_or(0)).await?;
        Ok(messages.map_ok(SpectatorMessage).map_err(Fault::from))
    }
}
