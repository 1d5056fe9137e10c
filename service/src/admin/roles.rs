//! Admins, who run the server, and commissioners, who run a league.

use entity::{
    admin_entry::Action,
    id::{LeagueId, UserId},
    user::Role,
};
use sea_orm::{ConnectionTrait, TransactionTrait};

use super::Official;
use crate::{
    App, Error, Result,
    accounts::{self, Viewer},
    leagues,
    sql::{self, statement},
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
    let (write, title) = match commissioner_of {
        Some(slug) => (
            statement(seat, [user.into(), leagues::named(app, slug).await?.id.into()]),
            format!("a commissioner of {slug}"),
        ),
        None => (
            statement("UPDATE users SET role = $2 WHERE id = $1", [user.into(), role.into()]),
            "an admin".into(),
        ),
    };
    let txn = app.db.begin().await?;
    let summary = format!("{} is {tense} {title}.", accounts::lock(&txn, user).await?.username);
    txn.execute_raw(write).await?;
    by.did(app, action, user, summary.clone()).log(&txn).await?;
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

pub async fn require_commissioner(app: &App, viewer: &Viewer, league: LeagueId) -> Result<()> {
    if runs_league(&app.db, viewer, league).await? {
        Ok(())
    } else {
        Err(Error::Forbidden("Only a commissioner of the league can do this."))
    }
}

/// An admin runs every league.
pub(crate) async fn runs_league(
    db: &impl ConnectionTrait,
    viewer: &Viewer,
    league: LeagueId,
) -> Result<bool> {
    let seat = "SELECT FROM commissioners WHERE league_id = $1 AND user_id = $2";
    Ok(viewer.may_act() && sql::count(db, seat, [league.into(), viewer.user.into()]).await? > 0
        || is_admin(db, viewer).await?)
}
