//! The leagues and card sets that are built into the program.

use chrono::{DateTime, Utc};
use domain::{card::CardSet, league::LeagueRules};
use entity::{id::LeagueId, league, league_version};
use sea_orm::{ActiveModelTrait, EntityTrait, IntoActiveModel, TransactionTrait, TryInsertResult};

use crate::{Database, Error, Result, cards, ledger};

/// Each league's file, and its card set.
const SHIPPED: [(&str, &str); 2] = [
    (
        include_str!("../../../data/leagues/dynasty.toml"),
        include_str!("../../../data/cards/season-2025.json"),
    ),
    (
        include_str!("../../../data/leagues/classic.toml"),
        include_str!("../../../data/cards/season-2000.json"),
    ),
];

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

/// A league that is there already is left alone: its commissioner may have changed it.
pub(crate) async fn install_shipped(db: &Database, now: DateTime<Utc>) -> Result<()> {
    for (source, card_set) in SHIPPED {
        let slug = LeagueRules::parse(source).map_err(Error::internal)?.slug;
        let (id, txn) = (LeagueId::generate(), db.begin().await?);
        let insert = league::Entity::insert(
            league::Model { id, slug, version: 1, created_at: now }.into_active_model(),
        );
        if let TryInsertResult::Inserted(1) = insert
            .on_conflict_do_nothing_on([league::Column::Slug])
            .exec_without_returning(&txn)
            .await?
        {
            league_version::Model {
                league_id: id,
                version: 1,
                source: source.into(),
                created_at: now,
            }
            .into_active_model()
            .insert(&txn)
            .await?;
            ledger::open_league_accounts(&txn, id).await?;
            cards::install_set(&txn, serde_json::from_str(card_set)?).await?;
        }
        txn.commit().await?;
    }
    Ok(())
}
