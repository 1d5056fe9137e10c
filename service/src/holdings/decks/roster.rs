//! The deck that a team is given from the roster that was brought over for it. Once a GM has saved
//! it, it is theirs.

use domain::{deck::Deck, game::MAX_ROSTER, league::LeagueRules};
use entity::{
    card::Origin,
    deck::{self, Contents},
    id::{CardId, TeamId},
    roster_deck,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
};

use super::DeckCards;
use crate::{
    App, Result,
    holdings::{
        cards::{self, OwnedCard},
        leagues::League,
    },
};

const NAME: &str = "Roster";

/// What became of a team's roster deck.
pub(crate) enum RosterDeck {
    Made {
        cards: usize,
    },
    Remade {
        cards: usize,
    },
    Unchanged,
    /// A GM has changed or deleted it.
    LeftToItsManager,
}

/// Makes or remakes the roster deck, after the team's cards have changed. The caller holds the
/// team's lock.
pub(crate) async fn update_roster_deck(
    app: &App,
    txn: &DatabaseTransaction,
    team: TeamId,
    league: &League,
) -> Result<RosterDeck> {
    let record = roster_deck::Entity::find_by_id(team).one(txn).await?;
    let decks = deck::Entity::find()
        .filter(deck::Column::TeamId.eq(team))
        .all(txn)
        .await?;
    let is_recorded =
        |deck: &&deck::Model| record.as_ref().is_some_and(|own| own.deck_id == deck.id);
    let old = decks
        .iter()
        .find(is_recorded)
        .or(decks.iter().find(|deck| deck.name == NAME));
    let is_the_managers = match (old, &record) {
        (Some(old), Some(record)) => (old.id, old.version) != (record.deck_id, record.version),
        (Some(_), None) => true,
        (None, Some(_)) => super::usual(txn, team).await?.is_some(),
        (None, None) => false,
    };
    if is_the_managers {
        return Ok(RosterDeck::LeftToItsManager);
    }

    let cards = cards::of_team(txn, team).await?;
    let rules = league.rules.clone();
    let current = old.map(|deck| deck.contents.0.clone());
    let work = move || choose(team, cards, current, &rules);
    let contents = Contents(app.quick_cores.run(work).await?);
    let cards = contents.0.cards.len();
    let now = app.clock.now();
    let (saved, outcome) = match old {
        Some(old) if old.contents == contents => return Ok(RosterDeck::Unchanged),
        Some(old) => {
            let revised = old.clone().revised(contents, now);
            let revised = revised.into_active_model().reset_all();
            (revised.update(txn).await?, RosterDeck::Remade { cards })
        }
        None => {
            let new = deck::Model::new(team, NAME.into(), contents, now).into_active_model();
            (new.insert(txn).await?, RosterDeck::Made { cards })
        }
    };
    roster_deck::Entity::delete_by_id(team).exec(txn).await?;
    let record = roster_deck::Model {
        team_id: team,
        deck_id: saved.id,
        version: saved.version,
    };
    record.into_active_model().insert(txn).await?;
    Ok(outcome)
}

/// Takes the first legal deck among the whole roster, the current deck, all the team's cards, and
/// the best of those. If none is legal, it takes all the cards, and that deck's faults say what the
/// team lacks.
fn choose(
    team: TeamId,
    cards: Vec<OwnedCard>,
    current: Option<Deck<CardId>>,
    rules: &LeagueRules,
) -> Deck<CardId> {
    let deck_cards = DeckCards::new(cards.clone());
    let deck_of = |is_in: fn(&&OwnedCard) -> bool| {
        let ids = cards
            .iter()
            .filter(is_in)
            .take(MAX_ROSTER + 1)
            .map(|card| card.row.id);
        Deck::arrange(ids.collect(), None, None, rules.game, deck_cards.of(team))
    };
    let roster = deck_of(|card| matches!(card.row.origin, Origin::Import | Origin::Upstream));
    let whole = deck_of(|_| true);
    let is_legal = |deck: &Deck<CardId>| deck_cards.verdict(deck, team, rules).errors.is_empty();
    let best = || {
        let collection: Vec<_> = cards
            .iter()
            .map(|card| (card.row.id, &card.template.card.0))
            .collect();
        Deck::best_from(&collection, rules)
    };
    let mut candidates = [Some(roster), current, Some(whole.clone())]
        .into_iter()
        .flatten();
    candidates.find(is_legal).or_else(best).unwrap_or(whole)
}
