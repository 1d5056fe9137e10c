//! Grants and revokes the roles of admin and commissioner.

use crate::{
    App, Result,
    holdings::leagues,
    people::{
        accounts::{self},
        admin_log::Official,
    },
    platform::sql::statement,
};
use entity::{admin_entry::Action, id::UserId, user::Role};
use sea_orm::{ConnectionTrait, TransactionTrait};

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
