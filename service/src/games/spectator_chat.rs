//! What spectators say at a public game. Anyone may read it.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use chrono::TimeDelta;
use entity::{
    admin_entry::Action,
    game::Visibility,
    id::GameId,
    spectator_message::{Column, Entity, Model},
    user,
};
use futures_util::{
    Stream, StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use moka::sync::Cache;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, QueryOrder, Select, TransactionTrait,
};
use tokio::sync::OnceCell;

use crate::{
    App, Code, Error, Result,
    games::{record::GameRecord, storage},
    holdings::{
        leagues::{self, League},
        mutes,
    },
    people::{
        accounts::{self, Viewer},
        roles,
    },
    platform::{
        announcements::{self, Announcement, announce},
        idempotency::Attempt,
        paging::{LARGEST_PAGE, Page, PageRequest},
        rate_limits::{self, Limit},
        sql, text,
    },
};

const LONGEST_MESSAGE: usize = 300;
const MOST_MESSAGES: u64 = 5000;
const OPEN_AFTER_THE_END: TimeDelta = TimeDelta::hours(1);
const SHARED_READS_KEPT: u64 = 1000;
const SHARE_A_READ_FOR: Duration = Duration::from_secs(5);

/// A message, with its author.
#[derive(Clone)]
pub struct Message {
    pub row: Model,
    pub author: user::Model,
}

/// A game, the revision that a read starts after, and the one that it goes through.
type Span = (GameId, i32, i32);

/// The messages of a game between two revisions, which a crowd of subscribers reads once.
pub(crate) struct SharedReads(Cache<Span, Arc<OnceCell<Vec<Message>>>>);

impl Default for SharedReads {
    fn default() -> Self {
        Self(
            Cache::builder()
                .max_capacity(SHARED_READS_KEPT)
                .time_to_live(SHARE_A_READ_FOR)
                .build(),
        )
    }
}

/// A game's messages, oldest first. Its cursors are the messages' numbers.
pub struct SpectatorChat(GameId);

impl SpectatorChat {
    /// Gives `None` for a private game, and in a league that has turned the chat off.
    pub fn of(record: &GameRecord, league: &League) -> Option<Self> {
        let exists = record.row.visibility == Visibility::Public && league.rules.chat.spectators;
        exists.then_some(Self(record.row.id))
    }

    async fn find(
        app: &App,
        viewer: Option<&Viewer>,
        game: GameId,
    ) -> Result<(Self, Arc<GameRecord>)> {
        let record = storage::by_id(app, viewer, game)
            .await?
            .ok_or_else(storage::not_found)?;
        let league = leagues::get(&app.db, record.row.league_id).await?;
        let no_chat = || Code::FeatureDisabled.at("gameId", "This game has no spectators' chat.");
        Ok((Self::of(&record, &league).ok_or_else(no_chat)?, record))
    }

    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Message>> {
        let rows = request
            .narrow_by_number(self.select(), Column::Number)?
            .all(&app.db)
            .await?;
        let messages = with_authors(app, rows).await?.into_iter();
        Ok(request.page(messages.map(|message| (message.row.number.to_string(), message))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::GameId.eq(self.0))
    }

    async fn revision(&self, db: &impl ConnectionTrait) -> Result<i32> {
        let latest = "SELECT coalesce(max(revision), 0) FROM spectator_messages WHERE game_id = $1";
        sql::value(db, latest, [self.0.into()]).await
    }

    /// Locks the chat, and gives the revision of the change that `txn` is to make.
    async fn begin_change(&self, txn: &DatabaseTransaction) -> Result<i32> {
        sql::lock_name(txn, &format!("spectators of {}", self.0)).await?;
        let revision = self.revision(txn).await? + 1;
        announce(
            txn,
            Announcement::SpectatorChat {
                game: self.0,
                revision,
            },
        )
        .await?;
        Ok(revision)
    }

    async fn message(&self, db: &impl ConnectionTrait, number: i32) -> Result<Message> {
        let row = Entity::find_by_id((self.0, number)).one(db).await?;
        let row =
            row.ok_or_else(|| Code::MessageNotFound.at("number", "There is no such message."))?;
        Ok(Message {
            author: accounts::get(db, row.user_id).await?,
            row,
        })
    }
}

async fn with_authors(app: &App, rows: Vec<Model>) -> Result<Vec<Message>> {
    let authors: Vec<_> = rows.iter().map(|row| row.user_id).collect();
    let authors = accounts::by_ids(app, &authors).await?;
    let with_author = |row: Model| {
        let author = authors.iter().find(|author| author.id == row.user_id);
        Ok(Message {
            author: author.ok_or_else(|| Error::missing(row.user_id))?.clone(),
            row,
        })
    };
    rows.into_iter().map(with_author).collect()
}

/// Whether a game's spectators can still say something.
pub fn is_open(app: &App, record: &GameRecord) -> bool {
    record.play.is_some()
        && record
            .row
            .ended_at
            .is_none_or(|ended_at| app.clock.now() < ended_at + OPEN_AFTER_THE_END)
}

/// Says something to a game's spectators.
pub async fn say(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    text: &str,
    key: Option<&str>,
) -> Result<Message> {
    let (chat, record) = SpectatorChat::find(app, Some(viewer), game).await?;
    if !is_open(app, &record) {
        let message = "The chat is open from the first pitch until an hour after the last.";
        return Err(Code::FeatureDisabled.at("gameId", message).into());
    }
    let text = text::line("text", text, LONGEST_MESSAGE)?;
    mutes::require_unmuted(app, record.row.league_id, viewer.user).await?;
    rate_limits::spend(app, Limit::SpectatorChatByUser, viewer.user, 1).await?;

    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "spectatorMessageSend",
        key,
        input: (game, text),
    };
    if let Some(first) = attempt.first_result(&txn, &0, now).await? {
        return chat.message(&txn, first).await;
    }
    let revision = chat.begin_change(&txn).await?;
    let earlier = chat.select().count(&txn).await?;
    if earlier >= MOST_MESSAGES {
        let message = format!("A game's chat holds {MOST_MESSAGES} messages.");
        return Err(Code::LimitReached.at("", message).into());
    }
    let number = earlier as i32 + 1;
    let row = Model {
        game_id: game,
        number,
        revision,
        user_id: viewer.user,
        text: Some(text.into()),
        created_at: now,
    };
    row.into_active_model().insert(&txn).await?;
    attempt.settle(&txn, &number).await?;
    let message = chat.message(&txn, number).await?;
    txn.commit().await?;
    Ok(message)
}

/// Deletes a message, for its author or a commissioner. Its number stays taken.
pub async fn delete(app: &App, viewer: &Viewer, game: GameId, number: i32) -> Result<Message> {
    let record = storage::by_id(app, Some(viewer), game)
        .await?
        .ok_or_else(storage::not_found)?;
    let league = record.row.league_id;
    let chat = SpectatorChat(game);
    let mut message = chat.message(&app.db, number).await?;
    let moderator = if message.author.id == viewer.user {
        None
    } else {
        Some(roles::require_commissioner(app, viewer, league).await?)
    };
    if message.row.text.is_none() {
        return Ok(message);
    }

    let txn = app.db.begin().await?;
    message.row.revision = chat.begin_change(&txn).await?;
    message.row.text = None;
    message
        .row
        .clone()
        .into_active_model()
        .reset_all()
        .update(&txn)
        .await?;
    if let Some(by) = moderator {
        let summary = format!("Deleted a message by {}.", message.author.username);
        by.log_entry(app, Action::ModerateChat, game, summary)
            .in_league(league)
            .log(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok(message)
}

/// Streams each message whose revision is above `after`: once when it is sent, and again if it is deleted.
pub async fn follow(
    app: &App,
    game: GameId,
    after: i32,
) -> Result<impl Stream<Item = Result<Message>> + use<>> {
    let (chat, _) = SpectatorChat::find(app, None, game).await?;
    let revisions = announcements::follow(app, move |news| match news {
        Announcement::SpectatorChat {
            game: other,
            revision,
        } if other == game => Some(revision),
        _ => None,
    });
    let reader = ChatReader {
        app: app.clone(),
        revisions: revisions.await?.boxed(),
        latest: chat.revision(&app.db).await?,
        chat,
        read: after.max(0),
        unsent: VecDeque::new(),
    };
    Ok(stream::try_unfold(reader, |mut reader| async move {
        Ok(reader.next().await?.map(|message| (message, reader)))
    }))
}

/// One subscriber's place in a chat.
struct ChatReader {
    app: App,
    chat: SpectatorChat,
    revisions: BoxStream<'static, Result<i32>>,
    /// The last revision that it has heard of, and the last that it has read.
    latest: i32,
    read: i32,
    unsent: VecDeque<Message>,
}

impl ChatReader {
    async fn next(&mut self) -> Result<Option<Message>> {
        while self.unsent.is_empty() {
            if self.read < self.latest {
                let through = self.latest.min(self.read + i32::from(LARGEST_PAGE));
                self.unsent = Box::pin(read_shared(&self.app, &self.chat, self.read, through))
                    .await?
                    .into();
                self.read = through;
            } else if let Some(revision) = self.revisions.try_next().await? {
                self.latest = self.latest.max(revision);
            } else {
                break;
            }
        }
        Ok(self.unsent.pop_front())
    }
}

async fn read_shared(
    app: &App,
    chat: &SpectatorChat,
    after: i32,
    through: i32,
) -> Result<Vec<Message>> {
    let read = async || {
        let rows = chat
            .select()
            .filter(Column::Revision.between(after + 1, through));
        with_authors(app, rows.order_by_asc(Column::Revision).all(&app.db).await?).await
    };
    let shared = app
        .games
        .spectator_reads
        .0
        .get_with((chat.0, after, through), Arc::default);
    shared.get_or_try_init(read).await.cloned()
}
