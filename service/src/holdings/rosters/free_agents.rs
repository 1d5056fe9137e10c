//! The cards of a league's set whose players nobody owns.

use entity::{card_template, id::LeagueId, waiver};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use crate::{
    App, Result,
    holdings::cards::TemplateList,
    platform::paging::{Page, PageRequest},
};

pub struct FreeAgent {
    pub template: card_template::Model,
    pub is_on_waivers: bool,
}

pub struct FreeAgentList {
    pub league: LeagueId,
    pub templates: TemplateList,
    /// If this is set, it admits only those who are on waivers, or only those who are not.
    pub is_on_waivers: Option<bool>,
}

impl FreeAgentList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<FreeAgent>> {
        let page = self
            .templates
            .page_among(app, self.condition(), request)
            .await?;
        let players = page
            .items
            .iter()
            .map(|(_, template)| template.card.0.player.clone());
        let waivers = waiver::Entity::find()
            .filter(waiver::Column::LeagueId.eq(self.league))
            .filter(waiver::Column::Player.is_in(players))
            .all(&app.db)
            .await?;
        Ok(page.map(|template| FreeAgent {
            is_on_waivers: waivers
                .iter()
                .any(|waiver| waiver.player == template.card.0.player),
            template,
        }))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self
            .templates
            .select()?
            .filter(self.condition())
            .count(&app.db)
            .await?)
    }

    fn condition(&self) -> Condition {
        let is_in = |table: &str| {
            let has_player =
                format!("(card ->> 'player' IN (SELECT player FROM {table} WHERE league_id = $1))");
            Expr::cust_with_values(has_player, [self.league])
        };
        Condition::all()
            .add(is_in("roster_players").not())
            .add_option(self.is_on_waivers.map(|wanted| is_in("waivers").eq(wanted)))
    }
}
