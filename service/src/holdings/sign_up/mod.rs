//! Makes a new user together with their first team, by email or by Discord.

pub mod discord;
mod register;

pub use register::{FirstTeam, Registration, Start, register, register_for};
pub(crate) use register::{NewUser, SignInMethod};
