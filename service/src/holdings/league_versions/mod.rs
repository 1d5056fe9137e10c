//! A league's rules change by getting a new version. The old ones stay, and games keep theirs.

pub mod form;
mod shipped;

use chrono::{DateTime, Utc};
use domain::league::{LeagueRules, Mistake};
use entity::{
    admin_entry::Action,
    card_set,
    id::LeagueId,
    league,
    league_version::{Column, Entity, Model},
};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Select, TransactionTrait,
};
pub(crate) use shipped::install_shipped;
pub use shipped::shipped;

use crate::{
    App, Code, Error, Result, UserError,
    holdings::{
        cards,
        leagues::{self, League, MOST_LEAGUES, upstream_key},
        ledger, rosters,
    },
    people::{accounts::Viewer, admin_log::Official},
    platform::paging::{Page, PageRequest},
};

/// Which league a file may be for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The file is for the league that has its slug, or else for a new one.
    Any,
    New,
    Only(LeagueId),
}

impl Target {
    /// `existing` is the league that has the file's slug.
    fn check(self, existing: Option<&League>, source: &str) -> Result<(), UserError> {
        let existing = existing.map(|league| league.id);
        match self {
            Self::New if existing.is_some() => Err(mistake(
                Code::LeagueExists,
                source,
                "slug",
                "belongs to another league",
            )),
            Self::Only(id) if existing != Some(id) => {
                Err(mistake(Code::InvalidRules, source, "slug", "cannot change"))
            }
            _ => Ok(()),
        }
    }
}

/// A new file for a league.
#[derive(Default)]
pub struct Change {
    pub source: String,
    /// The version that was edited, so that nobody's change is overwritten unseen.
    pub base_version: Option<i32>,
    pub is_dry_run: bool,
}

/// The outcome of a [`Change`].
pub struct Applied {
    /// After a dry run, this is the league as it would be.
    pub league: League,
    pub is_changed: bool,
}

/// Makes the file the league's next version, unless it equals the current one.
pub async fn apply(app: &App, by: Official, target: Target, change: Change) -> Result<Applied> {
    apply_as(app, by, target, change, None, "Applied new rules").await
}

/// Gives the league as it then stands, which after a dry run is as it was.
pub async fn apply_as_commissioner(
    app: &App,
    viewer: &Viewer,
    id: LeagueId,
    change: Change,
) -> Result<League> {
    let (old, by) = leagues::run_by(app, viewer, id).await?;
    let is_dry_run = change.is_dry_run;
    let applied = apply(app, by, Target::Only(id), change).await?;
    Ok(if is_dry_run { old } else { applied.league })
}

/// Makes an earlier file the next version, so that a rollback can itself be rolled back.
pub async fn roll_back(app: &App, by: Official, id: LeagueId, version: i32) -> Result<Applied> {
    let change = Change {
        source: source_of(app, id, version).await?,
        ..Change::default()
    };
    let earlier = leagues::as_of(&app.db, id, version).await?;
    let log_prefix = format!("Rolled back to version {version}");
    apply_as(
        app,
        by,
        Target::Only(id),
        change,
        Some(earlier),
        &log_prefix,
    )
    .await
}

/// The file of one version, as it was written.
pub async fn source_of(app: &App, id: LeagueId, version: i32) -> Result<String> {
    match Entity::find_by_id((id, version)).one(&app.db).await? {
        Some(row) => Ok(row.source),
        None => Err(Code::InvalidInput
            .at("version", "The league has no such version.")
            .into()),
    }
}

/// `restored` is the version that a rollback goes back to.
async fn apply_as(
    app: &App,
    by: Official,
    target: Target,
    change: Change,
    restored: Option<League>,
    log_prefix: &str,
) -> Result<Applied> {
    let txn = app.db.begin().await?;
    let is_dry_run = change.is_dry_run;
    let applied = apply_within(app, &txn, by, target, change, restored, log_prefix).await?;
    if !is_dry_run {
        txn.commit().await?;
    }
    Ok(applied)
}

/// Stores a new league in the caller's transaction.
pub(crate) async fn create_within(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    source: String,
) -> Result<League> {
    let change = Change {
        source,
        ..Change::default()
    };
    Ok(apply_within(
        app,
        txn,
        by,
        Target::New,
        change,
        None,
        "Founded the league",
    )
    .await?
    .league)
}

async fn apply_within(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    target: Target,
    change: Change,
    restored: Option<League>,
    log_prefix: &str,
) -> Result<Applied> {
    let Change {
        source,
        base_version,
        ..
    } = change;
    let mut rules = LeagueRules::parse(&source)
        .map_err(|error| Error::Refused(error.0.into_iter().map(user_error).collect()))?;
    let now = app.clock.now();
    cards::lock_sets(txn).await?;
    let old = leagues::find_by_slug(txn, &rules.slug).await?;
    target.check(old.as_ref(), &source)?;
    if let Some(old) = &old {
        if leagues::source(txn, old.id, old.version).await? == source {
            return Ok(Applied {
                league: old.clone(),
                is_changed: false,
            });
        }
        if rules.kind != old.rules.kind {
            return Err(mistake(Code::InvalidRules, &source, "kind", "cannot change").into());
        }
        if base_version.is_some_and(|base| base != old.version) {
            let message = format!(
                "The rules have changed meanwhile, and are at version {}.",
                old.version
            );
            return Err(Code::StaleRules.at("baseVersion", message).into());
        }
    }

    if let Some(earlier) = restored.as_ref().or(old.as_ref()) {
        rules.keep_rest_rule(&source, &earlier.rules);
    }
    let set = cards::find_set_by_slug(txn, &rules.card_set).await?;
    rules.take_era(set.as_ref().and_then(card_set::Model::era));
    let league = League {
        id: old.as_ref().map_or_else(LeagueId::generate, |old| old.id),
        version: old.as_ref().map_or(1, |old| old.version + 1),
        rules,
    };
    let keeps_its_set = old
        .as_ref()
        .is_some_and(|old| old.rules.card_set == league.rules.card_set);
    let may_use_any_set = by.is_operator() || keeps_its_set;
    check_on_this_server(app, txn, &league, &source, set, may_use_any_set).await?;
    match &old {
        None => create(txn, &league, now).await?,
        Some(old) => upstream_key::forget_key_if_moved(txn, old, &league).await?,
    }
    leagues::add_version(txn, &league, source, now).await?;
    match &old {
        _ if !league.rules.is_franchise() => {}
        None => rosters::open_franchise(app, txn, &league, now).await?,
        Some(old) => rosters::follow_rules(app, txn, old).await?,
    }
    let summary = format!(
        "{log_prefix}: {} is at version {}.",
        league.rules.slug, league.version
    );
    by.log_entry(app, Action::ApplyRules, league.id, summary)
        .in_league(league.id)
        .log(txn)
        .await?;
    Ok(Applied {
        league,
        is_changed: true,
    })
}

/// Checks what a file cannot show by itself: its service's host, and its card set.
async fn check_on_this_server(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    source: &str,
    set: Option<card_set::Model>,
    may_use_any_set: bool,
) -> Result<()> {
    let rules = league.rules.clone();
    if let Some(upstream) = &rules.upstream
        && !app.outbound.allows(&upstream.url)
    {
        let message = "is not among the operator's `allowed_hosts`";
        return Err(mistake(Code::HostNotAllowed, source, "upstream.url", message).into());
    }
    let set =
        set.filter(|set| may_use_any_set || set.league_id.is_none_or(|owner| owner == league.id));
    let Some(set) = set else {
        let message = "names no set that this league may use";
        return Err(mistake(Code::InvalidRules, source, "card_set", message).into());
    };
    let cards = cards::cards_of(txn, set.id).await?;
    let mut rng = app.rng();
    let check_fit = move || cards::check_fit_for(&rules, &cards, &mut rng);
    // The sets are locked, so this must not wait behind a simulation.
    let fit = app.quick_cores.run(check_fit).await?;
    fit.map_err(|why| mistake(Code::CardSetUnfit, source, "card_set", &why.to_string()).into())
}

async fn create(txn: &DatabaseTransaction, league: &League, now: DateTime<Utc>) -> Result<()> {
    if league::Entity::find().count(txn).await? >= MOST_LEAGUES {
        let message = format!("A server may have {MOST_LEAGUES} leagues.");
        return Err(Code::LimitReached.at("", message).into());
    }
    let row = league::Model {
        id: league.id,
        slug: league.rules.slug.clone(),
        version: 1,
        created_at: now,
    };
    row.into_active_model().insert(txn).await?;
    ledger::open_league_accounts(txn, league.id).await
}

/// A refusal that points at the line of `source` that states `key`.
fn mistake(code: Code, source: &str, key: &str, message: &str) -> UserError {
    let mistake = Mistake::at(source, key, message.trim_end_matches('.'));
    UserError {
        code,
        ..user_error(mistake)
    }
}

fn user_error(mistake: Mistake) -> UserError {
    UserError {
        line: mistake.line,
        ..Code::InvalidRules.at(&format!("source.{}", mistake.key), &mistake)
    }
}

/// A league's versions, newest first.
pub struct VersionList(pub LeagueId);

impl VersionList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let before = match request.after_number()? {
            0 => i32::MAX,
            version => version,
        };
        let rows = self
            .select()
            .filter(Column::Version.lt(before))
            .order_by_desc(Column::Version);
        let rows = rows.limit(request.limit()).all(&app.db).await?;
        Ok(request.page(rows.into_iter().map(|row| (row.version.to_string(), row))))
    }

    pub async fn count(&self, app: &App) -> Result<u64> {
        Ok(self.select().count(&app.db).await?)
    }

    fn select(&self) -> Select<Entity> {
        Entity::find().filter(Column::LeagueId.eq(self.0))
    }
}
