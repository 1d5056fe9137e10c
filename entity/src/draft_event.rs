//! What has happened in each draft, numbered without gaps. It is never changed.

use sea_orm::entity::prelude::*;

use crate::id::{DraftId, TeamId, TemplateId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "draft_events")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub draft_id: DraftId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub sequence: i32,
    pub kind: Kind,
    pub pick_number: Option<i32>,
    pub team_id: Option<TeamId>,
    pub template_id: Option<TemplateId>,
    pub price: Option<i32>,
    pub created_at: DateTimeUtc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "String", db_type = "Text", rename_all = "snake_case")]
pub enum Kind {
    Started,
    Picked,
    Passed,
    Nominated,
    ClockChanged,
    Paused,
    Resumed,
    TakenBack,
    Completed,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
