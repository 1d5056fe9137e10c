//! Who owns a player.

use entity::{
    card::{self, Column, Entity},
    card_template,
    id::{LeagueId, TemplateId},
};
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, Select, sea_query::Expr};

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
        let page = keyset
            .read(&app.db, copies(self.league, self.template.id), request)
            .await?;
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
    let in_league = "team_id IN (SELECT id FROM teams WHERE league_id = $1 AND removed_at IS NULL)";
    Entity::find()
        .filter(Column::TemplateId.eq(template))
        .filter(Column::TeamId.is_not_null())
        .filter(Expr::cust_with_values(in_league, [league]))
}
