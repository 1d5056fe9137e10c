//! A league's news, and its commissioners' posts. The floors above write what has happened on them.

use chrono::{DateTime, Utc};
use entity::{
    admin_entry::Action,
    id::{LeagueId, NewsId, TeamId},
    news::{Column, Entity, Kind, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, EntityTrait,
    IntoActiveModel, Iterable, PaginatorTrait, QueryFilter, Select, TransactionTrait,
    sea_query::Expr,
};
use serde::Serialize;

use crate::{
    App, Code, Result, UserError,
    holdings::leagues,
    people::{accounts::Viewer, roles},
    platform::{
        idempotency::Attempt,
        paging::{Page, PageRequest, newest_first},
        rate_limits::{self, Limit},
        text,
    },
};

const LONGEST_HEADLINE: usize = 120;
const LONGEST_POST: usize = 5000;

/// An item that is about nothing in particular yet.
pub(crate) fn item(
    league: LeagueId,
    kind: Kind,
    headline: String,
    text: String,
    now: DateTime<Utc>,
) -> Model {
    Model {
        id: NewsId::generate(),
        league_id: league,
        kind,
        headline,
        text,
        game_id: None,
        competition_id: None,
        key: None,
        team_id: None,
        other_team_id: None,
        card_id: None,
        author_id: None,
        is_pinned: false,
        created_at: now,
    }
}

pub(crate) async fn publish(txn: &DatabaseTransaction, items: Vec<Model>) -> Result<()> {
    if !items.is_empty() {
        let rows = items.into_iter().map(IntoActiveModel::into_active_model);
        Entity::insert_many(rows)
            .exec_without_returning(txn)
            .await?;
    }
    Ok(())
}

/// What a commissioner writes.
#[derive(Serialize)]
pub struct Post {
    pub headline: String,
    pub text: String,
    pub is_pinned: bool,
}

impl Post {
    fn checked(self) -> Result<Self> {
        Ok(Self {
            headline: text::line("headline", &self.headline, LONGEST_HEADLINE)?.into(),
            text: text::paragraphs("text", &self.text, LONGEST_POST)?,
            ..self
        })
    }
}

/// Adds a commissioner's post to the league's news.
pub async fn post(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    post: Post,
    key: Option<&str>,
) -> Result<Model> {
    let (_, by) = leagues::run_by(app, viewer, league).await?;
    let post = post.checked()?;
    rate_limits::spend(app, Limit::PostsByUser, viewer.user, 1).await?;
    let now = app.clock.now();
    let row = Model {
        author_id: Some(viewer.user),
        is_pinned: post.is_pinned,
        ..item(
            league,
            Kind::Post,
            post.headline.clone(),
            post.text.clone(),
            now,
        )
    };

    let txn = app.db.begin().await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "newsPost",
        key,
        input: (league, &post),
    };
    if let Some(first) = attempt.first_result(&txn, &row.id, now).await? {
        return get(&txn, first).await;
    }
    let row = row.into_active_model().insert(&txn).await?;
    let summary = format!("Posted {}.", formats::text::quoted(&row.headline));
    by.log_entry(app, Action::PostNews, row.id, summary)
        .in_league(league)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(row)
}

/// Changes a post. What the server wrote can only be deleted.
pub async fn edit(app: &App, viewer: &Viewer, id: NewsId, post: Post) -> Result<Model> {
    let old = get(&app.db, id).await?;
    let league = old.league_id;
    let by = roles::require_commissioner(app, viewer, league).await?;
    if old.kind != Kind::Post {
        return Err(Code::InvalidInput
            .at("newsId", "Only a post can be edited.")
            .into());
    }
    let Post {
        headline,
        text,
        is_pinned,
    } = post.checked()?;
    let summary = format!("Edited the post {}.", formats::text::quoted(&headline));

    let txn = app.db.begin().await?;
    let edited = Model {
        headline,
        text,
        is_pinned,
        ..old
    };
    let update = Entity::update_many().set(edited.clone().into_active_model().reset_all());
    if update
        .filter(Column::Id.eq(id))
        .exec(&txn)
        .await?
        .rows_affected
        == 0
    {
        return Err(not_found().into());
    }
    by.log_entry(app, Action::PostNews, id, summary)
        .in_league(league)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(edited)
}

/// Deletes a post, or the news of a game or a trade.
pub async fn delete(app: &App, viewer: &Viewer, id: NewsId) -> Result<()> {
    let old = get(&app.db, id).await?;
    let by = roles::require_commissioner(app, viewer, old.league_id).await?;
    if old.key.is_some() {
        let message = "This follows from the standings, and goes only if they are corrected.";
        return Err(Code::InvalidInput.at("newsId", message).into());
    }
    let txn = app.db.begin().await?;
    Entity::delete_by_id(id).exec(&txn).await?;
    let summary = format!("Deleted the news {}.", formats::text::quoted(&old.headline));
    by.log_entry(app, Action::PostNews, id, summary)
        .in_league(old.league_id)
        .log(&txn)
        .await?;
    Ok(txn.commit().await?)
}

fn not_found() -> UserError {
    Code::NewsNotFound.at("newsId", "There is no such news.")
}

async fn get(db: &impl ConnectionTrait, id: NewsId) -> Result<Model> {
    Ok(Entity::find_by_id(id)
        .one(db)
        .await?
        .ok_or_else(not_found)?)
}

pub async fn by_ids(app: &App, ids: &[NewsId]) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::Id.eq_any(ids.iter().copied()))
        .all(&app.db)
        .await?)
}

/// Some of a league's news, newest first.
pub struct NewsList {
    pub league: LeagueId,
    pub team: Option<TeamId>,
    pub kinds: Option<Vec<Kind>>,
    pub is_pinned: Option<bool>,
}

impl NewsList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(news)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        let involves = |team| {
            Condition::any()
                .add(Column::TeamId.eq(team))
                .add(Column::OtherTeamId.eq(team))
        };
        let is_of = |kinds: &Vec<Kind>| {
            Column::Kind.is_in(Kind::iter().filter(|kind| kinds.contains(kind)))
        };
        // This is written out, since a partial index is of no use to a statement that has it as a parameter.
        let is_pinned = |wanted| Expr::cust(if wanted { "is_pinned" } else { "NOT is_pinned" });
        Entity::find().filter(
            Condition::all()
                .add(Column::LeagueId.eq(self.league))
                .add_option(self.team.map(involves))
                .add_option(self.kinds.as_ref().map(is_of))
                .add_option(self.is_pinned.map(is_pinned)),
        )
    }
}
