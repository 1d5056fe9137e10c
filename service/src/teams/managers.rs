//! A team's second manager, who may do all that the first may, but for removing them.

use domain::orders::StandingOrders;
use entity::{
    game::Mode,
    id::{TeamId, UserId},
    match_ticket,
    notification::Kind,
    team, team_invitation, team_manager,
};
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, Condition, ConnectionTrait,
    DatabaseTransaction, EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, TransactionTrait,
};

use super::founding::MOST_TEAMS;
use crate::{
    App, Code, Error, Result,
    accounts::{self, Viewer},
    inbox::Recipient,
    matchmaking,
    queue::{self, Notify},
    rate_limits::{self, Limit},
    sql,
};

const MOST_MANAGERS: usize = 2;
const INVITATIONS_LISTED: u64 = 50;

/// The viewer's token may be older than their removal, so the seat is looked up under the lock.
async fn lock_as_manager(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    id: TeamId,
) -> Result<(team::Model, Vec<UserId>)> {
    super::managed(txn, viewer, id).await?;
    let (team, managers) =
        (super::lock(txn, &[id]).await?.pop(), super::manager_ids(txn, &[id]).await?);
    let team = team.filter(|_| managers.contains(&viewer.user));
    Ok((
        team.ok_or_else(|| Code::TeamNotManaged.at("teamId", "You do not manage this team."))?,
        managers,
    ))
}

fn full() -> Error {
    Code::LimitReached.at("teamId", format!("A team has {MOST_MANAGERS} managers at most.")).into()
}

/// It replaces any invitation that the team has out.
pub async fn invite(app: &App, viewer: &Viewer, id: TeamId, username: &str) -> Result<team::Model> {
    let user = accounts::by_username(app, username).await?.filter(|user| user.banned_at.is_none());
    let user = user.ok_or_else(|| Code::UserNotFound.at("username", "There is no such user."))?.id;
    rate_limits::spend(app, Limit::InvitationsByUser, viewer.user, 1).await?;
    let (txn, now) = (app.db.begin().await?, app.clock.now());
    let (team, managers) = lock_as_manager(&txn, viewer, id).await?;
    if managers.contains(&user) {
        return Err(Code::InvalidInput.at("username", "They manage this team already.").into());
    }
    if managers.len() >= MOST_MANAGERS {
        return Err(full());
    }
    if invitation(&txn, id).await? != Some(user) {
        team_invitation::Entity::delete_by_id(id).exec(&txn).await?;
        team_invitation::Model { team_id: id, user_id: user, created_at: now }
            .into_active_model()
            .insert(&txn)
            .await?;
        let message = format!("You are invited to manage {}.", team.name);
        let serial = (now.timestamp() / 60) as i32;
        queue::enqueue(
            &txn,
            Notify {
                to: Recipient::User(user),
                kind: Kind::Invitation,
                subject: id.to_string(),
                serial,
                message,
            },
        )
        .await?;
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
    let team = super::lock(&txn, &[viewer.teams.as_slice(), &[id]].concat())
        .await?
        .into_iter()
        .find(|team| team.id == id);
    let is_invited = invitation(&txn, id).await? == Some(viewer.user);
    let team = team.filter(|_| is_invited || is_accepted && viewer.manages(id));
    let team = team
        .ok_or_else(|| Code::InvitationNotFound.at("teamId", "This team has not invited you."))?;
    if is_invited {
        team_invitation::Entity::delete_by_id(id).exec(&txn).await?;
    }
    if is_invited && is_accepted {
        check_may_join(&txn, viewer.user, id).await?;
        team_manager::Model { team_id: id, user_id: viewer.user }
            .into_active_model()
            .insert(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok(team)
}

async fn check_may_join(txn: &DatabaseTransaction, user: UserId, team: TeamId) -> Result<()> {
    accounts::lock(txn, user).await?;
    let seats = team_manager::Entity::find().filter(team_manager::Column::UserId.eq(user));
    if seats.count(txn).await? >= MOST_TEAMS as u64 {
        return Err(Code::LimitReached
            .at("", format!("A user may manage {MOST_TEAMS} teams."))
            .into());
    }
    let meetings = "SELECT FROM games, team_managers AS own
        WHERE user_id = $1 AND status IN ('pending', 'active')
            AND (home_team_id = $2 AND away_team_id = own.team_id OR away_team_id = $2 AND home_team_id = own.team_id)";
    if sql::count(txn, meetings, [user.into(), team.into()]).await? > 0 {
        return Err(Code::InvalidOpponent
            .at("teamId", "One of your teams has an unfinished game against this one.")
            .into());
    }
    Ok(())
}

/// Removes the second manager, or withdraws their invitation. The founder stays.
pub async fn remove(app: &App, viewer: &Viewer, id: TeamId, user: UserId) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let (team, managers) = lock_as_manager(&txn, viewer, id).await?;
    if team.founder_id == Some(user) || managers == [user] {
        return Err(Code::InvalidInput
            .at("userId", "A team keeps its founder, and at least one manager.")
            .into());
    }
    if invitation(&txn, id).await? == Some(user) {
        team_invitation::Entity::delete_by_id(id).exec(&txn).await?;
    }
    if managers.contains(&user) {
        team_manager::Entity::delete_by_id((id, user)).exec(&txn).await?;
        accounts::lock(&txn, user).await?;
        accounts::close_sockets(&txn, user).await?;
    }
    let theirs = Condition::all()
        .add(match_ticket::Column::TeamId.eq(id))
        .add(match_ticket::Column::UserId.eq(user));
    matchmaking::close(&txn, theirs, match_ticket::Status::Left).await?;
    txn.commit().await?;
    Ok(team)
}

async fn invitation(db: &impl ConnectionTrait, team: TeamId) -> Result<Option<UserId>> {
    Ok(team_invitation::Entity::find_by_id(team)
        .one(db)
        .await?
        .map(|invitation| invitation.user_id))
}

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
    let teams =
        super::by_ids(app, &theirs.iter().map(|invitation| invitation.team_id).collect::<Vec<_>>())
            .await?;
    Ok(theirs
        .iter()
        .filter_map(|invitation| teams.iter().find(|team| team.id == invitation.team_id).cloned())
        .collect())
}

/// For the team's games of this mode from now on. One that is under way keeps its own.
pub async fn set_orders(
    app: &App,
    viewer: &Viewer,
    id: TeamId,
    mode: Mode,
    orders: StandingOrders,
) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    let (team, _) = lock_as_manager(&txn, viewer, id).await?;
    let standing_orders = Set(team.standing_orders.with(mode, orders));
    let team =
        team::ActiveModel { standing_orders, ..team.into_active_model() }.update(&txn).await?;
    txn.commit().await?;
    Ok(team)
}
