//! Reads a column of dates, however they are written.
//!
//! The column as a whole says whether the day or the month comes first.

use std::ops::{Range, RangeInclusive};

use chrono::{Datelike, Month, NaiveDate, NaiveTime, TimeDelta, Weekday};

use super::{header::Header, schedule::known, titles::Column};
use crate::{
    plan::{Answer, Choices, Question, Reading},
    sheet::cell::{Cell, RowError},
    text,
};

const LONGEST_DATE: usize = 80;
/// A spreadsheet's day numbers from 1982 to 2119, as a date cell shows that has lost its format.
const SERIALS: Range<i64> = 30_000..80_000;
/// The day that a spreadsheet numbers 0.
const SERIAL_EPOCH: NaiveDate = NaiveDate::from_ymd_opt(1899, 12, 30).expect("the date exists");
const YEARS: RangeInclusive<i32> = 1970..=9998;
const DAY_FIRST: &str = "day-first";
const MONTH_FIRST: &str = "month-first";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    DayFirst,
    MonthFirst,
}

/// A date as far as its own cell tells it.
#[derive(Clone, Copy)]
struct WrittenDate {
    year: Option<i32>,
    /// The month and the day, in that order if `is_order_known`.
    numbers: [u32; 2],
    is_order_known: bool,
}

/// Reads a column's cells from the top, so that a schedule with no years runs on into the next one.
pub(super) struct DateColumn {
    order: Option<Order>,
    /// The year for a date that has none: that of the date above, or the one that a person gave.
    year: Option<i32>,
    previous_month: Option<u32>,
}

impl DateColumn {
    /// Looks at the whole column, and asks for the order and the year if its cells do not show them.
    pub fn of(header: &Header, this_year: i32, choices: &Choices, reading: &mut Reading) -> Self {
        let dates: Vec<_> = header
            .lines()
            .filter_map(|line| known(line, Column::Date))
            .filter_map(|cell| Some((cell, parse(cell.text)?)))
            .collect();

        let mut order = proven_order(&dates);
        if order.is_none()
            && let Some(&(cell, date)) = dates.iter().find(|(_, date)| date.is_ambiguous())
        {
            let answer = reading.ask(order_question(header, cell, date), choices);
            order = match answer.as_deref() {
                Some(DAY_FIRST) => Some(Order::DayFirst),
                Some(_) => Some(Order::MonthFirst),
                None => None,
            };
        }

        let mut year = None;
        if let Some(&(cell, date)) = dates.first()
            && date.year.is_none()
        {
            let answer = reading.ask(year_question(header, cell, this_year), choices);
            year = answer.and_then(|year| year.parse().ok());
        }
        Self {
            order,
            year,
            previous_month: None,
        }
    }

    /// Reads the column's next cell.
    pub fn read(&mut self, cell: Cell) -> Result<NaiveDate, RowError> {
        let not_a_date = || cell.is_not("a date such as 2027-04-30");
        let written = parse(cell.text).ok_or_else(not_a_date)?;
        let [first, second] = written.numbers;
        let (month, day) = match written.only_order().or(self.order) {
            _ if written.is_order_known || first == second => (first, second),
            Some(Order::MonthFirst) => (first, second),
            Some(Order::DayFirst) => (second, first),
            None => return Err(cell.error("may be either of two days")),
        };
        // A date that goes back more than half a year is in the next year.
        let is_new_year = month + 6 < self.previous_month.unwrap_or(month);
        let year = match (written.year, self.year) {
            (Some(year), _) => year,
            (None, Some(year)) if is_new_year => year + 1,
            (None, Some(year)) => year,
            (None, None) => return Err(cell.error("has no year")),
        };
        if !YEARS.contains(&year) {
            return Err(not_a_date());
        }
        let date = NaiveDate::from_ymd_opt(year, month, day).ok_or_else(not_a_date)?;
        self.year = Some(year);
        self.previous_month = Some(month);
        Ok(date)
    }
}

/// Gives the order that some dates prove and none contradicts.
fn proven_order(dates: &[(Cell, WrittenDate)]) -> Option<Order> {
    let mut orders = dates.iter().filter_map(|(_, date)| date.only_order());
    let first = orders.next()?;
    orders.all(|order| order == first).then_some(first)
}

fn order_question(header: &Header, cell: Cell, date: WrittenDate) -> Question {
    let [first, second] = date.numbers;
    let month_first = format!("{second} {} (month first)", month_name(first));
    let day_first = format!("{first} {} (day first)", month_name(second));
    let options = vec![
        Answer::new(MONTH_FIRST, month_first),
        Answer::new(DAY_FIRST, day_first),
    ];
    let prompt = format!(
        "The column does not show whether the day or the month comes first. Which day is {}? \
         To leave no doubt, write a date such as 2027-04-30.",
        text::quoted(cell.text)
    );
    header.question_about(cell.column, "order", prompt, options)
}

fn year_question(header: &Header, cell: Cell, this_year: i32) -> Question {
    let options = (this_year - 1..=this_year + 1)
        .map(|year| Answer::new(year.to_string(), year.to_string()))
        .collect();
    let prompt = format!("In which year is {}?", text::quoted(cell.text));
    // An answer is remembered, and must not hold for another season's dates.
    let topic = format!("year-of-{}", text::slug(cell.text));
    header.question_about(cell.column, &topic, prompt, options)
}

impl WrittenDate {
    fn whole(date: NaiveDate) -> Self {
        Self {
            year: Some(date.year()),
            numbers: [date.month(), date.day()],
            is_order_known: true,
        }
    }

    /// Gives the order that the date proves, by having a number that can be no month.
    fn only_order(self) -> Option<Order> {
        match self.numbers {
            _ if self.is_order_known => None,
            [13..=31, 1..=12] => Some(Order::DayFirst),
            [1..=12, 13..=31] => Some(Order::MonthFirst),
            _ => None,
        }
    }

    fn is_ambiguous(self) -> bool {
        let [first, second] = self.numbers;
        let are_months = self.numbers.iter().all(|number| (1..=12).contains(number));
        !self.is_order_known && are_months && first != second
    }
}

fn month_name(month: u32) -> &'static str {
    Month::try_from(month as u8).map_or("", |month| month.name())
}

fn parse(cell: &str) -> Option<WrittenDate> {
    let cell = cell.trim_start_matches('\'');
    if cell.len() > LONGEST_DATE {
        return None;
    }
    if let Ok((date, _)) = NaiveDate::parse_and_remainder(cell, "%Y-%m-%dT") {
        return Some(WrittenDate::whole(date));
    }

    let words = words_before_the_time(cell);
    let mut month = None;
    let mut numbers = Vec::new();
    for word in &words {
        let word = without_ordinal_ending(word);
        let start = word.get(..3).unwrap_or_default();
        if text::has_only_digits(word) {
            numbers.push(word);
        } else if month.is_none()
            && let Ok(named) = start.parse::<Month>()
        {
            month = Some(named.number_from_month());
        } else if start.parse::<Weekday>().is_err() && !["of", "the", "at"].contains(&word) {
            return None;
        }
    }
    match month {
        Some(month) => with_known_month(month, &numbers),
        None => from_numbers(&numbers),
    }
}

/// Turns `30th` into `30`, and leaves any other word as it is.
fn without_ordinal_ending(word: &str) -> &str {
    ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
        .filter(|digits| digits.parse::<u8>().is_ok())
        .unwrap_or(word)
}

fn with_known_month(month: u32, numbers: &[&str]) -> Option<WrittenDate> {
    let (year, day) = match *numbers {
        [day] => (None, day),
        [year, day] if year.len() == 4 => (Some(full_year(year)?), day),
        [day, year] => (Some(full_year(year)?), day),
        _ => return None,
    };
    Some(WrittenDate {
        year,
        numbers: [month, day.parse().ok()?],
        is_order_known: true,
    })
}

fn from_numbers(numbers: &[&str]) -> Option<WrittenDate> {
    match *numbers {
        [year, month, day] if year.len() == 4 => {
            with_known_month(month.parse().ok()?, &[year, day])
        }
        [first, second, year] => in_either_order(first, second, Some(full_year(year)?)),
        [first, second] if first.len() <= 2 => in_either_order(first, second, None),
        [digits] if digits.len() == 8 => {
            let date = NaiveDate::parse_from_str(digits, "%Y%m%d").ok()?;
            Some(WrittenDate::whole(date))
        }
        // What follows a day's number is the time of day, as a fraction.
        [serial] | [serial, _] => {
            let days = serial.parse().ok().filter(|days| SERIALS.contains(days))?;
            Some(WrittenDate::whole(SERIAL_EPOCH + TimeDelta::days(days)))
        }
        _ => None,
    }
}

fn in_either_order(first: &str, second: &str, year: Option<i32>) -> Option<WrittenDate> {
    Some(WrittenDate {
        year,
        numbers: [first.parse().ok()?, second.parse().ok()?],
        is_order_known: false,
    })
}

fn words_before_the_time(cell: &str) -> Vec<String> {
    let cell = deunicode::deunicode(cell).to_lowercase();
    let is_time = |word: &str| {
        NaiveTime::parse_and_remainder(word, "%H:%M").is_ok()
            || word.ends_with("am")
            || word.ends_with("pm")
    };
    let words = cell.split_whitespace().take_while(|word| !is_time(word));
    let parts = words.flat_map(|word| word.split(|c: char| !c.is_ascii_alphanumeric()));
    parts
        .filter(|part| !part.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Reads a year of two digits or four.
fn full_year(year: &str) -> Option<i32> {
    let format = match year.len() {
        2 => "%y-%j",
        4 => "%Y-%j",
        _ => return None,
    };
    let new_years_day = NaiveDate::parse_from_str(&format!("{year}-1"), format).ok()?;
    Some(new_years_day.year())
}
