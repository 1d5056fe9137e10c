//! Who may join a league, and joining and leaving it. A member is a user who manages one of its teams.

mod founding;

use domain::league::{Admission, MembershipRules};
use entity::{
    admin_entry::Action,
    discord_account,
    id::{LeagueId, TeamId, UserId},
    notification::Kind,
    team,
};
pub(crate) use founding::{Founding, bring_over};
pub use founding::{NewTeam, create_team};
use sea_orm::{ConnectionTrait, DatabaseTransaction, EntityTrait, TransactionTrait};

use crate::{
    App, Code, Error, Result, UserError,
    holdings::{
        leagues::{self, League},
        teams::{self, seats},
    },
    people::{
        accounts::{self, Viewer},
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{
        queue,
        sql::{self, statement},
    },
};

/// What a league's door asks of a user.
#[derive(Clone, Copy)]
pub(crate) struct Applicant {
    pub has_discord: bool,
    pub is_invited: bool,
}

impl Applicant {
    pub async fn of(db: &impl ConnectionTrait, viewer: &Viewer, league: LeagueId) -> Result<Self> {
        let has_discord = discord_account::Entity::find_by_id(viewer.user)
            .one(db)
            .await?
            .is_some();
        let is_invited = is_invited_in(db, viewer.user, league).await?
            || roles::runs_league(db, viewer, league).await?;
        Ok(Self {
            has_discord,
            is_invited,
        })
    }

    pub fn check(self, rules: MembershipRules) -> Result<(), UserError> {
        if rules.requires_discord && !self.has_discord {
            Err(Code::DiscordRequired.at(
                "league",
                "To join this league, sign in with Discord or link your Discord account.",
            ))
        } else if rules.admission == Admission::Invitation && !self.is_invited {
            Err(Code::InvitationRequired.at(
                "league",
                "To join this league, you need an invitation from its commissioner.",
            ))
        } else {
            Ok(())
        }
    }
}

/// Uses up the viewer's invitation, if they have one.
pub(crate) async fn admit(
    txn: &DatabaseTransaction,
    viewer: &Viewer,
    league: &League,
) -> Result<()> {
    Applicant::of(txn, viewer, league.id)
        .await?
        .check(league.rules.membership)?;
    txn.execute_raw(statement(UNINVITE, [league.id.into(), viewer.user.into()]))
        .await?;
    Ok(())
}

const UNINVITE: &str = "DELETE FROM league_invitations WHERE league_id = $1 AND user_id = $2";

async fn is_invited_in(db: &impl ConnectionTrait, user: UserId, league: LeagueId) -> Result<bool> {
    let find = "SELECT FROM league_invitations WHERE league_id = $1 AND user_id = $2";
    Ok(sql::count(db, find, [league.into(), user.into()]).await? > 0)
}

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
    let left = "SELECT id FROM teams JOIN departures ON team_id = id WHERE league_id = $1 AND user_id = $2";
    let Some(left) = sql::column::<TeamId>(&app.db, left, [id.into(), viewer.user.into()])
        .await?
        .pop()
    else {
        let name = team_name.unwrap_or(accounts::get(&app.db, viewer.user).await?.username);
        let team = NewTeam {
            league: league.rules.slug,
            name,
            idempotency_key: None,
        };
        return create_team(app, viewer, team).await;
    };
    let txn = app.db.begin().await?;
    teams::lock(&txn, &[left]).await?;
    admit(&txn, viewer, &league).await?;
    let back = statement(
        "DELETE FROM departures WHERE user_id = $1 AND team_id = $2",
        [viewer.user.into(), left.into()],
    );
    if txn.execute_raw(back).await?.rows_affected() == 0 {
        return Err(Error::Unavailable(format!("{left} has just changed hands")));
    }
    seats::seat(&txn, left, viewer.user).await??;
    let team = teams::get(&txn, left).await?;
    txn.commit().await?;
    Ok(team)
}

/// The viewer's teams there keep their cards, coins and records, and their games go on without them.
pub async fn leave(app: &App, viewer: &Viewer, id: LeagueId) -> Result<League> {
    let league = leagues::found(app, id).await?;
    let teams: Vec<_> = teams_in(app, viewer, id)
        .await?
        .iter()
        .map(|team| team.id)
        .collect();
    let txn = app.db.begin().await?;
    for team in teams::lock(&txn, &teams).await? {
        seats::unseat(&txn, team.id, viewer.user).await?;
        let note = "INSERT INTO departures VALUES ($1, $2) ON CONFLICT DO NOTHING";
        txn.execute_raw(statement(note, [viewer.user.into(), team.id.into()]))
            .await?;
    }
    txn.commit().await?;
    Ok(league)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Invitation {
    Extend,
    Withdraw,
}

pub async fn invite(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    username: &str,
    invitation: Invitation,
) -> Result<League> {
    let (league, by) = leagues::run_by(app, viewer, id).await?;
    let user = accounts::named(app, "username", username).await?;
    let (write, verb) = match invitation {
        Invitation::Extend => (
            "INSERT INTO league_invitations VALUES ($1, $2) ON CONFLICT DO NOTHING",
            "Invited",
        ),
        Invitation::Withdraw => (UNINVITE, "Withdrew the invitation of"),
    };
    let txn = app.db.begin().await?;
    if txn
        .execute_raw(statement(write, [id.into(), user.id.into()]))
        .await?
        .rows_affected()
        == 0
    {
        return Ok(league);
    }
    let summary = format!("{verb} {} to {}.", user.username, league.rules.name);
    by.did(app, Action::InviteToLeague, user.id, summary)
        .in_league(id)
        .log(&txn)
        .await?;
    if invitation == Invitation::Extend {
        let news = Notify {
            to: Recipient::User(user.id),
            kind: Kind::LeagueInvitation,
            subject: id.to_string(),
            serial: (app.clock.now().timestamp() / 60) as i32,
            message: format!("You are invited to join {}.", league.rules.name),
        };
        queue::enqueue(&txn, news).await?;
    }
    txn.commit().await?;
    Ok(league)
}
