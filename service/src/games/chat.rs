//! What the managers of a game say to each other. Nobody else can read it.

use std::collections::VecDeque;

use entity::{
    chat_message::{Column, Entity, Model},
    id::GameId,
};
use futures_util::{
    Stream, StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter,
    QueryOrder, QuerySelect, Select, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    games::{record::GameRecord, storage},
    holdings::mutes,
    people::accounts::Viewer,
    platform::{
        announcements::{self, Announcement, announce},
        idempotency::Attempt,
        paging::{LARGEST_PAGE, Page, PageRequest},
        rate_limits::{self, Limit},
        sql, text,
    },
};

const LONGEST_MESSAGE: usize = 500;
const MOST_MESSAGES_A_SIDE: u64 = 500;

/// Sends a message to the other side.
pub async fn say(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    text: &str,
    key: Option<&str>,
) -> Result<Model> {
    let record = storage::get(app, game).await?;
    let team_id = record.managed_team(viewer)?;
    mutes::require_unmuted(app, record.row.league_id, viewer.user).await?;
    let text = text::plain("text", text.trim(), LONGEST_MESSAGE)?;
    if text.is_empty() {
        return Err(Code::InvalidInput
            .at("text", "A message cannot be blank.")
            .into());
    }
    rate_limits::spend(app, Limit::ChatByUser, viewer.user, 1).await?;

    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "chatMessageSend",
        key,
        input: (game, text),
    };
    if let Some(first) = attempt.first_result(&txn, &0, now).await? {
        let first = Entity::find_by_id((game, first)).one(&txn).await?;
        return first.ok_or_else(|| Error::internal("a chat message is missing"));
    }
    // This does not lock the game's row, or a turn would wait for it.
    sql::lock_name(&txn, &game.to_string()).await?;
    let sent = Chat(game).select().filter(Column::TeamId.eq(team_id));
    if sent.count(&txn).await? >= MOST_MESSAGES_A_SIDE {
        let message = format!("A side may send {MOST_MESSAGES_A_SIDE} messages a game.");
        return Err(Code::LimitReached.at("", message).into());
    }
    let number = Chat(game).select().count(&txn).await? as i32 + 1;
    let message = Model {
        game_id: game,
        number,
        user_id: viewer.user,
        team_id,
        text: text.into(),
        created_at: now,
    };
    let message = message.into_active_model().insert(&txn).await?;
    attempt.settle(&txn, &number).await?;
    announce(&txn, Announcement::Chat { game }).await?;
    txn.commit().await?;
    Ok(message)
}

/// Streams every message after number `after`, once and in order.
pub async fn follow(
    app: &App,
    viewer: &Viewer,
    game: GameId,
    after: i32,
) -> Result<impl Stream<Item = Result<Model>> + use<>> {
    storage::get(app, game).await?.managed_team(viewer)?;
    let news = announcements::follow(app, move |news| {
        matches!(news, Announcement::Chat { game: other } if other == game).then_some(())
    });
    let reader = ChatReader {
        app: app.clone(),
        chat: Chat(game),
        news: news.await?.boxed(),
        last_sent: after,
        unsent: VecDeque::new(),
    };
    Ok(stream::try_unfold(reader, |mut reader| async move {
        let message = reader.next().await?;
        Ok(Some((message, reader)))
    }))
}

/// One subscriber's place in a game's chat.
struct ChatReader {
    app: App,
    chat: Chat,
    /// It yields whenever someone has said something.
    news: BoxStream<'static, Result<()>>,
    last_sent: i32,
    unsent: VecDeque<Model>,
}

impl ChatReader {
    async fn next(&mut self) -> Result<Model> {
        loop {
            if let Some(message) = self.unsent.pop_front() {
                self.last_sent = message.number;
                return Ok(message);
            }
            let later = self
                .chat
                .after(&self.app, self.last_sent, LARGEST_PAGE.into());
            self.unsent = later.await?.into();
            if self.unsent.is_empty() {
                self.news.try_next().await?;
            }
        }
    }
}

/// A game's messages, oldest first. Its cursors are the messages' numbers.
pub struct Chat(GameId);

impl Chat {
    /// Gives `None` for anyone but a manager in the game.
    pub fn of(record: &GameRecord, viewer: &Viewer) -> Option<Self> {
        record.side_of(viewer).map(|_| Self(record.row.id))
    }

    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let messages = request
            .narrow_by_number(self.select(), Column::Number)?
            .all(&app.db)
            .await?;
        Ok(request.page(
            messages
                .into_iter()
                .map(|message| (message.number.to_string(), message)),
        ))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    async fn after(&self, app: &App, after: i32, most: u64) -> Result<Vec<Model>> {
        let later = self
            .select()
            .filter(Column::Number.gt(after))
            .order_by_asc(Column::Number);
        Ok(later.limit(most).all(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::GameId.eq(self.0))
    }
}
