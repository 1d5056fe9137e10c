//! A commissioner gives a team other managers.

use entity::{admin_entry::Action, id::TeamId, team};
use sea_orm::TransactionTrait;

use super::{
    claims,
    seats::{self, MOST_MANAGERS},
};
use crate::{
    App, Code, Result,
    accounts::{self, Viewer},
    admin,
};

/// The two lists together name all who are to manage the team.
pub struct Replacement {
    pub team: TeamId,
    pub usernames: Vec<String>,
    pub discord_ids: Vec<String>,
    pub reason: String,
}

pub async fn replace_managers(
    app: &App,
    viewer: &Viewer,
    replacement: Replacement,
) -> Result<team::Model> {
    let Replacement { team: id, usernames, discord_ids, reason } = replacement;
    let by = admin::require_commissioner_over(app, viewer, id).await?;
    if !(1..=MOST_MANAGERS).contains(&(usernames.len() + discord_ids.len())) {
        return Err(Code::InvalidInput.at("usernames", "Name one or two managers.").into());
    } else if !discord_ids.iter().all(|id| formats::text::is_snowflake(id)) {
        return Err(Code::InvalidInput.at("discordIds", "A Discord id is 17 to 20 digits.").into());
    }
    let mut users = Vec::new();
    for (index, username) in usernames.iter().enumerate() {
        users.push(accounts::named(app, &format!("usernames.{index}"), username).await?.id);
    }

    let txn = app.db.begin().await?;
    super::lock(&txn, &[id]).await?;
    let team = super::get(&txn, id).await?;
    if team.upstream_id.is_some() && !claims::of_team(&txn, id).await?.is_empty() {
        let message = "The league's own service names this team's GMs. Change them there, and fetch the team.";
        return Err(Code::InvalidInput.at("teamId", message).into());
    }
    seats::keep_only(&txn, id, &users).await?;
    claims::set(&txn, id, &[]).await?;
    for user in users {
        seats::seat(&txn, id, user).await??;
    }
    claims::set(&txn, id, &discord_ids).await?;
    let summary =
        format!("Gave {} to {}.", team.name, [usernames, discord_ids].concat().join(" and "));
    by.did(app, Action::ReplaceManagers, id, summary)
        .in_league(team.league_id)
        .because(&reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(team)
}
