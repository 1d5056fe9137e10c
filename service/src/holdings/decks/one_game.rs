//! A deck as it is for one game, which is never saved.

use domain::deck::{Deck, LineupEntry};
use entity::{
    deck::{self, Contents},
    id::CardId,
    team,
};
use sea_orm::ConnectionTrait;
use serde::Serialize;

use super::{
    CheckedDeck, DeckEdit, DeckInput, Holdings,
    edit::{build, overlong},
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
    /// A lineup or a starter that names a card which the deck no longer holds is passed over.
    pub(crate) fn with_lineup(self, edit: LineupEdit) -> Self {
        let holds = |card: &CardId| self.row.contents.0.cards.contains(card);
        let is_whole = edit
            .lineup
            .iter()
            .flatten()
            .map(|entry| &entry.card)
            .chain(&edit.starting_pitcher)
            .all(holds);
        if is_whole && !edit.is_empty() {
            self.edited(edit)
        } else {
            self
        }
    }

    pub(crate) fn with_legal_lineup(self, edit: LineupEdit) -> Result<Self> {
        Error::refuse_any(edit.lineup.as_deref().and_then(overlong))?;
        let deck = self.edited(edit);
        Error::refuse_any(deck.verdict.errors.clone()).map(|()| deck)
    }

    fn edited(
        mut self,
        LineupEdit {
            lineup,
            starting_pitcher,
        }: LineupEdit,
    ) -> Self {
        let edit = DeckEdit {
            deck: self.row.id,
            name: None,
            cards: None,
            lineup,
            starting_pitcher,
        };
        let input = edit.over(self.row.contents.0.clone(), &self.league);
        let rules = &self.league.rules;
        let deck = Deck::arrange(
            input.cards,
            input.lineup,
            input.starting_pitcher,
            rules.game,
            self.holdings.of(self.team.id),
        );
        self.verdict = self.holdings.verdict(&deck, self.team.id, rules);
        self.row.contents = Contents(deck);
        self
    }
}

/// A valid deck for one game.
pub(crate) async fn unsaved(
    db: &impl ConnectionTrait,
    team: team::Model,
    input: DeckInput,
) -> Result<CheckedDeck> {
    let (contents, verdict) = build(db, &team, input).await?;
    Error::refuse_any(verdict.errors.clone())?;
    let holdings = Holdings::load(db, contents.0.cards.clone()).await?.into();
    let row = deck::Model::new(team.id, String::new(), contents, team.created_at);
    Ok(CheckedDeck {
        league: leagues::get(db, team.league_id).await?.into(),
        row,
        team,
        verdict,
        holdings,
    })
}
