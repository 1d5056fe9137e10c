use async_graphql::{Context, ID, InputObject, Object, SimpleObject};
use service::cards::{self, Import, Imported};

use super::CardSet;
use crate::{
    fault::Result,
    schema::{
        context::{Request, parse_id},
        cost,
        sheets::{self, MOST_LISTED, SheetFileInput, SheetProblem},
    },
};

#[derive(Default)]
pub(in crate::schema) struct ImportMutation;

#[Object]
impl ImportMutation {
    /// For a commissioner: loads a set from spreadsheets, or brings one of the league's own up to date. It adds no card twice, removes none, and changes no game.
    #[graphql(complexity = "cost::deck_help(child_complexity)")]
    async fn card_set_import(
        &self,
        context: &Context<'_>,
        #[graphql(desc = "What to do.")] input: CardSetImportInput,
    ) -> Result<CardSetImportPayload> {
        let (viewer, league, is_dry_run) =
            (context.signed_in()?, parse_id(&input.league_id), input.dry_run);
        let imported = async {
            cards::import_as_commissioner(context.app(), viewer, league, input.try_into()?).await
        };
        CardSetImportPayload::of(
            imported.await.map(|imported| CardImportReport::new(imported, is_dry_run)),
        )
    }
}

/// Files of cards, and the set that they are for.
#[derive(InputObject)]
struct CardSetImportInput {
    /// The league that owns the set.
    league_id: ID,
    /// Up to 10, which are read as one set. Together they may have 8 MiB, if the import is the only field of a POST.
    files: Vec<SheetFileInput>,
    /// The set's unique short name. That of a set file, or else the first file's name, if left out.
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
}

impl TryFrom<CardSetImportInput> for Import {
    type Error = service::Error;

    fn try_from(input: CardSetImportInput) -> service::Result<Self> {
        Ok(Self {
            files: sheets::decode(input.files)?,
            slug: input.slug,
            name: input.name,
            season: input.season,
            credit: input.credit,
            league: None,
            use_in_league: input.use_in_league,
            skip_bad_rows: input.skip_bad_rows,
            is_dry_run: input.dry_run,
        })
    }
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
    problems: Vec<SheetProblem>,
    /// The columns, tabs and rows that were passed over, in words.
    notes: Vec<String>,
}

impl CardImportReport {
    fn new(
        Imported { set, added, updated, unchanged, kept, problems, mut notes }: Imported,
        is_dry_run: bool,
    ) -> Self {
        notes.truncate(MOST_LISTED);
        Self {
            card_set: (!is_dry_run).then_some(CardSet(set)),
            added,
            updated,
            unchanged,
            kept,
            problem_count: problems.len(),
            problems: SheetProblem::list(problems),
            notes,
        }
    }
}
