//! The deck that a team is given from the roster that was brought over for it.

use domain::{deck::Deck, game::MAX_ROSTER, league::LeagueRules};
use entity::{
    deck::{self, Contents},
    id::{CardId, TeamId},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
};

use super::Holdings;
use crate::{
    App, Result,
    cards::{self, OwnedCard},
    leagues::League,
};

const NAME: &str = "Roster";

/// Makes or remakes it, after the team's cards have changed. The caller holds the team's lock.
pub(crate) async fn keep_roster_deck(
    app: &App,
    txn: &DatabaseTransaction,
    team: TeamId,
    league: &League,
) -> Result<()> {
    let (cards, rules, now) =
        (cards::of_team(txn, team).await?, league.rules.clone(), app.clock.now());
    let contents = Contents(app.managing.run(move || choose(team, cards, &rules)).await?);
    let old = deck::Entity::find()
        .filter(deck::Column::TeamId.eq(team))
        .filter(deck::Column::Name.eq(NAME));
    match old.one(txn).await? {
        Some(old) => old.revised(contents, now).into_active_model().reset_all().update(txn),
        None => deck::Model::new(team, NAME.into(), contents, now).into_active_model().insert(txn),
    }
    .await?;
    Ok(())
}

/// All the cards if they are a legal deck, or else the best one among them. If there is none, the deck says what it lacks.
fn choose(team: TeamId, cards: Vec<OwnedCard>, rules: &LeagueRules) -> Deck<CardId> {
    let holdings = Holdings::new(cards.clone());
    let ids = cards.iter().take(MAX_ROSTER + 1).map(|card| card.row.id).collect();
    let whole = Deck::arrange(ids, None, None, rules.game, holdings.of(team));
    if holdings.verdict(&whole, team, rules).errors.is_empty() {
        return whole;
    }
    let collection: Vec<_> =
        cards.iter().map(|card| (card.row.id, &card.template.card.0)).collect();
    Deck::best_from(&collection, rules).unwrap_or(whole)
}
