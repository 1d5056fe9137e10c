//! The GMs that a sheet, a commissioner or the league's own service names by Discord id.
//! Each gets the team as soon as that Discord account has signed in.

use entity::{
    discord_account,
    id::{LeagueId, TeamId, UserId},
    team,
    team_claim::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder,
};

use super::{appointments, seats};
use crate::{
    App, Result,
    people::{accounts::Viewer, roles},
    platform::sql,
};

/// Whether whoever took a claim up still has the team, or may come back to it. One who refused it
/// has neither.
const IS_HELD: &str = "EXISTS (
    SELECT FROM team_managers AS own WHERE own.team_id = team_claims.team_id AND own.user_id = claimed_by
    UNION ALL SELECT FROM departures AS own WHERE own.team_id = team_claims.team_id AND own.user_id = claimed_by)";

/// Names the team's GMs, and says whether anything changed. The caller holds the team's lock.
///
/// If a GM who has the team is no longer named, they lose it, and so does anyone whom they brought
/// in.
pub(crate) async fn set(
    txn: &DatabaseTransaction,
    team: TeamId,
    snowflakes: &[String],
) -> Result<bool> {
    set_keeping(txn, team, snowflakes, &[]).await
}

/// Does what [`set`] does, but `users` stay in any case, since they are GMs who are named as users.
pub(crate) async fn set_keeping(
    txn: &DatabaseTransaction,
    team: TeamId,
    snowflakes: &[String],
    users: &[UserId],
) -> Result<bool> {
    let values = || [team.into(), snowflakes.to_vec().into()];
    let delete =
        "DELETE FROM team_claims WHERE team_id = $1 AND snowflake <> ALL ($2) RETURNING claimed_by";
    let dropped: Vec<Option<UserId>> = sql::column(txn, delete, values()).await?;
    if dropped.iter().any(Option::is_some) {
        let mut staying: Vec<_> = of_team(txn, team).await?.into_iter().flatten().collect();
        staying.extend(users);
        seats::keep_only(txn, team, &staying).await?;
    }
    let add = "INSERT INTO team_claims (team_id, snowflake) SELECT $1, unnest($2::text[])
        ON CONFLICT DO NOTHING";
    let added = sql::execute(txn, add, values()).await?;
    if added > 0 {
        super::closing::reopen(txn, team).await?;
    }
    let known = "SELECT user_id FROM team_claims JOIN discord_accounts USING (snowflake)
        WHERE team_id = $1 AND claimed_by IS NULL";
    for user in sql::column(txn, known, [team.into()]).await? {
        take_up(txn, &[team], user).await?;
    }
    Ok(added > 0 || !dropped.is_empty())
}

/// Drops every claim to the team, and leaves its managers in place.
pub(crate) async fn forget(txn: &DatabaseTransaction, team: TeamId) -> Result<()> {
    Entity::delete_many()
        .filter(Column::TeamId.eq(team))
        .exec(txn)
        .await?;
    Ok(())
}

/// Lets a GM who refused the team, and now asks for it, have it from the next [`set`].
pub(crate) async fn renew(txn: &DatabaseTransaction, team: TeamId, snowflake: &str) -> Result<()> {
    let renew = format!(
        "UPDATE team_claims SET claimed_by = NULL WHERE team_id = $1 AND snowflake = $2 AND NOT {IS_HELD}"
    );
    sql::execute(txn, &renew, [team.into(), snowflake.into()]).await?;
    Ok(())
}

/// The users who have signed in with these Discord accounts.
pub(crate) async fn users_of(
    db: &impl ConnectionTrait,
    snowflakes: &[String],
) -> Result<Vec<UserId>> {
    let accounts = discord_account::Entity::find()
        .filter(discord_account::Column::Snowflake.is_in(snowflakes))
        .all(db)
        .await?;
    Ok(accounts.iter().map(|account| account.user_id).collect())
}

/// An item for each GM who is named: the user, or `None` if they have not signed in yet.
pub(crate) async fn of_team(
    db: &impl ConnectionTrait,
    team: TeamId,
) -> Result<Vec<Option<UserId>>> {
    let claims = read(db, team).await?;
    Ok(claims.iter().map(|claim| claim.claimed_by).collect())
}

/// The Discord ids that are named for the team.
pub(crate) async fn snowflakes(db: &impl ConnectionTrait, team: TeamId) -> Result<Vec<String>> {
    let claims = read(db, team).await?;
    Ok(claims.into_iter().map(|claim| claim.snowflake).collect())
}

async fn read(db: &impl ConnectionTrait, team: TeamId) -> Result<Vec<Model>> {
    let claims = Entity::find().filter(Column::TeamId.eq(team));
    Ok(claims.order_by_asc(Column::Snowflake).all(db).await?)
}

/// The teams that wait for this Discord account.
pub(crate) async fn waiting_for(db: &impl ConnectionTrait, snowflake: &str) -> Result<Vec<TeamId>> {
    let claims = Entity::find()
        .filter(Column::Snowflake.eq(snowflake))
        .filter(Column::ClaimedBy.is_null())
        .all(db)
        .await?;
    Ok(claims.iter().map(|claim| claim.team_id).collect())
}

/// Gives the user `teams`, which wait for their Discord account and are locked. A team that has no
/// room goes on waiting.
pub(crate) async fn take_up(
    txn: &DatabaseTransaction,
    teams: &[TeamId],
    user: UserId,
) -> Result<()> {
    let mark = "UPDATE team_claims SET claimed_by = $2 FROM discord_accounts AS own
        WHERE team_id = $1 AND own.user_id = $2 AND own.snowflake = team_claims.snowflake";
    for &team in teams {
        if appointments::appoint(txn, team, user).await?.is_ok() {
            sql::execute(txn, mark, [team.into(), user.into()]).await?;
        }
    }
    Ok(())
}

/// Whether the user holds a team in the league by a claim. Such a user gets no starter team there.
pub(crate) async fn has_claimed_in(
    db: &impl ConnectionTrait,
    user: UserId,
    league: LeagueId,
) -> Result<bool> {
    let find = format!(
        "SELECT FROM team_claims JOIN teams ON id = team_id WHERE claimed_by = $1 AND league_id = $2 AND {IS_HELD}"
    );
    Ok(sql::count(db, &find, [user.into(), league.into()]).await? > 0)
}

/// The Discord ids that the team waits for. It is `None` for all but a commissioner.
pub async fn awaited(
    app: &App,
    viewer: &Viewer,
    team: &team::Model,
) -> Result<Option<Vec<String>>> {
    if !roles::is_commissioner(app, viewer, team.league_id).await? {
        return Ok(None);
    }
    let claims = read(&app.db, team.id).await?;
    let waiting = claims
        .into_iter()
        .filter(|claim| claim.claimed_by.is_none());
    Ok(Some(waiting.map(|claim| claim.snowflake).collect()))
}
