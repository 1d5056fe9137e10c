use std::sync::Arc;

use entity::{
    game::{self, Column, Status, Visibility},
    id::TeamId,
};
use sea_orm::{ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter, Select};

use super::{GameRecord, store};
use crate::{
    App, Result,
    accounts::Viewer,
    paging::{Keyset, Page, PageRequest},
};

/// The games of a team that the viewer may see, newest first.
#[derive(Clone, Debug)]
pub struct GameList {
    pub team: TeamId,
    pub status: Option<Status>,
    pub viewer: Option<Viewer>,
}

impl GameList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Arc<GameRecord>>> {
        let keyset = Keyset::<Arc<GameRecord>>::newest_first(
            Column::CreatedAt,
            Column::Id,
            |game| game.row.created_at,
            |game| game.row.id.0,
        );
        let rows = keyset.narrow(self.select(), request)?.all(&app.db).await?;
        Ok(keyset.page(store::with_copies(app, rows).await?.into_iter().map(Arc::new), request))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<game::Entity> {
        let played_by = |teams: &[TeamId]| {
            Condition::any()
                .add(Column::HomeTeamId.is_in(teams.to_vec()))
                .add(Column::AwayTeamId.is_in(teams.to_vec()))
        };
        let is_visible = Condition::any()
            .add(Column::Visibility.eq(Visibility::Public))
            .add_option(self.viewer.as_ref().map(|viewer| played_by(&viewer.teams)));
        let wanted = Condition::all()
            .add(played_by(&[self.team]))
            .add(is_visible)
            .add_option(self.status.map(|status| Column::Status.eq(status)));
        game::Entity::find().filter(wanted)
    }
}
