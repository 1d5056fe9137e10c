//! Who owns a player.

use entity::{
    card::{self, Column, Entity},
    card_template,
    id::{LeagueId, TemplateId},
};
use sea_orm::{
    ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect, QueryTrait, Select,
    sea_query::Expr,
};

use super::OwnedCard;
use crate::{
    App, Result,
    platform::paging::{Keyset, Page, PageRequest},
};

/// The copies of a template that the teams of a league hold, the latest to change hands first.
pub struct CopyList {
    pub league: LeagueId,
    pub template: card_template::Model,
}

impl CopyList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<OwnedCard>> {
        let keyset = Keyset::<card::Model>::newest_first(
            Column::AcquiredAt,
            Column::Id,
            |card| card.acquired_at,
            |card| card.id.0,
        );
        // Ids alone come from the index, so that other leagues' copies are passed over cheaply.
        let ids = keyset
            .narrow(copies(self.league, self.template.id), request)?
            .select_only()
            .column(Column::Id)
            .into_query();
        let cards = Entity::find().filter(Column::Id.in_subquery(ids));
        let page = keyset.read(&app.db, cards, request).await?;
        Ok(page.map(|row| OwnedCard {
            row,
            template: self.template.clone(),
        }))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(copies(self.league, self.template.id).count(&app.db).await?)
    }
}

fn copies(league: LeagueId, template: TemplateId) -> Select<Entity> {
    // The id is written out, since a plan that suits a large league is a hundred times too slow for a small one.
    let in_league = format!(
        "team_id IN (SELECT id FROM teams WHERE league_id = '{}' AND removed_at IS NULL)",
        league.0
    );
    Entity::find()
        .filter(Column::TemplateId.eq(template))
        .filter(Column::TeamId.is_not_null())
        .filter(Expr::cust(in_league))
}
