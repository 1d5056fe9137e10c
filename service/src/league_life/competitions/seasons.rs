//! The season that a league's or a team's page is about, and a team's earlier ones.

use entity::{
    competition::Model,
    id::{LeagueId, TeamId},
    season_roster::{self, Column},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect,
};

use crate::{
    App, Result,
    platform::{paging::LARGEST_PAGE, sql::statement},
};

/// The latest season under way of the league `owner.league_id`, or else its last.
const CURRENT: &str = "SELECT * FROM competitions WHERE league_id = owner.league_id AND kind = 'season'
    AND status IN ('active', 'completed') AND (owner.team_id IS NULL OR teams @> to_jsonb(owner.team_id))
    ORDER BY status = 'active' DESC, created_at DESC, id DESC LIMIT 1";

/// The current season of each of these leagues that has had one.
pub async fn of_leagues(app: &App, leagues: &[LeagueId]) -> Result<Vec<Model>> {
    let ids: Vec<_> = leagues.iter().map(|league| league.0).collect();
    let query = format!(
        "SELECT season.* FROM (SELECT unnest($1::uuid[]) AS league_id, NULL::uuid AS team_id) AS owner, LATERAL ({CURRENT}) AS season"
    );
    Ok(Model::find_by_statement(statement(&query, [ids.into()]))
        .all(&app.db)
        .await?)
}

/// The same for each of these teams, among the seasons that it has been in.
pub async fn of_teams(app: &App, teams: &[TeamId]) -> Result<Vec<(TeamId, Model)>> {
    let ids: Vec<_> = teams.iter().map(|team| team.0).collect();
    let query = format!(
        "SELECT team_id, season.* FROM (SELECT league_id, id AS team_id FROM teams WHERE id = ANY ($1)) AS owner,
        LATERAL ({CURRENT}) AS season"
    );
    let rows = app
        .db
        .query_all_raw(statement(&query, [ids.into()]))
        .await?;
    rows.iter()
        .map(|row| {
            Ok((
                row.try_get("", "team_id")?,
                Model::from_query_result(row, "")?,
            ))
        })
        .collect()
}

/// The seasons that a team has finished, the latest first. It gives a page at most.
pub async fn finished_by(app: &App, team: TeamId) -> Result<Vec<season_roster::Model>> {
    Ok(season_roster::Entity::find()
        .filter(Column::TeamId.eq(team))
        .order_by_desc(Column::CompetitionId)
        .limit(u64::from(LARGEST_PAGE))
        .all(&app.db)
        .await?)
}
