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

use crate::{
    App, Result,
    holdings::cards::Filter,
    platform::paging::{Direction, Keyset, Page, PageRequest, SortKey},
};

pub enum ListingScope {
    /// What can be bought now.
    Market {
        league: LeagueId,
        cards: Filter,
        min_price: Option<i32>,
        max_price: Option<i32>,
    },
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListingSort {
    Price,
    Points,
    Rarity,
    /// When it was listed, or among sales, when it sold.
    Date,
}

pub struct ListingList {
    pub scope: ListingScope,
    pub sort: ListingSort,
    pub direction: Direction,
}

impl ListingList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let key: SortKey<Model> = match (self.sort, &self.scope) {
            (ListingSort::Price, _) => {
                SortKey::Number(Column::Price.into_expr(), |listing| listing.price)
            }
            (ListingSort::Points, _) => {
                SortKey::Number(Column::Points.into_expr(), |listing| listing.points)
            }
            (ListingSort::Rarity, _) => {
                SortKey::Number(Column::Rarity.into_expr(), |listing| listing.rarity as i32)
            }
            (ListingSort::Date, ListingScope::Sales { .. }) => {
                SortKey::Time(Column::ClosedAt.into_expr(), |listing| {
                    listing.closed_at.unwrap_or_default()
                })
            }
            (ListingSort::Date, _) => {
                SortKey::Time(Column::CreatedAt.into_expr(), |listing| listing.created_at)
            }
        };
        let keyset = Keyset {
            key,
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
        Ok(self.select(app)?.count(&app.db).await?)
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
        let of_kind = Expr::cust(
            "listings.template_id = kinds.template_id AND listings.rarity = kinds.rarity",
        );
        let of_kind = keyset.narrow(
            Entity::find().filter(self.of_listings(app)).filter(of_kind),
            request,
        )?;
        let of_each = |kinds: SelectStatement, listings: Select<Entity>| {
            let mut select = Entity::find();
            let query = QueryTrait::query(&mut select)
                .from_clear()
                .from_subquery(kinds, "kinds");
            query.join_lateral(
                JoinType::InnerJoin,
                listings.into_query(),
                Entity,
                Expr::val(true),
            );
            select
        };
        let mut kinds = Query::select();
        kinds
            .expr_as(
                Expr::col((card_template::Entity, card_template::Column::Id)),
                Column::TemplateId,
            )
            .column((Entity, Column::Rarity))
            .from(card_template::Entity)
            .from_subquery(
                Query::select()
                    .expr_as(Expr::col("column1"), Column::Rarity)
                    .from_values(StoredRarity::iter(), "all")
                    .take(),
                Entity,
            )
            .cond_where(cards.condition(Column::Rarity)?);
        let firsts = of_kind.clone().limit(1);
        let best = keyset.narrow(
            of_each(kinds, firsts)
                .select_only()
                .columns([Column::TemplateId, Column::Rarity]),
            request,
        )?;
        Ok(of_each(best.into_query(), of_kind))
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
        Ok(select.filter(self.of_listings(app)).filter(of_cards))
    }

    /// All but the filter on the cards.
    fn of_listings(&self, app: &App) -> Condition {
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
