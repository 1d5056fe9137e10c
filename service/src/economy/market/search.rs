//! Filters, sorts and pages listings.

use entity::{
    card_template::{self, StoredRarity},
    id::{LeagueId, TeamId, TemplateId},
    listing::{self, Column, Entity, Model, Status},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, Iterable, JoinType, PaginatorTrait, QueryFilter,
    QuerySelect, QueryTrait, RelationTrait, Select,
    sea_query::{Expr, Query, SelectStatement},
};

use super::counts;
use crate::{
    App, Result,
    holdings::cards::Filter,
    platform::paging::{Direction, Keyset, Page, PageRequest, SortKey},
};

/// Which listings a list holds.
pub enum ListingScope {
    /// What can be bought now.
    Market {
        league: LeagueId,
        cards: Filter,
        min_price: Option<i32>,
        max_price: Option<i32>,
    },
    /// The listings that one team has made.
    Seller {
        team: TeamId,
        status: Option<Status>,
    },
    /// The sales of one template.
    Sales {
        template: TemplateId,
        league: Option<LeagueId>,
        cards: Filter,
    },
}

/// What listings are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListingSort {
    Price,
    Points,
    Rarity,
    /// When it was listed, or among sales, when it sold.
    Date,
}

/// A sorted list of listings, read a page at a time.
pub struct ListingList {
    pub scope: ListingScope,
    pub sort: ListingSort,
    pub direction: Direction,
}

impl ListingList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let keyset = Keyset {
            key: self.sort_key(),
            id: (Column::Id.into_expr(), |listing| listing.id.0),
            direction: self.direction,
        };
        let select = match &self.scope {
            ListingScope::Market { cards, .. } if *cards != Filter::default() => {
                self.by_kinds(app, cards, &keyset, request)?
            }
            _ => self.select(app)?,
        };
        keyset.read(&app.db, select, request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        match &self.scope {
            ListingScope::Market {
                league,
                cards,
                min_price: None,
                max_price: None,
            } => counts::on_sale(app, *league, cards).await,
            _ => Ok(self.select(app)?.count(&app.db).await?),
        }
    }

    fn sort_key(&self) -> SortKey<Model> {
        let is_of_sales = matches!(self.scope, ListingScope::Sales { .. });
        match self.sort {
            ListingSort::Price => {
                SortKey::Number(Column::Price.into_expr(), |listing| listing.price)
            }
            ListingSort::Points => {
                SortKey::Number(Column::Points.into_expr(), |listing| listing.points)
            }
            ListingSort::Rarity => {
                SortKey::Number(Column::Rarity.into_expr(), |listing| listing.rarity as i32)
            }
            ListingSort::Date if is_of_sales => {
                SortKey::Time(Column::ClosedAt.into_expr(), |listing| {
                    listing.closed_at.unwrap_or_default()
                })
            }
            ListingSort::Date => {
                SortKey::Time(Column::CreatedAt.into_expr(), |listing| listing.created_at)
            }
        }
    }

    /// The listings that a page of a filtered market can come from, at a cost that does not grow with the market.
    ///
    /// Reading in order until enough match may pass nearly all of it. So this finds the first listing of each kind of card
    /// (a template at a rarity) that matches. The page is among the kinds whose first listings are the best.
    fn by_kinds(
        &self,
        app: &App,
        cards: &Filter,
        keyset: &Keyset<Model>,
        request: &PageRequest,
    ) -> Result<Select<Entity>> {
        let is_of_kind = Expr::cust(
            "listings.template_id = kinds.template_id AND listings.rarity = kinds.rarity",
        );
        let of_kind = Entity::find()
            .filter(self.scope_condition(app))
            .filter(is_of_kind);
        let page_of_kind = keyset.narrow(of_kind, request)?;
        let first_of_kind = page_of_kind.clone().limit(1);
        let kinds_on_sale = for_each_kind(matching_kinds(cards)?, first_of_kind)
            .select_only()
            .columns([Column::TemplateId, Column::Rarity]);
        let best_kinds = keyset.narrow(kinds_on_sale, request)?;
        Ok(for_each_kind(best_kinds.into_query(), page_of_kind))
    }

    fn select(&self, app: &App) -> Result<Select<Entity>> {
        let of_cards = match &self.scope {
            ListingScope::Market { cards, .. } | ListingScope::Sales { cards, .. } => {
                cards.condition(Column::Rarity)?
            }
            ListingScope::Seller { .. } => Condition::all(),
        };
        // Postgres leaves out a left join of which nothing is asked.
        let select = Entity::find().join(JoinType::LeftJoin, listing::Relation::Template.def());
        Ok(select.filter(self.scope_condition(app)).filter(of_cards))
    }

    /// All that the scope asks of a listing, apart from its filter on the cards.
    fn scope_condition(&self, app: &App) -> Condition {
        match self.scope {
            ListingScope::Market {
                league,
                min_price,
                max_price,
                ..
            } => Condition::all()
                .add(Column::LeagueId.eq(league))
                .add(Column::Status.eq(Status::Active))
                .add(Column::ExpiresAt.gt(app.clock.now()))
                .add_option(min_price.map(|price| Column::Price.gte(price)))
                .add_option(max_price.map(|price| Column::Price.lte(price))),
            ListingScope::Seller { team, status } => Condition::all()
                .add(Column::SellerId.eq(team))
                .add_option(status.map(|status| Column::Status.eq(status))),
            ListingScope::Sales {
                template, league, ..
            } => Condition::all()
                .add(Column::TemplateId.eq(template))
                .add_option(league.map(|league| Column::LeagueId.eq(league)))
                .add(Column::Status.eq(Status::Sold)),
        }
    }
}

/// Every pair of a template and a rarity that the filter admits.
fn matching_kinds(cards: &Filter) -> Result<SelectStatement> {
    let rarities = Query::select()
        .expr_as(Expr::col("column1"), Column::Rarity)
        .from_values(StoredRarity::iter(), "all")
        .take();
    let template_id = Expr::col((card_template::Entity, card_template::Column::Id));
    let mut kinds = Query::select();
    // The rarities go by the name of the listings' table, which is where the filter looks for a rarity.
    kinds
        .expr_as(template_id, Column::TemplateId)
        .column((Entity, Column::Rarity))
        .from(card_template::Entity)
        .from_subquery(rarities, Entity)
        .cond_where(cards.condition(Column::Rarity)?);
    Ok(kinds)
}

/// Runs `listings` once for each row of `kinds`, which it may refer to by that name.
fn for_each_kind(kinds: SelectStatement, listings: Select<Entity>) -> Select<Entity> {
    let mut select = Entity::find();
    QueryTrait::query(&mut select)
        .from_clear()
        .from_subquery(kinds, "kinds")
        .join_lateral(
            JoinType::InnerJoin,
            listings.into_query(),
            Entity,
            Expr::val(true),
        );
    select
}
