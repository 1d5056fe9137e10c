//! Gives a user a copy of all their data, or deletes it.

mod deletion;
mod export;

pub use deletion::delete;
pub use export::export;
