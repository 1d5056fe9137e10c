//! Which set an import of cards goes into.

use chrono::Datelike;
use entity::{
    card_set::{Column, Entity, Era, Model},
    id::{CardSetId, LeagueId},
};
use formats::cards::Report;
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder,
    SelectExt,
};

use super::Import;
use crate::{App, Code, Result, holdings::leagues, people::admin_log::Official, platform::text};

const MOST_SETS_A_LEAGUE: u64 = 20;
const LONGEST_SLUG: usize = 60;
const LONGEST_CREDIT: usize = 500;

/// The set's row as it is stored, if it is, and as it is to be.
pub(super) async fn find(
    app: &App,
    txn: &DatabaseTransaction,
    by: Official,
    import: &Import,
    report: &Report,
    file_name: &str,
) -> Result<(Option<Model>, Model)> {
    let in_file = report.heading.as_ref();
    let stated = import.slug.clone().or(in_file.map(|set| set.slug.clone()));
    let slug = match stated {
        Some(slug) => slug,
        None => default_slug(txn, import.league, file_name).await?,
    };
    if !(1..=LONGEST_SLUG).contains(&slug.len()) || slug != formats::text::slug(&slug) {
        let message = "A set's short name is 1 to 60 lower-case letters, digits and hyphens, such as `base-2001`.";
        return Err(Code::InvalidInput.at("slug", message).into());
    }
    let stored = super::find_set_by_slug(txn, &slug).await?;
    match (&stored, import.league) {
        (Some(set), league) if !by.is_operator() && set.league_id != league => {
            let message = format!(
                "A set called `{slug}` exists, and does not belong to this league. Give yours another short name."
            );
            return Err(Code::CardSetNotOwned.at("slug", message).into());
        }
        (None, Some(league)) => require_room(txn, league).await?,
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
        era: None,
    });
    let credit = import.credit.as_ref().unwrap_or(&so_far.credit);
    let set = Model {
        name: text::name("name", import.name.as_ref().unwrap_or(&so_far.name))?,
        credit: text::plain("credit", credit, LONGEST_CREDIT)?.to_owned(),
        season: import.season.map_or(so_far.season, Into::into),
        era: in_file
            .and_then(|set| set.era.map(Era))
            .or(so_far.era.clone()),
        ..so_far
    };
    Ok((stored, set))
}

/// Picks among the league's own sets: the one named as the file is, the one that it plays with, or
/// its newest. If it has none, the slug comes from the file's name.
async fn default_slug(
    txn: &DatabaseTransaction,
    league: Option<LeagueId>,
    file_name: &str,
) -> Result<String> {
    let of_file = formats::text::slug(formats::text::file_stem(file_name));
    let Some(league) = league else {
        return Ok(of_file);
    };
    let rules = leagues::get(txn, league).await?.rules;
    let own = Entity::find()
        .filter(Column::LeagueId.eq(league))
        .order_by_desc(Column::Id);
    // The set that a league's own service fills has a colon in its slug.
    let own = own.filter(Column::Slug.not_like("%:%")).all(txn).await?;
    let named = |slug: &str| own.iter().find(|set| set.slug == slug);
    let set = named(&of_file).or(named(&rules.card_set)).or(own.first());
    if let Some(set) = set {
        return Ok(set.slug.clone());
    }
    // Many leagues have a `hitters.csv`.
    let of_another_league = Entity::find()
        .filter(Column::Slug.eq(&of_file))
        .filter(Column::LeagueId.is_not_null());
    if of_another_league.exists(txn).await? {
        Ok(format!("{}-{of_file}", rules.slug))
    } else {
        Ok(of_file)
    }
}

async fn require_room(txn: &DatabaseTransaction, league: LeagueId) -> Result<()> {
    let sets = Entity::find().filter(Column::LeagueId.eq(league));
    if sets.count(txn).await? < MOST_SETS_A_LEAGUE {
        return Ok(());
    }
    let message = format!(
        "A league may have at most {MOST_SETS_A_LEAGUE} card sets. Import into one that it has."
    );
    Err(Code::LimitReached.at("slug", message).into())
}
