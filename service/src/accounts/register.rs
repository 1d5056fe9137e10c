use std::collections::HashSet;

use domain::progression::Counter;
use email_address::EmailAddress;
use entity::{
    id::{TeamId, UserId},
    user::{self, Role},
};
use sea_orm::{ActiveModelTrait, IntoActiveModel, TransactionTrait};

use super::{Session, sessions};
use crate::{
    App, Code, Error, Result, UserError, error::broken_constraint, leagues, progression,
    teams::Founding, text,
};

const LONGEST_EMAIL: usize = 254;
const OBVIOUS_PASSWORDS: [&str; 6] =
    ["password", "12345678", "123456789", "1234567890", "qwertyuiop", "baseball"];

pub struct Registration {
    pub email: String,
    pub username: String,
    pub password: String,
    pub league: Option<String>,
    pub team_name: Option<String>,
}

/// Makes the user, their main team with its coins, cards and deck, and a session, or none of them.
pub async fn register(app: &App, input: Registration) -> Result<Session> {
    let email = check_email(&input.email);
    let team_name = input.team_name.as_deref().map(|name| text::name("teamName", name)).transpose();
    let faults = [
        email.clone().err(),
        check_username(&input.username).err(),
        check_password(&input).err(),
        team_name.clone().err(),
    ];
    Error::refuse_any(faults.into_iter().flatten())?;
    let (email, team_name) = (email?, team_name?.unwrap_or_else(|| input.username.clone()));

    let league =
        leagues::named(app, input.league.as_deref().unwrap_or(leagues::DEFAULT_LEAGUE)).await?;
    let taken = [
        super::by_email(app, &email).await?.map(|_| email_exists()),
        super::by_username(app, &input.username).await?.map(|_| username_exists()),
    ];
    Error::refuse_any(taken.into_iter().flatten())?;
    let password_hash = Some(app.passwords.hash(input.password).await?);
    let founding = Founding::prepare(app, TeamId::generate(), league, team_name).await?;

    let (txn, now, id) = (app.db.begin().await?, app.clock.now(), UserId::generate());
    let user = user::Model {
        id,
        username: input.username,
        email: Some(email),
        password_hash,
        role: Role::Player,
        xp: 0,
        level: 1,
        created_at: now,
    };
    // Someone may have taken either while the password was being hashed.
    user.into_active_model().insert(&txn).await.map_err(|error| {
        match broken_constraint(&error) {
            Some("users_email_key") => email_exists().into(),
            Some("users_username_key") => username_exists().into(),
            _ => Error::from(error),
        }
    })?;
    progression::count(&txn, id, Counter::Logins, 1, now).await?;
    founding.found(&txn, id, now).await?;
    let session = sessions::open(app, &txn, id).await?;
    txn.commit().await?;
    Ok(session)
}

fn email_exists() -> UserError {
    Code::EmailExists.at("email", "An account with this email address exists.")
}

fn username_exists() -> UserError {
    Code::UsernameExists.at("username", "This username is taken.")
}

/// The address as it is stored.
pub(super) fn check_email(email: &str) -> Result<String, UserError> {
    let bare = email_address::Options::default()
        .without_display_text()
        .without_domain_literal()
        .with_required_tld();
    let email = text::plain("email", email.trim(), LONGEST_EMAIL)
        .ok()
        .filter(|email| EmailAddress::parse_with_options(email, bare).is_ok());
    email
        .map(str::to_lowercase)
        .ok_or_else(|| Code::InvalidEmail.at("email", "This is not an email address."))
}

pub(super) fn check_username(username: &str) -> Result<(), UserError> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
    if (3..=32).contains(&username.len()) && username.bytes().all(is_allowed) {
        Ok(())
    } else {
        Err(Code::InvalidUsername
            .at("username", "A username is 3 to 32 letters, digits, `_`, `-` or `.`."))
    }
}

fn check_password(input: &Registration) -> Result<(), UserError> {
    let password = text::plain("password", &input.password, 256)?;
    let is_obvious = OBVIOUS_PASSWORDS
        .into_iter()
        .chain([input.username.as_str(), &input.email])
        .any(|guess| password.eq_ignore_ascii_case(guess));
    if password.chars().count() < 8 {
        Err(Code::WeakPassword.at("password", "Use at least 8 characters."))
    } else if is_obvious || password.chars().collect::<HashSet<_>>().len() < 4 {
        Err(Code::WeakPassword.at("password", "This password is too easy to guess."))
    } else {
        Ok(())
    }
}
