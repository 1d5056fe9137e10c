//! Each user's notifications. A subject has one row, so a burst of news about a game is one message.

use crate::people::roles;
mod addresses;
mod links;
mod preferences;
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
    ActiveValue::Set, ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, EntityTrait,
    FromQueryResult, PaginatorTrait, QueryFilter, Select, TransactionTrait,
};
pub(crate) use sending::{GameFacts, find_due, send};

use crate::{
    App, Code, Result,
    people::{
        accounts::Viewer,
        jobs::{Notify, Recipient},
    },
    platform::{
        announcements::{self, Announcement, announce},
        paging::{LARGEST_PAGE, Page, PageRequest, newest_first},
        queue,
        sql::statement,
    },
};

/// Tells a team's managers of something that was done to it. It replaces no earlier news.
pub(crate) async fn tell_team(
    txn: &DatabaseTransaction,
    team: TeamId,
    kind: Kind,
    message: String,
) -> Result<()> {
    let subject = subject_with_topic(team, NotificationId::generate());
    queue::enqueue(
        txn,
        Notify {
            to: Recipient::Team(team),
            kind,
            subject,
            serial: 0,
            message,
        },
    )
    .await
}

/// Does nothing for a user who has this news, or later news of its subject.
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
        let subject = news.subject.as_str().into();
        let message = news.message.as_str().into();
        let values = [
            NotificationId::generate().into(),
            user.into(),
            news.kind.into(),
            subject,
            news.serial.into(),
            message,
            app.clock.now().into(),
            team.into(),
        ];
        if let Some(row) = Model::find_by_statement(statement(UPSERT, values))
            .one(&txn)
            .await?
        {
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
    app.db
        .execute_raw(statement(
            retract,
            [
                team.into(),
                game.to_string().into(),
                serial.into(),
                app.clock.now().into(),
            ],
        ))
        .await?;
    Ok(())
}

/// Marks these of the viewer's notifications read, or all of them. Gives how many are still unread.
pub async fn mark_read(
    app: &App,
    viewer: &Viewer,
    ids: Option<Vec<NotificationId>>,
) -> Result<u64> {
    if ids
        .as_ref()
        .is_some_and(|ids| ids.len() > LARGEST_PAGE.into())
    {
        return Err(Code::InvalidInput
            .at(
                "notificationIds",
                format!("Name at most {LARGEST_PAGE}, or none for all."),
            )
            .into());
    }
    let unread = Inbox {
        user: viewer.user,
        is_unread_only: true,
    };
    let read = notification::Entity::update_many().set(notification::ActiveModel {
        read_at: Set(Some(app.clock.now())),
        ..Default::default()
    });
    read.filter(
        unread
            .condition()
            .add_option(ids.map(|ids| Column::Id.is_in(ids))),
    )
    .exec(&app.db)
    .await?;
    unread.count(app).await
}

pub async fn follow(
    app: &App,
    viewer: &Viewer,
) -> Result<impl Stream<Item = Result<Model>> + use<>> {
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

/// Newest first.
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
