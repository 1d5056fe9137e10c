//! Deleting an account. Its row stays, blank, and its teams keep their cards and records, so that nobody else loses anything.

use entity::{
    id::CardId,
    user::{self, Role},
};
use sea_orm::{ActiveModelTrait, ConnectionTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Error, Result,
    economy::{market, trades},
    games::jobs::CloseChallenges,
    holdings::teams::{self, seats},
    people::accounts::{Viewer, proof::Proof},
    platform::{
        queue,
        sql::{self, statement},
    },
};

/// Whose rows are a user's alone.
const OWN_TABLES: [&str; 15] = [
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
];

/// Each takes the user's id. A first team is named after its founder.
const TRACES: [&str; 3] = [
    "DELETE FROM team_claims WHERE claimed_by = $1 OR snowflake IN (SELECT snowflake FROM discord_accounts WHERE user_id = $1)",
    "UPDATE chat_messages SET text = '[deleted]' WHERE user_id = $1",
    "UPDATE teams SET name = 'Retired team' WHERE founder_id = $1 AND name = (SELECT username FROM users WHERE id = $1)",
];

const FOR_SALE: &str = "SELECT card_id FROM listings WHERE seller_id = $1 AND status = 'active'";

/// A team that is left without a manager closes. Its games in play and its schedule go on without it.
pub async fn delete(app: &App, viewer: &Viewer, password: Option<String>) -> Result<()> {
    let proof = Proof::check(app, viewer, "password", password).await?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    let id = viewer.user;
    let theirs = "SELECT team_id FROM team_managers WHERE user_id = $1 UNION SELECT id FROM teams WHERE founder_id = $1";
    let teams = teams::lock(&txn, &sql::column(&txn, theirs, [id.into()]).await?).await?;
    let user = proof.lock(&txn).await?;
    if user.role == Role::Admin {
        return Err(Code::InvalidInput
            .at(
                "",
                "An admin cannot delete their account until the operator revokes their role.",
            )
            .into());
    } else if sql::count(&txn, theirs, [id.into()]).await? != teams.len() as u64 {
        return Err(Error::Unavailable(format!(
            "the teams of {id} have just changed"
        )));
    }

    for team in teams {
        seats::unseat(&txn, team.id, id).await?;
        if teams::manager_ids(&txn, &[team.id]).await?.is_empty() {
            let cards: Vec<CardId> = sql::column(&txn, FOR_SALE, [team.id.into()]).await?;
            market::withdraw(&txn, team.id, &cards, now).await?;
        }
        if teams::close_if_unmanaged(&txn, team.id, now).await? {
            // The team's name may be its manager's username, which is being erased.
            let why =
                "A trade was withdrawn, because the other team's manager deleted their account.";
            trades::withdraw_all(&txn, team.id, why).await?;
            queue::enqueue(&txn, CloseChallenges { team: team.id }).await?;
        }
    }
    let deletes = OWN_TABLES.map(|table| format!("DELETE FROM {table} WHERE user_id = $1"));
    for write in TRACES.into_iter().chain(deletes.iter().map(String::as_str)) {
        txn.execute_raw(statement(write, [id.into()])).await?;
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
        ..user
    };
    blank.into_active_model().reset_all().update(&txn).await?;
    Ok(txn.commit().await?)
}
