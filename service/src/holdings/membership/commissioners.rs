//! A league's commissioners name others, and step down.

use entity::{admin_entry::Action, commissioner, id::LeagueId, league_founder, user};
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, QuerySelect,
    TransactionTrait, sea_query::Expr,
};

use crate::{
    App, Code, Result,
    holdings::{
        leagues::{self, League},
        teams,
    },
    people::{
        accounts::{self, Viewer},
        roles,
    },
    platform::sql,
};

const MOST_COMMISSIONERS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoleChange {
    Name,
    Remove,
}

/// The league's own commissioners, by username. Admins have the same powers, and are not listed.
pub async fn of_league(app: &App, league: LeagueId) -> Result<Vec<user::Model>> {
    let is_one = Expr::cust_with_values(
        "users.id IN (SELECT user_id FROM commissioners WHERE league_id = $1)",
        [league],
    );
    let users = user::Entity::find()
        .filter(is_one)
        .order_by_asc(user::Column::Username);
    Ok(users.limit(MOST_COMMISSIONERS as u64).all(&app.db).await?)
}

/// Names a commissioner, or removes one.
///
/// Unless the viewer is an admin, only a member can be named, only the founder removes the founder,
/// and the last commissioner stays.
pub async fn change(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    username: &str,
    change: RoleChange,
) -> Result<League> {
    let (league, by) = leagues::run_by(app, viewer, id).await?;
    let user = accounts::named(app, "username", username).await?;
    let is_admin = roles::is_admin(&app.db, viewer).await?;
    let is_member = teams::managed_by(app, &[user.id])
        .await?
        .iter()
        .any(|(_, team)| team.league_id == id);

    let txn = app.db.begin().await?;
    sql::lock_name(&txn, &format!("commissioners of {id}")).await?;
    let present = commissioner::Entity::find()
        .filter(commissioner::Column::LeagueId.eq(id))
        .all(&txn)
        .await?;
    if present.iter().any(|row| row.user_id == user.id) == (change == RoleChange::Name) {
        return Ok(league);
    }
    let founder = league_founder::Entity::find_by_id(id).one(&txn).await?;
    let is_anothers_league =
        founder.is_some_and(|founder| founder.user_id == user.id) && user.id != viewer.user;
    let obstacle = match change {
        RoleChange::Name if present.len() >= MOST_COMMISSIONERS => {
            Some("The league has as many commissioners as it may.")
        }
        _ if is_admin => None,
        RoleChange::Name => (!is_member)
            .then_some("Only someone who has joined the league can be its commissioner."),
        RoleChange::Remove if is_anothers_league => {
            Some("Only the founder or an admin can remove the founder.")
        }
        RoleChange::Remove => (present.len() == 1).then_some("Name another commissioner first."),
    };
    if let Some(obstacle) = obstacle {
        return Err(Code::InvalidInput.at("username", obstacle).into());
    }

    let (action, verb) = match change {
        RoleChange::Name => {
            let role = commissioner::Model {
                league_id: id,
                user_id: user.id,
            };
            sql::insert_if_absent(&txn, role.into_active_model()).await?;
            (Action::GrantRole, "is now")
        }
        RoleChange::Remove => {
            commissioner::Entity::delete_by_id((id, user.id))
                .exec(&txn)
                .await?;
            (Action::RevokeRole, "is not")
        }
    };
    let summary = format!(
        "{} {verb} a commissioner of {}.",
        user.username, league.rules.slug
    );
    by.log_entry(app, action, user.id, summary)
        .in_league(id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(league)
}
