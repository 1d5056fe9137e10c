//! A player's line in each of his games.

use chrono::{DateTime, Utc};
use domain::game::{PerSide, Side};
use entity::{
    game, game_result,
    id::{GameId, TeamId},
    stat_line::{Column, Entity},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, Order, PaginatorTrait, QueryFilter, QueryOrder,
    QueryResult, QuerySelect, QueryTrait, Select,
    sea_query::{Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use super::{Group, Scope, Stats, totals::summed_columns};
use crate::{
    App, Result,
    platform::paging::{Direction, Keyset, Page, PageRequest, SortKey},
};

/// Tells apart the two lines of a template that both sides of a game hold.
const LINE_ID: &str = "md5(game_id::text || is_home::text)::uuid";
const CHANCE_ADDED: &str = "batting_chance_added + pitching_chance_added";

/// One man's part in one game, with the game's official result.
pub struct GameLine {
    id: Uuid,
    pub game: GameId,
    pub ended_at: DateTime<Utc>,
    pub side: Side,
    /// The computer's side has none.
    pub teams: PerSide<Option<TeamId>>,
    pub result: game_result::Model,
    pub stats: Stats,
}

/// The lines of a card or a template, the latest first.
pub struct GameLog {
    pub group: Group,
    pub subject: Uuid,
    pub scope: Scope,
}

impl GameLog {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<GameLine>> {
        let keyset = Keyset::<GameLine> {
            key: SortKey::Time(Column::EndedAt.into_expr(), |line| line.ended_at),
            id: (Expr::cust(LINE_ID), |line| line.id),
            direction: Direction::Descending,
        };
        let mut query = with_results(
            keyset
                .narrow(self.in_visible_games()?, request)?
                .into_query(),
        );
        query
            .order_by(("line", "ended_at"), Order::Desc)
            .order_by("line_id", Order::Desc);
        Ok(keyset.page(read(app, &query).await?, request))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.in_visible_games()?.count(&app.db).await?)
    }

    /// The games in which he added the most to his side's chance of winning.
    pub async fn best(&self, app: &App, most: u16) -> Result<Vec<GameLine>> {
        // The lines are sorted first, so that only the best few have their games looked up.
        let sorted = self
            .lines()
            .expr_as(Expr::cust(CHANCE_ADDED), "chance_added")
            .filter(Expr::cust(format!("{CHANCE_ADDED} > 0")))
            .order_by_desc(Expr::cust(CHANCE_ADDED));
        let mut query = with_results(sorted.into_query());
        query
            .cond_where(self.scope.games.condition()?)
            .order_by("chance_added", Order::Desc)
            .limit(most.into());
        read(app, &query).await
    }

    fn lines(&self) -> Select<Entity> {
        Entity::find()
            .filter(Expr::col(self.group.column()).eq(self.subject))
            // The games' own filter says the same, but this one lets an index skip other leagues' lines.
            .apply_if(self.scope.games.league, |lines, league| {
                lines.filter(ColumnTrait::eq(&Column::LeagueId, league))
            })
            .apply_if(self.scope.for_team, |lines, team| {
                lines.filter(ColumnTrait::eq(&Column::TeamId, team))
            })
    }

    fn in_visible_games(&self) -> Result<Select<Entity>> {
        Ok(self.lines().filter(ColumnTrait::in_subquery(
            &Column::GameId,
            self.scope.games.ids()?,
        )))
    }
}

/// Gives each of `lines` its game's teams and result, and the columns of a sum.
fn with_results(lines: SelectStatement) -> SelectStatement {
    let mut query = Query::select();
    query
        .from_subquery(lines, "line")
        .inner_join(game::Entity, Expr::cust("games.id = line.game_id"))
        .inner_join(game_result::Entity, Expr::cust("game_results.game_id = line.game_id"))
        .expr(Expr::cust("line.game_id AS subject, 1::bigint AS games, line.ended_at, is_home, home_team_id, away_team_id"))
        .expr(Expr::cust("is_home_win, game_results.home_runs AS home_score, away_runs AS away_score, corrections"))
        .expr_as(Expr::cust(LINE_ID.replace("game_id", "line.game_id")), "line_id");
    for column in summed_columns() {
        query.expr_as(Expr::cust(format!("line.{column}::bigint")), column);
    }
    query
}

async fn read(app: &App, query: &SelectStatement) -> Result<Vec<GameLine>> {
    app.db
        .query_all(query)
        .await?
        .iter()
        .map(GameLine::read)
        .collect()
}

impl GameLine {
    fn read(row: &QueryResult) -> Result<Self> {
        let (game, stats) = Stats::read(row)?;
        Ok(Self {
            id: row.try_get("", "line_id")?,
            game: GameId(game),
            ended_at: row.try_get("", "ended_at")?,
            side: if row.try_get("", "is_home")? {
                Side::Home
            } else {
                Side::Away
            },
            teams: PerSide {
                home: row.try_get("", "home_team_id")?,
                away: row.try_get("", "away_team_id")?,
            },
            result: game_result::Model {
                game_id: GameId(game),
                is_home_win: row.try_get("", "is_home_win")?,
                home_runs: row.try_get("", "home_score")?,
                away_runs: row.try_get("", "away_score")?,
                corrections: row.try_get("", "corrections")?,
            },
            stats,
        })
    }
}
