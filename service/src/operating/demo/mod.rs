//! AI clubs that play, sell cards and answer people, so that a new server is not an empty room.
//!
//! All that it knows is in the database. Each round does a little of what is missing there, so a round may be
//! cut short anywhere, and any node may run the next.

mod answers;
mod clubs;
mod exhibitions;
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

/// One round, unless another node is in the middle of one.
pub async fn run_round(app: &App) -> Result<()> {
    let turn = app.db.begin().await?;
    if sql::count(
        &turn,
        "SELECT WHERE pg_try_advisory_xact_lock($1)",
        [ROUND_LOCK.into()],
    )
    .await?
        == 0
    {
        return Ok(());
    }
    let mut outcome = Ok(());
    for programme in &PROGRAMMES {
        outcome = outcome.and(run_league_round(app, programme).await);
    }
    turn.commit().await?;
    outcome
}

async fn run_league_round(app: &App, programme: &Programme) -> Result<()> {
    let league = leagues::named(app, programme.league).await?;
    let clubs = Clubs::found(app, league, programme.clubs).await?;
    // A job that fails does not hold up the others.
    [
        exhibitions::schedule(app, &clubs, programme.games).await,
        answers::take_challenges(app, &clubs).await,
        exhibitions::play(app, &clubs, programme.games).await,
        answers::decline_offers(app, &clubs).await,
        market::restock(app, &clubs).await,
    ]
    .into_iter()
    .collect()
}
