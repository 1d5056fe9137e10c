//! Users: their accounts, roles and achievements, and the news that reaches them.

pub mod accounts;
pub mod admin_log;
pub(crate) mod counters;
pub mod inbox;
pub mod jobs;
pub(crate) mod recent_requests;
pub mod roles;
pub(crate) mod state;
pub mod tutorial;
pub mod unsubscribe;
