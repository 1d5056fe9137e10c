//! Stores and reads the versions of a league: each one's file as it was written, and the full rules
//! that it plays by.

use std::sync::LazyLock;

use chrono::{DateTime, Utc};
use domain::league::{LeagueRules, stored};
use entity::{id::LeagueId, league, league_rules, league_version};
use moka::sync::Cache;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait,
    FromQueryResult, IntoActiveModel, JoinType, QueryFilter, QuerySelect, RelationTrait, Select,
    sea_query::Expr,
};

use super::{League, MOST_LEAGUES};
use crate::{Code, Database, Error, Result, platform::sql};

const MOST_VERSIONS: i32 = 10_000;

/// Stores `league` as its current version. `source` is the file that its rules came from.
pub(crate) async fn add_version(
    txn: &DatabaseTransaction,
    league: &League,
    source: String,
    now: DateTime<Utc>,
) -> Result<()> {
    if league.version > MOST_VERSIONS {
        let message = format!("A league may have {MOST_VERSIONS} versions.");
        return Err(Code::LimitReached.at("", message).into());
    }
    insert_version(txn, league, source, now).await?;
    league::Entity::update_many()
        .col_expr(league::Column::Version, Expr::value(league.version))
        .filter(league::Column::Id.eq(league.id))
        .exec(txn)
        .await?;
    Ok(())
}

/// Stores a version's file and rules. The caller makes it the league's current version.
pub(crate) async fn insert_version(
    txn: &DatabaseTransaction,
    league: &League,
    source: String,
    now: DateTime<Utc>,
) -> Result<()> {
    let file = league_version::Model {
        league_id: league.id,
        version: league.version,
        source,
        created_at: now,
    };
    file.into_active_model().insert(txn).await?;
    insert_rules(txn, league).await
}

/// Nodes that start together may each fill in the same version, so a row that is there already
/// stays.
async fn insert_rules(db: &impl ConnectionTrait, league: &League) -> Result<()> {
    let row = league_rules::Model {
        league_id: league.id,
        version: league.version,
        format: stored::FORMAT,
        rules: stored::write(&league.rules).map_err(Error::internal)?,
    };
    sql::insert_if_absent(db, row.into_active_model()).await?;
    Ok(())
}

/// Stores the full rules of each version that has only its file. A file that cannot be read is
/// logged and passed over.
pub(crate) async fn store_missing_rules(db: &Database) -> Result<()> {
    let missing: Vec<(LeagueId, i32)> = join_rules(league_version::Entity::find())
        .filter(league_rules::Column::Format.is_null())
        .select_only()
        .columns([
            league_version::Column::LeagueId,
            league_version::Column::Version,
        ])
        .into_tuple()
        .all(db)
        .await?;
    for (id, version) in missing {
        if let Some(league) = find_version(db, id, version).await?.decode_or_log() {
            insert_rules(db, &league).await?;
        }
    }
    Ok(())
}

/// The league with the rules that it had at `version`.
pub(crate) async fn as_of(db: &impl ConnectionTrait, id: LeagueId, version: i32) -> Result<League> {
    find_version(db, id, version).await?.decode()
}

/// The file of a version that is known to exist.
pub(crate) async fn source(
    db: &impl ConnectionTrait,
    id: LeagueId,
    version: i32,
) -> Result<String> {
    let row = league_version::Entity::find_by_id((id, version))
        .one(db)
        .await?;
    Ok(row.ok_or_else(|| missing_version(id, version))?.source)
}

/// The leagues that `query` finds. It fails if any of them cannot be read.
pub(super) async fn load(
    db: &impl ConnectionTrait,
    query: Select<league::Entity>,
) -> Result<Vec<League>> {
    let versions = StoredVersion::read(db, query.inner_join(league_version::Entity)).await?;
    versions.into_iter().map(StoredVersion::decode).collect()
}

/// The leagues that `query` finds, less any that cannot be read, so that one damaged league hides
/// no other.
pub(super) async fn load_readable(
    db: &impl ConnectionTrait,
    query: Select<league::Entity>,
) -> Result<Vec<League>> {
    let versions = StoredVersion::read(db, query.inner_join(league_version::Entity)).await?;
    Ok(versions
        .into_iter()
        .filter_map(StoredVersion::decode_or_log)
        .collect())
}

async fn find_version(
    db: &impl ConnectionTrait,
    id: LeagueId,
    version: i32,
) -> Result<StoredVersion> {
    let query = league_version::Entity::find_by_id((id, version));
    let found = StoredVersion::read(db, query).await?.pop();
    found.ok_or_else(|| missing_version(id, version))
}

fn missing_version(id: LeagueId, version: i32) -> Error {
    Error::missing(format!("version {version} of {id}"))
}

fn join_rules<E: EntityTrait>(versions: Select<E>) -> Select<E> {
    versions.join_rev(JoinType::LeftJoin, league_rules::Relation::Version.def())
}

#[derive(FromQueryResult)]
struct StoredVersion {
    league_id: LeagueId,
    version: i32,
    /// This is `None` if an older release stored the version and no node has started since. `text`
    /// is then its file.
    format: Option<i16>,
    text: String,
}

impl StoredVersion {
    /// `versions` selects from the table of versions, or has joined it.
    async fn read<E: EntityTrait>(
        db: &impl ConnectionTrait,
        versions: Select<E>,
    ) -> Result<Vec<Self>> {
        let query = join_rules(versions)
            .select_only()
            .columns([
                league_version::Column::LeagueId,
                league_version::Column::Version,
            ])
            .column(league_rules::Column::Format)
            .expr_as(Expr::cust("coalesce(rules, source)"), "text");
        Ok(query.into_model().all(db).await?)
    }

    fn decode(self) -> Result<League> {
        /// The key is all that the rules are decoded from, so an entry cannot be stale.
        static DECODED: LazyLock<Cache<(Option<i16>, String), LeagueRules>> =
            LazyLock::new(|| Cache::new(2 * MOST_LEAGUES));

        let key = (self.format, self.text);
        let rules = DECODED.try_get_with_by_ref(&key, || match &key {
            (Some(format), rules) => stored::read(*format, rules),
            (None, file) => stored::read_bare_file(file),
        });
        let id = self.league_id;
        let version = self.version;
        match rules {
            Ok(rules) => Ok(League { id, version, rules }),
            Err(error) => Err(Error::internal(format!(
                "version {version} of {id}: {error}"
            ))),
        }
    }

    fn decode_or_log(self) -> Option<League> {
        self.decode()
            .inspect_err(|error| tracing::error!(%error, "a league cannot be read"))
            .ok()
    }
}
