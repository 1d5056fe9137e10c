use domain::pots::Pots;
use sea_orm::entity::prelude::*;

use crate::id::GameId;

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "pots")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: GameId,
    #[sea_orm(column_type = "JsonBinary")]
    pub pots: StoredPots,
    pub is_final: bool,
    /// Whether its stakes were paid under the first release's rule, which counted whatever the box score had.
    pub was_paid_by_box_score: bool,
}

crate::json_column!(StoredPots(Pots));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
