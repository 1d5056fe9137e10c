//! Makes a database ready for a node.

use crate::{
    Clock, Database, Result,
    holdings::{league_versions, leagues},
};

/// Migrates the database, and loads whichever of the shipped leagues and card sets it lacks.
pub async fn prepare(db: &Database) -> Result<()> {
    migration::run(db).await?;
    leagues::store_missing_rules(db).await?;
    league_versions::install_shipped(db, Clock::default().now()).await
}
