use std::collections::{HashMap, HashSet};

use domain::{
    deck::{Deck, DeckWarning, Holding},
    league::LeagueRules,
};
use entity::id::{CardId, TeamId};
use sea_orm::ConnectionTrait;

use super::Verdict;
use crate::{
    Result,
    cards::{self, OwnedCard},
};

/// The cards that some decks name, whoever owns them now.
pub(super) struct Holdings {
    cards: HashMap<CardId, OwnedCard>,
    listed: HashSet<CardId>,
}

impl Holdings {
    pub fn new(cards: Vec<OwnedCard>) -> Self {
        Self {
            cards: cards.into_iter().map(|card| (card.row.id, card)).collect(),
            listed: HashSet::new(),
        }
    }

    pub async fn load(db: &impl ConnectionTrait, ids: Vec<CardId>) -> Result<Self> {
        Ok(Self {
            listed: cards::listed(db, &ids).await?,
            ..Self::new(cards::many(db, ids).await?)
        })
    }

    pub fn get(&self, id: CardId) -> Option<&OwnedCard> {
        self.cards.get(&id)
    }

    pub fn verdict(&self, deck: &Deck<CardId>, team: TeamId, rules: &LeagueRules) -> Verdict {
        let mut report = deck.validate(rules, self.of(team));
        report.warnings.extend(
            deck.cards
                .iter()
                .any(|card| self.listed.contains(card))
                .then_some(DeckWarning::CardListed),
        );
        report.into()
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
