//! A team's players, and a player's seasons. A line belongs to the team that its man played for at the time.

use entity::id::{CompetitionId, TeamId};
use sea_orm::{
    ConnectionTrait, Order,
    sea_query::{Expr, ExprTrait},
};
use uuid::Uuid;

use super::{Group, Scope, Stats};
use crate::{App, Result, platform::paging::LARGEST_PAGE};

/// What each card or template did in a scope that is of one team, the busiest first. It gives a page at most.
pub async fn players_of_team(app: &App, group: Group, scope: &Scope) -> Result<Vec<(Uuid, Stats)>> {
    let mut sums = scope.sums(group)?;
    sums.and_where(Expr::col(group.column()).is_not_null())
        .order_by_expr(
            Expr::cust("sum(plate_appearances + batters_faced)"),
            Order::Desc,
        )
        .order_by("subject", Order::Asc)
        .limit(LARGEST_PAGE.into());
    app.db
        .query_all(&sums)
        .await?
        .iter()
        .map(Stats::read)
        .collect()
}

/// A player's line in one season, one season's playoffs, or one year's unscheduled games.
pub struct SeasonLine {
    /// The team that he played for, unless this is the line of all his copies together.
    pub team: Option<TeamId>,
    /// The calendar year of its last game.
    pub year: i32,
    /// The lines that it is the sum of.
    pub scope: Scope,
    pub stats: Stats,
}

/// A card's or a template's latest lines, oldest first. `scope` must be no narrower than a league.
pub async fn seasons(
    app: &App,
    group: Group,
    id: Uuid,
    scope: &Scope,
    is_by_team: bool,
) -> Result<Vec<SeasonLine>> {
    let mut sums = if is_by_team {
        scope.sums_by_team(group)?
    } else {
        scope.sums(group)?
    };
    sums.and_where(group.is_among(&[id]))
        .columns(["competition_id", "is_playoff"])
        .expr_as(Expr::cust("max(year)"), "last_year")
        .group_by_columns(["competition_id", "is_playoff"])
        .add_group_by([Expr::cust("CASE WHEN competition_id IS NULL THEN year END")])
        .order_by_expr(Expr::cust("max(ended_at)"), Order::Desc)
        .limit(LARGEST_PAGE.into());

    let mut lines = Vec::new();
    for row in app.db.query_all(&sums).await?.iter().rev() {
        let competition: Option<CompetitionId> = row.try_get("", "competition_id")?;
        let year = row.try_get("", "last_year")?;
        let mut scope = scope.clone();
        scope.games.competition = competition;
        scope.games.is_playoff = row.try_get("", "is_playoff")?;
        scope.games.year = competition.is_none().then_some(year);
        lines.push(SeasonLine {
            team: if is_by_team {
                row.try_get("", "team_id")?
            } else {
                None
            },
            year,
            scope,
            stats: Stats::read(row)?.1,
        });
    }
    Ok(lines)
}
