//! A column of dates, however they are written. The column as a whole says whether the day or the month comes first.

use chrono::{Datelike, Month, NaiveDate, NaiveTime, TimeDelta, Weekday};

use super::{header::Header, schedule::known, titles::Column};
use crate::{
    plan::{Answer, Choices, Question, QuestionKind, Reading},
    sheet::cell::{Cell, Wrong},
    text,
};

const LONGEST_DATE: usize = 80;
/// A spreadsheet's day numbers from 1982 to 2119, as a date cell shows that has lost its format.
const SERIALS: std::ops::Range<i64> = 30_000..80_000;
const DAY_FIRST: &str = "day-first";
const MONTH_FIRST: &str = "month-first";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    DayFirst,
    MonthFirst,
}

/// A date as far as its own cell tells it.
#[derive(Clone, Copy)]
struct Written {
    year: Option<i32>,
    /// The month and the day, in that order if `is_order_known`.
    numbers: [u32; 2],
    is_order_known: bool,
}

pub(super) struct DateColumn {
    order: Option<Order>,
    /// For a date that has none: that of the date above, or the one that a person gave.
    year: Option<i32>,
    last_month: u32,
}

impl DateColumn {
    pub fn of(header: &Header, this_year: i32, choices: &Choices, reading: &mut Reading) -> Self {
        let cells = header.lines().filter_map(|line| known(line, Column::Date));
        let dates: Vec<_> = cells.filter_map(|cell| Some((cell, parse(cell.text)?))).collect();
        let mut ask = |cell: Cell, topic: &str, prompt: String, options, assumed| {
            let key = format!("{}:{topic}", header.keys[cell.column]);
            let place = header.place_of(cell.column);
            let question = Question::new(QuestionKind::Column, key, place, prompt, options);
            reading.ask(question.assuming(assumed), choices)
        };

        let proves = |order| dates.iter().any(|(_, date)| date.only_order() == Some(order));
        let mut order = match (proves(Order::DayFirst), proves(Order::MonthFirst)) {
            (true, false) => Some(Order::DayFirst),
            (false, true) => Some(Order::MonthFirst),
            _ => None,
        };
        let unclear = dates.iter().find(|(_, date)| date.is_ambiguous());
        if let Some(&(cell, date)) = unclear.filter(|_| order.is_none()) {
            let [first, second] = date.numbers;
            let options = vec![
                Answer::new(MONTH_FIRST, format!("{second} {} (month first)", month_name(first))),
                Answer::new(DAY_FIRST, format!("{first} {} (day first)", month_name(second))),
            ];
            let prompt = format!(
                "The column does not show whether the day or the month comes first. Which day is {}? \
                 To leave no doubt, write a date such as 2027-04-30.",
                text::quoted(cell.text)
            );
            let answer = ask(cell, "order", prompt, options, None::<String>);
            order = answer
                .map(|order| if order == DAY_FIRST { Order::DayFirst } else { Order::MonthFirst });
        }

        let mut year = None;
        if let Some(&(cell, _)) = dates.first().filter(|(_, date)| date.year.is_none()) {
            let years = (this_year - 1..=this_year + 1).map(|year| year.to_string());
            let options = years.map(|year| Answer::new(&year, &year)).collect();
            let prompt = format!("In which year is {}?", text::quoted(cell.text));
            // An answer is remembered, and must not hold for another season's dates.
            let topic = format!("year-of-{}", text::slug(cell.text));
            year = ask(cell, &topic, prompt, options, None).and_then(|year| year.parse().ok());
        }
        Self { order, year, last_month: 0 }
    }

    /// The cells are read from the top, so that a schedule with no years runs on into the next one.
    pub fn read(&mut self, cell: Cell) -> Result<NaiveDate, Wrong> {
        let not_a_date = || cell.is_not("a date such as 2027-04-30");
        let written = parse(cell.text).ok_or_else(not_a_date)?;
        let [first, second] = written.numbers;
        let (month, day) = match written.only_order().or(self.order) {
            _ if written.is_order_known || first == second => (first, second),
            Some(Order::MonthFirst) => (first, second),
            Some(Order::DayFirst) => (second, first),
            None => return Err(cell.wrong("may be either of two days")),
        };
        let is_new_year = month + 6 < self.last_month;
        let year = written.year.or(self.year.map(|year| year + i32::from(is_new_year)));
        let year = year.ok_or_else(|| cell.wrong("has no year"))?;
        let date = NaiveDate::from_ymd_opt(year, month, day);
        let date = date.filter(|_| (1970..=9998).contains(&year)).ok_or_else(not_a_date)?;
        self.year = Some(year);
        self.last_month = month;
        Ok(date)
    }
}

impl Written {
    fn whole(date: NaiveDate) -> Self {
        Self { year: Some(date.year()), numbers: [date.month(), date.day()], is_order_known: true }
    }

    /// The order that it shows by a number that can be no month.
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

fn parse(cell: &str) -> Option<Written> {
    let cell = Some(cell.trim_start_matches('\'')).filter(|cell| cell.len() <= LONGEST_DATE)?;
    if let Ok((date, _)) = NaiveDate::parse_and_remainder(cell, "%Y-%m-%dT") {
        return Some(Written::whole(date));
    }
    let mut month = None;
    let mut numbers = Vec::new();
    for word in words_before_the_time(cell) {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
        let digits = digits.filter(|digits| digits.parse::<u8>().is_ok()).unwrap_or(&word);
        let start = word.get(..3).unwrap_or_default();
        if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            numbers.push(digits.to_owned());
        } else if let (Ok(named), None) = (start.parse::<Month>(), month) {
            month = Some(named.number_from_month());
        } else if start.parse::<Weekday>().is_err() && !["of", "the", "at"].contains(&&*word) {
            return None;
        }
    }
    let numbers: Vec<_> = numbers.iter().map(String::as_str).collect();
    let written = |year: Option<&str>, first: u32, second: &str, is_order_known| {
        let year = match year {
            Some(year) => Some(full_year(year)?),
            None => None,
        };
        Some(Written { year, numbers: [first, second.parse().ok()?], is_order_known })
    };
    match (month, &numbers[..]) {
        (Some(month), &[day]) => written(None, month, day, true),
        (Some(month), &[year, day]) if year.len() == 4 => written(Some(year), month, day, true),
        (Some(month), &[day, year]) => written(Some(year), month, day, true),
        (None, &[year, month, day]) if year.len() == 4 => {
            written(Some(year), month.parse().ok()?, day, true)
        }
        (None, &[first, second, year]) => written(Some(year), first.parse().ok()?, second, false),
        (None, &[first, second]) if first.len() <= 2 => {
            written(None, first.parse().ok()?, second, false)
        }
        (None, &[digits]) if digits.len() == 8 => {
            NaiveDate::parse_from_str(digits, "%Y%m%d").ok().map(Written::whole)
        }
        (None, &[serial] | &[serial, _]) => {
            let days = serial.parse().ok().filter(|days| SERIALS.contains(days))?;
            Some(Written::whole(NaiveDate::from_ymd_opt(1899, 12, 30)? + TimeDelta::days(days)))
        }
        _ => None,
    }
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
    parts.filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

fn full_year(year: &str) -> Option<i32> {
    let format = match year.len() {
        2 => "%y-%j",
        4 => "%Y-%j",
        _ => return None,
    };
    Some(NaiveDate::parse_from_str(&format!("{year}-1"), format).ok()?.year())
}
