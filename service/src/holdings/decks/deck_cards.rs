//! Looks up the cards that decks name, and checks a deck against who owns them now.

use std::collections::{HashMap, HashSet};

use domain::{
    card::Card,
    deck::{Deck, DeckFault, DeckWarning, Holding},
    league::LeagueRules,
};
use entity::{
    card,
    id::{CardId, TeamId},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::Expr,
};

use super::{Verdict, faults};
use crate::{
    Result, UserError,
    holdings::cards::{self, OwnedCard},
};

/// This is well above the size of a set, which has about 1,200.
const MOST_TEMPLATES: u64 = 3000;

const IS_NOT_INJURED: &str = "NOT EXISTS (SELECT FROM roster_players AS own
    WHERE own.team_id = cards.team_id AND own.player = cards.player AND games_out IS NOT NULL)";

/// One copy of each template that the team owns. A copy that cannot be traded away is preferred.
pub(super) async fn one_of_each_card(
    db: &impl ConnectionTrait,
    team: TeamId,
) -> Result<Vec<CardId>> {
    let copies = card::Entity::find()
        .filter(card::Column::TeamId.eq(team))
        .filter(Expr::cust(IS_NOT_INJURED))
        .distinct_on([card::Column::TemplateId])
        .order_by_asc(card::Column::TemplateId)
        .order_by_asc(card::Column::IsTradeable)
        .order_by_asc(card::Column::Id)
        .limit(MOST_TEMPLATES);
    Ok(copies
        .select_only()
        .column(card::Column::Id)
        .into_tuple()
        .all(db)
        .await?)
}

/// The cards that some decks name, whoever owns them now.
pub(super) struct DeckCards {
    cards: HashMap<CardId, OwnedCard>,
    listed: HashSet<CardId>,
}

impl DeckCards {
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

    /// Checks the deck for `team`, with errors that name the players.
    pub fn verdict(&self, deck: &Deck<CardId>, team: TeamId, rules: &LeagueRules) -> Verdict {
        let mut report = deck.validate(rules, self.of(team));
        if deck.cards.iter().any(|card| self.listed.contains(card)) {
            report.warnings.push(DeckWarning::CardListed);
        }
        let errors = report
            .faults
            .iter()
            .map(|fault| self.naming_the_card(fault))
            .collect();
        Verdict {
            points: report.points,
            errors,
            warnings: report.warnings,
        }
    }

    fn naming_the_card(&self, fault: &DeckFault<CardId>) -> UserError {
        let error = faults::user_error(fault);
        let Some(card) = fault.card().and_then(|id| self.get(id)) else {
            return error;
        };
        let name = card.name();
        let message = match fault {
            DeckFault::CardNotOwned { .. } => format!("The team does not own {name}."),
            DeckFault::PositionTaken { position, .. } => {
                format!(
                    "{name} cannot play {}, since another card already does.",
                    position.name()
                )
            }
            _ => return error,
        };
        UserError { message, ..error }
    }

    /// Those of `ids` that the team owns, each with what is printed on it.
    pub fn owned_by(&self, team: TeamId, ids: &[CardId]) -> Vec<(CardId, &Card)> {
        let find = self.of(team);
        ids.iter()
            .filter_map(|&id| Some((id, find(id).card()?)))
            .collect()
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
