//! The import of a league's teams, rosters and schedule from spreadsheets.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use service::{
    holdings::{imports::Plan, leagues},
    league_life::league_import::{self, Import, Imported},
};

use crate::{
    fault::Result,
    schema::{
        competitions::Competition,
        context::{RequestContext, parse_id},
        cost,
        import_plan::{self, ImportChoiceInput, ImportPlan},
        list::List,
        sheets::{self, MOST_LISTED, SheetFileInput, SheetProblem},
    },
};

#[derive(Default)]
pub(in crate::schema) struct LeagueImportMutation;

#[Object]
impl LeagueImportMutation {
    /// For a commissioner: loads teams, GMs, balances, rosters, a schedule and its results from spreadsheets. Importing them again adds what is new, and keeps what people have done since. Each bad row that refuses it is an INVALID_ROW, up to 100.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn league_import(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: LeagueImportInput,
    ) -> Result<LeagueImportPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let imported = async {
            let league_id = parse_id(&input.league_id);
            let (league, official) = leagues::run_by(app, viewer, league_id).await?;
            let corrections = import_plan::corrections(input.choices, input.expected_plan);
            let import = Import {
                files: sheets::decode(input.files)?,
                season_name: input.season_name,
                skip_bad_rows: input.skip_bad_rows,
                is_dry_run: input.dry_run,
            };
            league_import::import_as_planned(app, official, &league, import, corrections).await
        };
        let report = |(imported, plan)| LeagueImportReport::new(imported, plan);
        LeagueImportPayload::of(imported.await.map(report))
    }
}

/// A league's sheets.
#[derive(InputObject)]
struct LeagueImportInput {
    /// The league.
    league_id: ID,
    /// Up to 10. Each table is known by its header. Together they may have 8 MiB, if the import is the only field of a POST.
    files: Vec<SheetFileInput>,
    /// Of the DRAFT season that a schedule becomes. If left out: the season that has these games already, or else "Imported season".
    season_name: Option<String>,
    /// Loads the good rows. Otherwise a bad one refuses them all.
    #[graphql(default)]
    skip_bad_rows: bool,
    /// Reports what would happen, with any bad rows, and stores nothing.
    #[graphql(default)]
    dry_run: bool,
    /// Corrections to the plan, up to 5,000. An import that is stored remembers them for the league's next one.
    #[graphql(default)]
    choices: Vec<ImportChoiceInput>,
    /// The `digest` of a dry run's plan. If the plan is no longer that one, nothing is imported: PLAN_CHANGED.
    expected_plan: Option<String>,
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
    problems: List<SheetProblem>,
    /// What was passed over, or is worth a look, in words.
    notes: Vec<String>,
    /// How the files were understood, and each change by name.
    plan: ImportPlan,
}

impl LeagueImportReport {
    fn new(mut imported: Imported, plan: Plan) -> Self {
        imported.notes.truncate(MOST_LISTED);
        Self {
            teams_added: imported.teams_added,
            teams_updated: imported.teams_updated,
            cards_added: imported.cards_added,
            fixtures: imported.fixtures,
            results: imported.results,
            season: imported.season.map(Competition::new),
            problem_count: imported.problems.len(),
            problems: SheetProblem::list(imported.problems),
            notes: imported.notes,
            plan: plan.into(),
        }
    }
}
