//! Access tokens: short-lived JWTs that name a session.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use entity::id::{SessionId, TeamId, UserId};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use sea_orm::{ConnectionTrait, FromQueryResult};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::api_tokens;
use crate::{
    App, Database, Error, Result,
    platform::{batching::Batcher, secrets, sql::statement},
};

const LIFETIME: TimeDelta = TimeDelta::minutes(15);

/// The signed-in user of a request.
#[derive(Clone, Debug)]
pub struct Viewer {
    pub user: UserId,
    /// The teams that they managed when the request began. A bot has only the one that it plays for.
    pub teams: Vec<TeamId>,
    pub(super) access: Access,
    /// There is none when the server itself acts for the user.
    pub(super) session: Option<ViewerSession>,
}

/// The session that a request came by.
#[derive(Clone, Copy, Debug)]
pub(super) struct ViewerSession {
    pub id: SessionId,
    /// The session's sockets close when its stored generation is no longer this one.
    pub generation: i32,
    pub token_expires_at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    Full,
    /// The request came with an API token that has no team.
    ReadOnly,
    /// The request came with a token that may play this team's games.
    Bot(TeamId),
}

impl Viewer {
    /// This is false for an API token, which holds no power, is not the user's presence, and changes
    /// nothing but a bot's games.
    pub fn may_act(&self) -> bool {
        self.access == Access::Full
    }

    /// The one team that the viewer stands for, if the request came with a bot's token.
    pub fn bot_team(&self) -> Option<TeamId> {
        match self.access {
            Access::Bot(team) => Some(team),
            Access::Full | Access::ReadOnly => None,
        }
    }

    /// Refuses a bot, to which only its team's business is open.
    pub fn require_no_bot(&self) -> Result<()> {
        match self.bot_team() {
            Some(_) => Err(Error::Forbidden(
                "A bot's token reads only its team's business.",
            )),
            None => Ok(()),
        }
    }

    /// The viewer for a user whom the server itself acts for.
    pub(crate) fn acted_for_by_server(user: UserId, team: TeamId) -> Self {
        Self {
            user,
            teams: vec![team],
            access: Access::Full,
            session: None,
        }
    }

    pub(crate) fn session_id(&self) -> Option<SessionId> {
        self.session.map(|session| session.id)
    }

    pub fn manages(&self, team: TeamId) -> bool {
        self.teams.contains(&team)
    }
}

#[derive(Serialize, Deserialize)]
struct Claims {
    sub: UserId,
    sid: SessionId,
    exp: i64,
}

/// Signs and checks access tokens, with the key that all nodes share.
pub(crate) struct AccessKeys {
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

impl AccessKeys {
    pub async fn load(db: &Database) -> Result<Self> {
        let secret = secrets::shared(db, "access_tokens").await?;
        let mut validation = Validation::new(Algorithm::HS256);
        // The library would read the system's clock; `authenticate` checks by the service's.
        validation.validate_exp = false;
        Ok(Self {
            encoding: EncodingKey::from_secret(&secret).map_err(Error::internal)?,
            decoding: DecodingKey::from_secret(&secret).map_err(Error::internal)?,
            validation,
        })
    }

    /// Makes a token, and says when it expires.
    pub fn issue(
        &self,
        user: UserId,
        session: SessionId,
        now: DateTime<Utc>,
    ) -> Result<(String, DateTime<Utc>)> {
        let claims = Claims {
            sub: user,
            sid: session,
            exp: (now + LIFETIME).timestamp(),
        };
        let token = jsonwebtoken::encode(&Header::new(Algorithm::HS256), &claims, &self.encoding)
            .map_err(Error::internal)?;
        let expires_at = DateTime::from_timestamp_secs(claims.exp).unwrap_or(now);
        Ok((token, expires_at))
    }
}

/// Finds whose token this is. It gives `None` if the token is forged or expired, or its session has
/// ended.
pub async fn authenticate(app: &App, token: &str) -> Result<Option<Viewer>> {
    if api_tokens::is_api_token(token) {
        return api_tokens::authenticate(app, token).await;
    }
    let keys = &app.people.access_keys;
    let claims: Claims = match jsonwebtoken::decode(token, &keys.decoding, &keys.validation) {
        Ok(token) => token.claims,
        Err(_) => return Ok(None),
    };
    if claims.exp <= app.clock.now().timestamp() {
        return Ok(None);
    }
    let expires_at = DateTime::from_timestamp_secs(claims.exp).unwrap_or_default();
    let viewer = viewer_of(app, claims.sid, Access::Full, expires_at).await?;
    if let Some(viewer) = &viewer {
        app.people
            .recent_requests
            .note(viewer.user, app.clock.now());
    }
    Ok(viewer)
}

/// The user who has linked this Discord account, unless they are banned. Discord must have vouched for the id.
pub(crate) async fn viewer_by_discord_id(app: &App, snowflake: &str) -> Result<Option<Viewer>> {
    const FIND: &str = "
        SELECT id, array(SELECT team_id FROM team_managers WHERE user_id = users.id ORDER BY team_id) AS teams
        FROM discord_accounts JOIN users ON users.id = user_id WHERE snowflake = $1 AND banned_at IS NULL";
    let found = app.db.query_one_raw(statement(FIND, [snowflake.into()]));
    let Some(row) = found.await? else {
        return Ok(None);
    };
    let user = row.try_get("", "id")?;
    let teams: Vec<Uuid> = row.try_get("", "teams")?;
    app.people.recent_requests.note(user, app.clock.now());
    Ok(Some(Viewer {
        user,
        teams: teams.into_iter().map(TeamId).collect(),
        access: Access::Full,
        session: None,
    }))
}

/// Gives `None` if the session has ended.
pub(super) async fn viewer_of(
    app: &App,
    session: SessionId,
    access: Access,
    token_expires_at: DateTime<Utc>,
) -> Result<Option<Viewer>> {
    let Some(open) = app.people.sessions.ask(session).await? else {
        return Ok(None);
    };
    let mut teams: Vec<_> = open.teams.into_iter().map(TeamId).collect();
    if let Access::Bot(own) = access {
        teams.retain(|&team| team == own);
    }
    Ok(Some(Viewer {
        user: open.user_id,
        teams,
        access,
        session: Some(ViewerSession {
            id: session,
            generation: open.generation,
            token_expires_at,
        }),
    }))
}

/// A session that has not ended, with the teams that its user manages.
#[derive(Clone, FromQueryResult)]
pub(crate) struct OpenSession {
    id: SessionId,
    user_id: UserId,
    generation: i32,
    teams: Vec<Uuid>,
}

/// Requests that come together share a read. Nothing is kept, so a sign-out or a ban holds at once
/// on every node.
pub(crate) fn shared_session_reads(db: Database) -> Batcher<SessionId, Option<OpenSession>> {
    // The subquery hides the list's length, for which Postgres would plan each read afresh.
    const FIND: &str = "
        SELECT id, user_id, generation, array(SELECT team_id FROM team_managers WHERE user_id = sessions.user_id) AS teams
        FROM sessions WHERE id = ANY ((SELECT $1)::uuid[])";
    Batcher::start(Duration::from_millis(1), move |sessions: Vec<SessionId>| {
        let db = db.clone();
        let ids = Vec::from_iter(sessions.iter().map(|session| session.0));
        async move {
            let open = OpenSession::find_by_statement(statement(FIND, [ids.into()]))
                .all(&db)
                .await?;
            let find = |id| open.iter().find(|open| open.id == id).cloned();
            Ok(sessions.into_iter().map(find).collect())
        }
    })
}
