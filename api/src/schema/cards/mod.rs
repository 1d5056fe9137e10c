//! Card sets, their templates, and the copies that teams own.

mod enums;
mod filter;
mod import;
mod printed;
mod real_season;
mod scouting;

use async_graphql::{Context, ID, Object};
use chrono::{DateTime, Utc};
use entity::{card_set, card_template};
use enums::CardOrigin;
pub(super) use enums::{ChartResult, Icon, Position, Rarity, SortDirection};
pub(super) use filter::{CardFilter, CardSort};
pub(super) use import::CardImportMutation;
pub(super) use printed::PrintedCard;
use service::{
    economy::market::ListingScope,
    holdings::cards::{self, Filter, OwnedCard, OwnerList, TemplateList},
    league_life::stats::Group,
};

use super::{
    connection::Connection,
    context::{RequestContext, nullable, parse_id},
    cost,
    ledger::CardTransfer,
    list::List,
    loaders::{CareerOf, ListingOf, ParentsOf, RealLineOf, ScoutingOf, find, load},
    market::{Listing, ListingSort},
    progression::CardCareer,
    stats::{GameFilter, StatSplit, Stats, Subject},
    teams::Team,
};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct CardQuery;

#[Object]
impl CardQuery {
    /// The owned copy with this id, or null if there is none.
    async fn card(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The copy's id.")] id: ID,
    ) -> Option<Result<Card>> {
        nullable(cards::by_id(context.app(), parse_id(&id)).await, Card)
    }

    /// The set with this slug, or null if there is none.
    async fn card_set(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Such as `season-2025`.")] slug: String,
    ) -> Option<Result<CardSet>> {
        nullable(cards::set_by_slug(context.app(), &slug).await, CardSet)
    }

    /// The template with this id, or null if there is none.
    async fn card_template(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "The template's id.")] id: ID,
    ) -> Option<Result<CardTemplate>> {
        let found = cards::template(context.app(), parse_id(&id)).await;
        nullable(found, CardTemplate)
    }
}

pub(crate) struct CardSet(pub card_set::Model);

/// The printed cards of one season, or of one import.
#[Object]
impl CardSet {
    /// The set's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// Its short, unique name.
    async fn slug(&self) -> &str {
        &self.0.slug
    }

    /// Its name for people.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// The year that its cards are fitted to, or that it was imported under.
    async fn season(&self) -> i32 {
        self.0.season
    }

    /// Where its figures come from, and their licence. Show it with the cards.
    async fn credit(&self) -> &str {
        &self.0.credit
    }

    /// Whether it has its season's own numbers for the contests, which a league can play by.
    async fn has_era(&self) -> bool {
        self.0.era.is_some()
    }

    /// The clubs that have enough cards for a real season, by name. At most 32.
    #[graphql(complexity = "cost::search(child_complexity)")]
    async fn clubs(&self, context: &Context<'_>) -> Result<Vec<String>> {
        Ok(service::league_life::founding::real_clubs(context.app(), self.0.id).await?)
    }

    /// Its cards.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn templates(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which cards.")] filter: Option<CardFilter>,
        #[graphql(desc = "Most points first if left out.")] sort: Option<CardSort>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<CardTemplate>> {
        let list = TemplateList {
            set: self.0.id,
            filter: filter.unwrap_or_default().into(),
            sort: sort.unwrap_or_default().into(),
        };
        page_of!(context, list, CardTemplate, first, after).await
    }
}

pub(super) struct CardTemplate(pub card_template::Model);

/// A printed player, of whom teams own copies.
#[Object]
impl CardTemplate {
    /// The template's id.
    pub(super) async fn id(&self) -> ID {
        self.0.id.into()
    }

    /// The set that it belongs to.
    async fn set(&self, context: &Context<'_>) -> Result<CardSet> {
        Ok(CardSet(load(context, self.0.set_id).await?))
    }

    /// What all its copies have done, the computer's included.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn stats(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "Only this part of them.")] split: Option<StatSplit>,
        #[graphql(desc = "Only what was done for this team.")] for_team_id: Option<ID>,
    ) -> Result<Stats> {
        let subject = Subject::for_viewer(context, Group::Template, self.0.id.0, filter)?;
        subject.for_team(for_team_id).stats(context, split).await
    }

    /// What its player did, or as a pitcher allowed, in the real season. Null unless its set was generated from one.
    async fn real_season(&self, context: &Context<'_>) -> Option<Result<real_season::RealSeason>> {
        nullable(find(context, RealLineOf(self.0.id)).await, Into::into)
    }

    /// The scouting data, ratings and probabilities that its league's own service gave with it. At most 200 of each.
    #[graphql(complexity = "cost::long_list(child_complexity)")]
    async fn scouting(&self, context: &Context<'_>) -> Result<List<scouting::ScoutingEntry>> {
        let entries = find(context, ScoutingOf(self.0.id)).await?;
        Ok(entries.into_iter().flatten().map(Into::into).collect())
    }

    /// A picture of the card as it is printed, in PNG. It needs no login.
    async fn picture_url(&self, context: &Context<'_>) -> String {
        service::holdings::cards::picture::url(context.app(), self.0.id).into()
    }

    /// Its price history: the sales of its copies.
    #[graphql(complexity = "cost::page(first, child_complexity)")]
    async fn sales(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Only sales in this league.")] league_id: Option<ID>,
        #[graphql(desc = "Only copies of this rarity.")] rarity: Option<Rarity>,
        #[graphql(desc = "Newest first if left out.")] sort: Option<ListingSort>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<Connection<Listing>> {
        let cards = Filter {
            rarities: rarity.map(|rarity| vec![rarity.into()]),
            ..Filter::default()
        };
        let scope = ListingScope::Sales {
            template: self.0.id,
            league: league_id.as_ref().map(parse_id),
            cards,
        };
        let list = sort.unwrap_or_default().list(scope);
        page_of!(context, list, Listing, first, after).await
    }

    #[graphql(flatten)]
    async fn printed(&self) -> PrintedCard<'_> {
        PrintedCard(&self.0.card.0)
    }
}

pub(super) struct Card(pub OwnedCard);

/// One owned copy of a template.
#[Object]
impl Card {
    /// The copy's id.
    pub(super) async fn id(&self) -> ID {
        self.0.row.id.into()
    }

    /// What is printed on it.
    async fn template(&self) -> CardTemplate {
        CardTemplate(self.0.template.clone())
    }

    /// This copy's own rarity.
    async fn rarity(&self) -> Rarity {
        domain::card::Rarity::from(self.0.row.rarity).into()
    }

    /// How it came to exist.
    async fn origin(&self) -> CardOrigin {
        self.0.row.origin.into()
    }

    /// False for starter cards and what is crafted from them, so that a team can always field a deck.
    async fn is_tradeable(&self) -> bool {
        self.0.row.is_tradeable
    }

    /// The team that owns it. Null if it has been used up.
    async fn team(&self, context: &Context<'_>) -> Option<Result<Team>> {
        Some(load(context, self.0.row.team_id?).await.map(Team::new))
    }

    /// Its listing. Null unless it is on the market.
    async fn listing(&self, context: &Context<'_>) -> Option<Result<Listing>> {
        nullable(find(context, ListingOf(self.0.row.id)).await, Listing)
    }

    /// The copies that it was crafted from. Empty unless its origin is CRAFT.
    #[graphql(complexity = "cost::list(child_complexity)")]
    async fn parents(&self, context: &Context<'_>) -> Result<List<Card>> {
        let parents = load(context, ParentsOf(self.0.row.id)).await?;
        Ok(parents.into_iter().map(Card).collect())
    }

    /// Its record on the field. A private game counts only for its own managers.
    async fn career(&self, context: &Context<'_>) -> Result<CardCareer> {
        let career = find(context, CareerOf(self.0.row.id, context.viewer().into())).await?;
        Ok(career.unwrap_or_default().into())
    }

    /// What this copy has done, whoever owned it.
    #[graphql(complexity = "cost::read(child_complexity)")]
    async fn stats(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "Which games.")] filter: Option<GameFilter>,
        #[graphql(desc = "Only this part of them.")] split: Option<StatSplit>,
        #[graphql(desc = "Only what was done for this team.")] for_team_id: Option<ID>,
    ) -> Result<Stats> {
        let subject = Subject::for_viewer(context, Group::Card, self.0.row.id.0, filter)?;
        subject.for_team(for_team_id).stats(context, split).await
    }

    /// Its chain of owners, oldest first.
    #[graphql(complexity = "cost::page(first.or(last), child_complexity)")]
    async fn owners(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "How many items.")] first: Option<i32>,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        #[graphql(desc = "How many items, from the end.")] last: Option<i32>,
        #[graphql(desc = "The cursor to go back from.")] before: Option<String>,
    ) -> Result<Connection<CardTransfer>> {
        page_of!(
            context,
            OwnerList(self.0.row.id),
            CardTransfer,
            first,
            after,
            last,
            before
        )
        .await
    }

    /// When it last changed hands.
    async fn acquired_at(&self) -> DateTime<Utc> {
        self.0.row.acquired_at
    }
}
