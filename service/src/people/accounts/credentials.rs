//! What an email address, a username and a password must be.

use std::{collections::HashSet, ops::RangeInclusive};

use email_address::EmailAddress;
use sea_orm::DbErr;

use crate::{
    Code, Error, UserError,
    platform::{error::broken_constraint, text},
};

const LONGEST_EMAIL: usize = 254;
const USERNAME_LENGTHS: RangeInclusive<usize> = 3..=32;
const SHORTEST_PASSWORD: usize = 8;
const FEWEST_DISTINCT_CHARACTERS: usize = 4;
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

/// Checks an address, and gives it in the form in which it is stored.
pub(crate) fn check_email(email: &str) -> Result<String, UserError> {
    let bare = email_address::Options::default()
        .without_display_text()
        .without_domain_literal()
        .with_required_tld();
    match text::plain("email", email.trim(), LONGEST_EMAIL) {
        Ok(email) if EmailAddress::parse_with_options(email, bare).is_ok() => {
            Ok(email.to_lowercase())
        }
        _ => Err(Code::InvalidEmail.at("email", "This is not an email address.")),
    }
}

/// Whether a username may hold this character.
pub(crate) fn fits_username(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_-.".contains(c)
}

pub(crate) fn check_username(username: &str) -> Result<(), UserError> {
    if USERNAME_LENGTHS.contains(&username.len()) && username.chars().all(fits_username) {
        return Ok(());
    }
    let message = "A username is 3 to 32 letters, digits, `_`, `-` or `.`.";
    Err(Code::InvalidUsername.at("username", message))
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
    let distinct: HashSet<_> = password.chars().collect();
    if password.chars().count() < SHORTEST_PASSWORD {
        let message = format!("Use at least {SHORTEST_PASSWORD} characters.");
        Err(Code::WeakPassword.at(field, message))
    } else if is_obvious || distinct.len() < FEWEST_DISTINCT_CHARACTERS {
        Err(Code::WeakPassword.at(field, "This password is too easy to guess."))
    } else {
        Ok(())
    }
}
