//! Pages of games.

use std::sync::Arc;

use entity::{
    game::{self, Column, Mode, Status},
    id::{LeagueId, TeamId},
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect,
    Select, sea_query::Expr,
};

use crate::{
    App, Result,
    games::{
        filter::{Audience, GameFilter, played_by},
        record::GameRecord,
        storage,
    },
    people::accounts::Viewer,
    platform::paging::{Keyset, Page, PageRequest},
};

/// Some games, newest first.
#[derive(Clone, Debug)]
pub struct GameList(Condition);

/// The public games that meet `condition`. It is written out, since a partial index is of no use to a statement that has these as parameters.
fn public(condition: &'static str) -> Condition {
    Condition::all()
        .add(Expr::cust("visibility = 'public'"))
        .add(Expr::cust(condition))
}

impl GameList {
    pub fn matching(filter: &GameFilter) -> Result<Self> {
        filter.condition().map(Self)
    }

    /// The team's games that the viewer may see.
    pub fn of_team(team: TeamId, viewer: Option<&Viewer>) -> Self {
        Self(
            Condition::all()
                .add(played_by(&[team]))
                .add(Audience::from(viewer).may_see()),
        )
    }

    /// These teams' games, private ones too. The caller sees to it that the viewer manages these teams.
    pub fn of_own_teams(teams: &[TeamId], is_waiting_only: bool) -> Self {
        let ids: Vec<_> = teams.iter().map(|team| team.0).collect();
        let waits = is_waiting_only.then(|| Expr::cust_with_values("waits_for && $1", [ids]));
        Self(Condition::all().add(played_by(teams)).add_option(waits))
    }

    pub fn in_play(league: Option<LeagueId>) -> Self {
        Self(
            public("status = 'active'")
                .add_option(league.map(|league| Column::LeagueId.eq(league))),
        )
    }

    /// The public games whose away seat any team of the league may take.
    pub fn open(league: LeagueId) -> Self {
        Self(public("status = 'pending' AND away_team_id IS NULL").add(Column::LeagueId.eq(league)))
    }

    /// Narrows the list to a status, a mode or both.
    pub fn only(self, status: Option<Status>, mode: Option<Mode>) -> Self {
        let status = status.map(|status| Column::Status.eq(status));
        Self(
            self.0
                .add_option(status)
                .add_option(mode.map(|mode| Column::Mode.eq(mode))),
        )
    }

    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Arc<GameRecord>>> {
        let keyset = Keyset::<game::Model>::newest_first(
            Column::CreatedAt,
            Column::Id,
            |game| game.created_at,
            |game| game.id.0,
        );
        let rows = keyset.narrow(self.select(), request)?.all(&app.db).await?;
        storage::readable_page(app, keyset.page(rows, request)).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    /// The rows of the newest games, for a caller that reads more than a page.
    pub(super) fn newest(&self, most: u64) -> Select<game::Entity> {
        self.select()
            .order_by_desc(Column::CreatedAt)
            .order_by_desc(Column::Id)
            .limit(most)
    }

    fn select(&self) -> Select<game::Entity> {
        game::Entity::find().filter(self.0.clone())
    }
}

/// The completed games that a filter admits, the latest to end first.
pub struct ResultList(pub GameFilter);

impl ResultList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Arc<GameRecord>>> {
        let ended_at = |game: &game::Model| game.ended_at.unwrap_or(game.created_at);
        let keyset = Keyset::newest_first(Column::EndedAt, Column::Id, ended_at, |game| game.id.0);
        storage::readable_page(app, keyset.read(&app.db, self.select()?, request).await?).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select()?.count(&app.db).await?)
    }

    fn select(&self) -> Result<Select<game::Entity>> {
        Ok(game::Entity::find()
            .filter(self.0.condition()?)
            .filter(Column::Status.eq(Status::Completed))
            .filter(Column::EndedAt.is_not_null()))
    }
}
