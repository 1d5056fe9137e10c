//! The deck that a team is given from the roster that was brought over for it. Once a GM has saved it, it is theirs.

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

use super::Holdings;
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

/// Makes or remakes it, after the team's cards have changed. The caller holds the team's lock.
pub(crate) async fn keep_roster_deck(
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
    let so_far = old.map(|deck| deck.contents.0.clone());
    let contents = Contents(
        app.managing
            .run(move || choose(team, cards, so_far, &rules))
            .await?,
    );
    let cards = contents.0.cards.len();
    let now = app.clock.now();
    let (saved, outcome) = match old {
        Some(old) if old.contents == contents => return Ok(RosterDeck::Unchanged),
        Some(old) => {
            let revised = old
                .clone()
                .revised(contents, now)
                .into_active_model()
                .reset_all();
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

/// The first that is legal of: the whole roster, the deck so far, all the team's cards, and the best among them.
/// If none is, the deck says what it lacks.
fn choose(
    team: TeamId,
    cards: Vec<OwnedCard>,
    so_far: Option<Deck<CardId>>,
    rules: &LeagueRules,
) -> Deck<CardId> {
    let holdings = Holdings::new(cards.clone());
    let deck_of = |is_in: fn(&&OwnedCard) -> bool| {
        let ids = cards
            .iter()
            .filter(is_in)
            .take(MAX_ROSTER + 1)
            .map(|card| card.row.id);
        Deck::arrange(ids.collect(), None, None, rules.game, holdings.of(team))
    };
    let roster = deck_of(|card| matches!(card.row.origin, Origin::Import | Origin::Upstream));
    let whole = deck_of(|_| true);
    let is_legal = |deck: &Deck<CardId>| holdings.verdict(deck, team, rules).errors.is_empty();
    let best = || {
        let collection: Vec<_> = cards
            .iter()
            .map(|card| (card.row.id, &card.template.card.0))
            .collect();
        Deck::best_from(&collection, rules)
    };
    let mut candidates = [Some(roster), so_far, Some(whole.clone())]
        .into_iter()
        .flatten();
    candidates.find(is_legal).or_else(best).unwrap_or(whole)
}
