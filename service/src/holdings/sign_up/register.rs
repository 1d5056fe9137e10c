//! Registration by email and password, and the making of a new user, which a Discord sign-in
//! shares.

use domain::progression::Counter;
use entity::{
    id::{TeamId, UserId},
    user::{self, Role},
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, IntoActiveModel, TransactionTrait};

use crate::{
    App, Error, Result,
    holdings::{
        leagues::{self, admission::Applicant},
        membership::Founding,
    },
    people::{
        accounts::{
            self, Session,
            credentials::{self, check_email, check_password, check_username},
            sessions,
        },
        counters,
    },
    platform::text,
};

pub struct Registration {
    pub email: String,
    pub username: String,
    pub password: String,
    pub team: FirstTeam,
}

/// The team that a new user starts with. By default it is in the default league, and has the user's
/// name.
pub struct FirstTeam {
    pub league: Option<String>,
    pub name: Option<String>,
}

impl FirstTeam {
    /// Gives `None` if the user names no league and the default one is closed to them, since they
    /// need an account to be invited.
    async fn prepare(
        self,
        app: &App,
        username: &str,
        method: SignInMethod,
    ) -> Result<Option<Founding>> {
        let name = text::name("teamName", self.name.as_deref().unwrap_or(username))?;
        let league = match &self.league {
            Some(slug) => leagues::named(app, slug).await?,
            None => leagues::default(app).await?,
        };
        let applicant = Applicant {
            has_discord: method == SignInMethod::Discord,
            is_invited: false,
        };
        match applicant.check(league.rules.membership) {
            Ok(()) => {
                let founding = Founding::prepare(app, TeamId::generate(), league, name).await?;
                Ok(Some(founding))
            }
            Err(_) if self.league.is_none() => Ok(None),
            Err(refusal) => Err(refusal.into()),
        }
    }
}

/// Makes the user, their main team with its coins, cards and deck, and a session, or none of them.
pub async fn register(app: &App, input: Registration) -> Result<Session> {
    register_for(app, input, Start::WithTeam).await
}

/// What a new account starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    WithTeam,
    /// This is for someone who is to be invited to a league, or given a team that is in it already.
    AccountOnly,
}

/// Does what [`register`] does, with or without the team.
pub async fn register_for(app: &App, input: Registration, start: Start) -> Result<Session> {
    let Registration {
        email,
        username,
        password,
        team,
    } = input;
    let weakness = check_password("password", &password, &username, Some(&email)).err();
    let email = check_email(&email);
    let faults = [
        email.clone().err(),
        check_username(&username).err(),
        weakness,
        team.name
            .as_deref()
            .and_then(|name| text::name("teamName", name).err()),
    ];
    Error::refuse_any(faults.into_iter().flatten())?;
    let email = email?;

    let team = (start == Start::WithTeam).then_some(team);
    let mut newcomer = NewUser::prepare(app, username, team, SignInMethod::Email).await?;
    require_unused(app, &email, &newcomer.user.username).await?;
    newcomer.user.email = Some(email);
    newcomer.user.password_hash = Some(app.people.passwords.hash(password).await?);

    let txn = app.db.begin().await?;
    let user = newcomer.admit(&txn).await?;
    let session = sessions::open(app, &txn, &user).await?;
    txn.commit().await?;
    Ok(session)
}

async fn require_unused(app: &App, email: &str, username: &str) -> Result<()> {
    let mut taken = Vec::new();
    if accounts::by_email(app, email).await?.is_some() {
        taken.push(credentials::email_exists());
    }
    if accounts::by_username(app, username).await?.is_some() {
        taken.push(credentials::username_exists());
    }
    Error::refuse_any(taken)
}

/// How a newcomer signs in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SignInMethod {
    Email,
    Discord,
}

/// A user and their main team, ready to be written.
pub(crate) struct NewUser {
    user: user::Model,
    founding: Option<Founding>,
}

impl NewUser {
    pub async fn prepare(
        app: &App,
        username: String,
        team: Option<FirstTeam>,
        method: SignInMethod,
    ) -> Result<Self> {
        let founding = match team {
            Some(team) => team.prepare(app, &username, method).await?,
            None => None,
        };
        let user = user::Model {
            id: UserId::generate(),
            username,
            email: None,
            is_email_confirmed: false,
            pending_email: None,
            password_hash: None,
            role: Role::Player,
            xp: 0,
            level: 1,
            created_at: app.clock.now(),
            banned_at: None,
            shares_telemetry: true,
            deleted_at: None,
            display_name: None,
        };
        Ok(Self { user, founding })
    }

    pub async fn admit(self, txn: &DatabaseTransaction) -> Result<user::Model> {
        let user = self.user.into_active_model().insert(txn).await;
        let user = user.map_err(credentials::taken_meanwhile)?;
        counters::count(txn, user.id, Counter::Logins, 1, user.created_at).await?;
        if let Some(founding) = self.founding {
            founding.found(txn, user.id, user.created_at).await?;
        }
        Ok(user)
    }
}
