//! This floor's part of an [`App`](crate::App).

use entity::id::SessionId;

use crate::{
    Database, Result,
    people::accounts::{self, AccessKeys, OpenSession, Passwords, Waiters},
    people::recent_requests::RecentRequests,
    platform::batching::Batcher,
};

pub(crate) struct PeopleState {
    pub access_keys: AccessKeys,
    /// Requests that arrive together share one read of their sessions.
    pub sessions: Batcher<SessionId, Option<OpenSession>>,
    pub passwords: Passwords,
    pub recent_requests: RecentRequests,
    /// The sockets that close when their session is revoked.
    pub waiters: Waiters,
}

impl PeopleState {
    pub async fn load(db: &Database) -> Result<Self> {
        Ok(Self {
            access_keys: AccessKeys::load(db).await?,
            sessions: accounts::shared_session_reads(db.clone()),
            passwords: Passwords::default(),
            recent_requests: RecentRequests::default(),
            waiters: Waiters::default(),
        })
    }
}
