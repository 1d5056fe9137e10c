//! Finds a league's teams by part of their name, or of a manager's.

use entity::{id::LeagueId, team};
use sea_orm::{PaginatorTrait, QueryFilter, Select, sea_query::Expr};

use super::TeamList;
use crate::{
    App, Result,
    platform::{
        paging::{Page, PageRequest},
        text,
    },
};

const HAS_NAME: &str = "(teams.name ILIKE $1 OR teams.id IN (
    SELECT team_id FROM team_managers JOIN users ON users.id = user_id WHERE username ILIKE $2))";

/// The teams that match a search, in the order of their names.
pub struct TeamSearch {
    pub league: LeagueId,
    /// This is matched in any letter case.
    pub part: String,
}

impl TeamSearch {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<team::Model>> {
        super::by_name()
            .read(&app.db, self.select()?, request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select()?.count(&app.db).await?)
    }

    fn select(&self) -> Result<Select<team::Entity>> {
        let pattern = text::containing(text::part_of_name("search", &self.part)?);
        let has_name = Expr::cust_with_values(HAS_NAME, [pattern.clone(), pattern]);
        Ok(TeamList(self.league).select().filter(has_name))
    }
}
