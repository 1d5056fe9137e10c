//! A commissioner gives a team another name.

use entity::{admin_entry::Action, id::TeamId, notification::Kind, team};
use sea_orm::{ActiveModelTrait, ActiveValue::Set, IntoActiveModel, TransactionTrait};

use crate::{
    App, Code, Result,
    holdings::leagues,
    people::{accounts::Viewer, inbox},
    platform::text,
};

/// Renames a team, even to a name that another has. Games that have begun keep the old name in
/// their plays.
pub async fn rename(
    app: &App,
    viewer: &Viewer,
    id: TeamId,
    name: &str,
    reason: &str,
) -> Result<team::Model> {
    let by = super::require_commissioner_over(app, viewer, id).await?;
    let name = text::name("name", name)?;
    let txn = app.db.begin().await?;
    super::lock(&txn, &[id]).await?;
    let team = super::present(&txn, id, "teamId").await?;
    if team.name == name {
        return Ok(team);
    }
    let league = leagues::get(&txn, team.league_id).await?;
    if team.upstream_id.is_some() && league.rules.upstream.is_some() {
        let message = format!(
            "The league's own service names {}. Change the name there, and then fetch the team.",
            team.name
        );
        return Err(Code::InvalidInput.at("teamId", message).into());
    }

    let summary = format!("Renamed {} to {name}.", team.name);
    by.log_entry(app, Action::RenameTeam, id, summary)
        .in_league(league.id)
        .because(reason)?
        .log(&txn)
        .await?;
    let message = format!("A commissioner renamed {} to {name}.", team.name);
    inbox::tell_team(&txn, id, Kind::TeamChanged, message).await?;
    let renamed = team::ActiveModel {
        name: Set(name),
        ..team.into_active_model()
    };
    let renamed = renamed.update(&txn).await?;
    txn.commit().await?;
    Ok(renamed)
}
