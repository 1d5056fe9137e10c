//! Brings a league over from its sheets. Importing them again adds what is new, and keeps what people have done since.

mod candidates;
mod directory;
mod franchise_rosters;
mod managers;
mod matching;
mod mentions;
mod players;
mod rosters;
mod schedule;
mod season;
mod teams;

use chrono::Datelike;
use directory::Directory;
use entity::{admin_entry::Action, competition, import_choices::ImportKind, league};
use formats::{
    cards::{File, Problem},
    league::{Guidance, Sheets},
    plan::Choices,
    sheet::Place,
};
use sea_orm::{
    DatabaseTransaction, EntityTrait, QuerySelect, TransactionTrait, sea_query::LockType,
};

use crate::{
    App, Error, Result,
    holdings::{
        cards,
        imports::{self, Corrections, Plan},
        leagues::League,
        rosters::Franchise,
    },
    people::admin_log::Official,
    platform::text,
};

/// A commissioner's sheets, and how to import them.
#[derive(Default)]
pub struct Import {
    pub files: Vec<File>,
    /// The name of the season that a schedule becomes.
    pub season_name: Option<String>,
    pub skip_bad_rows: bool,
    pub is_dry_run: bool,
}

/// What an import did, or in a dry run would do.
#[derive(Default)]
pub struct Imported {
    pub teams_added: usize,
    pub teams_updated: usize,
    pub cards_added: usize,
    /// This and `results` are 0 if the season stays as it is.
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
    choices: &'a Choices,
    teams: Directory,
    plan: Plan,
    done: Imported,
}

/// As [`import_as_planned`], with only the choices that are remembered.
pub async fn import(app: &App, by: Official, league: &League, import: Import) -> Result<Imported> {
    let (imported, _) = import_as_planned(app, by, league, import, Corrections::default()).await?;
    Ok(imported)
}

/// Imports the sheets in one transaction, and gives what was done with the plan that describes it.
///
/// A dry run does all the same and rolls back, and reports bad rows where the real one would refuse them.
pub async fn import_as_planned(
    app: &App,
    by: Official,
    league: &League,
    import: Import,
    corrections: Corrections,
) -> Result<(Imported, Plan)> {
    let Import {
        files,
        season_name,
        skip_bad_rows,
        is_dry_run,
    } = import;
    let season_name = season_name
        .map(|name| text::name("seasonName", &name))
        .transpose()?;
    text::file_names(&files)?;
    let _turn = app.holdings.imports.turn_of(Some(league.id)).await?;
    let mut choices =
        imports::choices_for(&app.db, Some(league.id), ImportKind::League, &corrections).await?;
    let (sheets, rosters) = read(app, league, files, choices.clone()).await?;
    if sheets.has_broken_file || (sheets.has_unreadable_file && !is_dry_run) {
        Error::refuse_rows(&sheets.errors)?;
    }

    let txn = app.db.begin().await?;
    // A league's imports take turns, on every node.
    league::Entity::find_by_id(league.id)
        .lock(LockType::NoKeyUpdate)
        .one(&txn)
        .await?;
    let importer = Importer {
        app,
        txn: &txn,
        league,
        choices: &choices,
        teams: Directory::load(&txn, league.id).await?,
        plan: Plan::default(),
        done: Imported::default(),
    };
    let (mut done, plan) = importer.run(sheets, rosters, season_name).await?;
    if is_dry_run {
        done.season = None;
        return Ok((done, plan));
    }
    plan.require_as_expected(&corrections)?;
    if !skip_bad_rows {
        Error::refuse_rows(&done.problems)?;
    }

    // Whether a player moves is a matter of this import alone.
    choices
        .0
        .retain(|key, _| !key.starts_with(rosters::MOVE_KEY));
    imports::remember_choices(&txn, league.id, ImportKind::League, choices).await?;
    if plan.changes_anything() {
        by.log_entry(app, Action::ImportLeague, league.id, summary(&done))
            .in_league(league.id)
            .log(&txn)
            .await?;
    }
    txn.commit().await?;
    Ok((done, plan))
}

/// Describes an import for the league's log.
fn summary(done: &Imported) -> String {
    format!(
        "Imported sheets: {} teams added, {} updated, {} cards, {} fixtures.",
        done.teams_added, done.teams_updated, done.cards_added, done.fixtures
    )
}

/// Parses the files and finds the rosters' cards. That takes a core, so it is done before anything is locked.
async fn read(
    app: &App,
    league: &League,
    files: Vec<File>,
    choices: Choices,
) -> Result<(Sheets, Vec<players::RosterLine>)> {
    let set = cards::loaded_set(app, &app.db, league).await?;
    let teams = Directory::load(&app.db, league.id).await?.names();
    let guidance = Guidance {
        choices,
        teams,
        this_year: app.clock.now().year(),
    };
    let read = move || {
        let mut sheets = formats::league::read_with(&files, &guidance);
        let rosters = players::find_cards(&mut sheets, &set, &guidance.choices);
        (sheets, rosters)
    };
    app.holdings.imports.cores.run(read).await
}

impl Importer<'_> {
    async fn run(
        mut self,
        mut sheets: Sheets,
        rosters: Vec<players::RosterLine>,
        season_name: Option<String>,
    ) -> Result<(Imported, Plan)> {
        self.plan.is_blocked = sheets.has_unreadable_file;
        self.plan.reading = std::mem::take(&mut sheets.reading);
        self.done.problems = std::mem::take(&mut sheets.errors);
        self.done.notes = std::mem::take(&mut sheets.notes);

        let users = managers::users_named(self.txn, &sheets).await?;
        self.match_teams(&sheets, &users).await?;
        // A season's lock is taken before any team's.
        let schedule = self.prepare_schedule(sheets.games, season_name).await?;
        let franchise = Franchise::lock_if_one(self.app, self.txn, self.league.id).await?;
        self.lock_teams().await?;
        self.load_teams(sheets.teams, &sheets.usernames, &users)
            .await?;
        self.load_divisions(&sheets.divisions).await?;
        match franchise {
            Some(franchise) => self.load_franchise_rosters(franchise, &rosters).await?,
            None => self.load_rosters(rosters).await?,
        }
        if let Some(schedule) = schedule {
            self.load_schedule(schedule).await?;
        }

        let Self {
            mut done, mut plan, ..
        } = self;
        done.problems.sort_by_cached_key(|Problem { place, .. }| {
            (place.file.clone(), place.sheet.clone(), place.row)
        });
        plan.seal(&done.problems, &[]);
        Ok((done, plan))
    }

    /// Records a bad row.
    fn report(&mut self, place: Place, message: impl Into<String>) {
        self.done.problems.push(Problem {
            place,
            message: message.into(),
        });
    }

    /// Records a row that is left out on purpose.
    fn pass_over(&mut self, place: Place, why: String) {
        self.done.notes.push(format!("{place}: {why}"));
        self.plan.reading.pass_over(place, why);
    }
}
