//! Signing in with Discord, and linking it to an account. Only the snowflake ever matches the two.

mod consent;

use consent::Consent;
pub use consent::{Departure, come_back, depart};
use entity::{
    discord_account::{self, Column},
    id::{TeamId, UserId},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    TransactionTrait, sea_query::OnConflict,
};

use super::{
    FirstTeam, Start,
    register::{NewUser, SignInMethod},
};
use crate::{
    App, Code, Error, Result,
    holdings::teams::{self, claims},
    people::accounts::{
        self, Session, Viewer,
        credentials::{check_username, fits_username},
        proof::Reauthentication,
        sessions, tickets,
    },
    platform::{discord::Identity, sql},
};

/// A username that is made from a Discord name keeps this much of it, which leaves room for a
/// number.
const LONGEST_STEM: usize = 25;

/// What a front end sends to finish a Discord sign-in.
pub struct SignIn {
    pub code: String,
    pub verifier: Option<String>,
    /// The username and the team are used only for a user who is new.
    pub username: Option<String>,
    pub team: FirstTeam,
}

/// Opens a session, and first makes an account if the Discord user has none. A user whom a team
/// waits for gets that team, and no starter team.
pub async fn sign_in(app: &App, input: SignIn) -> Result<Session> {
    sign_in_for(app, input, Start::WithTeam).await
}

/// Does what [`sign_in`] does, with or without a team for a user who is new.
pub async fn sign_in_for(app: &App, input: SignIn, start: Start) -> Result<Session> {
    let verifier = input.verifier.as_deref();
    let identity = Consent::identity(tickets::peek(app, &input.code).await?, verifier)?;
    let newcomer = match owner(&app.db, &identity).await? {
        Some(_) => None,
        None => {
            let username = match input.username {
                Some(username) => {
                    check_username(&username)?;
                    username
                }
                None => free_username(app, &identity).await?,
            };
            let is_awaited = !claims::waiting_for(&app.db, &identity.id).await?.is_empty();
            let team = (start == Start::WithTeam && !is_awaited).then_some(input.team);
            Some(NewUser::prepare(app, username, team, SignInMethod::Discord).await?)
        }
    };

    let txn = app.db.begin().await?;
    let (identity, waiting) = redeem(app, &txn, &input.code, verifier).await?;
    let user = match (owner(&txn, &identity).await?, newcomer) {
        (Some(user), _) => accounts::lock(&txn, user).await?,
        (None, Some(newcomer)) => newcomer.admit(&txn).await?,
        (None, None) => return Err(Error::Unavailable("unlinked during a sign-in".into())),
    };
    save(&txn, user.id, identity).await?;
    claims::take_up(&txn, &waiting, user.id).await?;
    let session = sessions::open(app, &txn, &user).await?;
    txn.commit().await?;
    Ok(session)
}

/// Links a Discord account to the viewer's, and gives them the teams that wait for it.
pub async fn link(
    app: &App,
    viewer: &Viewer,
    code: &str,
    verifier: &str,
    password: Option<String>,
) -> Result<()> {
    let proof = Reauthentication::check(app, viewer, "password", password).await?;
    let txn = app.db.begin().await?;
    let (identity, waiting) = redeem(app, &txn, code, Some(verifier)).await?;
    proof.lock(&txn).await?;
    let linked = discord_account::Entity::find_by_id(viewer.user)
        .one(&txn)
        .await?;
    let refuse = |message| Err(Code::DiscordAlreadyLinked.at("code", message).into());
    if linked.is_some_and(|linked| linked.snowflake != identity.id) {
        return refuse("You have another Discord account linked. Unlink it first.");
    }
    let owner = owner(&txn, &identity).await?;
    if owner.is_some_and(|owner| owner != viewer.user) {
        return refuse("This Discord account belongs to another user.");
    }
    save(&txn, viewer.user, identity).await?;
    claims::take_up(&txn, &waiting, viewer.user).await?;
    Ok(txn.commit().await?)
}

/// Unlinks Discord, and ends the other sessions, which that Discord account may have opened.
pub async fn unlink(app: &App, viewer: &Viewer, password: Option<String>) -> Result<()> {
    let user = accounts::get(&app.db, viewer.user).await?;
    if user.password_hash.is_none() {
        let message =
            "Set a password before you unlink Discord, or you would have no way to sign in.";
        return Err(Code::PasswordRequired.at("", message).into());
    }
    let proof = Reauthentication::check(app, viewer, "password", password).await?;
    let txn = app.db.begin().await?;
    proof.lock(&txn).await?;
    discord_account::Entity::delete_by_id(user.id)
        .exec(&txn)
        .await?;
    sessions::end_all(&txn, user.id, viewer.session_id()).await?;
    Ok(txn.commit().await?)
}

pub async fn account_of(app: &App, user: UserId) -> Result<Option<discord_account::Model>> {
    Ok(discord_account::Entity::find_by_id(user)
        .one(&app.db)
        .await?)
}

/// Uses up the code, and gives its identity with the teams that wait for it.
///
/// It locks those teams, and the snowflake, so that two sign-ins at once make one account.
async fn redeem(
    app: &App,
    txn: &DatabaseTransaction,
    code: &str,
    verifier: Option<&str>,
) -> Result<(Identity, Vec<TeamId>)> {
    let identity = Consent::identity(tickets::redeem(app, txn, code).await?, verifier)?;
    sql::lock_name(txn, &identity.id).await?;
    let waiting = claims::waiting_for(txn, &identity.id).await?;
    teams::lock(txn, &waiting).await?;
    Ok((identity, waiting))
}

async fn owner(db: &impl ConnectionTrait, identity: &Identity) -> Result<Option<UserId>> {
    let account = discord_account::Entity::find().filter(Column::Snowflake.eq(&identity.id));
    Ok(account.one(db).await?.map(|account| account.user_id))
}

async fn save(txn: &DatabaseTransaction, user_id: UserId, identity: Identity) -> Result<()> {
    let account = discord_account::Model {
        user_id,
        snowflake: identity.id,
        username: identity.username,
        display_name: identity.global_name,
        avatar: identity.avatar,
        direct_channel_id: None,
    };
    let mut refresh = OnConflict::column(Column::UserId);
    refresh.update_columns([Column::Username, Column::DisplayName, Column::Avatar]);
    let upsert = discord_account::Entity::insert(account.into_active_model()).on_conflict(refresh);
    upsert.exec_without_returning(txn).await?;
    Ok(())
}

/// The user's name on Discord, with a number if it is taken or too short.
async fn free_username(app: &App, identity: &Identity) -> Result<String> {
    let letters = deunicode::deunicode(&identity.username);
    let stem: String = letters
        .chars()
        .filter(|&c| fits_username(c))
        .take(LONGEST_STEM)
        .collect();
    if check_username(&stem).is_ok() && accounts::by_username(app, &stem).await?.is_none() {
        return Ok(stem);
    }
    let stem = if stem.is_empty() { "manager" } else { &stem };
    Ok(format!("{stem}-{}", rand::random_range(100_000..1_000_000)))
}
