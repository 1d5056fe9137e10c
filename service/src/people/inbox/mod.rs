//! Each user's notifications. A subject has one row, so a burst of news about a game is one
//! message.

mod addresses;
mod links;
mod preferences;
pub mod push_subscriptions;
mod sending;

use addresses::mark_webhook_refused;
pub use addresses::open_channels;
use entity::{
    id::{GameId, NotificationId, TeamId, UserId},
    notification::{self, Column, Kind, Model, subject_with_topic},
};
use futures_util::{Stream, TryStreamExt};
pub use links::link;
pub use preferences::{Preference, preferences, set_preferences};
use sea_orm::{
    ColumnTrait, Condition, DatabaseTransaction, EntityTrait, FromQueryResult, PaginatorTrait,
    QueryFilter, QueryTrait, Select, TransactionTrait, sea_query::Expr,
};
pub(crate) use sending::{Extras, GameFacts, find_due, send};

use crate::{
    App, Code, Result,
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{
        announcements::{self, Announcement, announce},
        paging::{LARGEST_PAGE, Page, PageRequest, newest_first},
        queue,
        sql::{self, statement},
    },
};

/// Tells a team's managers of something that was done to it. It replaces no earlier news.
pub(crate) async fn tell_team(
    txn: &DatabaseTransaction,
    team: TeamId,
    kind: Kind,
    message: String,
) -> Result<()> {
    let news = Notify {
        to: Recipient::Team(team),
        kind,
        subject: subject_with_topic(team, NotificationId::generate()),
        serial: 0,
        message,
    };
    queue::enqueue(txn, news).await
}

/// Puts news in its recipients' inboxes. It does nothing for a user who has this news, or later
/// news of its subject.
pub async fn deliver(app: &App, news: Notify) -> Result<()> {
    const UPSERT: &str = "
        INSERT INTO notifications AS old (id, user_id, kind, subject, serial, message, created_at, team_id)
        SELECT $1, id, $3, $4, $5, $6, $7, $8 FROM users WHERE id = $2 AND deleted_at IS NULL
        ON CONFLICT (user_id, subject) DO UPDATE
        SET kind = $3, serial = $5, message = $6, created_at = $7, team_id = $8,
            read_at = NULL, sent_by = DEFAULT, is_direct_message_refused = DEFAULT
        WHERE old.serial < $5
        RETURNING *";
    let txn = app.db.begin().await?;
    let (users, team) = match news.to {
        Recipient::User(user) => (vec![user], None),
        Recipient::Team(team) => (roles::manager_ids(&txn, &[team]).await?, Some(team)),
    };
    for user in users {
        let values = [
            NotificationId::generate().into(),
            user.into(),
            news.kind.into(),
            news.subject.as_str().into(),
            news.serial.into(),
            news.message.as_str().into(),
            app.clock.now().into(),
            team.into(),
        ];
        let upsert = Model::find_by_statement(statement(UPSERT, values));
        if let Some(row) = upsert.one(&txn).await? {
            announce(&txn, Announcement::Notification { user, id: row.id }).await?;
            sending::schedule(app, &txn, &row).await?;
        }
    }
    Ok(txn.commit().await?)
}

/// Marks read any earlier notice that the team is to decide.
pub(crate) async fn retract_turn(app: &App, team: TeamId, game: GameId, serial: i32) -> Result<()> {
    let retract = "UPDATE notifications SET read_at = $4
        WHERE user_id IN (SELECT user_id FROM team_managers WHERE team_id = $1) AND subject = $2 AND serial < $3
            AND kind IN ('your_turn', 'deadline_near') AND read_at IS NULL";
    let values = [
        team.into(),
        game.to_string().into(),
        serial.into(),
        app.clock.now().into(),
    ];
    sql::execute(&app.db, retract, values).await?;
    Ok(())
}

/// Marks these of the viewer's notifications read, or all of them. Gives how many are still unread.
pub async fn mark_read(
    app: &App,
    viewer: &Viewer,
    ids: Option<Vec<NotificationId>>,
) -> Result<u64> {
    if ids.as_ref().map_or(0, Vec::len) > LARGEST_PAGE.into() {
        let message = format!("Name at most {LARGEST_PAGE}, or none for all.");
        return Err(Code::InvalidInput.at("notificationIds", message).into());
    }
    let unread = Inbox {
        user: viewer.user,
        is_unread_only: true,
    };
    notification::Entity::update_many()
        .col_expr(Column::ReadAt, Expr::value(app.clock.now()))
        .filter(unread.condition())
        .apply_if(ids, |all, ids| all.filter(Column::Id.is_in(ids)))
        .exec(&app.db)
        .await?;
    unread.count(app).await
}

/// Streams the viewer's notifications as they arrive or change.
pub async fn follow(
    app: &App,
    viewer: &Viewer,
) -> Result<impl Stream<Item = Result<Model>> + use<>> {
    viewer.require_no_bot()?;
    let wanted = viewer.user;
    let delivered = announcements::follow(app, move |announcement| match announcement {
        Announcement::Notification { user, id } if user == wanted => Some(id),
        _ => None,
    });
    let db = app.db.clone();
    Ok(delivered.await?.try_filter_map(move |id| {
        let db = db.clone();
        async move { Ok(notification::Entity::find_by_id(id).one(&db).await?) }
    }))
}

/// A user's notifications, newest first.
pub struct Inbox {
    pub user: UserId,
    pub is_unread_only: bool,
}

impl Inbox {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(notification)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<notification::Entity> {
        notification::Entity::find().filter(self.condition())
    }

    fn condition(&self) -> Condition {
        Condition::all()
            .add(Column::UserId.eq(self.user))
            .add_option(self.is_unread_only.then(|| Column::ReadAt.is_null()))
    }
}
