//! The plan of an import, and the choices that correct it.

use async_graphql::{Enum, InputObject, SimpleObject};
use formats::plan::{Answer, ColumnView, Question, QuestionKind, SampleRow, SheetView, TableView};
use service::holdings::imports::{Change, ChangeKind, Choice, Corrections, Plan};

use super::{
    list::List,
    sheets::{MOST_LISTED, SheetProblem},
};

const MOST_CHANGES_LISTED: usize = 5000;

/// Says what a sheet, a table or a column holds, or answers a question.
#[derive(InputObject)]
pub(super) struct ImportChoiceInput {
    /// Of the sheet, table, column or question, as a plan gives it.
    key: String,
    /// The value of one of its options, or for a PLAYER question any card's key. Null forgets a remembered choice.
    answer: Option<String>,
}

pub(super) fn corrections(
    choices: Vec<ImportChoiceInput>,
    expected_plan: Option<String>,
) -> Corrections {
    let choice = |ImportChoiceInput { key, answer }| Choice { key, answer };
    Corrections {
        choices: choices.into_iter().map(choice).collect(),
        expected_plan,
    }
}

/// How an import's files were understood, what it asks, and what it changes.
#[derive(SimpleObject)]
pub(super) struct ImportPlan {
    /// Give it as `expectedPlan` to import exactly this, or nothing.
    digest: String,
    /// Whether a table or a column has to be explained first. Skipping bad rows does not get past that.
    is_blocked: bool,
    /// Each text file, and each tab of a workbook.
    sheets: List<ImportSheet>,
    /// What could not be told for certain, open ones first. Up to 1,000.
    questions: List<ImportQuestion>,
    /// How many changes there are.
    change_count: usize,
    /// The first 5,000 of them.
    changes: List<ImportChange>,
    /// How many rows, tables and sheets hold nothing to import.
    passed_over_count: usize,
    /// The first 1,000 of them, each with the reason.
    passed_over: List<SheetProblem>,
}

/// A text file, or one tab of a workbook.
#[derive(SimpleObject)]
struct ImportSheet {
    /// The file's name.
    file: String,
    /// Null for a text file.
    tab: Option<String>,
    /// For a choice, whose answer is `read` or `ignore`.
    key: String,
    /// False if it is hidden or ignored.
    is_read: bool,
    /// From the top. A plan shows up to 100 tables in all.
    tables: List<ImportTable>,
}

/// A header and the rows under it.
#[derive(SimpleObject)]
struct ImportTable {
    /// For a choice among `roles`.
    key: String,
    /// What it is taken for: the value of one of `roles`. `ignore` if it is not read.
    role: String,
    /// What it could be taken for.
    roles: List<ImportOption>,
    /// What each of its columns could be taken for. Empty if it is not read.
    column_roles: List<ImportOption>,
    /// As a spreadsheet numbers it.
    first_row: u32,
    /// As a spreadsheet numbers it.
    last_row: u32,
    /// Without its header and empty rows.
    row_count: usize,
    /// From the left.
    columns: List<ImportColumn>,
    /// Its first 5 rows.
    sample: List<ImportSampleRow>,
}

/// A column of a table.
#[derive(SimpleObject)]
struct ImportColumn {
    /// For a choice among the table's `columnRoles`. Tables of one role share it where they have the same title.
    key: String,
    /// Such as `C`.
    letters: String,
    /// What its header says.
    title: String,
    /// What it is taken for. Null while a question with the same key is open.
    role: Option<String>,
}

/// A row as it was read.
#[derive(SimpleObject)]
struct ImportSampleRow {
    /// As a spreadsheet numbers it.
    number: u32,
    /// Up to 60 characters of each, without the empty ones at the end.
    cells: Vec<String>,
    /// What it was taken to say, in words. Empty in a table that is not read.
    meaning: String,
}

/// Something that can be chosen.
#[derive(SimpleObject)]
struct ImportOption {
    /// What a choice gives as its answer.
    value: String,
    /// For a person.
    label: String,
}

/// Something that an import could not tell for certain.
#[derive(SimpleObject)]
struct ImportQuestion {
    /// For a choice among `options`.
    key: String,
    /// What it is about.
    kind: ImportQuestionKind,
    /// Where it first came up, in words.
    place: String,
    /// The question, in words.
    prompt: String,
    /// The likeliest first.
    options: List<ImportOption>,
    /// The value of the option that holds. Null if a person has to choose.
    answer: Option<String>,
    /// Whether a person gave that answer, now or in an earlier import.
    is_chosen: bool,
}

/// What a question is about.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
#[graphql(remote = "QuestionKind")]
enum ImportQuestionKind {
    /// What a table holds. An open one blocks the import.
    Table,
    /// What a column holds, or how its cells are written. An open one blocks the import.
    Column,
    /// Which team a name means. While it is open, the rows with that name are bad.
    Team,
    /// Which user a GM's name means. While it is open, the team does without them.
    Manager,
    /// Which card a name means. While it is open, the row is bad.
    Player,
    /// Whether a player moves to the team that now lists him. While it is open, the row is bad.
    Move,
}

/// One thing that an import does.
#[derive(SimpleObject)]
struct ImportChange {
    /// Of what sort.
    kind: ImportChangeKind,
    /// The name of the team, season or card set that it concerns.
    subject: String,
    /// A whole sentence.
    description: String,
}

/// The sorts of thing that an import does.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
enum ImportChangeKind {
    /// A team is made.
    TeamMade,
    /// A name in the sheets is taken for a team that the league has.
    TeamMatched,
    /// A team gains, loses or awaits a GM.
    Manager,
    /// A balance changes.
    Coins,
    /// A rating is set.
    Rating,
    /// A team is put in a division.
    Division,
    /// A team gets a new copy of a card.
    CardGiven,
    /// A card goes from one team to another.
    CardMoved,
    /// A deck is made, made again, or loses a card.
    Deck,
    /// A season is made or renamed.
    Season,
    /// A game of the schedule is added, moved or removed.
    Fixture,
    /// A game gets a result.
    Result,
    /// A card set is made, changed or put to use.
    CardSet,
    /// A set gains a card.
    CardAdded,
    /// A card of a set changes, with every copy of it.
    CardUpdated,
    /// No change: something stays as it is, whatever the sheets say.
    Kept,
}

/// Converts the first `most` of `items` to the type that clients see.
fn listed<Item, Shown: From<Item>>(items: Vec<Item>, most: usize) -> List<Shown> {
    items.into_iter().take(most).map(Shown::from).collect()
}

impl From<Plan> for ImportPlan {
    fn from(plan: Plan) -> Self {
        Self {
            digest: plan.digest,
            is_blocked: plan.is_blocked,
            sheets: listed(plan.reading.sheets, MOST_LISTED),
            questions: listed(plan.reading.questions, MOST_LISTED),
            change_count: plan.changes.len(),
            changes: listed(plan.changes, MOST_CHANGES_LISTED),
            passed_over_count: plan.reading.passed_over.len(),
            passed_over: SheetProblem::list(plan.reading.passed_over),
        }
    }
}

impl From<SheetView> for ImportSheet {
    fn from(sheet: SheetView) -> Self {
        Self {
            file: sheet.file,
            tab: sheet.tab,
            key: sheet.key,
            is_read: sheet.is_read,
            tables: listed(sheet.tables, MOST_LISTED),
        }
    }
}

impl From<TableView> for ImportTable {
    fn from(table: TableView) -> Self {
        Self {
            key: table.key,
            role: table.role,
            roles: listed(table.roles, MOST_LISTED),
            column_roles: listed(table.column_roles, MOST_LISTED),
            first_row: table.first_row,
            last_row: table.last_row,
            row_count: table.row_count,
            columns: listed(table.columns, MOST_LISTED),
            sample: listed(table.sample, MOST_LISTED),
        }
    }
}

impl From<ColumnView> for ImportColumn {
    fn from(column: ColumnView) -> Self {
        Self {
            key: column.key,
            letters: column.letters,
            title: column.title,
            role: column.role,
        }
    }
}

impl From<SampleRow> for ImportSampleRow {
    fn from(row: SampleRow) -> Self {
        Self {
            number: row.number,
            cells: row.cells,
            meaning: row.meaning,
        }
    }
}

impl From<Answer> for ImportOption {
    fn from(answer: Answer) -> Self {
        Self {
            value: answer.value,
            label: answer.label,
        }
    }
}

impl From<Question> for ImportQuestion {
    fn from(question: Question) -> Self {
        Self {
            key: question.key,
            kind: question.kind.into(),
            place: question.place.to_string(),
            prompt: question.prompt,
            options: listed(question.options, MOST_LISTED),
            answer: question.answer,
            is_chosen: question.is_chosen,
        }
    }
}

impl From<Change> for ImportChange {
    fn from(change: Change) -> Self {
        Self {
            kind: change.kind.into(),
            subject: change.subject,
            description: change.description,
        }
    }
}

impl From<ChangeKind> for ImportChangeKind {
    fn from(kind: ChangeKind) -> Self {
        match kind {
            ChangeKind::TeamMade => Self::TeamMade,
            ChangeKind::TeamMatched => Self::TeamMatched,
            ChangeKind::Manager => Self::Manager,
            ChangeKind::Coins => Self::Coins,
            ChangeKind::Division => Self::Division,
            ChangeKind::Rating => Self::Rating,
            ChangeKind::CardGiven => Self::CardGiven,
            ChangeKind::CardMoved => Self::CardMoved,
            ChangeKind::Deck => Self::Deck,
            ChangeKind::Season => Self::Season,
            ChangeKind::Fixture => Self::Fixture,
            ChangeKind::Result => Self::Result,
            ChangeKind::CardSetMade | ChangeKind::CardSet => Self::CardSet,
            ChangeKind::CardAdded => Self::CardAdded,
            ChangeKind::CardUpdated => Self::CardUpdated,
            ChangeKind::Kept => Self::Kept,
        }
    }
}
