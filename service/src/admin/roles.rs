//! Admins, who run the server, and commissioners, who run a league.

use entity::{
    admin_entry::Action,
    id::{LeagueId, TeamId, UserId},
    user::{self, Role},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, TransactionTrait};

use super::Official;
use crate::{
    App, Error, Result,
    accounts::{self, Viewer},
    leagues,
    sql::{self, statement},
    teams,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Appointment {
    Grant,
    Revoke,
}

/// The role is admin, unless `commissioner_of` names a league. Gives the log's summary.
pub async fn set_role(
    app: &App,
    by: Official,
    user: UserId,
    appointment: Appointment,
    commissioner_of: Option<&str>,
) -> Result<String> {
    let (action, tense, role, seat) = match appointment {
        Appointment::Grant => (
            Action::GrantRole,
            "now",
            Role::Admin,
            "INSERT INTO commissioners VALUES ($2, $1) ON CONFLICT DO NOTHING",
        ),
        Appointment::Revoke => (
            Action::RevokeRole,
            "not",
            Role::Player,
            "DELETE FROM commissioners WHERE user_id = $1 AND league_id = $2",
        ),
    };
    let league = match commissioner_of {
        Some(slug) => Some(leagues::named(app, slug).await?),
        None => None,
    };
    let (write, title) = match &league {
        Some(league) => (
            statement(seat, [user.into(), league.id.into()]),
            format!("a commissioner of {}", league.rules.slug),
        ),
        None => (
            statement(
                "UPDATE users SET role = $2 WHERE id = $1",
                [user.into(), role.into()],
            ),
            "an admin".into(),
        ),
    };
    let txn = app.db.begin().await?;
    let summary = format!(
        "{} is {tense} {title}.",
        accounts::lock(&txn, user).await?.username
    );
    txn.execute_raw(write).await?;
    by.did(app, action, user, summary.clone())
        .in_league(league.map(|league| league.id))
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(summary)
}

async fn is_admin(db: &impl ConnectionTrait, viewer: &Viewer) -> Result<bool> {
    Ok(viewer.may_act() && accounts::get(db, viewer.user).await?.role == Role::Admin)
}

pub async fn require_admin(app: &App, viewer: &Viewer) -> Result<Official> {
    if is_admin(&app.db, viewer).await? {
        Ok(Official::user(viewer))
    } else {
        Err(Error::Forbidden("Only an admin can do this."))
    }
}

pub async fn require_commissioner(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
) -> Result<Official> {
    if is_commissioner(app, viewer, league).await? {
        Ok(Official::user(viewer))
    } else {
        Err(Error::Forbidden(
            "Only a commissioner of the league can do this.",
        ))
    }
}

/// Of the team's league. Only an admin gets as far as hearing that there is no such team.
pub async fn require_commissioner_over(
    app: &App,
    viewer: &Viewer,
    team: TeamId,
) -> Result<Official> {
    let league = teams::by_ids(app, &[team])
        .await?
        .pop()
        .map(|team| team.league_id);
    require_commissioner(app, viewer, league.unwrap_or_default()).await
}

pub async fn is_commissioner(app: &App, viewer: &Viewer, league: LeagueId) -> Result<bool> {
    runs_league(&app.db, viewer, league).await
}

/// The admins, for a league that has none.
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

/// An admin runs every league.
pub(crate) async fn runs_league(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    league: LeagueId,
) -> Result<bool> {
    let seat = "SELECT FROM commissioners WHERE league_id = $1 AND user_id = $2";
    Ok(
        viewer.may_act() && sql::count(db, seat, [league.into(), viewer.user.into()]).await? > 0
            || is_admin(db, viewer).await?,
    )
}
