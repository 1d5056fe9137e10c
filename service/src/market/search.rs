use entity::{
    id::{LeagueId, TeamId, TemplateId},
    listing::{self, Column, Model, Status},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, JoinType, PaginatorTrait, QueryFilter, QuerySelect,
    RelationTrait, Select,
};

use crate::{
    App, Result,
    cards::Filter,
    paging::{Direction, Keyset, Page, PageRequest, SortKey},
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
        Ok(keyset.page(keyset.narrow(self.select(app)?, request)?.all(&app.db).await?, request))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select(app)?.count(&app.db).await?)
    }

    fn select(&self, app: &App) -> Result<Select<listing::Entity>> {
        let wanted = match &self.scope {
            ListingScope::Market { league, cards, min_price, max_price } => cards
                .condition(Column::Rarity)?
                .add(Column::LeagueId.eq(*league))
                .add(Column::Status.eq(Status::Active))
                .add(Column::ExpiresAt.gt(app.clock.now()))
                .add_option(min_price.map(|price| Column::Price.gte(price)))
                .add_option(max_price.map(|price| Column::Price.lte(price))),
            ListingScope::Seller { team, status } => Condition::all()
                .add(Column::SellerId.eq(*team))
                .add_option(status.map(|status| Column::Status.eq(status))),
            ListingScope::Sales { template, league, cards } => cards
                .condition(Column::Rarity)?
                .add(Column::TemplateId.eq(*template))
                .add_option(league.map(|league| Column::LeagueId.eq(league)))
                .add(Column::Status.eq(Status::Sold)),
        };
        Ok(listing::Entity::find()
            .join(JoinType::InnerJoin, listing::Relation::Template.def())
            .filter(wanted))
    }
}
