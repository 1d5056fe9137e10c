//! Managers who are given a team, or taken off one, by someone else. They are told, and may refuse
//! a team.

use entity::{
    appointment,
    id::{TeamId, UserId},
    notification::{Kind, subject_with_topic},
    team,
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    TransactionTrait,
};

use super::seats;
use crate::{
    App, Code, Result, UserError,
    holdings::leagues,
    people::{
        accounts::{self, Viewer},
        jobs::{Notify, Recipient},
        roles,
    },
    platform::{queue, sql},
};

/// Does what [`seats::seat`] does, for a user who has not asked for the team, and tells them.
pub(crate) async fn appoint(
    txn: &DatabaseTransaction,
    team: TeamId,
    user: UserId,
) -> Result<Result<(), UserError>> {
    if super::is_manager(txn, team, user).await? {
        return Ok(Ok(()));
    }
    if must_be_asked(txn, team, user).await? {
        return invite_instead(txn, team, user).await.map(Ok);
    }
    if let Err(refusal) = seats::seat(txn, team, user).await? {
        return Ok(Err(refusal));
    }
    let appointment = appointment::Model {
        user_id: user,
        team_id: team,
    };
    appointment.into_active_model().insert(txn).await?;
    let name = name_in_league(txn, team).await?;
    let news = ManagerNews {
        team,
        about: user,
        message: format!("You have been made a GM of {name}. You can refuse."),
    };
    tell(txn, user, news).await?;
    Ok(Ok(()))
}

/// Anyone can found a league, so its commissioner can give a team only to those who have joined it.
async fn must_be_asked(txn: &DatabaseTransaction, team: TeamId, user: UserId) -> Result<bool> {
    let stranger = "SELECT FROM teams AS given JOIN league_founders USING (league_id)
        WHERE given.id = $1
        AND NOT EXISTS (SELECT FROM commissioners WHERE league_id = given.league_id AND user_id = $2)
        AND NOT EXISTS (SELECT FROM team_managers JOIN teams ON teams.id = team_id WHERE league_id = given.league_id AND user_id = $2)";
    Ok(sql::count(txn, stranger, [team.into(), user.into()]).await? > 0)
}

/// A team has one invitation out at a time. A second GM is left for the first to invite.
async fn invite_instead(txn: &DatabaseTransaction, team: TeamId, user: UserId) -> Result<()> {
    let invite = "INSERT INTO team_invitations (team_id, user_id, created_at) VALUES ($1, $2, now()) ON CONFLICT DO NOTHING";
    if sql::execute(txn, invite, [team.into(), user.into()]).await? == 0 {
        return Ok(());
    }
    let news = Notify {
        to: Recipient::User(user),
        kind: Kind::Invitation,
        subject: team.to_string(),
        serial: 0,
        message: format!(
            "You are invited to manage {}.",
            name_in_league(txn, team).await?
        ),
    };
    queue::enqueue(txn, news).await
}

/// Does what [`seats::unseat`] does, for a manager who has not asked to go, and tells them.
pub(crate) async fn dismiss(txn: &DatabaseTransaction, team: TeamId, user: UserId) -> Result<()> {
    seats::unseat(txn, team, user).await?;
    let name = name_in_league(txn, team).await?;
    let news = ManagerNews {
        team,
        about: user,
        message: format!("You have been removed as a GM of {name}."),
    };
    tell(txn, user, news).await
}

/// The teams that `user` has been given, and has yet to keep or refuse.
pub async fn unanswered(app: &App, user: UserId) -> Result<Vec<team::Model>> {
    let theirs = appointment::Entity::find().filter(appointment::Column::UserId.eq(user));
    let theirs = theirs.all(&app.db).await?;
    let ids: Vec<_> = theirs.iter().map(|row| row.team_id).collect();
    let mut teams = super::by_ids(app, &ids).await?;
    teams.sort_by_key(|team| team.id);
    Ok(teams)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Keep,
    Refuse,
}

/// Keeps or refuses a team that the viewer was given.
///
/// A refusal leaves the user's claim marked as taken up, so that the next import or fetch does not
/// give them the team again.
pub async fn answer(app: &App, viewer: &Viewer, id: TeamId, answer: Answer) -> Result<team::Model> {
    let txn = app.db.begin().await?;
    super::lock(&txn, &[id]).await?;
    let team = super::get(&txn, id).await?;
    let answered = appointment::Entity::delete_by_id((viewer.user, id))
        .exec(&txn)
        .await?;
    if answered.rows_affected == 0 {
        let is_manager = super::is_manager(&txn, id, viewer.user).await?;
        if is_manager && answer == Answer::Keep {
            return Ok(team);
        }
        let message = format!("You have no appointment to {} to answer.", team.name);
        return Err(Code::InvitationNotFound.at("teamId", message).into());
    }
    if answer == Answer::Refuse {
        refuse(&txn, &team, viewer.user).await?;
    }
    txn.commit().await?;
    Ok(team)
}

async fn refuse(txn: &DatabaseTransaction, team: &team::Model, user: UserId) -> Result<()> {
    seats::unseat(txn, team.id, user).await?;
    let username = accounts::get(txn, user).await?.username;
    let name = name_in_league(txn, team.id).await?;
    let message = format!("{username} has refused to be a GM of {name}.");
    for commissioner in roles::commissioners_of(txn, team.league_id).await? {
        if commissioner != user {
            let news = ManagerNews {
                team: team.id,
                about: user,
                message: message.clone(),
            };
            tell(txn, commissioner, news).await?;
        }
    }
    Ok(())
}

async fn name_in_league(txn: &DatabaseTransaction, team: TeamId) -> Result<String> {
    let team = super::get(txn, team).await?;
    let league = leagues::get(txn, team.league_id).await?;
    Ok(format!("{} in {}", team.name, league.rules.name))
}

struct ManagerNews {
    team: TeamId,
    about: UserId,
    message: String,
}

/// Sends news that replaces earlier news of the same manager and team.
async fn tell(txn: &DatabaseTransaction, recipient: UserId, news: ManagerNews) -> Result<()> {
    let next_serial = "SELECT nextval('manager_news_serials')::integer";
    let serial = sql::value(txn, next_serial, []).await?;
    let job = Notify {
        to: Recipient::User(recipient),
        kind: Kind::ManagerChanged,
        subject: subject_with_topic(news.team, news.about),
        serial,
        message: news.message,
    };
    queue::enqueue(txn, job).await
}
