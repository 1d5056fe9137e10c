//! Each team's weeks of daily feats.

use domain::feats::Week;
use sea_orm::entity::prelude::*;

use crate::id::{TeamId, WeekId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "feat_weeks")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: WeekId,
    pub team_id: TeamId,
    pub monday: Date,
    #[sea_orm(column_type = "JsonBinary")]
    pub days: StoredWeek,
    pub ends_at: DateTimeUtc,
    /// What the week paid. Once this is set, the days stay as they are.
    pub coins: Option<i32>,
}

crate::json_column!(StoredWeek(Week));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
