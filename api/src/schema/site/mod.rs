//! The pages of a league's site. Each is one query, and needs no login.

mod league;
mod news;
mod player;
mod team;

pub(super) use league::LeagueSite;
pub(super) use news::{NewsItem, NewsMutation};
pub(super) use team::TeamSite;
