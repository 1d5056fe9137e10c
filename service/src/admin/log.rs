//! The record of who did what, and why. It is never changed.

use std::fmt::Display;

use entity::{
    admin_entry::{Action, Column, Entity, Model},
    id::{AdminEntryId, UserId},
};
use sea_orm::{
    ActiveModelTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, PaginatorTrait,
};

use crate::{
    App, Code, Result,
    accounts::Viewer,
    paging::{Keyset, Page, PageRequest},
    text,
};

const LONGEST_REASON: usize = 500;

/// Someone whose power has been checked.
#[derive(Clone, Copy)]
pub struct Official(pub(super) Option<UserId>);

impl Official {
    /// Whoever can run `dugout` on the database.
    pub const OPERATOR: Self = Self(None);

    pub(crate) fn user(viewer: &Viewer) -> Self {
        Self(Some(viewer.user))
    }

    pub(crate) fn is_operator(self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn did(
        self,
        app: &App,
        action: Action,
        subject: impl Display,
        summary: String,
    ) -> Act {
        Act(Model {
            id: AdminEntryId::generate(),
            admin_id: self.0,
            action,
            subject: subject.to_string(),
            summary,
            reason: None,
            created_at: app.clock.now(),
        })
    }
}

/// An entry that is still to be written.
#[must_use]
pub(crate) struct Act(Model);

impl Act {
    pub fn because(self, reason: &str) -> Result<Self> {
        let reason = text::plain("reason", reason.trim(), LONGEST_REASON)?;
        if reason.is_empty() {
            return Err(Code::InvalidInput.at("reason", "Give a reason, for the log.").into());
        }
        Ok(Self(Model { reason: Some(reason.into()), ..self.0 }))
    }

    pub async fn log(self, txn: &DatabaseTransaction) -> Result<()> {
        self.0.into_active_model().insert(txn).await?;
        Ok(())
    }
}

/// Newest first.
pub struct AdminLog;

impl AdminLog {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let keyset = Keyset::<Model>::newest_first(
            Column::CreatedAt,
            Column::Id,
            |entry| entry.created_at,
            |entry| entry.id.0,
        );
        Ok(keyset.page(keyset.narrow(Entity::find(), request)?.all(&app.db).await?, request))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(Entity::find().count(&app.db).await?)
    }
}
