//! A team's second manager, who may do all that the first may, but for removing them.

use domain::orders::StandingOrders;
use entity::{
    game::Mode,
    id::{TeamId, UserId},
    notification::Kind,
    team, team_invitation,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction,
    EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, TransactionTrait,
};

use super::{
    appointments,
    seats::{self, MOST_MANAGERS},
};
use crate::{
    App, Code, Result,
    holdings::leagues::{self, admission::Applicant},
    people::{
        accounts::{self, Viewer},
        jobs::{Notify, Recipient},
    },
    platform::{
        queue,
        rate_limits::{self, Limit},
    },
};

const INVITATIONS_LISTED: u64 = 50;

/// Locks the team if the viewer manages it, and gives it with its managers.
///
/// The viewer's token may be older than their removal, so the managers are read under the lock.
async fn lock_as_manager(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    id: TeamId,
) -> Result<(team::Model, Vec<UserId>)> {
    let seen = super::managed(txn, viewer, id).await?;
    let locked = super::lock(txn, &[id]).await?.pop();
    let managers = super::manager_ids(txn, &[id]).await?;
    match locked {
        Some(team) if managers.contains(&viewer.user) => Ok((team, managers)),
        _ => Err(super::not_managed(&seen).into()),
    }
}

/// Invites a user to be the team's second manager. It replaces any invitation that the team has
/// out.
pub async fn invite(app: &App, viewer: &Viewer, id: TeamId, username: &str) -> Result<team::Model> {
    let user = match accounts::by_username(app, username).await? {
        Some(user) if user.banned_at.is_none() => user.id,
        _ => return Err(accounts::none_named("username", username).into()),
    };
    rate_limits::spend(app, Limit::InvitationsByUser, viewer.user, 1).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let (team, managers) = lock_as_manager(&txn, viewer, id).await?;
    if managers.contains(&user) {
        let message = format!("{username} manages {} already.", team.name);
        return Err(Code::InvalidInput.at("username", message).into());
    }
    if managers.len() >= MOST_MANAGERS {
        return Err(seats::full(&team).into());
    }
    if invitation(&txn, id).await? != Some(user) {
        team_invitation::Entity::delete_by_id(id).exec(&txn).await?;
        let row = team_invitation::Model {
            team_id: id,
            user_id: user,
            created_at: now,
        };
        row.into_active_model().insert(&txn).await?;
        let news = Notify {
            to: Recipient::User(user),
            kind: Kind::Invitation,
            subject: id.to_string(),
            serial: Notify::serial_of_minute(now),
            message: format!("You are invited to manage {}.", team.name),
        };
        queue::enqueue(&txn, news).await?;
    }
    txn.commit().await?;
    Ok(team)
}

/// The invited user joins the team, or declines.
pub async fn answer_invitation(
    app: &App,
    viewer: &Viewer,
    id: TeamId,
    is_accepted: bool,
) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let to_lock = [viewer.teams.as_slice(), &[id]].concat();
    let locked = super::lock(&txn, &to_lock).await?;
    let team = locked.into_iter().find(|team| team.id == id);
    let is_invited = invitation(&txn, id).await? == Some(viewer.user);
    let is_repeat = is_accepted && viewer.manages(id);
    let team = match team {
        Some(team) if is_invited || is_repeat => team,
        other => {
            let name = other.map_or("that team".into(), |team| team.name);
            let message =
                format!("You have no invitation from {name}. It may have been withdrawn.");
            return Err(Code::InvitationNotFound.at("teamId", message).into());
        }
    };
    if is_invited {
        team_invitation::Entity::delete_by_id(id).exec(&txn).await?;
    }
    if is_invited && is_accepted {
        let rules = leagues::get(&txn, team.league_id).await?.rules.membership;
        let mut applicant = Applicant::of(&txn, viewer, team.league_id).await?;
        // The team's invitation stands for the league's.
        applicant.is_invited = true;
        applicant.check(rules)?;
        seats::seat(&txn, id, viewer.user).await??;
    }
    txn.commit().await?;
    Ok(team)
}

/// Removes the second manager, or withdraws their invitation. The founder stays.
pub async fn remove(app: &App, viewer: &Viewer, id: TeamId, user: UserId) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let (team, managers) = lock_as_manager(&txn, viewer, id).await?;
    let named_gms = super::claims::of_team(&txn, id).await?;
    let is_named = named_gms.contains(&Some(user));
    if team.founder_id == Some(user) || is_named || managers == [user] {
        let message = format!(
            "Only a commissioner can remove the founder of {}, a GM whom the league has named, or its last manager.",
            team.name
        );
        return Err(Code::InvalidInput.at("userId", message).into());
    }
    if invitation(&txn, id).await? == Some(user) {
        team_invitation::Entity::delete_by_id(id).exec(&txn).await?;
    }
    if user == viewer.user {
        seats::unseat(&txn, id, user).await?;
    } else if managers.contains(&user) {
        appointments::dismiss(&txn, id, user).await?;
    }
    txn.commit().await?;
    Ok(team)
}

async fn invitation(db: &impl ConnectionTrait, team: TeamId) -> Result<Option<UserId>> {
    let invitation = team_invitation::Entity::find_by_id(team).one(db).await?;
    Ok(invitation.map(|invitation| invitation.user_id))
}

/// The user whom the team has invited, if it has invited one.
pub async fn invited_user(app: &App, team: TeamId) -> Result<Option<UserId>> {
    invitation(&app.db, team).await
}

/// The teams that have invited `user`, newest first.
pub async fn invitations(app: &App, user: UserId) -> Result<Vec<team::Model>> {
    let theirs = team_invitation::Entity::find().filter(team_invitation::Column::UserId.eq(user));
    let theirs = theirs
        .order_by_desc(team_invitation::Column::CreatedAt)
        .limit(INVITATIONS_LISTED)
        .all(&app.db)
        .await?;
    let ids: Vec<_> = theirs.iter().map(|row| row.team_id).collect();
    let mut teams = super::by_ids(app, &ids).await?;
    teams.sort_by_key(|team| ids.iter().position(|&id| id == team.id));
    Ok(teams)
}

/// Sets the standing orders for the team's games of this mode from now on. A game that is under way
/// keeps its own.
pub async fn set_orders(
    app: &App,
    viewer: &Viewer,
    id: TeamId,
    mode: Mode,
    orders: StandingOrders,
) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let (team, _) = lock_as_manager(&txn, viewer, id).await?;
    let standing_orders = team.standing_orders.with(mode, orders);
    let mut team = team.into_active_model();
    team.standing_orders = Set(standing_orders);
    let team = team.update(&txn).await?;
    txn.commit().await?;
    Ok(team)
}
