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
    platform::{batching::Batcher, sql::statement},
};

const LIFETIME: TimeDelta = TimeDelta::minutes(15);

/// The signed-in user of a request.
#[derive(Clone, Debug)]
pub struct Viewer {
    pub user: UserId,
    /// The teams that they managed when the request began.
    pub teams: Vec<TeamId>,
    pub(super) access: Access,
    /// With its generation.
    pub(crate) session: (SessionId, i32),
    /// Of the access token.
    pub(super) expires_at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    Full,
    /// By an API token.
    ReadOnly,
}

impl Viewer {
    /// False for a read-only token, which changes nothing, holds no power, and is not the user's presence.
    pub fn may_act(&self) -> bool {
        self.access == Access::Full
    }

    /// For a user whom the server itself acts for. It has no session.
    pub(crate) fn played_by_the_server(user: UserId, team: TeamId) -> Self {
        Self {
            user,
            teams: vec![team],
            access: Access::Full,
            session: Default::default(),
            expires_at: DateTime::default(),
        }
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

pub(crate) struct AccessKeys {
    encoding: EncodingKey,
    decoding: DecodingKey,
    validation: Validation,
}

impl AccessKeys {
    /// The first node to start makes the key.
    pub async fn load(db: &Database) -> Result<Self> {
        let keep_first = "INSERT INTO secrets AS old VALUES ('access_tokens', $1)
            ON CONFLICT (name) DO UPDATE SET value = old.value RETURNING value";
        let row = db
            .query_one_raw(statement(
                keep_first,
                [rand::random::<[u8; 32]>().to_vec().into()],
            ))
            .await?;
        let secret: Vec<u8> = row
            .ok_or_else(|| Error::internal("no signing key was stored"))?
            .try_get("", "value")?;
        let mut validation = Validation::new(Algorithm::HS256);
        // The library would read the system's clock; `authenticate` checks by the service's.
        validation.validate_exp = false;
        Ok(Self {
            encoding: EncodingKey::from_secret(&secret).map_err(Error::internal)?,
            decoding: DecodingKey::from_secret(&secret).map_err(Error::internal)?,
            validation,
        })
    }

    /// A token, and when it expires.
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
        Ok((
            token,
            DateTime::from_timestamp_secs(claims.exp).unwrap_or(now),
        ))
    }
}

/// Whose token this is. `None` if it is forged or expired, or its session has ended.
pub async fn authenticate(app: &App, token: &str) -> Result<Option<Viewer>> {
    if token.starts_with(api_tokens::PREFIX) {
        return api_tokens::authenticate(app, token).await;
    }
    let keys = &app.people.access_keys;
    let claims = jsonwebtoken::decode::<Claims>(token, &keys.decoding, &keys.validation)
        .ok()
        .map(|token| token.claims);
    let Some(claims) = claims.filter(|claims| app.clock.now().timestamp() < claims.exp) else {
        return Ok(None);
    };
    let expires_at = DateTime::from_timestamp_secs(claims.exp).unwrap_or_default();
    let viewer = viewer(app, claims.sid, Access::Full, expires_at).await?;
    Ok(viewer.inspect(|viewer| {
        app.games
            .register
            .note_request(viewer.user, app.clock.now())
    }))
}

pub(super) async fn viewer(
    app: &App,
    session: SessionId,
    access: Access,
    expires_at: DateTime<Utc>,
) -> Result<Option<Viewer>> {
    Ok(app.people.sessions.ask(session).await?.map(|open| Viewer {
        user: open.user_id,
        teams: open.teams.into_iter().map(TeamId).collect(),
        access,
        session: (session, open.generation),
        expires_at,
    }))
}

#[derive(Clone, FromQueryResult)]
pub(crate) struct OpenSession {
    id: SessionId,
    user_id: UserId,
    generation: i32,
    teams: Vec<Uuid>,
}

/// Requests that come together share a read. Nothing is kept, so a sign-out or a ban holds at once on every node.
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
            Ok(sessions
                .iter()
                .map(|&id| open.iter().find(|open| open.id == id).cloned())
                .collect())
        }
    })
}
