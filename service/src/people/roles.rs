//! Admins, who run the server, and commissioners, who run a league.

use entity::{
    commissioner,
    id::{LeagueId, TeamId, UserId},
    team_manager,
    user::{self, Role},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, SelectExt};

use crate::{
    App, Error, Result,
    people::{
        accounts::{self, Viewer},
        admin_log::Official,
    },
    platform::sql,
};

const ONLY_A_COMMISSIONER: &str = "Only a commissioner of the league can do this.";

pub(crate) async fn is_admin(db: &impl ConnectionTrait, viewer: &Viewer) -> Result<bool> {
    Ok(viewer.may_act() && accounts::get(db, viewer.user).await?.role == Role::Admin)
}

/// Refuses anyone but an admin.
pub async fn require_admin(app: &App, viewer: &Viewer) -> Result<Official> {
    if is_admin(&app.db, viewer).await? {
        Ok(Official::user(viewer))
    } else {
        Err(Error::Forbidden("Only an admin can do this."))
    }
}

/// Refuses anyone but a commissioner of the league, or an admin.
pub async fn require_commissioner(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
) -> Result<Official> {
    if is_commissioner(app, viewer, league).await? {
        Ok(Official::user(viewer))
    } else {
        Err(Error::Forbidden(ONLY_A_COMMISSIONER))
    }
}

/// Whether the viewer is a commissioner of the league, or an admin.
pub async fn is_commissioner(app: &App, viewer: &Viewer, league: LeagueId) -> Result<bool> {
    runs_league(&app.db, viewer, league).await
}

/// The league's commissioners, or the admins if it has none.
pub(crate) async fn commissioners_of(
    db: &impl ConnectionTrait,
    league: LeagueId,
) -> Result<Vec<UserId>> {
    let find = "WITH own AS (SELECT user_id FROM commissioners WHERE league_id = $1)
        SELECT user_id FROM own
        UNION ALL SELECT id FROM users WHERE role = 'admin' AND NOT EXISTS (SELECT FROM own)";
    sql::column(db, find, [league.into()]).await
}

pub(crate) async fn admins(db: &impl ConnectionTrait) -> Result<Vec<UserId>> {
    let admins = user::Entity::find()
        .filter(user::Column::Role.eq(Role::Admin))
        .all(db)
        .await?;
    Ok(admins.iter().map(|admin| admin.id).collect())
}

/// Does what [`is_commissioner`] does, on any connection.
pub(crate) async fn runs_league(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    league: LeagueId,
) -> Result<bool> {
    if !viewer.may_act() {
        return Ok(false);
    }
    let role = commissioner::Entity::find_by_id((league, viewer.user));
    Ok(role.exists(db).await? || is_admin(db, viewer).await?)
}

/// The managers of these teams, in the order of their ids.
pub(crate) async fn manager_ids(
    db: &impl ConnectionTrait,
    teams: &[TeamId],
) -> Result<Vec<UserId>> {
    let managers = team_manager::Entity::find()
        .filter(team_manager::Column::TeamId.is_in(teams.iter().copied()))
        .order_by_asc(team_manager::Column::UserId)
        .all(db)
        .await?;
    Ok(managers.iter().map(|manager| manager.user_id).collect())
}

/// Checks a commissioner's act on something that does not exist. Only an admin gets as far as
/// hearing that.
pub(crate) async fn require_commissioner_of_missing(
    app: &App,
    viewer: &Viewer,
) -> Result<Official> {
    if is_admin(&app.db, viewer).await? {
        Ok(Official::user(viewer))
    } else {
        Err(Error::Forbidden(ONLY_A_COMMISSIONER))
    }
}
