//! Brings a league over from its sheets. Importing them again adds only what is new.

mod rosters;
mod schedule;
mod teams;

use std::collections::HashMap;

use entity::{admin_entry::Action, competition, id::TeamId, league, team};
use formats::{
    cards::{File, Problem},
    sheet::Place,
};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect, TransactionTrait,
    sea_query::LockType,
};

use super::League;
use crate::{App, Error, Result, admin::Official, text};

#[derive(Default)]
pub struct Import {
    pub files: Vec<File>,
    /// Of the season that a schedule becomes.
    pub season_name: Option<String>,
    pub skip_bad_rows: bool,
    pub is_dry_run: bool,
}

#[derive(Default)]
pub struct Imported {
    pub teams_added: usize,
    pub teams_updated: usize,
    pub cards_added: usize,
    /// Both are 0 if the season stays as it is.
    pub fixtures: usize,
    pub results: usize,
    pub season: Option<competition::Model>,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

/// An import under way.
struct Importer<'a> {
    app: &'a App,
    txn: &'a DatabaseTransaction,
    league: &'a League,
    /// By their searchable names. Only those that were brought over, so that nobody gains by naming a team after one.
    teams: HashMap<String, team::Model>,
    done: Imported,
}

/// A dry run does all the same and rolls back, and reports bad rows where the real one would refuse them.
pub async fn import(app: &App, by: Official, league: &League, import: Import) -> Result<Imported> {
    let Import { files, season_name, skip_bad_rows, is_dry_run } = import;
    let season_name =
        text::name("seasonName", season_name.as_deref().unwrap_or("Imported season"))?;
    text::file_names(&files)?;
    let _turn = app.imports.turn_of(Some(league.id)).await?;
    let sheets = app.imports.cores.run(move || formats::league::read(&files)).await?;
    if sheets.has_unreadable_file {
        Error::refuse_rows(&sheets.errors)?;
    }

    let txn = app.db.begin().await?;
    // A league's imports take turns.
    league::Entity::find_by_id(league.id).lock(LockType::NoKeyUpdate).one(&txn).await?;
    let season = schedule::lock_season(&txn, league, &season_name).await?;
    let known = team::Entity::find()
        .filter(team::Column::LeagueId.eq(league.id))
        .filter(team::Column::IsBroughtOver.eq(true));
    let known: Vec<TeamId> =
        known.select_only().column(team::Column::Id).into_tuple().all(&txn).await?;
    let teams = crate::teams::lock(&txn, &known)
        .await?
        .into_iter()
        .map(|team| (text::searchable(&team.name), team))
        .collect();
    let done = Imported { problems: sheets.errors, notes: sheets.notes, ..Imported::default() };
    let mut importer = Importer { app, txn: &txn, league, teams, done };
    importer.load_teams(sheets.teams).await?;
    importer.load_rosters(sheets.rosters).await?;
    importer.load_schedule(sheets.games, season_name, season).await?;

    let mut done = importer.done;
    done.problems.sort_by(|a, b| {
        (&a.place.file, &a.place.sheet, a.place.row).cmp(&(
            &b.place.file,
            &b.place.sheet,
            b.place.row,
        ))
    });
    if is_dry_run {
        return Ok(Imported { season: None, ..done });
    } else if !skip_bad_rows {
        Error::refuse_rows(&done.problems)?;
    }
    let Imported { teams_added, teams_updated, cards_added, fixtures, .. } = done;
    if teams_added + teams_updated + cards_added + fixtures > 0 {
        let summary = format!(
            "Imported sheets: {teams_added} teams added, {teams_updated} updated, {cards_added} cards, {fixtures} fixtures."
        );
        by.did(app, Action::ImportLeague, league.id, summary)
            .in_league(league.id)
            .log(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok(done)
}

impl Importer<'_> {
    fn report(&mut self, place: Place, message: impl Into<String>) {
        self.done.problems.push(Problem { place, message: message.into() });
    }

    fn team_named(&self, name: &str) -> Result<TeamId, String> {
        let team = self.teams.get(&text::searchable(name));
        team.map(|team| team.id).ok_or_else(|| {
            format!(
                "There is no team {} in a table of teams, in this import or an earlier one.",
                formats::text::quoted(name)
            )
        })
    }
}
