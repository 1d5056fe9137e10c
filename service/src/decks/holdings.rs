use std::collections::HashMap;

use domain::deck::Holding;
use entity::id::{CardId, TeamId};
use sea_orm::ConnectionTrait;

use crate::{
    Result,
    cards::{self, OwnedCard},
};

/// The cards that some decks name, whoever owns them now.
pub(super) struct Holdings(HashMap<CardId, OwnedCard>);

impl Holdings {
    pub fn new(cards: Vec<OwnedCard>) -> Self {
        Self(cards.into_iter().map(|card| (card.row.id, card)).collect())
    }

    pub async fn load(db: &impl ConnectionTrait, ids: Vec<CardId>) -> Result<Self> {
        Ok(Self::new(cards::many(db, ids).await?))
    }

    pub fn get(&self, id: CardId) -> Option<&OwnedCard> {
        self.0.get(&id)
    }

    /// What each id is to `team`.
    pub fn of<'a>(&'a self, team: TeamId) -> impl Fn(CardId) -> Holding<'a> {
        move |id| match self.get(id) {
            Some(card) if card.row.team_id == Some(team) => Holding::Owned(&card.template.card.0),
            Some(_) => Holding::NotOwned,
            None => Holding::Unknown,
        }
    }
}
