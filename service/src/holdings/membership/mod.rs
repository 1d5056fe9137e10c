//! Joining and leaving a league, and invitations. A member is a user who manages one of its teams.

pub mod commissioners;
mod founding;
pub mod links;
pub mod open_teams;

use entity::{
    admin_entry::Action,
    departure,
    id::{LeagueId, TeamId, UserId},
    league_invitation,
    notification::Kind,
    team, user,
};
pub(crate) use founding::{Founding, add_club, bring_over};
pub use founding::{NewTeam, create_team};
use sea_orm::{
    DatabaseTransaction, EntityTrait, IntoActiveModel, PaginatorTrait, QueryFilter, Select,
    TransactionTrait, sea_query::Expr,
};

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
    platform::{
        paging::{Page, PageRequest},
        queue, sql,
    },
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
    if league.rules.is_franchise() {
        return open_teams::take_over(app, viewer, &league, None, team_name).await;
    }
    let user = accounts::get(&app.db, viewer.user).await?;
    let team = NewTeam {
        league: league.rules.slug,
        name: team_name.unwrap_or(user.username),
        idempotency_key: None,
    };
    create_team(app, viewer, team).await
}

/// What a user may bring to [`join_with`].
#[derive(Default)]
pub struct Joining {
    /// The code of the league's link, which stands for an invitation.
    pub code: Option<String>,
    /// In a franchise league, the open team to take over.
    pub team: Option<TeamId>,
    pub team_name: Option<String>,
}

/// Does what [`join`] does, by a link or for a chosen team.
pub async fn join_with(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    joining: Joining,
) -> Result<team::Model> {
    let league = leagues::found(app, id).await?;
    let is_member = !teams_in(app, viewer, id).await?.is_empty();
    if let Some(code) = joining.code.filter(|_| !is_member) {
        links::redeem(app, viewer, id, &code).await?;
    }
    if joining.team.is_some() && league.rules.is_franchise() && !is_member {
        return open_teams::take_over(app, viewer, &league, joining.team, joining.team_name).await;
    }
    join(app, viewer, id, joining.team_name).await
}

/// The users who hold an invitation to a league, by username.
pub struct InvitedList(pub LeagueId);

impl InvitedList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<user::Model>> {
        accounts::by_username_order()
            .read(&app.db, self.select(), request)
            .await
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<user::Entity> {
        let is_invited =
            "users.id IN (SELECT user_id FROM league_invitations WHERE league_id = $1)";
        user::Entity::find().filter(Expr::cust_with_values(is_invited, [self.0]))
    }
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
