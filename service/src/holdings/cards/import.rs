//! Loads a set from files, or brings a stored one up to date. Games hold copies of their cards, so
//! none changes.

use domain::{
    card::{Card, Rarity},
    deck,
    franchise::{Player, RosterLimits},
    league::LeagueRules,
};
use entity::{admin_entry::Action, card_set::Model, id::LeagueId, import_choices::ImportKind};
use formats::{
    cards::{File, Problem, Report},
    plan::Choices,
};
use sea_orm::{ActiveModelTrait, DatabaseTransaction, IntoActiveModel, TransactionTrait};

use super::{import_changes, import_target, sets};
use crate::{
    App, Code, Error, Result,
    holdings::{
        imports::{self, ChangeKind, Corrections, Plan},
        leagues,
    },
    people::{accounts::Viewer, admin_log::Official},
    platform::text,
};

/// The files of an import, and what to do with them.
#[derive(Default)]
pub struct Import {
    pub files: Vec<File>,
    /// Without this, the slug is a set file's own, that of the league's own set, or else the first
    /// file's name.
    pub slug: Option<String>,
    /// The name, season and credit are the stored set's or a set file's if they are not given.
    pub name: Option<String>,
    pub season: Option<u16>,
    pub credit: Option<String>,
    /// The league that owns a new set.
    pub league: Option<LeagueId>,
    /// Whether that league's packs are drawn from the set from now on.
    pub use_in_league: bool,
    pub skip_bad_rows: bool,
    pub is_dry_run: bool,
}

/// What an import did.
pub struct Imported {
    /// After a dry run, this is the set as it would be.
    pub set: Model,
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// How many cards are in the set and not in the files. Teams may own them, so they stay.
    pub kept: usize,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

/// Imports into a set of the league's own, if the viewer runs the league.
pub async fn import_as_commissioner(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    import: Import,
) -> Result<Imported> {
    let (_, by) = leagues::run_by(app, viewer, league).await?;
    let import = Import {
        league: Some(league),
        ..import
    };
    self::import(app, by, import).await
}

/// Does what [`import_as_planned`] does, with only the choices that are remembered.
pub async fn import(app: &App, by: Official, import: Import) -> Result<Imported> {
    let (imported, _) = import_as_planned(app, by, import, Corrections::default()).await?;
    Ok(imported)
}

/// Imports the files, and gives the plan that was carried out.
///
/// A dry run does all the same and rolls back, and reports bad rows where the real one would refuse
/// them.
pub async fn import_as_planned(
    app: &App,
    by: Official,
    mut import: Import,
    corrections: Corrections,
) -> Result<(Imported, Plan)> {
    let files = std::mem::take(&mut import.files);
    text::file_names(&files)?;
    let file_name = files[0].name.clone();
    let _turn = app.holdings.imports.turn_of(import.league).await?;
    let choices =
        imports::choices_for(&app.db, import.league, ImportKind::Cards, &corrections).await?;
    let mut report = read_files(app, files, choices.clone()).await?;
    let is_blocked = report.has_unreadable_file() || report.cards.is_empty();
    if report.has_broken_file() || is_blocked && !import.is_dry_run {
        Error::refuse_rows(&report.errors)?;
    }

    let txn = app.db.begin().await?;
    sets::lock_sets(&txn).await?;
    let (stored, set) = import_target::find(app, &txn, by, &import, &report, &file_name).await?;
    let mut plan = Plan {
        is_blocked,
        reading: std::mem::take(&mut report.reading),
        ..Plan::default()
    };
    let stored_cards = sets::cards_of(&txn, set.id).await?;
    import_changes::keep_stored_keys(&mut report.cards, &stored_cards);
    let merged = import_changes::merge(stored_cards, &report.cards, &set)?;
    import_changes::describe(&mut plan, stored.as_ref(), &set, &merged);
    let set = store(&txn, stored.as_ref(), set, &merged.changed).await?;
    super::real_lines::store(&txn, set.id, &report.real_lines).await?;
    if import.use_in_league
        && let Some(league) = import.league
    {
        use_in_league(app, &txn, league, &set, &mut plan).await?;
    }
    let changed = serde_json::to_vec(&merged.changed).map_err(Error::internal)?;
    plan.seal(&report.errors, &changed);
    if !import.is_dry_run {
        plan.require_as_expected(&corrections)?;
        if !import.skip_bad_rows {
            Error::refuse_rows(&report.errors)?;
        }
    }

    let done = Imported {
        added: merged.changed.len() - merged.replaced.len(),
        updated: merged.replaced.len(),
        unchanged: report.cards.len() - merged.changed.len(),
        kept: merged.all.len() - report.cards.len(),
        set,
        problems: report.errors,
        notes: report.notes,
    };
    // A plan that has yet to be corrected has too few cards for any league.
    if !is_blocked {
        check_fit_for_its_leagues(app, &txn, &done.set, merged.all).await?;
    }
    if !import.is_dry_run {
        if let Some(league) = import.league {
            imports::remember_choices(&txn, league, ImportKind::Cards, choices).await?;
        }
        if plan.changes_anything() {
            log(app, &txn, by, &import, &done).await?;
        }
        txn.commit().await?;
    }
    Ok((done, plan))
}

async fn read_files(app: &App, files: Vec<File>, choices: Choices) -> Result<Report> {
    let read = move || formats::cards::read_with(&files, &choices);
    app.holdings.imports.cores.run(read).await
}

async fn use_in_league(
    app: &App,
    txn: &DatabaseTransaction,
    league: LeagueId,
    set: &Model,
    plan: &mut Plan,
) -> Result<()> {
    if leagues::use_card_set(app, txn, league, set).await? {
        let description = format!(
            "The league's packs and starter cards are drawn from {} from now on.",
            set.name
        );
        plan.add(ChangeKind::CardSet, &set.name, description);
    }
    Ok(())
}

async fn store(
    txn: &DatabaseTransaction,
    stored: Option<&Model>,
    mut set: Model,
    changed: &[Card],
) -> Result<Model> {
    if !changed.is_empty() || stored != Some(&set) {
        set.revision += 1;
    }
    let row = set.into_active_model().reset_all();
    let set = match stored {
        Some(_) => row.update(txn).await?,
        None => row.insert(txn).await?,
    };
    sets::store_cards(txn, set.id, changed).await?;
    Ok(set)
}

async fn log(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    import: &Import,
    done: &Imported,
) -> Result<()> {
    let Imported {
        set,
        added,
        updated,
        ..
    } = done;
    let used = if import.use_in_league {
        ", and packs now draw from it"
    } else {
        ""
    };
    let summary = format!(
        "Imported the card set {}: {added} cards added, {updated} updated{used}.",
        set.slug
    );
    by.log_entry(app, Action::ImportCards, set.id, summary)
        .in_league(import.league)
        .log(txn)
        .await
}

async fn check_fit_for_its_leagues(
    app: &App,
    txn: &DatabaseTransaction,
    set: &Model,
    cards: Vec<Card>,
) -> Result<()> {
    let leagues = leagues::using_card_set(txn, &set.slug).await?;
    let mut rng = app.rng();
    let check = move || {
        leagues
            .iter()
            .try_for_each(|league| check_fit_for(&league.rules, &cards, &mut rng))
    };
    app.holdings.imports.cores.run(check).await?
}

/// Refuses a set with which the league could not fill a new team, or open a pack.
pub(crate) fn check_fit_for(
    rules: &LeagueRules,
    cards: &[Card],
    rng: &mut impl rand::Rng,
) -> Result<()> {
    /// One lucky draw would not show that every new team gets its pack.
    const TRIAL_DRAWS: usize = 10;

    let unfit = |why: String| {
        let message = format!("The league `{}` cannot use this set: {why}.", rules.slug);
        Err(Code::CardSetUnfit.at("files", message).into())
    };
    if rules.is_franchise() {
        let players = Player::all_of(cards);
        let pool: Vec<_> = players.iter().collect();
        return match RosterLimits::of(rules).complete(&[], &pool, usize::MAX) {
            Ok(_) => Ok(()),
            Err(_) => unfit("its players make no legal roster".into()),
        };
    }
    let is_drawn =
        |rarity| rules.packs.standard.chance(rarity) + rules.packs.premium.chance(rarity) > 0.0;
    let is_missing = |&rarity: &Rarity| {
        rules.packs.enabled && is_drawn(rarity) && cards.iter().all(|card| card.rarity != rarity)
    };
    if let Some(rarity) = Rarity::ALL.into_iter().find(is_missing) {
        return unfit(format!("its packs need a card that is {rarity:?}").to_lowercase());
    }
    if (0..TRIAL_DRAWS).any(|_| deck::draw_starter_pack(cards, rules.starter_pack, rng).is_err()) {
        let pack = rules.starter_pack;
        return unfit(format!(
            "a starter pack needs common, uncommon and rare cards for every position, a starter and a reliever, at {} to {} points in all",
            pack.min_points, pack.max_points
        ));
    }
    Ok(())
}
