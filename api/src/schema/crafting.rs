//! The two ways to use cards up: crafting and quick-selling.

use async_graphql::{Context, Enum, ID, InputObject, Object, SimpleObject};
use service::{
    economy::crafting::{self, Craft},
    holdings::cards::{self, Duplicates},
};

use super::{
    cards::{Card, CardTemplate, Rarity},
    context::{RequestContext, parse_id, parse_ids},
    cost,
    list::List,
    loaders::load_cards,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct CraftingQuery;

#[Object]
impl CraftingQuery {
    /// What `cardCraft` would make, or why it would refuse. It changes nothing.
    async fn craft_preview(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to check.")] input: CardCraftInput,
    ) -> Result<CraftPreviewResult> {
        let preview = crafting::preview(context.app(), context.signed_in()?, &input.craft()).await;
        CraftPreviewResult::of(preview.map(|made| CraftPreview {
            template: CardTemplate(made.template),
            rarity: made.rarity.into(),
            is_tradeable: made.is_tradeable,
            xp: made.xp,
        }))
    }
}

#[derive(Default)]
pub(super) struct CraftingMutation;

#[Object]
impl CraftingMutation {
    /// Uses up copies of one template and rarity to make a rarer one, and gives the viewer XP.
    async fn card_craft(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CardCraftInput,
    ) -> Result<CardCraftPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let key = input.idempotency_key.as_deref();
        let result = crafting::craft(app, viewer, input.craft(), key).await;
        CardCraftPayload::of(result.map(Card))
    }

    /// Sells cards to the league at `League.quickSellPrices`: all of them, or none.
    async fn cards_quick_sell(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CardsQuickSellInput,
    ) -> Result<CardsQuickSellPayload> {
        let sale = cards::QuickSale {
            team: parse_id(&input.team_id),
            cards: &parse_ids(&input.card_ids),
            confirmed_price: input.confirmed_price,
        };
        let key = input.idempotency_key.as_deref();
        let app = context.app();
        let viewer = context.signed_in()?;
        let coins = cards::quick_sell_as_quoted(app, viewer, sale, key).await;
        CardsQuickSellPayload::of(coins)
    }
}

/// The copies to craft.
#[derive(InputObject)]
struct CardCraftInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// None may be listed or in a deck.
    card_ids: Vec<ID>,
    /// Follows from the number of cards if left out.
    recipe: Option<CraftRecipe>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

impl CardCraftInput {
    fn craft(&self) -> Craft {
        Craft {
            team: parse_id(&self.team_id),
            cards: parse_ids(&self.card_ids),
            recipe: self.recipe.map(Into::into),
        }
    }
}

/// The cards to sell.
#[derive(InputObject)]
struct CardsQuickSellInput {
    /// A team that the viewer manages.
    team_id: ID,
    /// Up to 100 tradeable cards. None may be listed or in a deck.
    card_ids: Vec<ID>,
    /// What the seller was told that they would pay in all. Any other sum is refused with PRICE_CHANGED.
    confirmed_price: Option<i32>,
    /// Makes a repeat of this call give the first one's result.
    idempotency_key: Option<String>,
}

payload! {
    /// The result of `cardCraft`.
    CardCraftPayload {
        /// The new card.
        card: Card,
    }
}

payload! {
    /// The result of `cardsQuickSell`.
    CardsQuickSellPayload {
        /// What the cards paid.
        coins: i32,
    }
}

payload! {
    /// The result of `craftPreview`.
    CraftPreviewResult {
        /// What would be made. Null if the craft would be refused.
        preview: CraftPreview,
    }
}

/// The card that a craft would make.
#[derive(SimpleObject)]
struct CraftPreview {
    /// Its template.
    template: CardTemplate,
    /// Its rarity.
    rarity: Rarity,
    /// False if any of the copies is not.
    is_tradeable: bool,
    /// What the crafter would earn.
    xp: i32,
}

pub(super) struct CraftableGroup(pub Duplicates);

/// Enough copies of one template and rarity for a craft, none of them listed, in a deck or legendary.
#[Object]
impl CraftableGroup {
    /// How many copies there are.
    async fn count(&self) -> i64 {
        self.0.count
    }

    /// As many of them as the larger recipe takes, or all, tradeable ones first.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn cards(&self, context: &Context<'_>) -> Result<List<Card>> {
        load_cards(context, &self.0.cards).await
    }
}

/// A way to craft. The result is never above legendary.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "domain::economy::Recipe")]
pub(super) enum CraftRecipe {
    /// One rarity more, for three copies unless `League.craftingRules` says otherwise.
    ThreeCopies,
    /// Two more, likewise for five.
    FiveCopies,
}
