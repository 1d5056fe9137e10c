//! Turns copies of one template into a rarer one.

use domain::{
    card::Rarity,
    economy::{CraftFault, Recipe},
    feats::Feat,
};
use entity::{
    card::{self, Origin},
    card_template,
    card_transfer::Reason,
    id::{CardId, TeamId},
};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, TransactionTrait,
};
use serde::Serialize;

use crate::{
    App, Code, Error, Result,
    economy::{collector_rewards, feat_weeks},
    holdings::{
        cards::{self, CardUse, NewCard, OwnedCard},
        leagues::{self, League},
        teams,
    },
    people::accounts::Viewer,
    platform::idempotency::Attempt,
};

/// A request to turn some of a team's cards into one.
#[derive(Serialize)]
pub struct Craft {
    pub team: TeamId,
    pub cards: Vec<CardId>,
    /// If no recipe is named, it follows from the number of cards.
    pub recipe: Option<Recipe>,
}

/// The card that a craft would make, and the XP that it would give.
pub struct Preview {
    pub template: card_template::Model,
    pub rarity: Rarity,
    pub is_tradeable: bool,
    pub xp: i32,
}

/// Checks a craft and says what it would make, without making it.
pub async fn preview(app: &App, viewer: &Viewer, craft: &Craft) -> Result<Preview> {
    let team = teams::managed(&app.db, viewer, craft.team).await?;
    let league = leagues::get(&app.db, team.league_id).await?;
    plan(&app.db, viewer, craft, &league).await
}

/// Uses up the named cards, and gives the card that they make.
pub async fn craft(
    app: &App,
    viewer: &Viewer,
    craft: Craft,
    key: Option<&str>,
) -> Result<OwnedCard> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = CardId::generate();
    let attempt = Attempt {
        user: viewer.user,
        mutation: "cardCraft",
        key,
        input: &craft,
    };
    if let Some(first) = attempt.first_result(&txn, &id, now).await? {
        return only_card(cards::many(&txn, [first]).await?);
    }
    let league = teams::lock_managed(&txn, viewer, craft.team).await?;
    let planned = plan(&txn, viewer, &craft, &league).await?;
    let rarity = planned.rarity;

    let new_card = NewCard {
        id,
        template: planned.template,
        rarity: rarity.into(),
        is_tradeable: planned.is_tradeable,
    };
    let issued = cards::issue(&txn, craft.team, Origin::Craft, vec![new_card], now).await?;
    cards::hand_over(&txn, &craft.cards, craft.team, None, Reason::Craft, now).await?;
    card::Entity::update_many()
        .set(card::ActiveModel {
            crafted_into: Set(Some(id)),
            ..Default::default()
        })
        .filter(card::Column::Id.is_in(craft.cards))
        .exec(&txn)
        .await?;

    collector_rewards::reward_craft(app, &txn, viewer.user, craft.team, &league, rarity).await?;
    feat_weeks::note(&txn, craft.team, &league, &[Feat::TradeOrCraft], now, now).await?;
    txn.commit().await?;
    only_card(issued)
}

fn only_card(mut cards: Vec<OwnedCard>) -> Result<OwnedCard> {
    cards
        .pop()
        .ok_or_else(|| Error::internal("a crafted card is missing"))
}

async fn plan(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    craft: &Craft,
    league: &League,
) -> Result<Preview> {
    league.require_collecting("A franchise league has no crafting.")?;
    let recipe = league
        .rules
        .crafting
        .recipe(craft.cards.len(), craft.recipe)
        .map_err(refusal)?;
    let parents = cards::usable(db, craft.team, &craft.cards, CardUse::Craft, "cardIds").await?;
    let copies: Vec<_> = parents
        .iter()
        .map(|card| (card.template.id, card.row.rarity.into()))
        .collect();
    let rarity = recipe.result(&copies).map_err(refusal)?;
    let is_tradeable = parents.iter().all(|card| card.row.is_tradeable);
    let xp = collector_rewards::craft_xp(db, viewer.user, craft.team, league, rarity).await?;
    Ok(Preview {
        template: parents[0].template.clone(),
        rarity,
        is_tradeable,
        xp: xp.unwrap_or(0),
    })
}

fn refusal(fault: CraftFault) -> Error {
    let code = match fault {
        CraftFault::NoRecipe(..) => Code::InvalidRecipe,
        CraftFault::WrongCount(_) => Code::InvalidCardCount,
        CraftFault::MixedTemplates => Code::CardsNotSameTemplate,
        CraftFault::MixedRarities => Code::CardsNotSameRarity,
        CraftFault::AtMaxRarity => Code::MaxRarityReached,
    };
    code.at("cardIds", fault).into()
}
