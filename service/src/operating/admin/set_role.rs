//! Grants and revokes the roles of admin and commissioner.

use entity::{
    admin_entry::Action,
    id::{LeagueId, UserId},
    user::{self, Role},
};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter,
    TransactionTrait,
};

use crate::{
    App, Result,
    holdings::leagues,
    people::{accounts, admin_log::Official},
    platform::sql::statement,
};

/// Whether a role is given or taken away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Appointment {
    Grant,
    Revoke,
}

/// Grants or revokes the role of admin, or of commissioner if `commissioner_of` names a league. Gives the log's summary.
pub async fn set_role(
    app: &App,
    by: Official,
    user: UserId,
    appointment: Appointment,
    commissioner_of: Option<&str>,
) -> Result<String> {
    let league = match commissioner_of {
        Some(slug) => Some(leagues::named(app, slug).await?),
        None => None,
    };
    let txn = app.db.begin().await?;
    let username = accounts::lock(&txn, user).await?.username;
    let title = match &league {
        Some(league) => {
            set_commissioner(&txn, user, league.id, appointment).await?;
            format!("a commissioner of {}", league.rules.slug)
        }
        None => {
            set_admin(&txn, user, appointment).await?;
            "an admin".to_owned()
        }
    };
    let (action, summary) = match appointment {
        Appointment::Grant => (Action::GrantRole, format!("{username} is now {title}.")),
        Appointment::Revoke => (Action::RevokeRole, format!("{username} is not {title}.")),
    };
    by.log_entry(app, action, user, summary.clone())
        .in_league(league.map(|league| league.id))
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(summary)
}

async fn set_commissioner(
    txn: &DatabaseTransaction,
    user: UserId,
    league: LeagueId,
    appointment: Appointment,
) -> Result<()> {
    let write = match appointment {
        Appointment::Grant => {
            "INSERT INTO commissioners (user_id, league_id) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        }
        Appointment::Revoke => "DELETE FROM commissioners WHERE user_id = $1 AND league_id = $2",
    };
    txn.execute_raw(statement(write, [user.into(), league.into()]))
        .await?;
    Ok(())
}

pub(super) async fn set_admin(
    txn: &DatabaseTransaction,
    id: UserId,
    appointment: Appointment,
) -> Result<()> {
    let role = match appointment {
        Appointment::Grant => Role::Admin,
        Appointment::Revoke => Role::Player,
    };
    user::Entity::update_many()
        .set(user::ActiveModel {
            role: Set(role),
            ..Default::default()
        })
        .filter(user::Column::Id.eq(id))
        .exec(txn)
        .await?;
    Ok(())
}
