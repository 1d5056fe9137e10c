//! Puts a user in charge of a team, or takes them off it. The caller holds the team's lock.

pub(crate) use domain::league::MOST_MANAGERS;
use entity::{
    id::{TeamId, UserId},
    match_ticket, team, team_manager,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter,
};

use super::match_tickets;
use crate::{Code, Result, UserError, people::accounts, platform::sql};

/// The limit lets the API give a user's teams as a plain list.
pub(crate) const MOST_TEAMS: usize = 50;

/// The refusal for a team that has no room for another manager.
pub(crate) fn full(team: &team::Model) -> UserError {
    let message = format!(
        "{} has {MOST_MANAGERS} managers already, and can have no more.",
        team.name
    );
    Code::LimitReached.at("teamId", message)
}

pub(crate) fn too_many_teams() -> UserError {
    let message = format!("One user can manage at most {MOST_TEAMS} teams.");
    Code::LimitReached.at("", message)
}

/// Makes the user a manager of the team. The inner error says why they cannot be one, and leaves
/// the transaction sound.
pub(crate) async fn seat(
    txn: &DatabaseTransaction,
    team: TeamId,
    user: UserId,
) -> Result<Result<(), UserError>> {
    let username = accounts::lock(txn, user).await?.username;
    let managers = super::manager_ids(txn, &[team]).await?;
    if managers.contains(&user) {
        return Ok(Ok(()));
    }
    if managers.len() >= MOST_MANAGERS {
        return Ok(Err(full(&super::get(txn, team).await?)));
    }
    let held = team_manager::Entity::find().filter(team_manager::Column::UserId.eq(user));
    if held.count(txn).await? >= MOST_TEAMS as u64 {
        return Ok(Err(too_many_teams()));
    }
    if has_conflict_of_interest(txn, team, user).await? {
        let message = format!(
            "{username} cannot manage {} yet. Another of their teams is in an unfinished game, season or tournament with it, \
             or one of the two has a stake on a game of the other.",
            super::get(txn, team).await?.name
        );
        return Ok(Err(Code::InvalidOpponent.at("teamId", message)));
    }

    let seat = team_manager::Model {
        team_id: team,
        user_id: user,
    };
    seat.into_active_model().insert(txn).await?;
    super::closing::reopen(txn, team).await?;
    if managers.is_empty() {
        set_autopilot_in_a_franchise(txn, team, false).await?;
    }
    Ok(Ok(()))
}

/// Whether one of the user's teams shares an unfinished game or competition with `team`, or either
/// has a stake on the other.
async fn has_conflict_of_interest(
    txn: &DatabaseTransaction,
    team: TeamId,
    user: UserId,
) -> Result<bool> {
    let meetings = "SELECT FROM games, team_managers AS own
        WHERE user_id = $1 AND status IN ('pending', 'active')
            AND (home_team_id = $2 AND away_team_id = own.team_id OR away_team_id = $2 AND home_team_id = own.team_id)
        UNION ALL SELECT FROM competitions, team_managers AS own
        WHERE user_id = $1 AND status = 'active' AND teams @> jsonb_build_array($2, own.team_id)
        UNION ALL SELECT FROM stakes JOIN games ON games.id = game_id, team_managers AS own
        WHERE user_id = $1 AND stakes.status = 'held' AND amount > 0
            AND (stakes.team_id = own.team_id AND $2 IN (home_team_id, away_team_id)
                OR stakes.team_id = $2 AND own.team_id IN (home_team_id, away_team_id))";
    Ok(sql::count(txn, meetings, [user.into(), team.into()]).await? > 0)
}

/// Takes the user off the team. Their sockets close, since those know the teams that they had when
/// they opened.
pub(crate) async fn unseat(txn: &DatabaseTransaction, team: TeamId, user: UserId) -> Result<()> {
    let delete = team_manager::Entity::delete_by_id((team, user));
    if delete.exec(txn).await?.rows_affected > 0 {
        accounts::lock(txn, user).await?;
        accounts::close_sockets(txn, user).await?;
        replace_share_codes(txn, team).await?;
        if super::manager_ids(txn, &[team]).await?.is_empty() {
            set_autopilot_in_a_franchise(txn, team, true).await?;
        }
    }
    let theirs = Condition::all()
        .add(match_ticket::Column::TeamId.eq(team))
        .add(match_ticket::Column::UserId.eq(user));
    match_tickets::close(txn, theirs, match_ticket::Status::Left).await
}

/// The computer runs a franchise team from when its last manager goes until it has another.
async fn set_autopilot_in_a_franchise(
    txn: &DatabaseTransaction,
    team: TeamId,
    is_on: bool,
) -> Result<()> {
    let league = super::get(txn, team).await?.league_id;
    if entity::franchise::Entity::find_by_id(league)
        .one(txn)
        .await?
        .is_some()
    {
        super::profiles::edit(txn, team, |profile| profile.is_autopilot = is_on).await?;
    }
    Ok(())
}

/// Gives the team's private games new share codes, since a manager has seen each, even those of
/// finished games.
async fn replace_share_codes(txn: &DatabaseTransaction, team: TeamId) -> Result<()> {
    // The new version makes every node drop its copy of the game. The order keeps two rivals'
    // removals from deadlocking.
    let replace = "UPDATE games SET share_code = replace(gen_random_uuid()::text, '-', ''), version = version + 1
        WHERE id IN (
            SELECT id FROM games WHERE (home_team_id = $1 OR away_team_id = $1) AND share_code IS NOT NULL
            ORDER BY id FOR NO KEY UPDATE
        )";
    sql::execute(txn, replace, [team.into()]).await?;
    Ok(())
}

/// Hands the team to `users`: nobody else manages it, is invited to it, or may come back to it.
pub(crate) async fn keep_only(
    txn: &DatabaseTransaction,
    team: TeamId,
    users: &[UserId],
) -> Result<()> {
    let forget = "WITH uninvited AS (DELETE FROM team_invitations WHERE team_id = $1)
        DELETE FROM departures WHERE team_id = $1 AND user_id <> ALL ($2)";
    let staying: Vec<_> = users.iter().map(|user| user.0).collect();
    sql::execute(txn, forget, [team.into(), staying.into()]).await?;
    for manager in super::manager_ids(txn, &[team]).await? {
        if !users.contains(&manager) {
            super::appointments::dismiss(txn, team, manager).await?;
        }
    }
    Ok(())
}
