//! Guesses what a table and its columns hold, before anybody has said otherwise.

use std::collections::HashSet;

use strum::{Display, EnumIter, EnumString};

use super::titles::{Column, has_any_word, is_runs_of_a_side};
use crate::{names, plan::Table, sheet::cell::whole_number, text};

const UNOWNED_WORDS: &str =
    "fa agent agents agency unowned undrafted unassigned waivers available pool";
const STANDINGS_WORDS: &str = "w l wins losses won lost record pct gb";
const RESULT_WORDS: &str =
    "score scores result final runs r winner loser won lost win w forfeit pts points outcome";
const COINS_WORDS: &str = "coins coin balance budget money credits gold";
const OWNERSHIP_WORDS: &str = "dropped released cut traded sold copies quantity qty";
/// A column with one of these in its title numbers the games, though its cells look like runs.
const COUNTER_WORDS: &str = "game gm g no number id series day match";
/// A tab or a file with one of these in its name is not named after a team.
const GENERAL_WORDS: &str = "rosters players draft picks results cards league all data export \
    teams hitters pitchers batters untitled master list";
/// A column with a higher number than this does not look like runs.
const MOST_LIKELY_RUNS: u8 = 30;

/// What a table of a league's sheets holds.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum TableKind {
    Teams,
    Rosters,
    /// One team's players, with no header.
    PlayerList,
    Schedule,
}

impl TableKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Teams => "Teams",
            Self::Rosters => "Rosters",
            Self::PlayerList => "One team's players, with no header",
            Self::Schedule => "Schedule and results",
        }
    }

    /// Lists what a column of such a table can hold.
    pub fn columns(self) -> &'static [Column] {
        use Column::*;
        match self {
            Self::Teams => &[Team, Owner, DiscordId, Coins, Rating, Division],
            Self::Rosters | Self::PlayerList => &[
                Team, Player, FirstName, LastName, Key, Club, Points, Position, Copies,
            ],
            Self::Schedule => &[
                Round, Date, Away, Home, Matchup, AwayRuns, HomeRuns, Score, Winner,
            ],
        }
    }
}

pub(super) fn is_header(cells: &[String]) -> bool {
    kind_by_titles(cells).is_some()
}

fn kind_by_titles(cells: &[String]) -> Option<TableKind> {
    use Column::*;
    let columns: Vec<_> = cells
        .iter()
        .filter_map(|cell| Column::titled(cell))
        .collect();
    let has = |any: &[Column]| any.iter().any(|column| columns.contains(column));
    let first = cells
        .iter()
        .find(|cell| !cell.is_empty())
        .and_then(|cell| Column::titled(cell));
    // One cell that reads `Player` may be a row's own, unless it leads the row.
    if columns.len() < 2 && first.is_none() {
        return None;
    }
    let names_its_rows = cells.iter().any(|cell| names::folded(cell) == "name");
    if (has(&[Away]) && has(&[Home])) || has(&[Matchup]) {
        Some(TableKind::Schedule)
    } else if names_its_rows && has(&[Coins, DiscordId]) {
        Some(TableKind::Teams)
    } else if has(&[Player, Key]) || (has(&[FirstName]) && has(&[LastName])) {
        Some(TableKind::Rosters)
    } else if has(&[Team]) {
        Some(TableKind::Teams)
    } else {
        None
    }
}

/// What is known of a table from outside it.
pub(super) struct TableContext<'a> {
    /// The folded names of the league's teams, and of those in any table of teams or games.
    pub teams: &'a HashSet<String>,
    pub has_other_tabs: bool,
    pub has_other_tables: bool,
}
impl TableContext<'_> {
    pub fn knows_team(&self, name: &str) -> bool {
        self.teams.contains(&names::folded(name))
    }
}

/// Guesses what the table holds. The error says why it is best left out.
pub(super) fn kind(table: &Table, context: &TableContext) -> Result<TableKind, &'static str> {
    let titles = &table.header.cells;
    let is_after_a_team = team_of(table, context).is_some_and(|team| context.knows_team(&team));
    let is_of_unowned = table.place.sheet.as_deref().is_some_and(is_unowned);
    let has_own_data = titles
        .iter()
        .filter_map(|title| Column::titled(title))
        .any(|column| {
            matches!(
                column,
                Column::Owner | Column::DiscordId | Column::Coins | Column::Rating
            )
        });
    let has_records = titles
        .iter()
        .any(|title| has_any_word(title, STANDINGS_WORDS));
    match kind_by_titles(titles) {
        None if is_after_a_team && table.width() == 1 => Ok(TableKind::PlayerList),
        None => Err("they are under no header that is known"),
        Some(TableKind::Rosters) if is_of_unowned => Err("no team owns these players"),
        Some(TableKind::Teams) if has_records && !has_own_data => {
            Err("they are standings, which Dugout works out from the schedule's results")
        }
        Some(kind) => Ok(kind),
    }
}

/// Whether a team's name means no team, as `FA`, `Free agents` and `Unowned` do.
pub(super) fn is_unowned(name: &str) -> bool {
    let slug = text::slug(name);
    let is_filler = |word: &str| ["free", "player", "players", "draft"].contains(&word);
    has_any_word(name, UNOWNED_WORDS)
        && slug
            .split('-')
            .all(|word| is_filler(word) || has_any_word(word, UNOWNED_WORDS))
}

/// Gives the team that a table is named after: by its title, its tab or its file.
pub(super) fn team_of(table: &Table, context: &TableContext) -> Option<String> {
    let title = table.title.map(|row| row.first_filled());
    let tab = table.place.sheet.as_deref();
    // Google Sheets saves a tab as `Workbook - Tab.csv`.
    let file = text::file_stem(&table.place.file).rsplit(" - ").next();
    let names = if context.has_other_tables {
        [title, tab, file]
    } else {
        [tab, title, file]
    };
    let names: Vec<_> = names
        .into_iter()
        .flatten()
        .filter_map(team_in_heading)
        .collect();
    let known = names.iter().find(|name| context.knows_team(name));
    known.or(names.first()).cloned()
}

fn team_in_heading(heading: &str) -> Option<String> {
    let words = heading
        .split([' ', '_'])
        .filter(|word| !["roster", ""].contains(&&*names::folded(word)));
    let name = words.collect::<Vec<_>>().join(" ");
    let letters = names::folded(&name).replace(|c: char| c.is_ascii_digit(), "");
    let is_unnamed = ["", "sheet", "tabelle", "feuil", "hoja", "book"].contains(&letters.as_str());
    let is_general = is_unnamed || (has_any_word(&name, GENERAL_WORDS) && !is_unowned(&name));
    let name = text::composed(&name);
    if is_general || !text::is_name(&name) {
        return None;
    }
    Some(name)
}

/// Guesses what each of the table's columns holds.
pub(super) fn columns(
    table: &Table,
    kind: TableKind,
    context: &TableContext,
) -> Vec<Option<Column>> {
    let mut columns: Vec<_> = table
        .header
        .cells
        .iter()
        .map(|cell| Column::titled(cell))
        .collect();
    columns.resize(table.width(), None);
    match kind {
        TableKind::Teams if !columns.contains(&Some(Column::Team)) => {
            reassign(&mut columns, Column::Player, Column::Team);
        }
        TableKind::Teams => {}
        TableKind::Rosters => find_roster_team(table, context, &mut columns),
        TableKind::PlayerList => {
            columns.fill(None);
            columns[0] = Some(Column::Player);
        }
        TableKind::Schedule => find_runs(table, &mut columns),
    }
    let is_in_table = |column: &Column| kind.columns().contains(column);
    columns
        .into_iter()
        .map(|column| column.filter(is_in_table))
        .collect()
}

fn reassign(columns: &mut [Option<Column>], from: Column, to: Column) {
    if let Some(column) = columns.iter_mut().find(|column| **column == Some(from)) {
        *column = Some(to);
    }
}

fn cells_in<'a>(table: &Table<'a>, index: usize) -> Vec<&'a str> {
    let cells = table.rows.iter().filter_map(|row| row.cells.get(index));
    cells
        .map(String::as_str)
        .filter(|cell| !cell.is_empty())
        .collect()
}

/// A draft sheet's `Team` is often the player's real club, and then its `Owner` or its tab says whose he is.
fn find_roster_team(table: &Table, context: &TableContext, columns: &mut [Option<Column>]) {
    let has_owner = columns.contains(&Some(Column::Owner));
    let is_a_teams_tab = team_of(table, context)
        .is_some_and(|team| context.has_other_tabs || context.knows_team(&team));
    let team_columns: Vec<_> = (0..columns.len())
        .filter(|&index| columns[index] == Some(Column::Team))
        .collect();
    if has_owner || is_a_teams_tab || team_columns.len() > 1 {
        for index in team_columns {
            let cells = cells_in(table, index);
            let clubs = cells
                .iter()
                .filter(|cell| names::is_club(cell) && !context.knows_team(cell));
            if clubs.count() * 2 > cells.len() {
                columns[index] = Some(Column::Club);
            }
        }
    }
    if !columns.contains(&Some(Column::Team)) {
        reassign(columns, Column::Owner, Column::Team);
    }
}

/// Two columns that are both `Score` or `R` are in the order of the two teams.
fn find_runs(table: &Table, columns: &mut [Option<Column>]) {
    let index_of = |wanted| columns.iter().position(|&column| column == Some(wanted));
    let mut sides = [Column::AwayRuns, Column::HomeRuns];
    if sides.iter().any(|&side| index_of(side).is_some()) {
        return;
    }
    if index_of(Column::Home) < index_of(Column::Away) {
        sides.reverse();
    }
    let titles = &table.header.cells;
    let of_runs: Vec<_> = (0..titles.len())
        .filter(|&index| is_runs_of_a_side(&titles[index]))
        .collect();
    if let [first, second] = of_runs[..] {
        columns[first] = Some(sides[0]);
        columns[second] = Some(sides[1]);
    }
}

/// Whether a column that is not read looks as if it changes results, coins or who owns a card.
pub(super) fn looks_important(
    table: &Table,
    kind: TableKind,
    columns: &[Option<Column>],
    index: usize,
) -> bool {
    let title = table.header.cells.get(index).map_or("", String::as_str);
    let cells = cells_in(table, index);
    if cells.is_empty() {
        return false;
    }
    match kind {
        TableKind::Teams => {
            has_any_word(title, STANDINGS_WORDS) || has_any_word(title, COINS_WORDS)
        }
        TableKind::Rosters | TableKind::PlayerList => has_any_word(title, OWNERSHIP_WORDS),
        TableKind::Schedule => {
            let has_results =
                columns.contains(&Some(Column::HomeRuns)) || columns.contains(&Some(Column::Score));
            has_any_word(title, "forfeit") || (!has_results && looks_like_results(title, &cells))
        }
    }
}

fn looks_like_results(title: &str, cells: &[&str]) -> bool {
    let is_score = |cell: &&str| super::scores::parse_score(cell).is_some();
    let is_runs =
        |cell: &&str| whole_number::<u8>(cell).is_some_and(|runs| runs <= MOST_LIKELY_RUNS);
    let is_counter = has_any_word(title, COUNTER_WORDS) || title == "#";
    has_any_word(title, RESULT_WORDS)
        || cells.iter().all(is_score)
        || (!is_counter && cells.iter().all(is_runs))
}
