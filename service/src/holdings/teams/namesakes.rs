//! Teams of one name in one league. Names need not be unique, so screens warn of them and tell them
//! apart.

use std::collections::HashMap;

use entity::{
    id::{LeagueId, TeamId},
    team,
};
use sea_orm::{
    ConnectionTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, sea_query::Expr,
};

use crate::{
    App, Result,
    platform::{sql::statement, text},
};

const MOST_LISTED: u64 = 10;

/// The wanted teams and their namesakes, oldest first. Only the oldest namesakes are read, since a
/// name may have thousands. Without the array, Postgres expects hundreds and reads every team.
const WITH_NAMESAKES: &str = "
    WITH names AS (SELECT DISTINCT league_id, team_name_key(name) AS key FROM teams WHERE id = ANY ($1))
    SELECT id, league_id, name, team_name_key(name) AS name_key, is_brought_over,
        removed_at IS NOT NULL AS is_removed, merged_into_id IS NOT NULL AS is_merged,
        (SELECT string_agg(username, ' and ' ORDER BY users.id)
         FROM team_managers JOIN users ON users.id = user_id WHERE team_id = teams.id) AS managers
    FROM teams WHERE id = ANY (ARRAY(
        SELECT unnest($1) UNION SELECT namesake.id FROM names, LATERAL (
            SELECT id FROM teams
            WHERE league_id = names.league_id AND team_name_key(name) = names.key AND removed_at IS NULL
            ORDER BY id LIMIT 50
        ) AS namesake
    ))
    ORDER BY id";

#[derive(FromQueryResult)]
struct NamedTeam {
    id: TeamId,
    league_id: LeagueId,
    name: String,
    name_key: String,
    is_brought_over: bool,
    is_removed: bool,
    is_merged: bool,
    managers: Option<String>,
}

/// The league's teams that have this name, or one that reads the same, oldest first.
pub async fn named(app: &App, league: LeagueId, name: &str) -> Result<Vec<team::Model>> {
    let name = text::part_of_name("name", name)?;
    let has_name = Expr::cust_with_values("team_name_key(name) = team_name_key($1)", [name]);
    let teams = super::in_league(league)
        .filter(has_name)
        .order_by_asc(team::Column::Id);
    Ok(teams.limit(MOST_LISTED).all(&app.db).await?)
}

/// Each team's name, followed by what tells it from its namesakes if it has any.
pub async fn distinct_names(app: &App, teams: &[TeamId]) -> Result<Vec<(TeamId, String)>> {
    read_distinct_names(&app.db, teams).await
}

pub(crate) async fn distinct_name_of(
    db: &impl ConnectionTrait,
    team: &team::Model,
) -> Result<String> {
    let found = read_distinct_names(db, &[team.id]).await?.pop();
    Ok(found.map_or_else(|| team.name.clone(), |(_, name)| name))
}

async fn read_distinct_names(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<Vec<(TeamId, String)>> {
    let ids: Vec<_> = teams.iter().map(|team| team.0).collect();
    let rows = NamedTeam::find_by_statement(statement(WITH_NAMESAKES, [ids.into()]))
        .all(db)
        .await?;
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for team in rows.iter().filter(|team| !team.is_removed) {
        by_name
            .entry((team.league_id, &team.name_key))
            .or_default()
            .push(team);
    }
    let wanted = rows.iter().filter(|team| teams.contains(&team.id));
    let names = wanted.map(|team| {
        let of_its_name = by_name.get(&(team.league_id, &team.name_key));
        let of_its_name = of_its_name.map(Vec::as_slice).unwrap_or_default();
        (team.id, distinct_name(team, of_its_name))
    });
    Ok(names.collect())
}

/// `of_its_name` includes the team itself, unless it is removed.
fn distinct_name(team: &NamedTeam, of_its_name: &[&NamedTeam]) -> String {
    let name = &team.name;
    if team.is_merged {
        return format!("{name} (merged)");
    }
    if team.is_removed {
        return format!("{name} (removed)");
    }
    if of_its_name.len() < 2 {
        return name.clone();
    }
    let mut marks = vec![team.managers.clone().unwrap_or_else(|| "no manager".into())];
    let mut alike = of_its_name.to_vec();
    alike.retain(|other| other.managers == team.managers);
    if team.is_brought_over && alike.iter().any(|other| !other.is_brought_over) {
        marks.push("imported".into());
    }
    alike.retain(|other| other.is_brought_over == team.is_brought_over);
    let older = alike.iter().filter(|other| other.id < team.id).count();
    if older > 0 {
        marks.push((older + 1).to_string());
    }
    format!("{name} ({})", marks.join(", "))
}
