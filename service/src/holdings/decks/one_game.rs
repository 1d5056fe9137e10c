//! A deck as it is for one game, which is never saved.

use std::sync::Arc;

use domain::{
    competition::OwnRules,
    deck::{Deck, LineupEntry},
};
use entity::{
    deck::{self, Contents},
    id::CardId,
    team,
};
use sea_orm::ConnectionTrait;
use serde::Serialize;

use super::{
    CheckedDeck, DeckCards, DeckEdit, DeckInput,
    edit::{build, check_lineup_length},
};
use crate::{Error, Result, holdings::leagues};

/// Another lineup or starter, for one game. What is left out stays as it is.
#[derive(Clone, Default, Serialize)]
pub struct LineupEdit {
    pub lineup: Option<Vec<LineupEntry<CardId>>>,
    pub starting_pitcher: Option<CardId>,
}

impl LineupEdit {
    pub(crate) fn is_empty(&self) -> bool {
        self.lineup.is_none() && self.starting_pitcher.is_none()
    }
}

impl CheckedDeck {
    /// The deck as it stands in a season or tournament that has rules of its own.
    pub(crate) fn under(mut self, own_rules: OwnRules) -> Self {
        if !own_rules.is_empty() {
            own_rules.apply_to(&mut Arc::make_mut(&mut self.league).rules);
            self.verdict =
                self.deck_cards
                    .verdict(&self.row.contents.0, self.team.id, &self.league.rules);
        }
        self
    }

    /// Applies the edit, unless it names a card that the deck no longer holds.
    pub(crate) fn with_lineup(self, edit: LineupEdit) -> Self {
        let batters = edit.lineup.iter().flatten().map(|entry| &entry.card);
        let mut named = batters.chain(&edit.starting_pitcher);
        let holds_all = named.all(|card| self.card_ids().contains(card));
        if holds_all && !edit.is_empty() {
            self.edited(edit)
        } else {
            self
        }
    }

    /// Applies the edit, and refuses it if the deck is then not valid.
    pub(crate) fn with_legal_lineup(self, edit: LineupEdit) -> Result<Self> {
        check_lineup_length(edit.lineup.as_deref())?;
        let deck = self.edited(edit);
        Error::refuse_any(deck.verdict.errors.clone())?;
        Ok(deck)
    }

    fn edited(mut self, edit: LineupEdit) -> Self {
        let edit = DeckEdit {
            deck: self.row.id,
            name: None,
            cards: None,
            lineup: edit.lineup,
            starting_pitcher: edit.starting_pitcher,
        };
        let input = edit.apply_to(self.row.contents.0.clone(), &self.league);
        let rules = &self.league.rules;
        let deck = Deck::arrange(
            input.cards,
            input.lineup,
            input.starting_pitcher,
            rules.game,
            self.deck_cards.of(self.team.id),
        );
        self.verdict = self.deck_cards.verdict(&deck, self.team.id, rules);
        self.row.contents = Contents(deck);
        self
    }
}

/// Builds a deck for one game, and refuses it if it is not valid.
pub(crate) async fn unsaved(
    db: &impl ConnectionTrait,
    team: team::Model,
    input: DeckInput,
) -> Result<CheckedDeck> {
    let (contents, verdict) = build(db, &team, input).await?;
    Error::refuse_any(verdict.errors.clone())?;
    let deck_cards = DeckCards::load(db, contents.0.cards.clone()).await?.into();
    let row = deck::Model::new(team.id, String::new(), contents, team.created_at);
    Ok(CheckedDeck {
        league: leagues::get(db, team.league_id).await?.into(),
        row,
        team,
        verdict,
        deck_cards,
    })
}
