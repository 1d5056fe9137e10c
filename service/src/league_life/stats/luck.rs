//! What the dice and the decisions have come to over many games.

use entity::{
    game, game_review,
    id::{TeamId, UserId},
    manager_review::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, PaginatorTrait, QueryFilter,
    QuerySelect, Select,
    sea_query::{Expr, Query},
};

use crate::{
    App, Error, Result,
    games::GameFilter,
    platform::paging::{Keyset, Page, PageRequest},
};

/// A team's reviewed games, as they went on the field. Each figure but `games` is in wins.
#[derive(Clone, Copy, Debug, Default, FromQueryResult)]
pub struct Luck {
    pub games: i64,
    pub opening: f64,
    pub dice: f64,
    pub own_decisions: f64,
    pub opponents_decisions: f64,
}

impl Luck {
    /// The games that it would have won if the dice had favoured nobody.
    pub fn wins_with_average_dice(self) -> f64 {
        (self.opening + self.own_decisions + self.opponents_decisions).clamp(0.0, self.games as f64)
    }
}

pub async fn luck(app: &App, team: TeamId, filter: &GameFilter) -> Result<Luck> {
    let mut filter = filter.clone();
    filter.teams.push(team);
    let mut query = Query::select();
    query
        .from(game::Entity)
        .inner_join(game_review::Entity, Expr::cust("game_id = games.id"))
        .cond_where(filter.condition()?)
        .expr_as(Expr::cust("count(*)"), "games");
    for (name, at_home, away) in [
        ("opening", "opening", "1 - opening"),
        ("dice", "dice", "-dice"),
        ("own_decisions", "home_decisions", "-away_decisions"),
        ("opponents_decisions", "away_decisions", "-home_decisions"),
    ] {
        let sum =
            format!("coalesce(sum(CASE home_team_id WHEN $1 THEN {at_home} ELSE {away} END), 0)");
        query.expr_as(Expr::cust_with_values(sum, [team]), name);
    }
    let row = app
        .db
        .query_one(&query)
        .await?
        .ok_or_else(|| Error::missing("a sum"))?;
    Ok(Luck::from_query_result(&row, "")?)
}

/// What a user's own decisions cost in each of some games, the latest first.
pub struct DecisionCosts {
    pub user: UserId,
    pub filter: GameFilter,
}

/// The sums of all of a [`DecisionCosts`].
#[derive(Clone, Copy, Debug, Default, FromQueryResult)]
pub struct DecisionTotals {
    pub games: i64,
    pub decisions: i64,
    pub cost: f64,
}

impl DecisionCosts {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let keyset = Keyset::<Model>::newest_first(
            Column::EndedAt,
            Column::GameId,
            |row| row.ended_at,
            |row| row.game_id.0,
        );
        keyset.read(&app.db, self.select()?, request).await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select()?.count(&app.db).await?)
    }

    pub async fn totals(&self, app: &App) -> Result<DecisionTotals> {
        let totals = self
            .select()?
            .select_only()
            .expr_as(Expr::cust("count(*)"), "games")
            .expr_as(Expr::cust("coalesce(sum(decisions), 0)"), "decisions")
            .expr_as(Expr::cust("coalesce(sum(cost), 0)"), "cost");
        Ok(totals.into_model().one(&app.db).await?.unwrap_or_default())
    }

    fn select(&self) -> Result<Select<Entity>> {
        Ok(Entity::find()
            .filter(Column::UserId.eq(self.user))
            .filter(Column::GameId.in_subquery(self.filter.ids()?)))
    }
}
