//! What follows from a competition's results, off the request's path: its playoff odds and its news.

mod odds;
mod stories;

use entity::id::CompetitionId;
pub use odds::{OddsByTeam, latest_odds, outcome};
use sea_orm::{ActiveEnum, DatabaseTransaction, TransactionTrait};
use sha2::{Digest, Sha256};

use crate::{
    App, Result,
    league_life::competitions::{self, Competition},
};

/// Brings both up to date. It is safe to run any number of times.
pub async fn update(app: &App, id: CompetitionId) -> Result<()> {
    let Some(row) = competitions::by_ids(app, &[id]).await?.pop() else {
        return Ok(());
    };
    let competition = competitions::whole(app, row).await?;
    stories::reconcile(app, &competition).await?;
    odds::update(app, &competition).await
}

/// A digest of all in a competition that its odds and its news depend on.
fn basis_of(competition: &Competition) -> Result<[u8; 32]> {
    let row = &competition.row;
    let results: Vec<_> = competition
        .fixtures
        .iter()
        .map(|fixture| (fixture.teams(), fixture.result))
        .collect();
    let basis = (
        row.status.to_value(),
        &row.teams,
        &row.seeds,
        row.champion_id,
        results,
    );
    Ok(Sha256::digest(serde_json::to_vec(&basis)?).into())
}

/// Begins a transaction that holds the competition's lock, unless it has changed. A later job is then on its way.
async fn lock_if_unchanged(app: &App, read: &Competition) -> Result<Option<DatabaseTransaction>> {
    let txn = app.db.begin().await?;
    let now = competitions::lock(&txn, read.row.id).await?;
    Ok((basis_of(&now)? == basis_of(read)?).then_some(txn))
}
