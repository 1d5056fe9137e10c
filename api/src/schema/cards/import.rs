//! The import of a card set from spreadsheets.

use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use service::holdings::{
    cards::{self, Import, Imported},
    imports::{ChangeKind, Plan},
    leagues,
};

use super::CardSet;
use crate::{
    fault::Result,
    schema::{
        context::{RequestContext, parse_id},
        cost,
        import_plan::{self, ImportChoiceInput, ImportPlan},
        list::List,
        sheets::{self, MOST_LISTED, SheetFileInput, SheetProblem},
    },
};

#[derive(Default)]
pub(in crate::schema) struct CardImportMutation;

#[Object]
impl CardImportMutation {
    /// For a commissioner: loads a set from spreadsheets, or brings one of the league's own up to date. It adds no card twice, removes none, and changes no game.
    #[graphql(complexity = "cost::heavy_work(child_complexity)")]
    async fn card_set_import(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CardSetImportInput,
    ) -> Result<CardSetImportPayload> {
        let app = context.app();
        let viewer = context.signed_in()?;
        let is_dry_run = input.dry_run;
        let imported = async {
            let league_id = parse_id(&input.league_id);
            let (league, official) = leagues::run_by(app, viewer, league_id).await?;
            let corrections = import_plan::corrections(input.choices, input.expected_plan);
            let import = Import {
                files: sheets::decode(input.files)?,
                slug: input.slug,
                name: input.name,
                season: input.season,
                credit: input.credit,
                league: Some(league.id),
                use_in_league: input.use_in_league,
                skip_bad_rows: input.skip_bad_rows,
                is_dry_run,
            };
            cards::import_as_planned(app, official, import, corrections).await
        };
        let report = |(imported, plan)| CardImportReport::new(imported, plan, is_dry_run);
        CardSetImportPayload::of(imported.await.map(report))
    }
}

/// Files of cards, and the set that they are for.
#[derive(InputObject)]
struct CardSetImportInput {
    /// The league that owns the set.
    league_id: ID,
    /// Up to 10, which are read as one set. Together they may have 8 MiB, if the import is the only field of a POST.
    files: Vec<SheetFileInput>,
    /// The set's unique short name. If left out: that of a set file, that of the league's own set, or else the first file's name.
    slug: Option<String>,
    /// Its name for people.
    name: Option<String>,
    /// Its year. This one, for a new set that names none.
    season: Option<u16>,
    /// Where its cards come from.
    credit: Option<String>,
    /// Draws the league's packs and starter cards from this set from now on.
    #[graphql(default)]
    use_in_league: bool,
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
    /// The result of `cardSetImport`. Each bad row that refuses it is an INVALID_ROW, up to 100.
    CardSetImportPayload {
        /// What was done, or would be.
        report: CardImportReport,
    }
}

/// What an import did. On a dry run, what it would do if bad rows were skipped.
#[derive(SimpleObject)]
pub(crate) struct CardImportReport {
    /// The set. Null on a dry run.
    card_set: Option<CardSet>,
    /// New cards.
    added: usize,
    /// Cards that the files change. Owned copies change with them.
    updated: usize,
    /// Cards that the files leave as they are.
    unchanged: usize,
    /// The set's cards that the files lack. They stay.
    kept: usize,
    /// How many rows are bad.
    problem_count: usize,
    /// The first 1,000 of those.
    problems: List<SheetProblem>,
    /// The columns, tabs and rows that were passed over, in words.
    notes: Vec<String>,
    /// The short name of the set that the cards go into.
    set_slug: String,
    /// Its name for people.
    set_name: String,
    /// Whether this import makes the set.
    is_new_set: bool,
    /// How the files were understood, and each change by name.
    plan: ImportPlan,
}

impl CardImportReport {
    fn new(mut imported: Imported, plan: Plan, is_dry_run: bool) -> Self {
        imported.notes.truncate(MOST_LISTED);
        Self {
            set_slug: imported.set.slug.clone(),
            set_name: imported.set.name.clone(),
            is_new_set: plan.has(ChangeKind::CardSetMade),
            card_set: if is_dry_run {
                None
            } else {
                Some(CardSet(imported.set))
            },
            added: imported.added,
            updated: imported.updated,
            unchanged: imported.unchanged,
            kept: imported.kept,
            problem_count: imported.problems.len(),
            problems: SheetProblem::list(imported.problems),
            notes: imported.notes,
            plan: plan.into(),
        }
    }
}
