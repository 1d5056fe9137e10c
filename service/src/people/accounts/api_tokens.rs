//! Tokens with which a stat tool reads, or a bot plays for one team. They are stored hashed, and last until they are revoked.

use chrono::{DateTime, Utc};
use entity::{
    api_token::{Column, Entity, Model},
    id::{ApiTokenId, SessionId, TeamId, UserId},
    session,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter,
    QueryOrder, TransactionTrait,
};

use super::{
    Access, Viewer, access, require_open_session,
    tickets::{hash, new_secret},
};
use crate::{
    App, Code, Result,
    platform::{sql, text},
};

/// The prefix tells an API token from an access token, and lets a scanner find one that has leaked.
pub const PREFIX: &str = "dugout_ro_";
const BOT_PREFIX: &str = "dugout_bot_";
const MOST_A_USER: u64 = 20;

/// Whether this is the secret of an API token, to judge by its prefix.
pub fn is_api_token(secret: &str) -> bool {
    secret.starts_with(PREFIX) || secret.starts_with(BOT_PREFIX)
}

/// Makes a read-only token, and gives it with its secret, which cannot be had again.
pub async fn create(app: &App, viewer: &Viewer, name: &str) -> Result<(Model, String)> {
    create_for(app, viewer, name, None).await
}

/// Does the same for a token that may also play the games of `team`, if one is given.
pub async fn create_for(
    app: &App,
    viewer: &Viewer,
    name: &str,
    team: Option<TeamId>,
) -> Result<(Model, String)> {
    let name = text::name("name", name)?;
    if team.is_some_and(|team| !viewer.manages(team)) {
        let message = "A bot can play only for a team that you manage.";
        return Err(Code::TeamNotManaged.at("playsForTeamId", message).into());
    }
    let prefix = if team.is_some() { BOT_PREFIX } else { PREFIX };
    let secret = format!("{prefix}{}", new_secret());
    let txn = app.db.begin().await?;
    let user_id = viewer.user;
    let created_at = app.clock.now();
    super::lock(&txn, user_id).await?;
    require_open_session(&txn, viewer).await?;
    let tokens = Entity::find().filter(Column::UserId.eq(user_id));
    if tokens.count(&txn).await? >= MOST_A_USER {
        let message = format!("A user may have {MOST_A_USER} tokens. Revoke one first.");
        return Err(Code::LimitReached.at("", message).into());
    }
    let session = session::Model {
        id: SessionId::generate(),
        user_id,
        created_at,
        generation: 0,
    };
    let token = Model {
        id: ApiTokenId::generate(),
        session_id: session.id,
        user_id,
        hash: hash(&secret),
        name,
        created_at,
        plays_for_team_id: team,
    };
    session.into_active_model().insert(&txn).await?;
    let token = token.into_active_model().insert(&txn).await?;
    txn.commit().await?;
    Ok((token, secret))
}

/// Ends a token by deleting its session.
pub async fn revoke(app: &App, viewer: &Viewer, id: ApiTokenId) -> Result<Model> {
    let token = Entity::find_by_id(id)
        .filter(Column::UserId.eq(viewer.user))
        .one(&app.db)
        .await?;
    let token = token.ok_or_else(|| Code::InvalidToken.at("tokenId", "You have no such token."))?;
    session::Entity::delete_by_id(token.session_id)
        .exec(&app.db)
        .await?;
    Ok(token)
}

/// The user's tokens, oldest first.
pub async fn of_user(app: &App, user: UserId) -> Result<Vec<Model>> {
    Ok(Entity::find()
        .filter(Column::UserId.eq(user))
        .order_by_asc(Column::Id)
        .all(&app.db)
        .await?)
}

/// Those of these teams that a manager has given a bot's token for.
pub async fn bots_among(app: &App, teams: &[TeamId]) -> Result<Vec<TeamId>> {
    let ids: Vec<_> = teams.iter().map(|team| team.0).collect();
    let find = "SELECT team_id FROM bot_teams WHERE team_id = ANY ($1)";
    sql::column(&app.db, find, [ids.into()]).await
}

pub(super) async fn authenticate(app: &App, secret: &str) -> Result<Option<Viewer>> {
    let token = Entity::find().filter(Column::Hash.eq(hash(secret)));
    let Some(token) = token.one(&app.db).await? else {
        return Ok(None);
    };
    let never = DateTime::<Utc>::MAX_UTC;
    let access = token
        .plays_for_team_id
        .map_or(Access::ReadOnly, Access::Bot);
    access::viewer_of(app, token.session_id, access, never).await
}
