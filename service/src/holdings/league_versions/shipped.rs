//! The leagues and card sets that are built into the program.

use chrono::{DateTime, Utc};
use domain::{card::CardSet, league::LeagueRules};
use entity::{id::LeagueId, league_version};
use sea_orm::{ActiveModelTrait, ConnectionTrait, IntoActiveModel, TransactionTrait};
use sha2::{Digest, Sha256};

use crate::{
    Database, Error, Result,
    holdings::{cards, ledger},
    platform::sql::{self, statement},
};

/// Each league's file, and its card set.
const SHIPPED: [(&str, &str); 2] = [
    (
        include_str!("../../../../data/leagues/dynasty.toml"),
        include_str!("../../../../data/cards/season-2025.json"),
    ),
    (
        include_str!("../../../../data/leagues/classic.toml"),
        include_str!("../../../../data/cards/season-2000.json"),
    ),
];

/// Gives a row only if the league is to have a new version. Nodes that start together wait on that row.
const NEXT_VERSION: &str = "
    INSERT INTO leagues AS old (id, slug, version, shipped_digest, created_at) VALUES ($1, $2, 1, $3, $4)
    ON CONFLICT (slug) DO UPDATE
    SET shipped_digest = $3, version = (SELECT max(version) + 1 FROM league_versions WHERE league_id = old.id)
    WHERE old.shipped_digest <> $3 AND old.shipped_digest = (
        SELECT sha256(convert_to(source, 'UTF8')) FROM league_versions WHERE league_id = old.id AND version = old.version
    )
    RETURNING id, version";

/// For simulations, which need no database.
pub fn shipped(slug: &str) -> Result<Option<(LeagueRules, CardSet)>> {
    for (source, card_set) in SHIPPED {
        let rules = LeagueRules::parse(source).map_err(Error::internal)?;
        if rules.slug == slug {
            return Ok(Some((rules, serde_json::from_str(card_set)?)));
        }
    }
    Ok(None)
}

/// Adds each league that is missing. One that is there takes a changed file as its next version, unless it has been edited.
pub(crate) async fn install_shipped(db: &Database, now: DateTime<Utc>) -> Result<()> {
    for (source, card_set) in SHIPPED {
        let rules = LeagueRules::parse(source).map_err(Error::internal)?;
        let digest = Sha256::digest(source).to_vec();
        let txn = db.begin().await?;
        let values = [
            LeagueId::generate().into(),
            rules.slug.into(),
            digest.into(),
            now.into(),
        ];
        if let Some(row) = txn.query_one_raw(statement(NEXT_VERSION, values)).await? {
            let league_id = row.try_get("", "id")?;
            let version = row.try_get("", "version")?;
            league_version::Model {
                league_id,
                version,
                source: source.into(),
                created_at: now,
            }
            .into_active_model()
            .insert(&txn)
            .await?;
            if version == 1 {
                ledger::open_league_accounts(&txn, league_id).await?;
            }
            let set = "SELECT FROM card_sets WHERE slug = $1";
            if sql::count(&txn, set, [rules.card_set.into()]).await? == 0 {
                cards::install_set(&txn, serde_json::from_str(card_set)?).await?;
            }
        }
        txn.commit().await?;
    }
    Ok(())
}
