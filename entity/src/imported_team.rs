//! What an import last wrote of each team, so that the next one can tell what people have changed.

use sea_orm::entity::prelude::*;

use crate::id::TeamId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "imported_teams")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub team_id: TeamId,
    pub sheet_name: String,
    /// Discord ids and user ids. This is `None` if the GMs were replaced by hand and the sheet's
    /// are not known.
    pub managers: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
