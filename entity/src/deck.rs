//! Saved decks. A deck may name a card that its team has since lost.

use domain::deck::Deck;
use sea_orm::entity::prelude::*;

use crate::id::{CardId, DeckId, TeamId};

#[derive(Clone, Debug, PartialEq, Eq, DeriveEntityModel)]
#[sea_orm(table_name = "decks")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: DeckId,
    pub team_id: TeamId,
    pub name: String,
    #[sea_orm(column_type = "JsonBinary")]
    pub contents: Contents,
    pub created_at: DateTimeUtc,
    pub updated_at: DateTimeUtc,
    /// Each save raises it by one.
    pub version: i32,
}

impl Model {
    /// A deck that is about to be saved for the first time.
    pub fn new(team: TeamId, name: String, contents: Contents, now: DateTimeUtc) -> Self {
        Self {
            id: DeckId::generate(),
            team_id: team,
            name,
            contents,
            created_at: now,
            updated_at: now,
            version: 1,
        }
    }

    /// The deck as its next save leaves it.
    pub fn revised(self, contents: Contents, now: DateTimeUtc) -> Self {
        Self {
            contents,
            updated_at: now,
            version: self.version + 1,
            ..self
        }
    }
}

crate::json_column!(Contents(Deck<CardId>));

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {
    #[sea_orm(
        belongs_to = "crate::team::Entity",
        from = "Column::TeamId",
        to = "crate::team::Column::Id"
    )]
    Team,
}

impl Related<crate::team::Entity> for Entity {
    fn to() -> RelationDef {
        Relation::Team.def()
    }
}

impl ActiveModelBehavior for ActiveModel {}
