//! Reads the score in a row of a schedule, from a column for each side or from one for both.

use chrono::{Datelike, NaiveDate};
use domain::{
    competition::MOST_RUNS,
    game::{PerSide, Side},
};

use super::{
    header::{Header, Line},
    schedule::known,
    titles::Column,
};
use crate::{
    names,
    plan::{Answer, Choices, Reading},
    sheet::cell::{Cell, RowError, whole_number},
    text,
};

const AWAY_FIRST: &str = "away-first";
const HOME_FIRST: &str = "home-first";

/// Gives the side whose runs come first in a score such as `3-5`.
///
/// A person is asked, unless each such row names the winner or has the runs apart too.
pub(super) fn first_side(header: &Header, choices: &Choices, reading: &mut Reading) -> Side {
    let is_unclear =
        |line: &Line| line.cell(Column::Winner).is_none() && !header.has(Column::HomeRuns);
    let unclear = header
        .lines()
        .filter(is_unclear)
        .find_map(|line| known(line, Column::Score));
    let Some(score) = unclear else {
        return Side::Away;
    };
    let prompt = format!(
        "Whose runs come first in {}? \
         Say which, or put them in two columns: `Away runs` and `Home runs`.",
        text::quoted(score.text)
    );
    let options = vec![
        Answer::new(AWAY_FIRST, "The away team's"),
        Answer::new(HOME_FIRST, "The home team's"),
    ];
    let question = header.question_about(score.column, "order", prompt, options);
    match reading.ask(question, choices).as_deref() {
        Some(HOME_FIRST) => Side::Home,
        _ => Side::Away,
    }
}

/// Reads the row's score, and checks it against any winner. Gives `None` for a game that has not been played.
pub(super) fn read(
    line: Line,
    teams: &PerSide<String>,
    first_side: Side,
) -> Result<Option<PerSide<u16>>, RowError> {
    let winner = known(line, Column::Winner);
    let has_won = |side| winner.is_some_and(|cell| names_side(cell, side, teams));

    let mut runs = runs_apart(line)?;
    if runs.is_none()
        && let Some(cell) = known(line, Column::Score)
    {
        let [first, second] = runs_together(cell, winner)?;
        let is_home_first = match winner {
            Some(_) => has_won(Side::Home) == (first > second),
            None => first_side == Side::Home,
        };
        runs = Some(if is_home_first {
            PerSide {
                home: first,
                away: second,
            }
        } else {
            PerSide {
                home: second,
                away: first,
            }
        });
    }

    // A formula shows 0 for a cell that is empty.
    let Some(runs) = runs.filter(|runs| runs.home > 0 || runs.away > 0) else {
        return match winner {
            Some(cell) => Err(cell.error("has won, but the row has no score")),
            None => Ok(None),
        };
    };
    if runs.home == runs.away {
        let message = "A game cannot end in a tie. Leave both empty if it is unfinished.";
        return Err(line.error(Column::HomeRuns, message));
    }
    let leader = if runs.home > runs.away {
        Side::Home
    } else {
        Side::Away
    };
    if let Some(cell) = winner
        && !has_won(leader)
    {
        return Err(cell.is_not("the team with more runs"));
    }
    Ok(Some(runs))
}

/// Whether the cell names the side's team, or says `Home` or `Away` for it.
fn names_side(cell: Cell, side: Side, teams: &PerSide<String>) -> bool {
    let written = names::folded(cell.text);
    let side_name = match side {
        Side::Home => "home",
        Side::Away => "away",
    };
    written == side_name || written == names::folded(&teams[side])
}

/// Reads the columns that each have one side's runs.
fn runs_apart(line: Line) -> Result<Option<PerSide<u16>>, RowError> {
    let read = |cell: Cell| parse_runs(cell.text).ok_or_else(|| cell.is_not("a number of runs"));
    let home = known(line, Column::HomeRuns).map(read).transpose()?;
    let away = known(line, Column::AwayRuns).map(read).transpose()?;
    match (home, away) {
        (None, None) => Ok(None),
        (Some(home), Some(away)) => Ok(Some(PerSide { home, away })),
        _ => Err(line.error(Column::HomeRuns, "Give both sides' runs, or neither.")),
    }
}

/// Reads a cell that has both sides' runs.
fn runs_together(cell: Cell, winner: Option<Cell>) -> Result<[u16; 2], RowError> {
    if let Some(runs) = parse_score(cell.text) {
        return Ok(runs);
    }
    // A spreadsheet makes a date of `5-3`, which loses the order, so only a winner can restore it.
    if winner.is_some()
        && let Ok(date) = cell.text.parse::<NaiveDate>()
    {
        return Ok([date.month() as u16, date.day() as u16]);
    }
    Err(cell.is_not("a score such as `3-5`. If it was made a date, format the column as text"))
}

/// Reads `3-5`, `3:5` or `3 to 5`, perhaps with the innings in brackets.
pub(super) fn parse_score(text: &str) -> Option<[u16; 2]> {
    let before_brackets = text.split('(').next()?;
    let text = before_brackets
        .trim_start_matches('\'')
        .replace(" to ", "-");
    let (first, second) = text.split_once(['-', ':', '\u{2013}', '\u{2014}'])?;
    Some([parse_runs(first.trim())?, parse_runs(second.trim())?])
}

fn parse_runs(text: &str) -> Option<u16> {
    whole_number(text).filter(|&runs| runs <= MOST_RUNS)
}
