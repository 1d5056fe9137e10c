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

/// The most characters of a cell that a plan shows, and of each part of a key.
const LONGEST_SHOWN: usize = 60;
const TITLES_IN_A_KEY: usize = 3;

/// A header and the rows under it.
pub(crate) struct Table<'a> {
    pub key: String,
    /// The place of the table's sheet.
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
            sheet: sheet.name.clone(),
            ..Place::of_file(file)
        };
        let name = sheet_name_in_keys(&place);
        if !self.list_sheet(sheet, &place, format!("sheet:{name}"), choices) {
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
            let section = Section::split(part, is_recognised, is_last);
            for row in section.titles.iter().chain(section.next_titles) {
                let why = format!("{} is a title.", text::quoted(row.first_filled()));
                self.pass_over(place.at_row(row.number), why);
            }
            if let Some((header, rows)) = section.table.split_first() {
                tables.push(Table {
                    key: format!("table:{name}:{}", titles_in_keys(header)),
                    place: place.clone(),
                    title: section.titles.last().or(title),
                    header,
                    is_recognised,
                    rows,
                });
            }
            title = section.next_titles.last();
        }
        tables
    }

    /// Adds the sheet to the plan, and says whether it is to be read.
    fn list_sheet(&mut self, sheet: &Sheet, place: &Place, key: String, choices: &Choices) -> bool {
        let is_read = match choices.get(&key) {
            Some(READ) => true,
            Some(IGNORE) => false,
            _ => !sheet.is_hidden,
        };
        self.sheets.push(SheetView {
            file: place.file.clone(),
            tab: sheet.name.clone(),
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
            self.pass_over(place.clone(), format!("{why}, and was not read."));
        }
        is_read
    }
}

/// The rows of a sheet up to its next header.
#[derive(Default)]
struct Section<'a> {
    /// The rows of one cell above the table.
    titles: &'a [Row],
    table: &'a [Row],
    /// The rows of one cell below the table, which belong to the next one.
    next_titles: &'a [Row],
}

impl<'a> Section<'a> {
    fn split(rows: &'a [Row], is_recognised: bool, is_last: bool) -> Self {
        let is_lone = |row: &&Row| row.filled().count() == 1;
        let leading = if is_recognised {
            0
        } else {
            rows.iter().take_while(is_lone).count()
        };
        let (titles, rows) = rows.split_at(leading);
        if rows.is_empty() {
            // With no header to follow, they may be a list of names.
            return if is_last {
                Self {
                    table: titles,
                    ..Self::default()
                }
            } else {
                Self {
                    next_titles: titles,
                    ..Self::default()
                }
            };
        }

        let mut end = rows.len();
        if !is_last {
            let trailing = rows[1..].iter().rev().take_while(is_lone).count();
            // Only an empty row tells the next table's title from a last row that has nothing but a name.
            let follows_a_gap = |&index: &usize| rows[index].number > rows[index - 1].number + 1;
            end = (end - trailing..end).rfind(follows_a_gap).unwrap_or(end);
        }
        let (table, next_titles) = rows.split_at(end);
        Self {
            titles,
            table,
            next_titles,
        }
    }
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

/// Makes text a part of a key. `1B+` and `#` must not lose what tells them from `1B` and from nothing.
fn in_keys(text: &str) -> String {
    let spelt_out = shortened(text)
        .replace('+', " plus ")
        .replace('#', " number ");
    text::slug(&spelt_out)
}

fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_SHOWN).collect()
}

/// Makes a key for each of `width` columns. It goes by the title, so one choice holds for every table of this `role`.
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
    /// Makes a sample of the row, with no meaning yet.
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
    /// Counts the cells of the widest row.
    pub fn width(&self) -> usize {
        self.rows
            .iter()
            .chain([self.header])
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    pub fn place_of(&self, row: &Row) -> Place {
        self.place.at_row(row.number)
    }

    /// Whether the column has a title, or any cell that is not empty.
    pub fn has_text_in(&self, column: usize) -> bool {
        let mut rows = self.rows.iter().chain([self.header]);
        rows.any(|row| row.cells.get(column).is_some_and(|cell| !cell.is_empty()))
    }

    /// Shows the table as an ignored one. A reader that reads it fills in the roles and what the sample means.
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
