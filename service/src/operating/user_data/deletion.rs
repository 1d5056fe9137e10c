//! Deleting an account. Its row stays, blank, and its teams keep their cards and records, so that nobody else loses anything.

use chrono::{DateTime, Utc};
use entity::{
    id::{TeamId, UserId},
    user::{self, Role},
};
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, IntoActiveModel, TransactionTrait,
};

use crate::{
    App, Code, Error, Result,
    economy::{market, trades},
    games::jobs::CloseChallenges,
    holdings::teams::{self, seats},
    people::accounts::{Viewer, proof::Reauthentication},
    platform::{
        queue,
        sql::{self, statement},
    },
};

/// The tables whose rows belong to one user alone, and go with the account.
const OWN_TABLES: [&str; 17] = [
    "sessions",
    "tickets",
    "discord_accounts",
    "notifications",
    "notification_preferences",
    "achievements",
    "user_counters",
    "xp_games",
    "idempotency_keys",
    "team_invitations",
    "league_invitations",
    "departures",
    "commissioners",
    "tutorials",
    "client_events",
    "manager_reviews",
    "chat_mutes",
];

/// Statements that erase the user from rows that stay. Each takes the user's id. A first team is named after its
/// founder.
const TRACES: [&str; 5] = [
    "DELETE FROM team_claims WHERE claimed_by = $1 OR snowflake IN (SELECT snowflake FROM discord_accounts WHERE user_id = $1)",
    "UPDATE chat_messages SET text = '[deleted]' WHERE user_id = $1",
    "UPDATE spectator_messages SET text = NULL WHERE user_id = $1",
    "DELETE FROM news USING teams WHERE teams.id IN (team_id, other_team_id)
        AND founder_id = $1 AND name = (SELECT username FROM users WHERE id = $1)",
    "UPDATE teams SET name = 'Retired team' WHERE founder_id = $1 AND name = (SELECT username FROM users WHERE id = $1)",
];

/// The teams that the user manages or has founded.
const TEAMS_OF_USER: &str = "SELECT team_id FROM team_managers WHERE user_id = $1 UNION SELECT id FROM teams WHERE founder_id = $1";

/// Deletes the viewer's account.
///
/// A team that is left without a manager closes. Its games in play and its schedule go on without it.
pub async fn delete(app: &App, viewer: &Viewer, password: Option<String>) -> Result<()> {
    let proof = Reauthentication::check(app, viewer, "password", password).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = viewer.user;
    let team_ids = sql::column(&txn, TEAMS_OF_USER, [id.into()]).await?;
    let teams = teams::lock(&txn, &team_ids).await?;
    let user = proof.lock(&txn).await?;
    if user.role == Role::Admin {
        let message = "An admin cannot delete their account until the operator revokes their role.";
        return Err(Code::InvalidInput.at("", message).into());
    }
    if sql::count(&txn, TEAMS_OF_USER, [id.into()]).await? != teams.len() as u64 {
        return Err(Error::Unavailable(format!(
            "the teams of {id} have just changed"
        )));
    }

    for team in teams {
        leave_team(&txn, id, team.id, now).await?;
    }
    erase(&txn, user, now).await?;
    Ok(txn.commit().await?)
}

async fn leave_team(
    txn: &DatabaseTransaction,
    user: UserId,
    team: TeamId,
    now: DateTime<Utc>,
) -> Result<()> {
    seats::unseat(txn, team, user).await?;
    if teams::manager_ids(txn, &[team]).await?.is_empty() {
        market::withdraw_all(txn, team, now).await?;
    }
    if teams::close_if_unmanaged(txn, team, now).await? {
        // The team's name may be its manager's username, which is being erased.
        let why = "A trade was withdrawn, because the other team's manager deleted their account.";
        trades::withdraw_all(txn, team, why).await?;
        queue::enqueue(txn, CloseChallenges { team }).await?;
    }
    Ok(())
}

/// Removes all that is personal, and leaves the user's row blank.
async fn erase(txn: &DatabaseTransaction, user: user::Model, now: DateTime<Utc>) -> Result<()> {
    let id = user.id;
    for write in TRACES {
        txn.execute_raw(statement(write, [id.into()])).await?;
    }
    for table in OWN_TABLES {
        let delete = format!("DELETE FROM {table} WHERE user_id = $1");
        txn.execute_raw(statement(&delete, [id.into()])).await?;
    }
    let blank = user::Model {
        // Nobody can register a name with a space, or look one up.
        username: format!("deleted {:x}", id.0.as_u64_pair().1),
        email: None,
        is_email_confirmed: false,
        pending_email: None,
        password_hash: None,
        xp: 0,
        level: 1,
        shares_telemetry: false,
        deleted_at: Some(now),
        display_name: None,
        ..user
    };
    blank.into_active_model().reset_all().update(txn).await?;
    Ok(())
}
