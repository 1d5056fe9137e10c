//! Splits a sheet into its tables, and gives each sheet, table and column a key.

use std::collections::HashMap;

use super::{
    Answer, Choices, ColumnView, IGNORE, READ, Reading, SAMPLE_ROWS, SampleRow, SheetView,
    TableView,
};
use crate::{
    sheet::{Place, Row, Sheet, column_letters},
    text,
};

/// In characters, of a cell that a plan shows and of each part of a key.
const LONGEST_SHOWN: usize = 60;
const TITLES_IN_A_KEY: usize = 3;

pub(crate) struct Table<'a> {
    pub key: String,
    /// Of its sheet.
    pub place: Place,
    /// A row of one cell above the header.
    pub title: Option<&'a Row>,
    /// The first row, which is a header that the reader knows if `is_recognised`.
    pub header: &'a Row,
    pub is_recognised: bool,
    pub rows: &'a [Row],
}

impl Reading {
    /// Lists the sheet, and gives its tables unless it is ignored. The caller shows each of them.
    pub(crate) fn tables<'a>(
        &mut self,
        sheet: &'a Sheet,
        file: &str,
        is_header: impl Fn(&[String]) -> bool,
        choices: &Choices,
    ) -> Vec<Table<'a>> {
        let place = Place {
            file: file.to_owned(),
            sheet: sheet.name.clone(),
            ..Place::default()
        };
        let name = sheet_name_in_keys(&place);
        let key = format!("sheet:{name}");
        let is_read = match choices.get(&key) {
            Some(READ) => true,
            Some(IGNORE) => false,
            _ => !sheet.is_hidden,
        };
        let tab = sheet.name.clone();
        self.sheets.push(SheetView {
            file: file.to_owned(),
            tab,
            key,
            is_read,
            tables: Vec::new(),
        });
        if !is_read {
            let why = if sheet.is_hidden {
                "The tab is hidden"
            } else {
                "The sheet is ignored"
            };
            self.pass_over(place, format!("{why}, and was not read."));
            return Vec::new();
        }

        let mut tables = Vec::new();
        let mut title = None;
        let mut parts = sheet
            .rows
            .chunk_by(|_, next| !is_header(&next.cells))
            .peekable();
        while let Some(part) = parts.next() {
            let is_recognised = is_header(&part[0].cells);
            let is_last = parts.peek().is_none();
            let (above, rows, below) = split_off_titles(part, is_recognised, is_last);
            for row in above.iter().chain(below) {
                let place = Place {
                    row: Some(row.number),
                    ..place.clone()
                };
                self.pass_over(
                    place,
                    format!("{} is a title.", text::quoted(row.first_filled())),
                );
            }
            if let Some((header, rows)) = rows.split_first() {
                let key = format!("table:{name}:{}", titles_in_keys(header));
                let title = above.last().or(title);
                tables.push(Table {
                    key,
                    place: place.clone(),
                    title,
                    header,
                    is_recognised,
                    rows,
                });
            }
            title = below.last();
        }
        tables
    }
}

/// Gives the titles above a table, the table, and the titles of the next one.
fn split_off_titles(part: &[Row], is_recognised: bool, is_last: bool) -> (&[Row], &[Row], &[Row]) {
    let is_lone = |row: &&Row| row.filled().count() == 1;
    let leading = part.iter().take_while(is_lone).count();
    if !is_recognised && leading == part.len() {
        // With no header to follow, they may be a list of names.
        return if is_last {
            (&[], part, &[])
        } else {
            (&[], &[], part)
        };
    }
    let (above, part) = part.split_at(if is_recognised { 0 } else { leading });
    let trailing = part[1..].iter().rev().take_while(is_lone).count();
    // Only an empty row tells the next table's title from a last row that has nothing but a name.
    let follows_a_gap = |&index: &usize| part[index].number > part[index - 1].number + 1;
    let first_title = (part.len() - trailing..part.len())
        .rfind(follows_a_gap)
        .filter(|_| !is_last);
    let (table, below) = part.split_at(first_title.unwrap_or(part.len()));
    (above, table, below)
}

fn sheet_name_in_keys(place: &Place) -> String {
    let file = in_keys(text::file_stem(&place.file));
    match &place.sheet {
        Some(tab) => format!("{file}/{}", in_keys(tab)),
        None => file,
    }
}

fn titles_in_keys(header: &Row) -> String {
    header
        .filled()
        .take(TITLES_IN_A_KEY)
        .map(in_keys)
        .collect::<Vec<_>>()
        .join(",")
}

/// `1B+` and `#` must not lose what tells them from `1B` and from nothing.
fn in_keys(text: &str) -> String {
    text::slug(
        &shortened(text)
            .replace('+', " plus ")
            .replace('#', " number "),
    )
}

fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_SHOWN).collect()
}

/// A key for each of `width` columns. It goes by the title, so one choice holds for every table of this `role`.
pub(crate) fn column_keys(role: &str, titles: &[String], width: usize) -> Vec<String> {
    let mut times_seen = HashMap::<String, usize>::new();
    let mut keys = Vec::new();
    for index in 0..width {
        let mut name = titles
            .get(index)
            .map(|title| in_keys(title))
            .unwrap_or_default();
        if name.is_empty() {
            name = column_letters(index);
        }
        let times = times_seen.entry(name.clone()).or_default();
        *times += 1;
        keys.push(match times {
            1 => format!("column:{role}:{name}"),
            _ => format!("column:{role}:{name}:{times}"),
        });
    }
    keys
}

impl SampleRow {
    /// With no meaning yet.
    pub(crate) fn of(row: &Row) -> Self {
        let cells = row.cells.iter().map(|cell| shortened(cell)).collect();
        Self {
            number: row.number,
            cells,
            meaning: String::new(),
        }
    }
}

impl Table<'_> {
    /// Of its widest row.
    pub fn width(&self) -> usize {
        self.rows
            .iter()
            .chain([self.header])
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    pub fn place_of(&self, row: &Row) -> Place {
        Place {
            row: Some(row.number),
            ..self.place.clone()
        }
    }

    /// The table as an ignored one. A reader that reads it fills in the roles and what the sample means.
    pub fn view(&self, roles: Vec<Answer>) -> TableView {
        let column = |(index, key)| ColumnView {
            key,
            letters: column_letters(index),
            title: self
                .header
                .cells
                .get(index)
                .map(|title| shortened(title))
                .unwrap_or_default(),
            role: Some(IGNORE.to_owned()),
        };
        let keys = column_keys(IGNORE, &self.header.cells, self.width());
        TableView {
            key: self.key.clone(),
            role: IGNORE.to_owned(),
            roles,
            column_roles: Vec::new(),
            first_row: self.header.number,
            last_row: self.rows.last().unwrap_or(self.header).number,
            row_count: self.rows.len(),
            columns: keys.into_iter().enumerate().map(column).collect(),
            sample: self
                .rows
                .iter()
                .take(SAMPLE_ROWS)
                .map(SampleRow::of)
                .collect(),
        }
    }

    /// Lists the table as passed over, and shows it.
    pub fn ignore(&self, reading: &mut Reading, roles: Vec<Answer>, why: &str) {
        let view = self.view(roles);
        let rows = match (view.first_row, view.last_row) {
            (first, last) if first == last => "This row was not read".to_owned(),
            (first, last) => format!("Rows {first} to {last} were not read"),
        };
        reading.pass_over(self.place_of(self.header), format!("{rows}: {why}."));
        reading.show(view);
    }
}
