//! A commissioner gives a team other managers.

use entity::{admin_entry::Action, id::TeamId, team};
use sea_orm::TransactionTrait;

use super::{
    appointments, claims,
    seats::{self, MOST_MANAGERS},
};
use crate::{
    App, Code, Result,
    people::accounts::{self, Viewer},
    platform::text,
};

/// A team's new managers. The two lists together name all who are to manage it.
pub struct Replacement {
    pub team: TeamId,
    pub usernames: Vec<String>,
    pub discord_ids: Vec<String>,
    pub reason: String,
}

/// Takes everyone else off the team, and appoints those who are named.
pub async fn replace_managers(
    app: &App,
    viewer: &Viewer,
    replacement: Replacement,
) -> Result<team::Model> {
    let Replacement {
        team: id,
        usernames,
        discord_ids,
        reason,
    } = replacement;
    let by = super::require_commissioner_over(app, viewer, id).await?;
    if !(1..=MOST_MANAGERS).contains(&(usernames.len() + discord_ids.len())) {
        let message = "Name one or two managers.";
        return Err(Code::InvalidInput.at("usernames", message).into());
    }
    if !discord_ids.iter().all(|id| formats::text::is_snowflake(id)) {
        let message = "A Discord id is 17 to 20 digits.";
        return Err(Code::InvalidInput.at("discordIds", message).into());
    }
    let mut users = Vec::new();
    for (index, username) in usernames.iter().enumerate() {
        users.push(accounts::named(app, &format!("usernames.{index}"), username).await?);
    }

    let txn = app.db.begin().await?;
    super::lock(&txn, &[id]).await?;
    let team = super::present(&txn, id, "teamId").await?;
    if team.upstream_id.is_some() && !claims::of_team(&txn, id).await?.is_empty() {
        let message = format!(
            "The league's own service names the GMs of {}. Change them there, and then fetch the team.",
            team.name
        );
        return Err(Code::InvalidInput.at("teamId", message).into());
    }
    let mut staying = claims::users_of(&txn, &discord_ids).await?;
    staying.extend(users.iter().map(|user| user.id));
    seats::keep_only(&txn, id, &staying).await?;
    claims::forget(&txn, id).await?;
    for user in &users {
        appointments::appoint(&txn, id, user.id).await??;
    }
    claims::set(&txn, id, &discord_ids).await?;

    let mut names: Vec<_> = users.into_iter().map(|user| user.username).collect();
    names.extend(discord_ids.iter().map(|id| format!("Discord user {id}")));
    let summary = format!(
        "Put {} in charge of {}.",
        text::few_names(&names),
        team.name
    );
    by.log_entry(app, Action::ReplaceManagers, id, summary)
        .in_league(team.league_id)
        .because(&reason)?
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(team)
}
