//! The leagues and card sets that are built into the program.

use chrono::{DateTime, Utc};
use domain::{card::CardSet, league::LeagueRules};
use entity::{card_set, id::LeagueId};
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

/// Each league's file.
const LEAGUES: [&str; 2] = [
    include_str!("../../../../data/leagues/dynasty.toml"),
    include_str!("../../../../data/leagues/classic.toml"),
];

/// Each card set's slug, and its JSON. An edition stays for as long as a league's file may name it.
const CARD_SETS: [(&str, &str); 4] = [
    (
        "season-2025",
        include_str!("../../../../data/cards/season-2025.json"),
    ),
    (
        "season-2000",
        include_str!("../../../../data/cards/season-2000.json"),
    ),
    (
        "season-2025-2",
        include_str!("../../../../data/cards/season-2025-2.json"),
    ),
    (
        "season-2000-2",
        include_str!("../../../../data/cards/season-2000-2.json"),
    ),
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
    for source in LEAGUES {
        let mut rules = LeagueRules::parse(source).map_err(Error::internal)?;
        let card_set = CARD_SETS.iter().find(|(slug, _)| *slug == rules.card_set);
        if rules.slug == slug
            && let Some((_, json)) = card_set
        {
            let set: CardSet = serde_json::from_str(json)?;
            rules.take_era(set.era);
            return Ok(Some((rules, set)));
        }
    }
    Ok(None)
}

/// Adds each card set and league that is missing.
///
/// A league that is there takes a changed file as its next version, unless it has been edited or
/// would then play by other rules.
pub(crate) async fn install_shipped(db: &Database, now: DateTime<Utc>) -> Result<()> {
    for (slug, json) in CARD_SETS {
        if cards::find_set_by_slug(db, slug).await?.is_none() {
            install_set(db, slug, json).await?;
        }
        install_real_lines(db, slug, json).await?;
    }
    for source in LEAGUES {
        let txn = db.begin().await?;
        install_league(&txn, source, now).await?;
        txn.commit().await?;
    }
    Ok(())
}

async fn install_set(db: &Database, slug: &str, json: &str) -> Result<()> {
    let txn = db.begin().await?;
    // Another node may be starting at the same moment.
    cards::lock_sets(&txn).await?;
    if cards::find_set_by_slug(&txn, slug).await?.is_none() {
        cards::install_set(&txn, serde_json::from_str(json)?).await?;
    }
    Ok(txn.commit().await?)
}

async fn install_real_lines(db: &Database, slug: &str, json: &str) -> Result<()> {
    // A league may have taken the slug for a set of its own, before a release shipped one by it.
    if let Some(set) = cards::find_set_by_slug(db, slug).await?
        && set.league_id.is_none()
        && !cards::real_lines::exist_for(db, set.id).await?
        && let Some(almanac) = serde_json::from_str::<CardSet>(json)?.almanac
    {
        cards::real_lines::store(db, set.id, &almanac.lines).await?;
    }
    Ok(())
}

async fn install_league(txn: &DatabaseTransaction, source: &str, now: DateTime<Utc>) -> Result<()> {
    let mut rules = LeagueRules::parse(source).map_err(Error::internal)?;
    let set = cards::find_set_by_slug(txn, &rules.card_set).await?;
    rules.take_era(set.as_ref().and_then(card_set::Model::era));
    match leagues::find_by_slug(txn, &rules.slug).await {
        Ok(None) => {}
        Ok(Some(stored)) if stored.rules != rules && stored.rules.plays_like(&rules) => {}
        // A league that cannot be read is reported where it is used, and must not stop the others.
        Ok(Some(_)) | Err(_) => return Ok(()),
    }

    let values = [
        LeagueId::generate().into(),
        rules.slug.as_str().into(),
        Sha256::digest(source).to_vec().into(),
        now.into(),
    ];
    let next = NextVersion::find_by_statement(statement(NEXT_VERSION, values));
    let Some(NextVersion { id, version }) = next.one(txn).await? else {
        return Ok(());
    };
    let league = League { id, version, rules };
    leagues::insert_version(txn, &league, source.into(), now).await?;
    if version == 1 {
        ledger::open_league_accounts(txn, id).await?;
    }
    Ok(())
}
