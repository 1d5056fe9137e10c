//! Decks. One is saved only if it is valid, and checked again whenever it is read.

mod deck_cards;
mod edit;
mod faults;
pub mod help;
mod mending;
mod one_game;
mod roster;

use std::sync::Arc;

use deck_cards::DeckCards;
use domain::{competition::OwnRules, game::Roster};
pub use edit::{
    DeckEdit, DeckInput, NewDeck, create, delete, judge, update, update_from_version, validate,
};
pub(crate) use edit::{MOST_DECKS, create_starter_deck};
use entity::{
    deck,
    id::{CardId, DeckId, LeagueId, TeamId},
    team,
};
pub use faults::Verdict;
pub(crate) use mending::{MendedDeck, mend};
pub use one_game::LineupEdit;
pub(crate) use one_game::unsaved;
pub(crate) use roster::{RosterDeck, update_roster_deck};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, Select};

use crate::{
    App, Code, Error, Result,
    holdings::{
        cards::OwnedCard,
        leagues::{self, League},
    },
    people::accounts::Viewer,
};

/// A saved deck, and how it stands today.
#[derive(Clone)]
pub struct CheckedDeck {
    pub row: deck::Model,
    pub team: team::Model,
    pub verdict: Verdict,
    league: Arc<League>,
    deck_cards: Arc<DeckCards>,
}

impl CheckedDeck {
    /// One of the cards that the deck names, whoever owns it now.
    pub fn card(&self, id: CardId) -> Option<&OwnedCard> {
        self.deck_cards.get(id)
    }

    fn card_ids(&self) -> &[CardId] {
        &self.row.contents.0.cards
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.verdict.errors.is_empty()
    }

    pub(crate) fn league(&self) -> &League {
        &self.league
    }

    /// The copies for a game. `field` is the input that named the deck, if one did.
    pub(crate) fn to_roster(&self, field: &str) -> Result<Roster> {
        let find = self.deck_cards.of(self.team.id);
        let deck = &self.row.contents.0;
        let roster = deck.to_roster(&self.team.name, &self.league.rules, find);
        roster.map_err(|_| {
            let message = format!(
                "The deck of {} is not legal. {}",
                self.team.name,
                self.faults()
            );
            Code::InvalidDeck.at(field, message).into()
        })
    }

    /// All that is wrong with it, in sentences.
    pub(crate) fn faults(&self) -> String {
        let messages: Vec<_> = self
            .verdict
            .errors
            .iter()
            .map(|error| &*error.message)
            .collect();
        messages.join(" ")
    }

    /// The cards that it names, and that the team no longer owns.
    pub(crate) fn lost_cards(&self) -> impl Iterator<Item = &OwnedCard> {
        let cards = self.card_ids().iter().filter_map(|&id| self.card(id));
        cards.filter(|card| card.row.team_id != Some(self.team.id))
    }

    /// Whether a scheduled game is played with it, mended if need be, rather than with another
    /// deck.
    pub(crate) fn is_fit_for_a_fixture(&self) -> bool {
        self.is_valid() || self.lost_cards().next().is_some()
    }
}

/// The decks of these teams, oldest first, less those of a league that cannot be read.
///
/// The caller sees to it that the viewer manages the teams.
pub async fn of_teams(app: &App, teams: &[TeamId]) -> Result<Vec<CheckedDeck>> {
    let query = deck::Entity::find().filter(deck::Column::TeamId.is_in(teams.iter().copied()));
    let rows = read_with_teams(&app.db, query).await?;
    let leagues = leagues::by_ids(app, &league_ids(&rows)).await?;
    check_all(&app.db, rows, leagues).await
}

/// Finds a deck, and refuses a viewer who does not manage its team.
pub async fn by_id(app: &App, viewer: &Viewer, id: DeckId) -> Result<Option<CheckedDeck>> {
    match find(&app.db, id).await? {
        Some(deck) if !viewer.manages(deck.team.id) => Err(Error::Forbidden(
            "Only a team's managers can see its decks.",
        )),
        deck => Ok(deck),
    }
}

pub(crate) async fn find(db: &impl ConnectionTrait, id: DeckId) -> Result<Option<CheckedDeck>> {
    Ok(load(db, deck::Entity::find_by_id(id)).await?.pop())
}

/// The deck that a team plays when it has named none: of its valid decks, the last to be changed.
pub(crate) async fn usual(db: &impl ConnectionTrait, team: TeamId) -> Result<Option<CheckedDeck>> {
    let decks = of_team(db, team).await?;
    let valid = decks.into_iter().filter(CheckedDeck::is_valid);
    Ok(valid.max_by_key(|deck| deck.row.updated_at))
}

/// The deck that a team is seated with in a scheduled game. It need not be valid.
pub(crate) async fn for_a_fixture(
    db: &impl ConnectionTrait,
    team: TeamId,
    own_rules: OwnRules,
) -> Result<Option<CheckedDeck>> {
    let decks = of_team(db, team).await?;
    let preference = |deck: &CheckedDeck| (deck.is_fit_for_a_fixture(), deck.row.updated_at);
    Ok(decks
        .into_iter()
        .map(|deck| deck.under(own_rules))
        .max_by_key(preference))
}

async fn of_team(db: &impl ConnectionTrait, team: TeamId) -> Result<Vec<CheckedDeck>> {
    let query = deck::Entity::find().filter(deck::Column::TeamId.eq(team));
    load(db, query).await
}

/// The deck that the input's `deckId` names, if it belongs to a team of the viewer's.
pub(crate) async fn owned(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    id: DeckId,
) -> Result<CheckedDeck> {
    let deck = find(db, id)
        .await?
        .ok_or_else(|| Code::DeckNotFound.at("deckId", "There is no such deck."))?;
    if !viewer.manages(deck.team.id) {
        let message = "This deck belongs to another team.";
        return Err(Code::DeckNotOwned.at("deckId", message).into());
    }
    Ok(deck)
}

/// Reads and checks decks in four statements, however many there are.
async fn load(db: &impl ConnectionTrait, query: Select<deck::Entity>) -> Result<Vec<CheckedDeck>> {
    let rows = read_with_teams(db, query).await?;
    let leagues = leagues::many(db, league_ids(&rows)).await?;
    check_all(db, rows, leagues).await
}

type DeckAndTeam = (deck::Model, team::Model);

async fn read_with_teams(
    db: &impl ConnectionTrait,
    query: Select<deck::Entity>,
) -> Result<Vec<DeckAndTeam>> {
    let rows = query
        .order_by_asc(deck::Column::Id)
        .find_also_related(team::Entity)
        .all(db)
        .await?;
    Ok(rows
        .into_iter()
        .filter_map(|(deck, team)| Some((deck, team?)))
        .collect())
}

fn league_ids(rows: &[DeckAndTeam]) -> Vec<LeagueId> {
    rows.iter().map(|(_, team)| team.league_id).collect()
}

/// Checks each deck whose league is among `leagues`, and leaves out the rest.
async fn check_all(
    db: &impl ConnectionTrait,
    rows: Vec<DeckAndTeam>,
    leagues: Vec<League>,
) -> Result<Vec<CheckedDeck>> {
    let leagues: Vec<_> = leagues.into_iter().map(Arc::new).collect();
    let ids = rows
        .iter()
        .flat_map(|(deck, _)| deck.contents.0.cards.clone())
        .collect();
    let deck_cards = Arc::new(DeckCards::load(db, ids).await?);
    let check = |(row, team): DeckAndTeam| {
        let league = leagues.iter().find(|league| league.id == team.league_id)?;
        Some(CheckedDeck {
            verdict: deck_cards.verdict(&row.contents.0, team.id, &league.rules),
            row,
            team,
            league: league.clone(),
            deck_cards: deck_cards.clone(),
        })
    };
    Ok(rows.into_iter().filter_map(check).collect())
}
