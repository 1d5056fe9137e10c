//! The computer's clubs: a commissioner adds one, and a GM hands a team to the computer or takes it back.

use domain::franchise::MOST_TEAMS;
use entity::{
    admin_entry::Action,
    draft,
    id::{LeagueId, TeamId},
    notification, team,
};
use sea_orm::TransactionTrait;

use crate::{
    App, Code, Result,
    holdings::{
        jobs::AdvanceDraft,
        leagues, membership,
        rosters::Franchise,
        teams::{self, profiles},
    },
    league_life::competitions::simulating,
    people::{accounts::Viewer, inbox, roles},
    platform::{idempotency::Attempt, queue, text},
};

/// Has the computer run a team, or stop. A commissioner may do it for a GM who is away.
pub async fn set_autopilot(
    app: &App,
    viewer: &Viewer,
    id: TeamId,
    is_on: bool,
) -> Result<team::Model> {
    let team = teams::present(&app.db, id, "teamId").await?;
    let by = if viewer.manages(id) {
        None
    } else {
        Some(roles::require_commissioner(app, viewer, team.league_id).await?)
    };

    let txn = app.db.begin().await?;
    Franchise::lock(app, &txn, team.league_id).await?;
    if profiles::get(&txn, id).await?.is_autopilot == is_on {
        return Ok(team);
    }
    profiles::edit(&txn, id, |profile| profile.is_autopilot = is_on).await?;
    if let Some(by) = by {
        let summary = format!(
            "Turned the autopilot of {} {}.",
            team.name,
            if is_on { "on" } else { "off" }
        );
        inbox::tell_team(
            &txn,
            id,
            notification::Kind::RosterChanged,
            format!("A commissioner acted for your team. {summary}"),
        )
        .await?;
        by.log_entry(app, Action::RunFranchise, id, summary)
            .in_league(team.league_id)
            .log(&txn)
            .await?;
    }
    queue::enqueue(
        &txn,
        AdvanceDraft {
            league: team.league_id,
        },
    )
    .await?;
    txn.commit().await?;
    simulating::check_soon(app, team.league_id).await?;
    Ok(team)
}

/// Adds a club that the computer runs until someone takes it over. It joins in the next draft.
pub async fn add_club(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    name: &str,
    key: Option<&str>,
) -> Result<team::Model> {
    let (league, by) = leagues::run_by(app, viewer, league).await?;
    let name = text::name("name", name)?;
    let txn = app.db.begin().await?;
    let attempt = Attempt {
        user: viewer.user,
        mutation: "teamAdd",
        key,
        input: (league.id, &name),
    };
    if let Some(Some(first)) = attempt
        .first_result(&txn, &None::<TeamId>, app.clock.now())
        .await?
    {
        return teams::get(&txn, first).await;
    }
    let mut franchise = Franchise::lock(app, &txn, league.id).await?;
    if franchise.year.draft_status() != Some(draft::Status::Pending) {
        return Err(Code::WrongPhase
            .at("", "A club can be added only while a draft waits to start.")
            .into());
    }
    if franchise.teams.len() >= MOST_TEAMS {
        return Err(Code::LimitReached
            .at(
                "",
                format!("A franchise league may have {MOST_TEAMS} teams."),
            )
            .into());
    }

    let team = membership::add_club(&txn, &league, name.clone(), None, franchise.now).await?;
    franchise.teams.push(team.clone());
    franchise.deal_picks().await?;
    attempt.settle(&txn, &Some(team.id)).await?;
    by.log_entry(app, Action::RunFranchise, team.id, format!("Added {name}."))
        .in_league(league.id)
        .log(&txn)
        .await?;
    txn.commit().await?;
    Ok(team)
}
