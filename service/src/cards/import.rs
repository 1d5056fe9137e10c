//! Loads a set from files, or brings a stored one up to date. Games hold copies of their cards, so none changes.

use std::collections::BTreeMap;

use chrono::Datelike;
use domain::{
    card::{Card, Rarity},
    deck,
    league::LeagueRules,
};
use entity::{
    admin_entry::Action,
    card_set::{Column, Entity, Model},
    id::{CardSetId, LeagueId},
};
use formats::cards::{File, Problem, Report};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, TransactionTrait,
};

use super::sets;
use crate::{App, Code, Error, Result, accounts::Viewer, admin::Official, leagues, text};

const MOST_CARDS: usize = formats::sheet::MOST_ROWS;
const MOST_SETS_A_LEAGUE: u64 = 20;
const LONGEST_CREDIT: usize = 500;

#[derive(Default)]
pub struct Import {
    pub files: Vec<File>,
    /// Each is taken from the stored set, a set file or the first file's name if it is not given.
    pub slug: Option<String>,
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

pub struct Imported {
    /// On a dry run, as it would be.
    pub set: Model,
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    /// In the set and not in the files. Teams may own them, so they stay.
    pub kept: usize,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

pub async fn import_as_commissioner(
    app: &App,
    viewer: &Viewer,
    league: LeagueId,
    import: Import,
) -> Result<Imported> {
    let (_, by) = leagues::run_by(app, viewer, league).await?;
    self::import(app, by, Import { league: Some(league), ..import }).await
}

/// A dry run does all the same and rolls back, and reports bad rows where the real one would refuse them.
pub async fn import(app: &App, by: Official, mut import: Import) -> Result<Imported> {
    let files = std::mem::take(&mut import.files);
    text::file_names(&files)?;
    let file_name = files[0].name.clone();
    let _turn = app.imports.turn_of(import.league).await?;
    let report = app.imports.cores.run(move || formats::cards::read(&files)).await?;
    if report.has_unreadable_file()
        || report.cards.is_empty()
        || !(import.skip_bad_rows || import.is_dry_run)
    {
        Error::refuse_rows(&report.errors)?;
    }

    let txn = app.db.begin().await?;
    sets::lock_sets(&txn).await?;
    let (stored, mut set) = heading(app, &txn, by, &import, &report, &file_name).await?;
    let mut cards: BTreeMap<_, _> = sets::cards_of(&txn, set.id)
        .await?
        .into_iter()
        .map(|card| (card.key.clone(), card))
        .collect();
    let (before, read) = (cards.len(), report.cards.len());
    let changed: Vec<_> = report
        .cards
        .into_iter()
        .filter(|card| cards.insert(card.key.clone(), card.clone()).as_ref() != Some(card))
        .collect();
    let (added, all) = (cards.len() - before, cards.into_values().collect::<Vec<_>>());
    if all.len() > MOST_CARDS {
        return Err(Code::LimitReached
            .at("files", format!("A set may have at most {MOST_CARDS} cards, and these files would give `{}` {}.", set.slug, all.len()))
            .into());
    }
    let kept = all.len() - read;

    let mut is_changed = !changed.is_empty() || stored.as_ref() != Some(&set);
    set.revision += i32::from(is_changed);
    let row = set.clone().into_active_model().reset_all();
    if stored.is_some() { row.update(&txn) } else { row.insert(&txn) }.await?;
    sets::store_cards(&txn, set.id, &changed).await?;
    if let Some(league) = import.league.filter(|_| import.use_in_league) {
        is_changed |= leagues::use_card_set(app, &txn, league, &set.slug).await?;
    }
    let users = leagues::using_card_set(&txn, &set.slug).await?;
    let mut rng = app.rng();
    app.imports
        .cores
        .run(move || {
            users.iter().try_for_each(|league| check_fit_for(&league.rules, &all, &mut rng))
        })
        .await??;

    let updated = changed.len() - added;
    if is_changed && !import.is_dry_run {
        let used = if import.use_in_league { ", and packs now draw from it" } else { "" };
        let summary = format!(
            "Imported the card set {}: {added} cards added, {updated} updated{used}.",
            set.slug
        );
        by.did(app, Action::ImportCards, set.id, summary)
            .in_league(import.league)
            .log(&txn)
            .await?;
        txn.commit().await?;
    }
    Ok(Imported {
        set,
        added,
        updated,
        unchanged: read - changed.len(),
        kept,
        problems: report.errors,
        notes: report.notes,
    })
}

/// The set's row as it is stored, if it is, and as it is to be.
async fn heading(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    import: &Import,
    report: &Report,
    file_name: &str,
) -> Result<(Option<Model>, Model)> {
    let in_file = report.heading.as_ref();
    let stem = std::path::Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
    let slug = import
        .slug
        .clone()
        .or(in_file.map(|set| set.slug.clone()))
        .unwrap_or_else(|| formats::text::slug(&stem));
    if !(1..=60).contains(&slug.len()) || slug != formats::text::slug(&slug) {
        return Err(Code::InvalidInput.at("slug", "A set's short name is 1 to 60 lower-case letters, digits and hyphens, such as `base-2001`.").into());
    }
    let stored = Entity::find().filter(Column::Slug.eq(&slug)).one(txn).await?;
    match (&stored, import.league) {
        (Some(set), league) if !by.is_operator() && set.league_id != league => {
            return Err(Code::CardSetNotOwned
                .at("slug", format!("A set called `{slug}` exists, and does not belong to this league. Give yours another short name."))
                .into());
        }
        (None, Some(league))
            if Entity::find().filter(Column::LeagueId.eq(league)).count(txn).await?
                >= MOST_SETS_A_LEAGUE =>
        {
            return Err(Code::LimitReached
                .at("slug", format!("A league may have at most {MOST_SETS_A_LEAGUE} card sets. Import into one that it has."))
                .into());
        }
        _ => {}
    }
    let so_far = stored.clone().unwrap_or_else(|| Model {
        id: CardSetId::generate(),
        name: in_file.map_or(&slug, |set| &set.name).clone(),
        season: in_file.map_or(app.clock.now().year(), |set| set.season.into()),
        credit: in_file.map(|set| set.credit.clone()).unwrap_or_default(),
        slug,
        league_id: import.league,
        revision: 0,
    });
    let set = Model {
        name: text::name("name", import.name.as_ref().unwrap_or(&so_far.name))?,
        credit: text::plain(
            "credit",
            import.credit.as_ref().unwrap_or(&so_far.credit),
            LONGEST_CREDIT,
        )?
        .to_owned(),
        season: import.season.map_or(so_far.season, Into::into),
        ..so_far
    };
    Ok((stored, set))
}

/// Or the league could no longer take a new team, or open a pack.
pub(crate) fn check_fit_for(
    rules: &LeagueRules,
    cards: &[Card],
    rng: &mut impl rand::Rng,
) -> Result<()> {
    let unfit = |why: String| {
        Err(Code::CardSetUnfit
            .at("files", format!("The league `{}` cannot use this set: {why}.", rules.slug))
            .into())
    };
    let is_drawn =
        |rarity| rules.packs.standard.chance(rarity) + rules.packs.premium.chance(rarity) > 0.0;
    let is_missing = |&rarity: &Rarity| {
        rules.packs.enabled && is_drawn(rarity) && cards.iter().all(|card| card.rarity != rarity)
    };
    if let Some(rarity) = Rarity::ALL.into_iter().find(is_missing) {
        return unfit(format!("its packs need a card that is {rarity:?}").to_lowercase());
    }
    // One lucky draw would not show that every new team gets its pack.
    if (0..10).any(|_| deck::draw_starter_pack(cards, rules.starter_pack, rng).is_err()) {
        let pack = rules.starter_pack;
        return unfit(format!(
            "a starter pack needs common, uncommon and rare cards for every position, a starter and a reliever, at {} to {} points in all",
            pack.min_points, pack.max_points
        ));
    }
    Ok(())
}
