//! Dugout's use cases. Each is one transaction, and nothing else writes to the database.
//!
//! The modules stand on floors. A module may use the floors below it, and its own floor as long as that makes no
//! cycle. What a lower floor must tell a higher one, it records as data. From the top:
//!
//! 1. [`operating`]
//! 2. [`league_life`]
//! 3. [`games`]
//! 4. [`economy`]
//! 5. [`holdings`]
//! 6. [`people`]
//! 7. [`platform`]
//!
//! Every use case takes an [`App`], which holds the state of each floor.

mod app;
mod compat;
pub mod economy;
pub mod games;
pub mod holdings;
pub mod league_life;
pub mod operating;
pub mod people;
pub mod platform;

pub use app::{App, Options};
#[doc(hidden)]
pub use compat::root::*;
pub use operating::start_up::prepare;
pub use platform::{
    clock::Clock,
    database::{Database, connect},
    error::{Code, Error, Result, UserError},
    images::ImageHosts,
    mail::Mailer,
    outbound::{AllowedHost, set_up_tls},
    site::Site,
    state::NodeKind,
};
