//! AI clubs that play, sell cards and answer people, so that a new server is not an empty room.
//!
//! All that it knows is in the database. Each round does a little of what is missing there, so a round may be
//! cut short anywhere, and any node may run the next.

mod answers;
mod clubs;
mod exhibitions;
mod franchise;
mod market;
mod programme;
mod tidy;

use clubs::Clubs;
use programme::{PROGRAMMES, Programme};
use sea_orm::TransactionTrait;
pub use tidy::tidy;

use crate::{App, Result, holdings::leagues, platform::sql};

/// Any number that no other program uses for an advisory lock in this database.
const ROUND_LOCK: i64 = 0x6465_6d6f;

/// Runs one round in each of the demo's leagues, unless another node is in the middle of one.
pub async fn run_round(app: &App) -> Result<()> {
    // This transaction only holds the lock. The work is done in others.
    let lock_holder = app.db.begin().await?;
    let try_lock = "SELECT WHERE pg_try_advisory_xact_lock($1)";
    let has_lock = sql::count(&lock_holder, try_lock, [ROUND_LOCK.into()]).await? > 0;
    if !has_lock {
        return Ok(());
    }
    let mut outcomes = Vec::new();
    for programme in &PROGRAMMES {
        outcomes.push(run_league_round(app, programme).await);
    }
    outcomes.push(franchise::take_next_step(app).await);
    lock_holder.commit().await?;
    outcomes.into_iter().collect()
}

async fn run_league_round(app: &App, programme: &Programme) -> Result<()> {
    let league = leagues::named(app, programme.league).await?;
    let clubs = Clubs::load_or_found(app, league, programme.clubs).await?;
    // A step that fails does not hold up the others. The first error is given once all have run.
    let outcomes = [
        exhibitions::schedule(app, &clubs, programme.games).await,
        answers::accept_challenges(app, &clubs).await,
        exhibitions::play(app, &clubs, programme.games).await,
        answers::decline_offers(app, &clubs).await,
        market::restock(app, &clubs).await,
    ];
    outcomes.into_iter().collect()
}
