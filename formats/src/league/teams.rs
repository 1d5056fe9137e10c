//! Reads a table of teams, with their GMs, coins, ratings and divisions.

use std::collections::HashSet;

use domain::{economy::HIGHEST_PRICE, league::MOST_MANAGERS};

use super::{
    ParsedRow, TeamRow,
    guess::TableContext,
    header::{Header, Line},
    titles::{Column, has_any_word},
};
use crate::{
    plan::{Answer, Choices, IGNORE, Question, QuestionKind, Reading},
    sheet::cell::{Cell, RowError, grouped_number},
    text,
};

const SUMMARY_WORDS: &str = "total totals subtotal sum average averages avg mean median";
const HEADING_WORDS: &str = "division div conference league group pool tier updated update note \
    notes rosters schedule standings season teams";
/// A name made of nothing else is a division's.
const REGION_WORDS: &str =
    "east west north south central eastern western northern southern al nl american national";
/// These may stand beside a word for a total, as in `Grand total of all teams`.
const FILLER_WORDS: &str = "grand league division team teams coins points all of the";
/// A cell with this many digits is taken for a Discord id, though one has at least 17.
const DIGITS_OF_AN_ID: usize = 15;
/// The answer that a row is a team.
const A_TEAM: &str = "team";

/// Reads each row of the table, and asks about those that may not be teams.
pub(super) fn read(
    header: &Header,
    context: &TableContext,
    choices: &Choices,
    reading: &mut Reading,
) -> Vec<Result<ParsedRow, RowError>> {
    let has_headings = is_grouped_under_headings(header);
    let mut entries = Vec::new();
    let mut heading = None;
    let has_merged_divisions = names_each_division_once(header);
    for line in header.lines() {
        if has_merged_divisions && let Some(division) = line.cell(Column::Division) {
            heading = team_name(division).ok();
        }
        let Some(name) = line.cell(Column::Team) else {
            entries.push(nameless(line));
            continue;
        };
        let why_not = if context.knows_team(name.text) {
            None
        } else {
            why_not_a_team(line, name.text, has_headings)
        };
        let is_bare_name = line.has_one_cell() && header.table.width() > 1;
        if why_not.is_some() || is_bare_name {
            let answer = reading.ask(is_it_a_team(line, name, why_not), choices);
            if answer.as_deref() == Some(IGNORE) {
                if names_a_division(line, name.text, has_headings) {
                    heading = team_name(name).ok();
                }
                let why = why_not.unwrap_or("is not a team");
                let why = format!("{} {why}.", text::quoted(name.text));
                entries.push(Ok(ParsedRow::PassedOver(why)));
                continue;
            }
        }
        entries.push(team(line, name, heading.as_deref()));
    }
    entries
}

fn is_it_a_team(line: Line, name: Cell, why_not: Option<&str>) -> Question {
    let key = format!("row:{}", text::slug(&text::quoted(name.text)));
    let place = line.header.table.place_of(line.row);
    let prompt = format!("Is {} a team?", text::quoted(name.text));
    let options = vec![
        Answer::new(A_TEAM, "It is a team"),
        Answer::new(IGNORE, "It is not a team"),
    ];
    let guess = if why_not.is_some() { IGNORE } else { A_TEAM };
    Question::new(QuestionKind::Team, key, place, prompt, options).assuming(Some(guess))
}

/// Explains a row that has no team's name.
fn nameless(line: Line) -> Result<ParsedRow, RowError> {
    let has_a_gm = line
        .cell(Column::Owner)
        .or(line.cell(Column::DiscordId))
        .is_some();
    let first = line.row.first_filled();
    if has_a_gm && !line.has_one_cell() && !is_summary(first) {
        return Err(line.error(Column::Team, "The team's name is missing."));
    }
    Ok(ParsedRow::PassedOver(format!(
        "The row of {} names no team.",
        text::quoted(first)
    )))
}

/// Whether the name is that of a row of totals or averages.
pub(super) fn is_summary(name: &str) -> bool {
    let is_fitting = |word: &str| {
        [SUMMARY_WORDS, FILLER_WORDS, REGION_WORDS]
            .iter()
            .any(|words| has_any_word(word, words))
    };
    has_any_word(name, SUMMARY_WORDS) && text::slug(name).split('-').all(is_fitting)
}

fn why_not_a_team(line: Line, name: &str, has_headings: bool) -> Option<&'static str> {
    let is_heading = has_headings
        || is_region(name)
        || has_any_word(name, HEADING_WORDS)
        || name.starts_with(['*', '#', '(', '`', '=', '_'])
        || name.contains(':')
        || name.chars().count() > text::LONGEST_NAME;
    if is_summary(name) {
        Some("seems to sum up the other rows")
    } else if line.has_one_cell() && is_heading {
        Some("seems to be a heading or a note")
    } else {
        None
    }
}

/// Whether the table starts with a bare name, and has several, each above two full rows or more.
fn is_grouped_under_headings(header: &Header) -> bool {
    let are_bare: Vec<_> = header.lines().map(Line::has_one_cell).collect();
    let mut groups: Vec<_> = are_bare.chunk_by(|_, &is_bare| !is_bare).collect();
    // A bare row after the last group may be a note.
    groups.pop_if(|group| *group == [true]);
    groups.len() > 1 && groups.iter().all(|group| group[0] && group.len() > 2)
}

/// Merged cells are saved so, with each division only in the first row of its teams.
fn names_each_division_once(header: &Header) -> bool {
    let mut seen = HashSet::new();
    let mut divisions = header
        .lines()
        .filter_map(|line| line.cell(Column::Division));
    divisions.all(|division| seen.insert(text::slug(division.text)))
}

/// Whether a row that is no team heads the teams of a division.
fn names_a_division(line: Line, name: &str, has_headings: bool) -> bool {
    let is_named_so = is_region(name) || has_any_word(name, "division div conference");
    line.has_one_cell() && !is_summary(name) && (has_headings || is_named_so)
}

fn is_region(name: &str) -> bool {
    text::slug(name)
        .split('-')
        .all(|word| has_any_word(word, REGION_WORDS))
}

/// `heading` is the division that the row stands under, which a column of divisions overrides.
fn team(line: Line, name: Cell, heading: Option<&str>) -> Result<ParsedRow, RowError> {
    line.check_width()?;
    let mut gms = Vec::new();
    let mut usernames = Vec::new();
    for cell in line.cells(Column::DiscordId) {
        gms.extend(discord_ids(cell)?);
    }
    for cell in line.cells(Column::Owner) {
        if holds_discord_ids(cell) {
            gms.extend(discord_ids(cell)?);
        } else {
            usernames.extend(owners(cell)?);
        }
    }
    gms.dedup();
    usernames.dedup();
    if gms.len().max(usernames.len()) > MOST_MANAGERS {
        let column = if gms.len() > MOST_MANAGERS {
            Column::DiscordId
        } else {
            Column::Owner
        };
        return Err(line.error(column, "A team has two GMs at most."));
    }
    let names_gms = line.header.has(Column::DiscordId) || line.header.has(Column::Owner);
    let row = TeamRow {
        name: team_name(name)?,
        gms: names_gms.then_some(gms),
        coins: line.read(Column::Coins, coins)?,
        rating: line.read(Column::Rating, rating)?,
    };
    let division = line
        .read(Column::Division, team_name)?
        .or(heading.map(str::to_owned));
    Ok(ParsedRow::Team {
        row,
        usernames,
        division,
    })
}

pub(super) fn team_name(cell: Cell) -> Result<String, RowError> {
    let name = cell.words();
    if text::is_name(&name) {
        Ok(name)
    } else {
        Err(cell.is_not("a name of up to 60 printable characters"))
    }
}

/// Whether the cell is meant as ids, even a rounded one or an old `name#1234`, which are then refused.
fn holds_discord_ids(cell: Cell) -> bool {
    let digits = cell.text.bytes().filter(u8::is_ascii_digit).count();
    digits >= DIGITS_OF_AN_ID || cell.text.contains('#') || cell.text.contains("E+")
}

fn owners(cell: Cell) -> Result<Vec<String>, RowError> {
    let text = cell.words().replace(" and ", ",");
    let names = text
        .split([',', ';', '/', '&'])
        .map(|name| name.trim().trim_start_matches('@'));
    let is_nobody =
        |name: &str| ["", "tbd", "tba", "vacant", "open"].contains(&&*name.to_lowercase());
    let names: Vec<_> = names
        .filter(|name| !is_nobody(name))
        .map(str::to_owned)
        .collect();
    if names.iter().all(|name| text::is_name(name)) {
        Ok(names)
    } else {
        Err(cell.is_not("a username"))
    }
}

/// Reads Discord ids, which may be written as mentions, or after the apostrophe that keeps a cell text.
fn discord_ids(cell: Cell) -> Result<Vec<String>, RowError> {
    let ids: Vec<_> = cell
        .text
        .split([',', ';', '/', '&', ' ', '\n'])
        .map(|id| id.trim_matches(['<', '@', '!', '>', '\'']))
        .filter(|id| !id.is_empty())
        .map(str::to_owned)
        .collect();
    let is_rounded =
        cell.text.contains(['E', 'e']) && cell.text.starts_with(|c: char| c.is_ascii_digit());
    if ids.iter().all(|id| text::is_snowflake(id)) {
        Ok(ids)
    } else if is_rounded {
        Err(cell.error(
            "is a Discord id that the spreadsheet has rounded. Format the column as text, and paste the id again",
        ))
    } else {
        Err(cell.is_not("a Discord id, which is 17 to 20 digits and not a user name"))
    }
}

fn coins(cell: Cell) -> Result<i32, RowError> {
    let coins = grouped_number(cell.text.trim_matches(['$', '€', '£', ' ', '\u{a0}']));
    coins
        .filter(|&coins| coins <= HIGHEST_PRICE)
        .ok_or_else(|| cell.is_not("a whole number of coins, up to 100,000,000"))
}

fn rating(cell: Cell) -> Result<u16, RowError> {
    grouped_number(cell.text).ok_or_else(|| cell.is_not("a rating, such as 1200"))
}
