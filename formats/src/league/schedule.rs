//! A table of games, with the results so far.

use chrono::{Datelike, NaiveDate};
use domain::{competition::MOST_RUNS, game::PerSide};

use super::{
    Entry, GameRow,
    dates::DateColumn,
    header::{Header, Line},
    teams::team_name,
    titles::{Column, has_any_word},
};
use crate::{
    names,
    plan::{Answer, Choices, Question, QuestionKind, Reading},
    sheet::cell::{Cell, Wrong, whole_number},
    text,
};

const NOT_YET_WORDS: &str = "tbd tba tbc ppd postponed pending unplayed";
const AWAY_FIRST: &str = "away-first";
const HOME_FIRST: &str = "home-first";

/// Reads the rows in order, since a round or a date may be written once for several.
struct Reader {
    dates: DateColumn,
    /// Of a column that has both scores.
    is_home_score_first: bool,
    round: Option<u16>,
    date: Option<NaiveDate>,
}

pub(super) fn read(
    header: &Header,
    this_year: i32,
    choices: &Choices,
    reading: &mut Reading,
) -> Vec<Result<Entry, Wrong>> {
    let mut reader = Reader {
        dates: DateColumn::of(header, this_year, choices, reading),
        is_home_score_first: score_order(header, choices, reading).as_deref() == Some(HOME_FIRST),
        round: header
            .table
            .title
            .and_then(|title| round_in_heading(title.first_filled())),
        date: None,
    };
    header.lines().map(|line| reader.entry(line)).collect()
}

/// `3-5` does not say whose runs come first, unless the row names the winner or has the runs apart too.
fn score_order(header: &Header, choices: &Choices, reading: &mut Reading) -> Option<String> {
    let is_unclear =
        |line: &Line| line.cell(Column::Winner).is_none() && !header.has(Column::HomeRuns);
    let score = header
        .lines()
        .filter(is_unclear)
        .find_map(|line| known(line, Column::Score))?;
    let prompt = format!(
        "Whose runs come first in {}? Say which, or put them in two columns: `Away runs` and `Home runs`.",
        text::quoted(score.text)
    );
    let options = vec![
        Answer::new(AWAY_FIRST, "The away team's"),
        Answer::new(HOME_FIRST, "The home team's"),
    ];
    let key = format!("{}:order", header.keys[score.column]);
    let place = header.place_of(score.column);
    reading.ask(
        Question::new(QuestionKind::Column, key, place, prompt, options),
        choices,
    )
}

/// The cell, unless it says that this is not known yet.
pub(super) fn known(line: Line<'_>, column: Column) -> Option<Cell<'_>> {
    line.cell(column)
        .filter(|cell| !has_any_word(cell.text, NOT_YET_WORDS))
}

impl Reader {
    fn entry(&mut self, line: Line) -> Result<Entry, Wrong> {
        let heading = line.row.first_filled();
        if let Some(round) = round_in_heading(heading).filter(|_| line.has_one_cell()) {
            self.round = Some(round);
            self.date = None;
            return Ok(Entry::PassedOver(format!(
                "{} heads the games below it.",
                text::quoted(heading)
            )));
        }
        let teams = written_teams(line);
        let when = self.advance(line);
        let is_bye = |team: Option<Cell>| team.is_none_or(|cell| is_bye(cell.text));
        let (away, home) = match (teams.away, teams.home) {
            (Some(away), Some(home)) if !is_bye(teams.away) && !is_bye(teams.home) => (away, home),
            _ => {
                return no_game(
                    line,
                    [teams.away, teams.home]
                        .into_iter()
                        .find(|&team| !is_bye(team))
                        .flatten(),
                );
            }
        };
        when?;
        line.check_width()?;
        if self.round.is_none() && line.header.has(Column::Round) {
            return Err(line.wrong(Column::Round, "The round is missing."));
        }
        let teams = PerSide {
            home: team_name(home)?,
            away: team_name(away)?,
        };
        let runs = self.runs(line, &teams)?;
        Ok(Entry::Game(GameRow {
            round: self.round,
            date: self.date,
            teams,
            runs,
        }))
    }

    /// A row with no round of its own has the round of the row above, and its date too unless it has its own.
    fn advance(&mut self, line: Line) -> Result<(), Wrong> {
        let written_round = line.cell(Column::Round);
        let continues_a_round = written_round.is_none() && self.round.is_some();
        if !continues_a_round || line.cell(Column::Date).is_some() {
            self.date = None;
        }
        if let Some(cell) = written_round {
            // The rows under a round that cannot be read must not fall into the one before it.
            self.round = None;
            self.round =
                Some(round(cell.text).ok_or_else(|| cell.is_not("a round from 1 to 1000"))?);
        }
        if let Some(cell) = known(line, Column::Date) {
            self.date = Some(self.dates.read(cell)?);
        }
        Ok(())
    }

    fn runs(&self, line: Line, teams: &PerSide<String>) -> Result<Option<PerSide<u16>>, Wrong> {
        let winner = known(line, Column::Winner);
        let is_winner = |side: &str, team: &str| {
            winner.is_some_and(|cell| {
                [side, &names::folded(team)].contains(&&*names::folded(cell.text))
            })
        };
        let has_home_won = is_winner("home", &teams.home);
        let has_away_won = is_winner("away", &teams.away);
        let runs = match (runs_apart(line)?, known(line, Column::Score)) {
            (None, Some(cell)) => {
                // A spreadsheet makes a date of `5-3`, which loses the order, so only a winner can restore it.
                let date = cell
                    .text
                    .parse::<NaiveDate>()
                    .ok()
                    .filter(|_| winner.is_some());
                let of_date = date.map(|date| [date.month() as u16, date.day() as u16]);
                let [first, second] = two_numbers(cell.text).or(of_date).ok_or_else(|| {
                    cell.is_not(
                        "a score such as `3-5`. If it was made a date, format the column as text",
                    )
                })?;
                let is_home_first = match winner {
                    Some(_) => has_home_won == (first > second),
                    None => self.is_home_score_first,
                };
                let [home, away] = if is_home_first {
                    [first, second]
                } else {
                    [second, first]
                };
                Some(PerSide { home, away })
            }
            (runs, _) => runs,
        };
        // A formula shows 0 for a cell that is empty.
        let runs = runs.filter(|runs| runs.home > 0 || runs.away > 0);
        match (runs, winner) {
            (Some(runs), _) if runs.home == runs.away => Err(line.wrong(
                Column::HomeRuns,
                "A game cannot end in a tie. Leave both empty if it is unfinished.",
            )),
            (Some(runs), Some(cell))
                if !(if runs.home > runs.away {
                    has_home_won
                } else {
                    has_away_won
                }) =>
            {
                Err(cell.is_not("the team with more runs"))
            }
            (None, Some(cell)) => Err(cell.wrong("has won, but the row has no score")),
            _ => Ok(runs),
        }
    }
}

fn written_teams(line: Line<'_>) -> PerSide<Option<Cell<'_>>> {
    let Some(both) = line
        .cell(Column::Matchup)
        .filter(|_| !line.header.has(Column::Home))
    else {
        return PerSide {
            home: line.cell(Column::Home),
            away: line.cell(Column::Away),
        };
    };
    match both.text.split_once('@').or(both.text.split_once(" at ")) {
        Some((away, home)) => PerSide {
            home: Some(Cell {
                text: home.trim(),
                ..both
            }),
            away: Some(Cell {
                text: away.trim(),
                ..both
            }),
        },
        None => PerSide {
            home: None,
            away: Some(both),
        },
    }
}

fn is_bye(team: &str) -> bool {
    let word = names::folded(team);
    let is_note = has_any_word(team, "bye byes") && team.contains([':', '(']);
    is_note
        || [
            "bye", "byes", "byeweek", "off", "idle", "rest", "nogame", "tbd", "tba",
        ]
        .contains(&&*word)
}

/// A row that does not name two teams.
fn no_game(line: Line, team: Option<Cell>) -> Result<Entry, Wrong> {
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
        Some(team) if has_result && !super::teams::is_summary(team.text) => {
            return Err(team.wrong("has a score and no opponent"));
        }
        Some(team) => format!("{} has no opponent.", text::quoted(team.text)),
        None => format!(
            "The row of {} names no game.",
            text::quoted(line.row.first_filled())
        ),
    };
    Ok(Entry::PassedOver(why))
}

fn runs_apart(line: Line) -> Result<Option<PerSide<u16>>, Wrong> {
    let read = |cell: Cell| {
        let runs = whole_number(cell.text).filter(|&runs| runs <= MOST_RUNS);
        runs.ok_or_else(|| cell.is_not("a number of runs"))
    };
    let home = known(line, Column::HomeRuns).map(read).transpose()?;
    let away = known(line, Column::AwayRuns).map(read).transpose()?;
    match (home, away) {
        (None, None) => Ok(None),
        (Some(home), Some(away)) => Ok(Some(PerSide { home, away })),
        _ => Err(line.wrong(Column::HomeRuns, "Give both sides' runs, or neither.")),
    }
}

/// `3-5`, `3:5` or `3 to 5`, perhaps with the innings in brackets.
pub(super) fn two_numbers(text: &str) -> Option<[u16; 2]> {
    let text = text
        .split('(')
        .next()?
        .trim_start_matches('\'')
        .replace(" to ", "-");
    let (first, second) = text.split_once(['-', ':', '\u{2013}', '\u{2014}'])?;
    let runs = |text: &str| whole_number(text.trim()).filter(|&runs| runs <= MOST_RUNS);
    Some([runs(first)?, runs(second)?])
}

/// `3`, `Week 3`, `Wk. #3` or `3rd`.
fn round(text: &str) -> Option<u16> {
    let is_wording = |c: char| c.is_alphabetic() || " .#:".contains(c);
    let number = text
        .trim_start_matches(is_wording)
        .trim_end_matches(is_wording);
    whole_number(number).filter(|round| (1..=1000).contains(round))
}

/// `Week 3`, or `Round 3 (April 5)`.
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
