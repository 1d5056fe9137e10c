//! What an email address, a username and a password must be.

use std::collections::HashSet;

use email_address::EmailAddress;
use sea_orm::DbErr;

use crate::{
    Code, Error, UserError,
    platform::{error::broken_constraint, text},
};

const LONGEST_EMAIL: usize = 254;
const LONGEST_PASSWORD: usize = 256;
const OBVIOUS_PASSWORDS: [&str; 6] = [
    "password",
    "12345678",
    "123456789",
    "1234567890",
    "qwertyuiop",
    "baseball",
];

pub(crate) fn email_exists() -> UserError {
    Code::EmailExists.at("email", "An account with this email address exists.")
}

pub(crate) fn username_exists() -> UserError {
    Code::UsernameExists.at("username", "This username is taken.")
}

/// Someone may take an address or a name between its check and its write.
pub(crate) fn taken_meanwhile(error: DbErr) -> Error {
    match broken_constraint(&error) {
        Some("users_email_key") => email_exists().into(),
        Some("users_username_key") => username_exists().into(),
        _ => error.into(),
    }
}

/// The address as it is stored.
pub(crate) fn check_email(email: &str) -> Result<String, UserError> {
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

pub(crate) fn fits_username(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_-.".contains(c)
}

pub(crate) fn check_username(username: &str) -> Result<(), UserError> {
    if (3..=32).contains(&username.len()) && username.chars().all(fits_username) {
        Ok(())
    } else {
        Err(Code::InvalidUsername.at(
            "username",
            "A username is 3 to 32 letters, digits, `_`, `-` or `.`.",
        ))
    }
}

pub(crate) fn check_password(
    field: &str,
    password: &str,
    username: &str,
    email: Option<&str>,
) -> Result<(), UserError> {
    let password = text::plain(field, password, LONGEST_PASSWORD)?;
    let mut guesses = OBVIOUS_PASSWORDS.into_iter().chain([username]).chain(email);
    let is_obvious = guesses.any(|guess| password.eq_ignore_ascii_case(guess));
    if password.chars().count() < 8 {
        Err(Code::WeakPassword.at(field, "Use at least 8 characters."))
    } else if is_obvious || password.chars().collect::<HashSet<_>>().len() < 4 {
        Err(Code::WeakPassword.at(field, "This password is too easy to guess."))
    } else {
        Ok(())
    }
}
