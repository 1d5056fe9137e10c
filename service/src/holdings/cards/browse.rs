//! Filtering, searching and sorting, for a set's templates and for a team's collection.

use domain::card::{Position, Rarity, Role};
use entity::{
    card,
    card_template::{self, Column, StoredRarity},
    id::{CardSetId, TeamId},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, Iterable, PaginatorTrait, QueryFilter, Select, SelectTwo,
    sea_query::{Expr, ExprTrait, extension::postgres::PgExpr},
};

use super::{OwnedCard, name_search};
use crate::{
    App, Result,
    platform::{
        paging::{Direction, Keyset, Page, PageRequest, SortKey},
        text,
    },
};

const LONGEST_SEARCH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Hitter,
    Pitcher,
}

/// What a card must be to be listed. It must meet every part that is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// This holds parts of the name, or the name as a roster may write it.
    pub search: Option<String>,
    pub club: Option<String>,
    pub kind: Option<CardKind>,
    pub position: Option<Position>,
    pub role: Option<Role>,
    pub rarities: Option<Vec<Rarity>>,
    pub min_points: Option<i32>,
    pub max_points: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortField {
    Points,
    Name,
    Rarity,
    /// For templates, which nobody acquires, this is the order of the set.
    Acquired,
}

#[derive(Clone, Copy, Debug)]
pub struct Sort {
    pub field: SortField,
    pub direction: Direction,
}

impl Filter {
    /// `rarity` is the template's column or the copy's.
    pub(crate) fn condition(&self, rarity: impl ColumnTrait) -> Result<Condition> {
        let search = self.search.as_deref().unwrap_or_default();
        let search = text::plain("filter.search", search, LONGEST_SEARCH)?;
        let club = self.club.as_deref().unwrap_or_default();
        let club = text::plain("filter.club", club, LONGEST_SEARCH)?;
        let has_rarity = |wanted: &Vec<Rarity>| {
            rarity.is_in(StoredRarity::iter().filter(|&stored| wanted.contains(&stored.into())))
        };

        Ok(Condition::all()
            .add(name_search::player(search))
            .add(name_search::club(club))
            .add_option(self.kind.map(is_of_kind))
            .add_option(self.position.map(plays))
            .add_option(self.role.map(has_role))
            .add_option(self.rarities.as_ref().map(has_rarity))
            .add_option(self.min_points.map(|points| Column::Points.gte(points)))
            .add_option(self.max_points.map(|points| Column::Points.lte(points))))
    }
}

fn plays(position: Position) -> Expr {
    PgExpr::contains(Column::Positions.into_expr(), vec![position.to_string()])
}

fn is_of_kind(kind: CardKind) -> Expr {
    match kind {
        CardKind::Pitcher => plays(Position::Pitcher),
        CardKind::Hitter => plays(Position::Pitcher).not(),
    }
}

fn has_role(role: Role) -> Expr {
    let part_of_card = serde_json::json!({ "role": role });
    PgExpr::contains(Column::Card.into_expr(), Expr::val(part_of_card))
}

/// The templates of one set.
#[derive(Clone, Debug)]
pub struct TemplateList {
    pub set: CardSetId,
    pub filter: Filter,
    pub sort: Sort,
}

impl TemplateList {
    pub async fn page(
        &self,
        app: &App,
        request: &PageRequest,
    ) -> Result<Page<card_template::Model>> {
        self.page_among(app, Condition::all(), request).await
    }

    /// A page of those templates that also meet `condition`.
    pub(crate) async fn page_among(
        &self,
        app: &App,
        condition: Condition,
        request: &PageRequest,
    ) -> Result<Page<card_template::Model>> {
        let key: SortKey<card_template::Model> = match self.sort.field {
            SortField::Points => {
                SortKey::Number(Column::Points.into_expr(), |template| template.points)
            }
            SortField::Name => SortKey::Text(Column::SearchName.into_expr(), |template| {
                &template.search_name
            }),
            SortField::Rarity => SortKey::Number(Column::Rarity.into_expr(), |template| {
                template.rarity as i32
            }),
            SortField::Acquired => SortKey::Text(Column::Key.into_expr(), |template| &template.key),
        };
        let keyset = Keyset {
            key,
            id: (Column::Id.into_expr(), |template| template.id.0),
            direction: self.sort.direction,
        };
        keyset
            .read(&app.db, self.select()?.filter(condition), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select()?.count(&app.db).await?)
    }

    pub(crate) fn select(&self) -> Result<Select<card_template::Entity>> {
        Ok(card_template::Entity::find()
            .filter(Column::SetId.eq(self.set))
            .filter(self.filter.condition(Column::Rarity)?))
    }
}

/// A team's collection.
#[derive(Clone, Debug)]
pub struct CardList {
    pub team: TeamId,
    pub filter: Filter,
    pub sort: Sort,
}

impl CardList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<OwnedCard>> {
        let key: SortKey<OwnedCard> = match self.sort.field {
            SortField::Points => {
                SortKey::Number(Column::Points.into_expr(), |card| card.template.points)
            }
            SortField::Name => SortKey::Text(Column::SearchName.into_expr(), |card| {
                &card.template.search_name
            }),
            SortField::Rarity => SortKey::Number(card::Column::Rarity.into_expr(), |card| {
                card.row.rarity as i32
            }),
            SortField::Acquired => SortKey::Time(card::Column::AcquiredAt.into_expr(), |card| {
                card.row.acquired_at
            }),
        };
        let keyset = Keyset {
            key,
            id: (card::Column::Id.into_expr(), |card| card.row.id.0),
            direction: self.sort.direction,
        };
        let rows = keyset.narrow(self.select()?, request)?.all(&app.db).await?;
        Ok(keyset.page(rows.into_iter().filter_map(OwnedCard::joined), request))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select()?.count(&app.db).await?)
    }

    fn select(&self) -> Result<SelectTwo<card::Entity, card_template::Entity>> {
        let cards = card::Entity::find().filter(card::Column::TeamId.eq(self.team));
        Ok(cards
            .find_also_related(card_template::Entity)
            .filter(self.filter.condition(card::Column::Rarity)?))
    }
}
