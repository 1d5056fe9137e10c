//! The fields of `Team` for a collector.

use async_graphql::{Context, ID, Object, SimpleObject};

use service::{
    economy::{
        market::{ListingScope, PurchaseList},
        packs::PackList,
        trades::OfferList,
    },
    holdings::{
        cards::{self, CraftableList},
        ledger::EntryList,
    },
};

use super::Team;
use crate::{
    fault::Result,
    schema::{
        cards::{Card, Rarity},
        connection::Connection,
        context::{RequestContext, nullable, parse_ids},
        cost,
        crafting::CraftableGroup,
        ledger::LedgerEntry,
        list::List,
        loaders::load,
        market::{Listing, ListingSort, ListingStatus},
        packs::Pack,
        trades::{TradeOffer, TradeStatus},
    },
};

/// These fields are flattened into `Team`.
pub(super) struct TeamHoldings<'a>(pub &'a Team);

#[Object]
impl TeamHoldings<'_> {
    /// Its sealed packs, newest first. Null unless the viewer manages it.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn packs(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<Connection<Pack>>> {
        let team = self.0.if_managed(context)?.id;
        Some(page_of!(context, PackList(team), Pack, first, after).await)
    }

    /// All the coins that it has got and paid, newest first. Null unless the viewer manages it.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn ledger(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<Connection<LedgerEntry>>> {
        let team = self.0.if_managed(context)?.id;
        Some(page_of!(context, EntryList(team), LedgerEntry, first, after).await)
    }

    /// Its duplicates that are ready to craft. Null unless the viewer manages it.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn craftable(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<Connection<CraftableGroup>>> {
        let team = self.0.if_managed(context)?.id;
        Some(page_of!(context, CraftableList(team), CraftableGroup, first, after).await)
    }

    /// The offers that it has made or got, newest first. Null unless the viewer manages it.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn trade_offers(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only offers with this status.")] status: Option<TradeStatus>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<Connection<TradeOffer>>> {
        let list = OfferList::OfTeam(self.0.if_managed(context)?.id, status.map(Into::into));
        Some(page_of!(context, list, TradeOffer, first, after).await)
    }

    /// What it has put up for sale.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn listings(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only listings with this status.")] status: Option<ListingStatus>,
        #[graphql(desc = "Newest first if left out.")] sort: Option<ListingSort>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Listing>> {
        let scope = ListingScope::Seller {
            team: self.0.row.id,
            status: status.map(Into::into),
        };
        let list = sort.unwrap_or_default().list(scope);
        page_of!(context, list, Listing, first, after).await
    }

    /// The listings that it has bought, latest first.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn purchases(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Listing>> {
        page_of!(context, PurchaseList(self.0.row.id), Listing, first, after).await
    }

    /// Those of some cards that are in its decks, to warn of before they go. Null unless the viewer manages it or is a commissioner.
    #[graphql(complexity = "cost::page(card_ids.len().try_into().ok(), child_complexity)")]
    async fn cards_in_decks(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Up to 100.")] card_ids: Vec<ID>,
    ) -> Option<Result<List<CardInDecks>>> {
        let ids = parse_ids(&card_ids);
        let app = context.app();
        let found = cards::cards_in_decks(app, context.viewer()?, &self.0.row, &ids).await;
        nullable(found, |found| found.into_iter().map(CardInDecks).collect())
    }

    /// How much of its league's set it owns, by base rarity.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn set_completion(&self, context: &Context<'_>) -> Result<List<SetCompletion>> {
        let league = load(context, self.0.row.league_id).await?;
        let rows = cards::completion(context.app(), self.0.row.id, &league).await?;
        let shares = rows.into_iter().map(|row| SetCompletion {
            rarity: row.rarity.into(),
            owned: row.owned,
            total: row.total,
        });
        Ok(shares.collect())
    }
}

struct CardInDecks(cards::CardInDecks);

/// A card that some of a team's decks hold.
#[Object]
impl CardInDecks {
    /// The card.
    async fn card(&self, context: &Context<'_>) -> Result<Card> {
        Ok(Card(load(context, self.0.card).await?))
    }

    /// The names of those decks, oldest first. Empty unless the viewer manages the team.
    async fn deck_names(&self) -> &[String] {
        &self.0.deck_names
    }
}

/// A team's share of the templates of one base rarity.
#[derive(SimpleObject)]
struct SetCompletion {
    /// The base rarity.
    rarity: Rarity,
    /// The templates of which the team has a copy.
    owned: i64,
    /// The templates in the set.
    total: i64,
}
