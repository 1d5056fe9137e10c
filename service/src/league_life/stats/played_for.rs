//! The teams that a card or a template has played for.

use std::collections::HashMap;

use entity::id::TeamId;
use sea_orm::{
    ConnectionTrait, JoinType, Order,
    sea_query::{Expr, ExprTrait, Query, SelectStatement},
};
use uuid::Uuid;

use super::{Group, Scope, scope::Detail};
use crate::{App, Result};

/// A template in a collecting league may have played for hundreds.
const MOST_TEAMS_NAMED: usize = 5;
const LATEST_LINES_READ: u64 = 12;

type TeamsOfEach = HashMap<Uuid, Vec<TeamId>>;

/// The last few teams that each of these cards or templates played for, the latest last.
pub async fn teams_played_for(
    app: &App,
    group: Group,
    ids: &[Uuid],
    scope: &Scope,
) -> Result<TeamsOfEach> {
    let mut all = TeamsOfEach::new();
    // A template that many teams hold has too many rows to read, but its latest lines name enough teams.
    if group == Group::Template && scope.year_in_totals().is_some() {
        all = in_latest_lines(app, ids, scope).await?;
        all.retain(|_, teams| teams.len() == MOST_TEAMS_NAMED);
    }
    let mut others = ids.to_vec();
    others.retain(|id| !all.contains_key(id));
    all.extend(in_all_rows(app, group, &others, scope).await?);
    Ok(all)
}

async fn in_latest_lines(app: &App, templates: &[Uuid], scope: &Scope) -> Result<TeamsOfEach> {
    let league = scope.games.league;
    let mut latest = scope.lines()?;
    // The league and the dates are said again of the lines, so that their index can use them.
    latest
        .columns(["team_id", "ended_at"])
        .and_where(Expr::cust("template_id = card_templates.id"))
        .and_where_option(league.map(|league| Expr::col("league_id").eq(league)))
        .cond_where(scope.games.period(&Expr::col("ended_at"))?)
        .and_where(Expr::col("team_id").is_not_null())
        .order_by("ended_at", Order::Desc)
        .order_by("team_id", Order::Asc)
        .limit(LATEST_LINES_READ);
    let mut query = Query::select();
    query
        .from("card_templates")
        .join_lateral(JoinType::InnerJoin, latest, "latest", Expr::cust("true"))
        .columns(["id", "team_id"])
        .and_where(Expr::col("id").is_in(templates.iter().copied()))
        .order_by("ended_at", Order::Desc)
        .order_by("team_id", Order::Asc);
    read_latest_first(app, &query).await
}

async fn in_all_rows(app: &App, group: Group, ids: &[Uuid], scope: &Scope) -> Result<TeamsOfEach> {
    let subject = group.column();
    let recency =
        format!("row_number() OVER (PARTITION BY {subject} ORDER BY max(ended_at) DESC, team_id)");
    let mut spells = scope.rows(group, Detail::Teams)?;
    spells
        .columns([subject, "team_id"])
        .expr_as(Expr::cust(recency), "recency")
        .and_where(group.is_among(ids))
        .and_where(Expr::col("team_id").is_not_null())
        .group_by_columns([subject, "team_id"]);
    let mut query = Query::select();
    query
        .from_subquery(spells, "spells")
        .columns([subject, "team_id"])
        .and_where(Expr::col("recency").lte(MOST_TEAMS_NAMED as i64))
        .order_by("recency", Order::Asc);
    read_latest_first(app, &query).await
}

/// Each row of `query` is a subject and a team.
async fn read_latest_first(app: &App, query: &SelectStatement) -> Result<TeamsOfEach> {
    let mut all = TeamsOfEach::new();
    for row in app.db.query_all(query).await? {
        let teams = all.entry(row.try_get_by_index(0)?).or_default();
        let team = row.try_get_by_index(1)?;
        if teams.len() < MOST_TEAMS_NAMED && !teams.contains(&team) {
            teams.insert(0, team);
        }
    }
    Ok(all)
}
