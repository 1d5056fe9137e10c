//! Lists of a league's competitions, and of a competition's fixtures.

use entity::{
    competition::{Column, Entity, Kind, Model, Status},
    fixture,
    id::{LeagueId, TeamId},
};
use sea_orm::{ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter, Select};

use crate::{
    App, Result,
    platform::paging::{Page, PageRequest, newest_first},
};

/// A league's seasons and tournaments, newest first.
pub struct CompetitionList {
    pub league: LeagueId,
    pub kind: Option<Kind>,
    pub status: Option<Status>,
}

impl CompetitionList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        newest_first!(competition)
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(
            Condition::all()
                .add(Column::LeagueId.eq(self.league))
                .add_option(self.kind.map(|kind| Column::Kind.eq(kind)))
                .add_option(self.status.map(|status| Column::Status.eq(status))),
        )
    }
}

/// Which of a competition's fixtures are wanted. A field that is `None` admits all.
#[derive(Clone, Copy)]
pub struct FixtureFilter {
    pub team: Option<TeamId>,
    pub round: Option<i32>,
    pub is_playoff: Option<bool>,
    pub has_result: Option<bool>,
}

impl FixtureFilter {
    pub(super) fn admits(self, fixture: &fixture::Model) -> bool {
        self.team.is_none_or(|team| fixture.has(team))
            && self.round.is_none_or(|round| fixture.round == round)
            && self
                .is_playoff
                .is_none_or(|wanted| fixture.is_playoff == wanted)
            && self
                .has_result
                .is_none_or(|wanted| fixture.result.is_some() == wanted)
    }
}
