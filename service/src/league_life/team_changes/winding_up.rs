//! What merging a team and removing one share: the check that it may go, and the end of its open business.

use chrono::{DateTime, Utc};
use entity::{
    demo_club,
    id::{NotificationId, TeamId, UserId},
    notification::{Kind, subject_with_topic},
    team, team_invitation,
};
use sea_orm::{ConnectionTrait, DatabaseTransaction, EntityTrait};

use crate::{
    App, Code, Result,
    economy::{market, trades},
    games::jobs::CloseChallenges,
    holdings::teams::{self, seats},
    league_life::pots,
    people::jobs::{Notify, Recipient},
    platform::{queue, sql},
};

/// Whether a game of the team's was started here. Results that were imported or set are not games.
async fn has_played(db: &impl ConnectionTrait, team: TeamId) -> Result<bool> {
    Ok(!played_among(db, &[team]).await?.is_empty())
}

async fn played_among(db: &impl ConnectionTrait, teams: &[TeamId]) -> Result<Vec<TeamId>> {
    let find = "SELECT team FROM unnest($1::uuid[]) AS team
        WHERE EXISTS (SELECT FROM games WHERE home_team_id = team AND started_at IS NOT NULL)
            OR EXISTS (SELECT FROM games WHERE away_team_id = team AND started_at IS NOT NULL)";
    let ids: Vec<_> = teams.iter().map(|team| team.0).collect();
    sql::column(db, find, [ids.into()]).await
}

/// Those of `teams` that have started a game here.
pub async fn having_played(app: &App, teams: &[TeamId]) -> Result<Vec<TeamId>> {
    played_among(&app.db, teams).await
}

/// Refuses a team that can be neither merged nor removed.
pub(super) async fn require_free_to_go(
    db: &impl ConnectionTrait,
    team: &team::Model,
) -> Result<()> {
    let name = &team.name;
    if has_played(db, team.id).await? {
        let message = format!(
            "{name} has played a game here, so it cannot be removed or merged into another."
        );
        return Err(Code::TeamHasPlayed.at("teamId", message).into());
    }
    let as_demo_club = demo_club::Entity::find_by_id(team.id).one(db).await?;
    if as_demo_club.is_some() {
        let message = format!("The demo runs {name}.");
        return Err(Code::InvalidInput.at("teamId", message).into());
    }
    Ok(())
}

/// Keeps the team's lobbies from starting until the transaction ends. It comes before the team's lock, as for a stake.
pub(super) async fn hold_lobbies(txn: &DatabaseTransaction, team: TeamId) -> Result<()> {
    // The new version makes a start that is under way look again, and find the team gone.
    let hold = "UPDATE games SET version = version + 1 WHERE status = 'pending' AND id IN (
        SELECT id FROM games WHERE (home_team_id = $1 OR away_team_id = $1) AND status = 'pending'
        ORDER BY id FOR NO KEY UPDATE)";
    txn.execute_raw(sql::statement(hold, [team.into()])).await?;
    Ok(())
}

/// Ends the team's listings, offers, stakes and challenges, and takes its managers off it. Gives who they were.
///
/// The caller holds the team's lock.
pub(super) async fn wind_up(
    txn: &DatabaseTransaction,
    team: &team::Model,
    now: DateTime<Utc>,
) -> Result<Vec<UserId>> {
    market::withdraw_all(txn, team.id, now).await?;
    let why = format!(
        "A trade was withdrawn, because {} was merged or removed.",
        team.name
    );
    trades::withdraw_all(txn, team.id, &why).await?;
    pots::refund_stakes_of(txn, team, now).await?;
    queue::enqueue(txn, CloseChallenges { team: team.id }).await?;
    team_invitation::Entity::delete_by_id(team.id)
        .exec(txn)
        .await?;

    let managers = teams::manager_ids(txn, &[team.id]).await?;
    for &manager in &managers {
        seats::unseat(txn, team.id, manager).await?;
    }
    Ok(managers)
}

/// Tells a manager of a team that has gone, whom news for the team's managers no longer reaches.
pub(super) async fn tell_former_manager(
    txn: &DatabaseTransaction,
    manager: UserId,
    team: TeamId,
    message: String,
) -> Result<()> {
    let news = Notify {
        to: Recipient::User(manager),
        kind: Kind::TeamChanged,
        subject: subject_with_topic(team, NotificationId::generate()),
        serial: 0,
        message,
    };
    queue::enqueue(txn, news).await
}
