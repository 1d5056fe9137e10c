use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use service::leagues::{
    self,
    import::{self, Import, Imported},
};

use crate::{
    fault::Result,
    schema::{
        competitions::Competition,
        context::{Request, parse_id},
        cost,
        sheets::{self, MOST_LISTED, SheetFileInput, SheetProblem},
    },
};

#[derive(Default)]
pub(in crate::schema) struct LeagueImportMutation;

#[Object]
impl LeagueImportMutation {
    /// For a commissioner: loads teams, GMs, balances, rosters, a schedule and its results from spreadsheets. Importing them again adds only what is new. Each bad row that refuses it is an INVALID_ROW, up to 100.
    #[graphql(complexity = "cost::deck_help(child_complexity)")]
    async fn league_import(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueImportInput,
    ) -> Result<LeagueImportPayload> {
        let LeagueImportInput { league_id, files, season_name, skip_bad_rows, dry_run: is_dry_run } =
            input;
        let (app, viewer) = (context.app(), context.signed_in()?);
        let imported = async {
            let (league, by) = leagues::run_by(app, viewer, parse_id(&league_id)).await?;
            import::import(
                app,
                by,
                &league,
                Import { files: sheets::decode(files)?, season_name, skip_bad_rows, is_dry_run },
            )
            .await
        };
        LeagueImportPayload::of(imported.await.map(Into::into))
    }
}

/// A league's sheets.
#[derive(InputObject)]
struct LeagueImportInput {
    /// The league.
    league_id: ID,
    /// Up to 10. Each table is known by its header. Together they may have 8 MiB, if the import is the only field of a POST.
    files: Vec<SheetFileInput>,
    /// Of the DRAFT season that a schedule becomes. "Imported season" if left out.
    season_name: Option<String>,
    /// Loads the good rows. Otherwise a bad one refuses them all.
    #[graphql(default)]
    skip_bad_rows: bool,
    /// Reports what would happen, with any bad rows, and stores nothing.
    #[graphql(default)]
    dry_run: bool,
}

payload! {
    /// The result of `leagueImport`.
    LeagueImportPayload {
        /// What was done, or would be.
        report: LeagueImportReport,
    }
}

/// What an import did. On a dry run, what it would do if bad rows were skipped.
#[derive(SimpleObject)]
pub(crate) struct LeagueImportReport {
    /// New teams.
    teams_added: usize,
    /// Teams whose GMs, balance or rating changed.
    teams_updated: usize,
    /// Cards given to teams.
    cards_added: usize,
    /// The games of the schedule. 0 if it stays as it was.
    fixtures: usize,
    /// Those of them that have a result.
    results: usize,
    /// The season, to be started with `seasonStart`. Null without a schedule, and on a dry run.
    season: Option<Competition>,
    /// How many rows are bad.
    problem_count: usize,
    /// The first 1,000 of those.
    problems: Vec<SheetProblem>,
    /// What was passed over, or is worth a look, in words.
    notes: Vec<String>,
}

impl From<Imported> for LeagueImportReport {
    fn from(imported: Imported) -> Self {
        let Imported {
            teams_added,
            teams_updated,
            cards_added,
            fixtures,
            results,
            season,
            problems,
            mut notes,
        } = imported;
        notes.truncate(MOST_LISTED);
        let (season, problem_count, problems) =
            (season.map(Competition::new), problems.len(), SheetProblem::list(problems));
        Self {
            teams_added,
            teams_updated,
            cards_added,
            fixtures,
            results,
            season,
            problem_count,
            problems,
            notes,
        }
    }
}
