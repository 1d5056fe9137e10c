//! Reads a table of games.

use chrono::NaiveDate;
use domain::game::{PerSide, Side};

use super::{
    GameRow, ParsedRow,
    dates::DateColumn,
    header::{Header, Line},
    scores,
    teams::{is_summary, team_name},
    titles::{Column, has_any_word},
};
use crate::{
    names,
    plan::{Choices, Reading},
    sheet::cell::{Cell, RowError, whole_number},
    text,
};

const NOT_YET_WORDS: &str = "tbd tba tbc ppd postponed pending unplayed";
/// What people write in place of an opponent, in the form that [`names::folded`] gives.
const BYE_NAMES: [&str; 9] = [
    "bye", "byes", "byeweek", "off", "idle", "rest", "nogame", "tbd", "tba",
];
const LAST_ROUND: u16 = 1000;

/// Reads the rows in order, since a round or a date may be written once for several.
struct Reader {
    dates: DateColumn,
    /// The side whose runs come first in a column that has both.
    first_in_score: Side,
    round: Option<u16>,
    date: Option<NaiveDate>,
}

/// Reads each row of the table.
pub(super) fn read(
    header: &Header,
    this_year: i32,
    choices: &Choices,
    reading: &mut Reading,
) -> Vec<Result<ParsedRow, RowError>> {
    let title = header.table.title;
    let mut reader = Reader {
        dates: DateColumn::of(header, this_year, choices, reading),
        first_in_score: scores::first_side(header, choices, reading),
        round: title.and_then(|title| round_in_heading(title.first_filled())),
        date: None,
    };
    header.lines().map(|line| reader.entry(line)).collect()
}

/// Gives the cell, unless it says that this is not known yet.
pub(super) fn known(line: Line<'_>, column: Column) -> Option<Cell<'_>> {
    line.cell(column)
        .filter(|cell| !has_any_word(cell.text, NOT_YET_WORDS))
}

impl Reader {
    fn entry(&mut self, line: Line) -> Result<ParsedRow, RowError> {
        let heading = line.row.first_filled();
        if line.has_one_cell()
            && let Some(round) = round_in_heading(heading)
        {
            self.round = Some(round);
            self.date = None;
            let why = format!("{} heads the games below it.", text::quoted(heading));
            return Ok(ParsedRow::PassedOver(why));
        }

        // A row with no game still sets the round and the date, but a fault in them is no error there.
        let round_and_date = self.read_round_and_date(line);
        let written = written_teams(line);
        let away = written.away.filter(|cell| !is_bye(cell.text));
        let home = written.home.filter(|cell| !is_bye(cell.text));
        let (Some(away), Some(home)) = (away, home) else {
            return no_game(line, away.or(home));
        };
        round_and_date?;
        line.check_width()?;
        if self.round.is_none() && line.header.has(Column::Round) {
            return Err(line.error(Column::Round, "The round is missing."));
        }
        let teams = PerSide {
            home: team_name(home)?,
            away: team_name(away)?,
        };
        let runs = scores::read(line, &teams, self.first_in_score)?;
        Ok(ParsedRow::Game(GameRow {
            round: self.round,
            date: self.date,
            teams,
            runs,
        }))
    }

    /// A row with no round of its own has the round of the row above, and its date too unless it has its own.
    fn read_round_and_date(&mut self, line: Line) -> Result<(), RowError> {
        let written_round = line.cell(Column::Round);
        let continues_a_round = written_round.is_none() && self.round.is_some();
        if !continues_a_round || line.cell(Column::Date).is_some() {
            self.date = None;
        }
        if let Some(cell) = written_round {
            // The rows under a round that cannot be read must not fall into the one before it.
            self.round = round(cell.text);
            if self.round.is_none() {
                return Err(cell.is_not(&format!("a round from 1 to {LAST_ROUND}")));
            }
        }
        if let Some(cell) = known(line, Column::Date) {
            self.date = Some(self.dates.read(cell)?);
        }
        Ok(())
    }
}

/// Gives the cells of the two teams, from their own columns or from one such as `Otters @ Herons`.
fn written_teams(line: Line<'_>) -> PerSide<Option<Cell<'_>>> {
    if !line.header.has(Column::Home)
        && let Some(matchup) = line.cell(Column::Matchup)
    {
        return split_matchup(matchup);
    }
    PerSide {
        home: line.cell(Column::Home),
        away: line.cell(Column::Away),
    }
}

fn split_matchup(cell: Cell<'_>) -> PerSide<Option<Cell<'_>>> {
    let halves = cell.text.split_once('@').or(cell.text.split_once(" at "));
    let Some((away, home)) = halves else {
        return PerSide {
            home: None,
            away: Some(cell),
        };
    };
    let half = |text| Some(Cell { text, ..cell });
    PerSide {
        home: half(home.trim()),
        away: half(away.trim()),
    }
}

fn is_bye(team: &str) -> bool {
    let is_note = has_any_word(team, "bye byes") && team.contains([':', '(']);
    is_note || BYE_NAMES.contains(&names::folded(team).as_str())
}

/// Explains a row that does not name two teams. `team` is the one that it does name.
fn no_game(line: Line, team: Option<Cell>) -> Result<ParsedRow, RowError> {
    let has_result = [Column::AwayRuns, Column::HomeRuns, Column::Score]
        .into_iter()
        .any(|column| line.cell(column).is_some_and(|cell| cell.text != "0"));
    let says_bye = line
        .row
        .filled()
        .any(|cell| is_bye(cell) || has_any_word(cell, "bye"));
    let is_matchup = !line.header.has(Column::Home);
    let why = match team {
        Some(team) if says_bye => format!("{} has a bye.", text::quoted(team.text)),
        Some(team) if is_matchup && !line.has_one_cell() => {
            return Err(team.is_not("a game such as `Otters @ Herons`, which says who is at home"));
        }
        Some(team) if has_result && !is_summary(team.text) => {
            return Err(team.error("has a score and no opponent"));
        }
        Some(team) => format!("{} has no opponent.", text::quoted(team.text)),
        None => format!(
            "The row of {} names no game.",
            text::quoted(line.row.first_filled())
        ),
    };
    Ok(ParsedRow::PassedOver(why))
}

/// Reads a round such as `3`, `Week 3`, `Wk. #3` or `3rd`.
fn round(text: &str) -> Option<u16> {
    let is_wording = |c: char| c.is_alphabetic() || " .#:".contains(c);
    let number = text
        .trim_start_matches(is_wording)
        .trim_end_matches(is_wording);
    whole_number(number).filter(|round| (1..=LAST_ROUND).contains(round))
}

/// Reads the round of a heading such as `Week 3` or `Round 3 (April 5)`.
fn round_in_heading(text: &str) -> Option<u16> {
    let slug = text::slug(text);
    let mut words = slug.split('-');
    let first = words.next()?;
    let name = first.trim_end_matches(|c: char| c.is_ascii_digit());
    if Column::titled(name) != Some(Column::Round) {
        return None;
    }
    round(first).or_else(|| round(words.next()?))
}
