//! The leagues and card sets that are built into the program.

use chrono::{DateTime, Utc};
use domain::{card::CardSet, league::LeagueRules};
use entity::id::LeagueId;
use sea_orm::{DatabaseTransaction, FromQueryResult, TransactionTrait};
use sha2::{Digest, Sha256};

use crate::{
    Database, Error, Result,
    holdings::{
        cards,
        leagues::{self, League},
        ledger,
    },
    platform::sql::statement,
};

struct ShippedLeague {
    /// The league's file.
    source: &'static str,
    /// The league's card set, as JSON.
    card_set: &'static str,
}

const SHIPPED: [ShippedLeague; 2] = [
    ShippedLeague {
        source: include_str!("../../../../data/leagues/dynasty.toml"),
        card_set: include_str!("../../../../data/cards/season-2025.json"),
    },
    ShippedLeague {
        source: include_str!("../../../../data/leagues/classic.toml"),
        card_set: include_str!("../../../../data/cards/season-2000.json"),
    },
];

#[derive(FromQueryResult)]
struct NextVersion {
    id: LeagueId,
    version: i32,
}

/// Gives a row only if the league is to have a new version. Nodes that start together wait on that
/// row.
const NEXT_VERSION: &str = "
    INSERT INTO leagues AS old (id, slug, version, shipped_digest, created_at) VALUES ($1, $2, 1, $3, $4)
    ON CONFLICT (slug) DO UPDATE
    SET shipped_digest = $3, version = (SELECT max(version) + 1 FROM league_versions WHERE league_id = old.id)
    WHERE old.shipped_digest <> $3 AND old.shipped_digest = (
        SELECT sha256(convert_to(source, 'UTF8')) FROM league_versions WHERE league_id = old.id AND version = old.version
    )
    RETURNING id, version";

/// The rules and cards of a shipped league, for simulations that have no database.
pub fn shipped(slug: &str) -> Result<Option<(LeagueRules, CardSet)>> {
    for ShippedLeague { source, card_set } in SHIPPED {
        let rules = LeagueRules::parse(source).map_err(Error::internal)?;
        if rules.slug == slug {
            return Ok(Some((rules, serde_json::from_str(card_set)?)));
        }
    }
    Ok(None)
}

/// Adds each league that is missing. One that is there takes a changed file as its next version,
/// unless it has been edited.
pub(crate) async fn install_shipped(db: &Database, now: DateTime<Utc>) -> Result<()> {
    for league in SHIPPED {
        let txn = db.begin().await?;
        league.install(&txn, now).await?;
        txn.commit().await?;
    }
    Ok(())
}

impl ShippedLeague {
    async fn install(&self, txn: &DatabaseTransaction, now: DateTime<Utc>) -> Result<()> {
        let rules = LeagueRules::parse(self.source).map_err(Error::internal)?;
        let digest = Sha256::digest(self.source).to_vec();
        let values = [
            LeagueId::generate().into(),
            rules.slug.as_str().into(),
            digest.into(),
            now.into(),
        ];
        let next = NextVersion::find_by_statement(statement(NEXT_VERSION, values));
        let Some(NextVersion { id, version }) = next.one(txn).await? else {
            return Ok(());
        };

        let league = League { id, version, rules };
        leagues::insert_version(txn, &league, self.source.into(), now).await?;
        if version == 1 {
            ledger::open_league_accounts(txn, id).await?;
        }
        let stored_set = cards::find_set_by_slug(txn, &league.rules.card_set).await?;
        if stored_set.is_none() {
            cards::install_set(txn, serde_json::from_str(self.card_set)?).await?;
        }
        Ok(())
    }
}
