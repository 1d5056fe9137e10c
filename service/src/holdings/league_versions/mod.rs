//! A league's rules change by getting a new version. The old ones stay, and games keep theirs.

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
        ledger,
    },
    people::{accounts::Viewer, admin_log::Official},
    platform::paging::{Page, PageRequest},
};

/// Which league a file may be for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The one with its slug, or else a new one.
    Any,
    New,
    Only(LeagueId),
}

#[derive(Default)]
pub struct Change {
    pub source: String,
    /// The version that was edited, so that nobody's change is overwritten unseen.
    pub base_version: Option<i32>,
    pub is_dry_run: bool,
}

pub struct Applied {
    /// On a dry run, as it would be.
    pub league: League,
    pub is_changed: bool,
}

/// A file that equals the current version makes no new one.
pub async fn apply(app: &App, by: Official, target: Target, change: Change) -> Result<Applied> {
    apply_as(app, by, target, change, "Applied new rules").await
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

/// The earlier file becomes the next version, so a rollback can be rolled back.
pub async fn roll_back(app: &App, by: Official, id: LeagueId, version: i32) -> Result<Applied> {
    let change = Change {
        source: source_of(app, id, version).await?,
        ..Change::default()
    };
    apply_as(
        app,
        by,
        Target::Only(id),
        change,
        &format!("Rolled back to version {version}"),
    )
    .await
}

pub async fn source_of(app: &App, id: LeagueId, version: i32) -> Result<String> {
    let row = Entity::find_by_id((id, version)).one(&app.db).await?;
    Ok(row
        .ok_or_else(|| Code::InvalidInput.at("version", "The league has no such version."))?
        .source)
}

async fn apply_as(
    app: &App,
    by: Official,
    target: Target,
    change: Change,
    deed: &str,
) -> Result<Applied> {
    let Change {
        source,
        base_version,
        is_dry_run,
    } = change;
    let rules = LeagueRules::parse(&source)
        .map_err(|error| Error::Refused(error.0.into_iter().map(user_error).collect()))?;
    let txn = app.db.begin().await?;
    let now = app.clock.now();
    cards::lock_sets(&txn).await?;
    let old = leagues::load(
        &txn,
        league::Entity::find().filter(league::Column::Slug.eq(&rules.slug)),
    )
    .await?
    .pop();
    match (target, &old) {
        (Target::New, Some(_)) => {
            return Err(UserError {
                code: Code::LeagueExists,
                ..mistake(&source, "slug", "belongs to another league")
            }
            .into());
        }
        (Target::Only(id), old) if old.as_ref().map(|old| old.id) != Some(id) => {
            return Err(mistake(&source, "slug", "cannot change").into());
        }
        _ => {}
    }
    if let Some(old) = &old {
        if leagues::source(&txn, old.id, old.version).await?.source == source {
            return Ok(Applied {
                league: old.clone(),
                is_changed: false,
            });
        } else if base_version.is_some_and(|base| base != old.version) {
            let message = format!(
                "The rules have changed meanwhile, and are at version {}.",
                old.version
            );
            return Err(Code::StaleRules.at("baseVersion", message).into());
        }
    }
    let league = League {
        id: old.as_ref().map_or_else(LeagueId::generate, |old| old.id),
        version: old.as_ref().map_or(1, |old| old.version + 1),
        rules,
    };
    let may_use_any_set = by.is_operator()
        || old
            .as_ref()
            .is_some_and(|old| old.rules.card_set == league.rules.card_set);
    check_on_this_server(app, &txn, &league, &source, may_use_any_set).await?;
    match &old {
        None => create(&txn, &league, now).await?,
        Some(old) => upstream_key::forget_key_if_moved(&txn, old, &league).await?,
    }
    leagues::add_version(&txn, league.id, league.version, source, now).await?;
    let summary = format!(
        "{deed}: {} is at version {}.",
        league.rules.slug, league.version
    );
    by.did(app, Action::ApplyRules, league.id, summary)
        .in_league(league.id)
        .log(&txn)
        .await?;
    if !is_dry_run {
        txn.commit().await?;
    }
    Ok(Applied {
        league,
        is_changed: true,
    })
}

/// What a file cannot show by itself.
async fn check_on_this_server(
    app: &App,
    txn: &DatabaseTransaction,
    league: &League,
    source: &str,
    may_use_any_set: bool,
) -> Result<()> {
    let rules = league.rules.clone();
    if rules
        .upstream
        .as_ref()
        .is_some_and(|upstream| !app.outbound.allows(&upstream.url))
    {
        let error = mistake(
            source,
            "upstream.url",
            "is not among the operator's `allowed_hosts`",
        );
        return Err(UserError {
            code: Code::HostNotAllowed,
            ..error
        }
        .into());
    }
    let set = card_set::Entity::find()
        .filter(card_set::Column::Slug.eq(&rules.card_set))
        .one(txn)
        .await?;
    let set =
        set.filter(|set| may_use_any_set || set.league_id.is_none_or(|owner| owner == league.id));
    let set =
        set.ok_or_else(|| mistake(source, "card_set", "names no set that this league may use"))?;
    let cards = cards::cards_of(txn, set.id).await?;
    let mut rng = app.rng();
    // Not behind a simulation, since the sets are locked.
    let unfit = app
        .managing
        .run(move || cards::check_fit_for(&rules, &cards, &mut rng))
        .await?;
    unfit.map_err(|why| {
        UserError {
            code: Code::CardSetUnfit,
            ..mistake(source, "card_set", &why.to_string())
        }
        .into()
    })
}

async fn create(txn: &DatabaseTransaction, league: &League, now: DateTime<Utc>) -> Result<()> {
    if league::Entity::find().count(txn).await? >= MOST_LEAGUES {
        return Err(Code::LimitReached
            .at("", format!("A server may have {MOST_LEAGUES} leagues."))
            .into());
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

fn mistake(source: &str, key: &str, message: &str) -> UserError {
    user_error(Mistake::at(source, key, message.trim_end_matches('.')))
}

fn user_error(mistake: Mistake) -> UserError {
    UserError {
        line: mistake.line,
        ..Code::InvalidRules.at(&format!("source.{}", mistake.key), &mistake)
    }
}

/// Newest first.
pub struct VersionList(pub LeagueId);

impl VersionList {
    pub async fn page(&self, app: &App, request: &PageRequest) -> Result<Page<Model>> {
        let before = Some(request.after_number()?)
            .filter(|&version| version > 0)
            .unwrap_or(i32::MAX);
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
