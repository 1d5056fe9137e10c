//! Turns copies of one template into a rarer one.

use domain::feats::Feat;
use domain::{
    card::Rarity,
    economy::{CraftFault, Recipe},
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
        cards::{self, NewCard, OwnedCard, Use},
        leagues::{self, League},
        teams,
    },
    people::accounts::Viewer,
    platform::idempotency::Attempt,
};

#[derive(Serialize)]
pub struct Craft {
    pub team: TeamId,
    pub cards: Vec<CardId>,
    /// Follows from the number of cards if it is not named.
    pub recipe: Option<Recipe>,
}

pub struct Preview {
    pub template: card_template::Model,
    pub rarity: Rarity,
    pub is_tradeable: bool,
    pub xp: i32,
}

pub async fn preview(app: &App, viewer: &Viewer, craft: &Craft) -> Result<Preview> {
    let team = teams::managed(&app.db, viewer, craft.team).await?;
    plan(
        &app.db,
        viewer,
        craft,
        &leagues::get(&app.db, team.league_id).await?,
    )
    .await
}

pub async fn craft(
    app: &App,
    viewer: &Viewer,
    craft: Craft,
    key: Option<&str>,
) -> Result<OwnedCard> {
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = CardId::generate();
    let made = |mut cards: Vec<OwnedCard>| {
        cards
            .pop()
            .ok_or_else(|| Error::internal("a crafted card is missing"))
    };
    if let Some(first) = (Attempt {
        user: viewer.user,
        mutation: "cardCraft",
        key,
        input: &craft,
    })
    .first_result(&txn, &id, now)
    .await?
    {
        return made(cards::many(&txn, [first]).await?);
    }
    let league = teams::lock_managed(&txn, viewer, craft.team).await?;
    let Preview {
        template,
        rarity,
        is_tradeable,
        ..
    } = plan(&txn, viewer, &craft, &league).await?;

    let card = cards::issue(
        &txn,
        craft.team,
        Origin::Craft,
        vec![NewCard {
            id,
            template,
            rarity: rarity.into(),
            is_tradeable,
        }],
        now,
    )
    .await?;
    cards::hand_over(&txn, &craft.cards, craft.team, None, Reason::Craft, now).await?;
    let parents = card::Entity::update_many().set(card::ActiveModel {
        crafted_into: Set(Some(id)),
        ..Default::default()
    });
    parents
        .filter(card::Column::Id.is_in(craft.cards))
        .exec(&txn)
        .await?;

    collector_rewards::reward_craft(app, &txn, viewer.user, craft.team, &league, rarity).await?;
    feat_weeks::note(&txn, craft.team, &league, &[Feat::TradeOrCraft], now, now).await?;
    txn.commit().await?;
    made(card)
}

async fn plan(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    craft: &Craft,
    league: &League,
) -> Result<Preview> {
    let recipe = league
        .rules
        .crafting
        .recipe(craft.cards.len(), craft.recipe)
        .map_err(refusal)?;
    let parents = cards::usable(db, craft.team, &craft.cards, Use::Craft, "cardIds").await?;
    let copies: Vec<_> = parents
        .iter()
        .map(|card| (card.template.id, card.row.rarity.into()))
        .collect();
    let rarity = recipe.result(&copies).map_err(refusal)?;
    let is_tradeable = parents.iter().all(|card| card.row.is_tradeable);
    Ok(Preview {
        template: parents[0].template.clone(),
        rarity,
        is_tradeable,
        xp: collector_rewards::craft_xp(db, viewer.user, craft.team, league, rarity)
            .await?
            .unwrap_or(0),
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
