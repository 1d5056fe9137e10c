//! Joining and leaving a league, and invitations. A member is a user who manages one of its teams.

mod founding;

use entity::{
    admin_entry::Action,
    departure,
    id::{LeagueId, TeamId, UserId},
    league_invitation,
    notification::Kind,
    team,
};
pub(crate) use founding::{Founding, bring_over};
pub use founding::{NewTeam, create_team};
use sea_orm::{DatabaseTransaction, EntityTrait, IntoActiveModel, TransactionTrait};

use crate::{
    App, Error, Result,
    holdings::{
        leagues::{
            self, League,
            admission::{Applicant, is_invited_in},
        },
        teams::{self, seats},
    },
    people::{
        accounts::{self, Viewer},
        jobs::{Notify, Recipient},
    },
    platform::{queue, sql},
};

/// Refuses a viewer who may not join the league, and uses up their invitation if they have one.
pub(crate) async fn admit(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    league: &League,
) -> Result<()> {
    let applicant = Applicant::of(txn, viewer, league.id).await?;
    applicant.check(league.rules.membership)?;
    delete_invitation(txn, viewer.user, league.id).await?;
    Ok(())
}

/// Says whether there was one.
async fn delete_invitation(
    txn: &DatabaseTransaction,
    user: UserId,
    league: LeagueId,
) -> Result<bool> {
    let delete = league_invitation::Entity::delete_by_id((user, league));
    Ok(delete.exec(txn).await?.rows_affected > 0)
}

/// Whether the viewer holds an invitation to the league.
pub async fn is_invited(app: &App, viewer: &Viewer, league: LeagueId) -> Result<bool> {
    is_invited_in(&app.db, viewer.user, league).await
}

async fn teams_in(app: &App, viewer: &Viewer, league: LeagueId) -> Result<Vec<team::Model>> {
    let mut teams = teams::by_ids(app, &viewer.teams).await?;
    teams.retain(|team| team.league_id == league);
    Ok(teams)
}

/// Gives the viewer's team there: the one that they have, the one that they left, or a new one.
pub async fn join(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    team_name: Option<String>,
) -> Result<team::Model> {
    let league = leagues::found(app, id).await?;
    if let Some(team) = teams_in(app, viewer, id).await?.pop() {
        return Ok(team);
    }
    let find_left = "SELECT id FROM teams JOIN departures ON team_id = id WHERE league_id = $1 AND user_id = $2";
    let values = [id.into(), viewer.user.into()];
    if let Some(left) = sql::column(&app.db, find_left, values).await?.pop() {
        return rejoin(app, viewer, &league, left).await;
    }
    let user = accounts::get(&app.db, viewer.user).await?;
    let team = NewTeam {
        league: league.rules.slug,
        name: team_name.unwrap_or(user.username),
        idempotency_key: None,
    };
    create_team(app, viewer, team).await
}

/// Gives the viewer back the team that they left.
async fn rejoin(app: &App, viewer: &Viewer, league: &League, left: TeamId) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    teams::lock(&txn, &[left]).await?;
    admit(&txn, viewer, league).await?;
    let forget_departure = departure::Entity::delete_by_id((viewer.user, left));
    if forget_departure.exec(&txn).await?.rows_affected == 0 {
        return Err(Error::Unavailable(format!("{left} has just changed hands")));
    }
    seats::seat(&txn, left, viewer.user).await??;
    let team = teams::get(&txn, left).await?;
    txn.commit().await?;
    Ok(team)
}

/// Takes the viewer off their teams in the league. Those keep their cards, coins and records, and
/// their games go on.
pub async fn leave(app: &App, viewer: &Viewer, id: LeagueId) -> Result<League> {
    let league = leagues::found(app, id).await?;
    let teams = teams_in(app, viewer, id).await?;
    let teams: Vec<_> = teams.iter().map(|team| team.id).collect();
    let txn = app.db.begin().await?;
    for team in teams::lock(&txn, &teams).await? {
        seats::unseat(&txn, team.id, viewer.user).await?;
        let departure = departure::Model {
            user_id: viewer.user,
            team_id: team.id,
        };
        sql::insert_if_absent(&txn, departure.into_active_model()).await?;
    }
    txn.commit().await?;
    Ok(league)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Invitation {
    Extend,
    Withdraw,
}

/// Invites a user to the league, or withdraws their invitation. A repeat changes and logs nothing.
pub async fn invite(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    username: &str,
    invitation: Invitation,
) -> Result<League> {
    let (league, by) = leagues::run_by(app, viewer, id).await?;
    let user = accounts::named(app, "username", username).await?;
    let txn = app.db.begin().await?;
    let is_changed = match invitation {
        Invitation::Extend => {
            let row = league_invitation::Model {
                user_id: user.id,
                league_id: id,
            };
            sql::insert_if_absent(&txn, row.into_active_model()).await?
        }
        Invitation::Withdraw => delete_invitation(&txn, user.id, id).await?,
    };
    if !is_changed {
        return Ok(league);
    }
    let verb = match invitation {
        Invitation::Extend => "Invited",
        Invitation::Withdraw => "Withdrew the invitation of",
    };
    let summary = format!("{verb} {} to {}.", user.username, league.rules.name);
    by.log_entry(app, Action::InviteToLeague, user.id, summary)
        .in_league(id)
        .log(&txn)
        .await?;
    if invitation == Invitation::Extend {
        let news = Notify {
            to: Recipient::User(user.id),
            kind: Kind::LeagueInvitation,
            subject: id.to_string(),
            serial: Notify::serial_of_minute(app.clock.now()),
            message: format!("You are invited to join {}.", league.rules.name),
        };
        queue::enqueue(&txn, news).await?;
    }
    txn.commit().await?;
    Ok(league)
}
