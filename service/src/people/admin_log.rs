//! The record of who did what, and why. It is never changed.

use std::fmt::Display;

use entity::{
    admin_entry::{Action, Column, Entity, Model},
    id::{AdminEntryId, LeagueId, UserId},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, DbBackend, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, QueryTrait, Select, Statement,
};

use crate::{
    App, Result,
    people::accounts::Viewer,
    platform::{
        paging::{Page, PageRequest, newest_first},
        text,
    },
};

/// An admin, a commissioner or the operator, whose right to act has been checked.
#[derive(Clone, Copy)]
pub struct Official(Option<UserId>);

impl Official {
    /// Whoever can run `dugout` on the database.
    pub const OPERATOR: Self = Self(None);

    pub(crate) fn user(viewer: &Viewer) -> Self {
        Self(Some(viewer.user))
    }

    /// The operator is not a user, and has none.
    pub(crate) fn user_id(self) -> Option<UserId> {
        self.0
    }

    pub(crate) fn is_operator(self) -> bool {
        self.0.is_none()
    }

    /// Begins the log's entry for what this official has done.
    pub(crate) fn log_entry(
        self,
        app: &App,
        action: Action,
        subject: impl Display,
        summary: String,
    ) -> PendingEntry {
        PendingEntry(Model {
            id: AdminEntryId::generate(),
            admin_id: self.0,
            action,
            subject: subject.to_string(),
            summary,
            reason: None,
            league_id: None,
            created_at: app.clock.now(),
        })
    }
}

/// An entry that is still to be written.
#[must_use]
pub(crate) struct PendingEntry(Model);

impl PendingEntry {
    /// Checks the input's `reason`, and adds it to the entry.
    pub fn because(mut self, reason: &str) -> Result<Self> {
        self.0.reason = Some(text::reason(reason)?);
        Ok(self)
    }

    /// Files the entry under a league, whose commissioners can then read it.
    pub fn in_league(mut self, league: impl Into<Option<LeagueId>>) -> Self {
        self.0.league_id = league.into();
        self
    }

    /// The write of this entry, for a caller that commits it with other statements.
    pub fn into_statement(self) -> Statement {
        Entity::insert(self.0.into_active_model()).build(DbBackend::Postgres)
    }

    pub async fn log(self, txn: &DatabaseTransaction) -> Result<()> {
        self.0.into_active_model().insert(txn).await?;
        Ok(())
    }
}

/// The log of one league, or of the whole server, newest first.
pub struct AdminLog(pub Option<LeagueId>);

impl AdminLog {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(admin_entry)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().apply_if(self.0, |all, league| {
            all.filter(Column::LeagueId.eq(league))
        })
    }
}
