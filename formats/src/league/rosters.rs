//! Reads a table of the players that each team has.

use std::collections::HashSet;

use super::{
    ParsedRow, RosterRow, guess,
    header::{Header, Line},
    teams::{is_summary, team_name},
    titles::{Column, has_any_word},
};
use crate::{
    names,
    plan::{Answer, Choices, Question, QuestionKind, Reading},
    sheet::cell::{Cell, RowError, grouped_number, whole_number},
    text,
};

const MOST_COPIES: u8 = 20;
const SECTION_WORDS: &str = "hitters batters pitchers starters relievers bullpen bench lineup \
    rotation starting position players reserves infield outfield catchers round empty pass";
const TEAM_ABOVE: &str = "above";
const UNOWNED: &str = "unowned";

/// Reads each row of the table. `own_team` has the players if the table has no column for teams.
pub(super) fn read(
    header: &Header,
    own_team: Option<&str>,
    choices: &Choices,
    reading: &mut Reading,
) -> Vec<Result<ParsedRow, RowError>> {
    let fills_down = is_team_written_once(header, choices, reading);
    let mut team_above = None;
    let mut entries = Vec::new();
    for line in header.lines() {
        let written = line.cell(Column::Team);
        if written.is_some() || !is_blank(line) {
            team_above = written;
        }
        let team_cell = if fills_down { team_above } else { written };
        entries.push(match team_cell {
            Some(cell) => team_name(cell).and_then(|team| entry(line, Some(team))),
            None => entry(line, own_team.map(str::to_owned)),
        });
    }
    entries
}

/// A dash says that a player has no team, where an empty cell may mean the team above.
fn is_blank(line: Line) -> bool {
    let mut indexes = line.header.indexes_of(Column::Team);
    indexes.all(|index| line.row.cells.get(index).is_none_or(String::is_empty))
}

/// Whether an empty cell means the team above, which a person may overrule.
///
/// Merged cells are saved as one name above empty cells, but so are players whom nobody owns.
fn is_team_written_once(header: &Header, choices: &Choices, reading: &mut Reading) -> bool {
    let Some(index) = header.indexes_of(Column::Team).next() else {
        return false;
    };
    let lines: Vec<_> = header.lines().collect();
    let has_player_without_team = lines
        .iter()
        .any(|&line| is_blank(line) && player(line).is_some());
    if !has_player_without_team {
        return false;
    }
    let groups: Vec<_> = lines.chunk_by(|_, &line| is_blank(line)).collect();
    let names: HashSet<_> = header
        .cells_in(Column::Team)
        .map(|cell| cell.text)
        .collect();
    let is_merged = groups.len() > 1
        && names.len() == groups.len()
        && groups
            .iter()
            .all(|group| group.len() > 2 || player(group[0]).is_none());
    let options = vec![
        Answer::new(TEAM_ABOVE, "The team named above"),
        Answer::new(UNOWNED, "No team"),
    ];
    let key = format!("{}:empty-team", header.table.key);
    let prompt = "Some players have an empty cell for their team. Whose are they?".to_owned();
    let place = header.place_of(index);
    let question = Question::new(QuestionKind::Column, key, place, prompt, options);
    let question = question.assuming(Some(if is_merged { TEAM_ABOVE } else { UNOWNED }));
    reading.ask(question, choices).as_deref() == Some(TEAM_ABOVE)
}

fn player(line: Line) -> Option<String> {
    if let Some(cell) = line.cell(Column::Player) {
        return Some(cell.words());
    }
    let parts: Vec<_> = [Column::FirstName, Column::LastName]
        .into_iter()
        .filter_map(|part| line.cell(part))
        .map(Cell::words)
        .collect();
    Some(parts.join(" ")).filter(|name| !name.is_empty())
}

fn entry(line: Line, team: Option<String>) -> Result<ParsedRow, RowError> {
    let player = player(line);
    let key = line.cell(Column::Key).map(Cell::words);
    let passed_over = |text: &str, why: &str| {
        Ok(ParsedRow::PassedOver(format!(
            "{} {why}.",
            text::quoted(text)
        )))
    };
    let Some(who) = player.as_ref().or(key.as_ref()) else {
        return passed_over(line.row.first_filled(), "is in a row that names no player");
    };
    let is_section = text::slug(who)
        .split('-')
        .all(|word| has_any_word(word, SECTION_WORDS) || whole_number::<u32>(word).is_some());
    let is_own_name = team
        .as_ref()
        .is_some_and(|team| names::folded(team) == names::folded(who));
    if is_summary(who) || team.as_deref().is_some_and(is_summary) {
        return passed_over(line.row.first_filled(), "seems to sum up the other rows");
    }
    if key.is_none() && (is_section || is_own_name) {
        return passed_over(who, "is not a player's name");
    }
    let Some(team) = team.filter(|team| !guess::is_unowned(team)) else {
        return passed_over(who, "has no team");
    };

    line.check_width()?;
    let copies = line.read(Column::Copies, copies)?.unwrap_or(1);
    if copies == 0 {
        return passed_over(who, "has no copies");
    }
    Ok(ParsedRow::Roster(RosterRow {
        team,
        club: line.cell(Column::Club).map(Cell::words),
        points: line.read(Column::Points, points)?,
        position: line.cell(Column::Position).map(Cell::words),
        player,
        key,
        copies,
    }))
}

fn copies(cell: Cell) -> Result<u8, RowError> {
    whole_number(cell.text)
        .filter(|&copies| copies <= MOST_COPIES)
        .ok_or_else(|| cell.is_not(&format!("a number of copies from 1 to {MOST_COPIES}")))
}

fn points(cell: Cell) -> Result<u16, RowError> {
    grouped_number(cell.text).ok_or_else(|| cell.is_not("a number of points"))
}
