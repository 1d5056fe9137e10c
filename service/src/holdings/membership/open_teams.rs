//! A newcomer to a franchise league takes over a team that nobody manages.

use entity::{
    id::{LeagueId, TeamId},
    team,
};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, IntoActiveModel, QueryFilter,
    QueryOrder, Set, TransactionTrait, sea_query::Expr,
};

use crate::{
    App, Code, Result,
    holdings::{
        leagues::League,
        rosters,
        teams::{self, seats},
    },
    people::accounts::Viewer,
    platform::{sql, text},
};

/// A team that waits for a named GM is not open.
const IS_OPEN: &str = "NOT EXISTS (SELECT FROM team_managers WHERE team_id = teams.id)
    AND NOT EXISTS (SELECT FROM team_invitations WHERE team_id = teams.id)
    AND NOT EXISTS (SELECT FROM team_claims WHERE team_id = teams.id AND claimed_by IS NULL)";

/// The teams of a franchise league that a newcomer may take over, oldest first.
pub async fn of_league(app: &App, league: LeagueId) -> Result<Vec<team::Model>> {
    read(&app.db, league).await
}

/// Has the computer run each open team, so that no draft or game waits for one.
pub(crate) async fn hand_to_computer(txn: &DatabaseTransaction, league: LeagueId) -> Result<()> {
    for team in read(txn, league).await? {
        teams::profiles::edit(txn, team.id, |profile| profile.is_autopilot = true).await?;
    }
    Ok(())
}

async fn read(db: &impl ConnectionTrait, league: LeagueId) -> Result<Vec<team::Model>> {
    let open = teams::in_league(league).filter(Expr::cust(IS_OPEN));
    Ok(open.order_by_asc(team::Column::Id).all(db).await?)
}

/// Seats the viewer at the `wanted` team, or at the first that is open.
pub(super) async fn take_over(
    app: &App,
    viewer: &Viewer,
    league: &League,
    wanted: Option<TeamId>,
    name: Option<String>,
) -> Result<team::Model> {
    let name = name.map(|name| text::name("teamName", &name)).transpose()?;
    let txn = app.db.begin().await?;
    rosters::lock_league(&txn, league.id).await?;
    // A repeat of the request may have seated the viewer while this one waited.
    let own = "SELECT team_id FROM team_managers JOIN teams ON id = team_id WHERE league_id = $1 AND user_id = $2";
    if let Some(team) = sql::column(&txn, own, [league.id.into(), viewer.user.into()])
        .await?
        .pop()
    {
        return teams::get(&txn, team).await;
    }
    super::admit(&txn, viewer, league).await?;

    let mut open = read(&txn, league.id).await?.into_iter();
    let Some(mut team) = open.find(|team| wanted.is_none_or(|wanted| wanted == team.id)) else {
        let message = if wanted.is_some() {
            "That team has a GM. Choose another."
        } else {
            "Every team of this league has a GM."
        };
        return Err(Code::NoOpenTeam.at("teamId", message).into());
    };
    seats::keep_only(&txn, team.id, &[]).await?;
    seats::seat(&txn, team.id, viewer.user).await??;
    if let Some(name) = name.filter(|name| *name != team.name) {
        // The abbreviation was that of the old name.
        teams::profiles::edit(&txn, team.id, |profile| profile.abbreviation = None).await?;
        team = team::ActiveModel {
            name: Set(name),
            ..team.into_active_model()
        }
        .update(&txn)
        .await?;
    }
    txn.commit().await?;
    Ok(team)
}
