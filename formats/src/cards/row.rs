//! Reads one row of a table as a card.

use std::collections::{HashMap, HashSet};

use domain::{
    card::{Card, Chart, Hand, Outcome, OutsideIds, Rarity, Ratings},
    image::ImageUrl,
};

use super::{
    Place, RowError,
    cell::{Cell, whole_number},
    chart, check,
    field::Field,
    header::Header,
    merge::ParsedCard,
    name::{first_name_first, player_key},
    quoting::{unquoted, unquoted_name},
};
use crate::{sheet, text::slug};

/// A row's cells, with the header that says what they hold.
pub(super) struct CardRow<'a> {
    pub header: &'a Header<'a>,
    cells: &'a [String],
    /// Whether the table has his name under another number too.
    has_namesake: bool,
}

/// Reads each of the rows of the table at `table`.
pub(super) fn read_all(header: &Header, rows: &[sheet::Row], table: &Place) -> Vec<ParsedCard> {
    let mut numbers_by_key = HashMap::<_, HashSet<_>>::new();
    for sheet_row in rows {
        let row = CardRow::new(header, &sheet_row.cells);
        let number = row.first(Field::Number).map(|cell| cell.text);
        numbers_by_key
            .entry(row.key_without_kind())
            .or_default()
            .insert(number);
    }

    let mut entries = Vec::new();
    for sheet_row in rows {
        let mut row = CardRow::new(header, &sheet_row.cells);
        row.has_namesake = numbers_by_key[&row.key_without_kind()].len() > 1;
        let place = table.at_row(sheet_row.number);
        let card = row
            .card()
            .map_err(|error| error.into_problem(&place, header.titles));
        entries.push(ParsedCard {
            identity: row.identity(),
            place,
            card,
        });
    }
    entries
}

impl<'a> CardRow<'a> {
    fn new(header: &'a Header<'a>, cells: &'a [String]) -> Self {
        Self {
            header,
            cells,
            has_namesake: false,
        }
    }

    /// Gives `None` if the cell is empty, or holds only quotes or a program's word for an empty cell.
    pub fn cell(&self, column: usize, field: Field) -> Option<Cell<'a>> {
        let written = self.cells.get(column)?.as_str();
        let text = match field {
            Field::Key | Field::Player => written,
            Field::Name | Field::Club | Field::UpstreamId if self.is_exported() => written,
            Field::Name | Field::FirstName | Field::LastName | Field::Club | Field::Image => {
                unquoted_name(written)
            }
            _ => unquoted(written),
        };
        (!text.is_empty()).then_some(Cell { column, text })
    }

    /// An export has each card's text exactly as the card has it.
    fn is_exported(&self) -> bool {
        self.header.has(Field::Key) && self.header.has(Field::Player)
    }

    /// Lists the field's cells that are not empty.
    pub fn filled(&self, field: Field) -> impl Iterator<Item = Cell<'a>> {
        let columns = self
            .header
            .columns()
            .filter(move |&(_, other)| other == field);
        columns.filter_map(|(column, field)| self.cell(column, field))
    }

    /// Gives the field's first cell that says something. A field that changes play uses [`Self::agreed`].
    pub fn first(&self, field: Field) -> Option<Cell<'a>> {
        self.filled(field).find(|cell| !cell.says_none())
    }

    /// Gives the first filled cell of these fields, and fails if another says something else.
    pub fn agreed(&self, fields: &[Field]) -> Result<Option<Cell<'a>>, RowError> {
        let mut cells = fields.iter().flat_map(|&field| self.filled(field));
        let Some(first) = cells.next() else {
            return Ok(None);
        };
        match cells.find(|other| !other.text.eq_ignore_ascii_case(first.text)) {
            Some(other) => Err(other.error(&format!(
                "differs from column {}, which holds the same thing. Rename one of them",
                self.header.describe(first.column)
            ))),
            None => Ok(Some(first)),
        }
    }

    /// Is like [`Self::agreed`], and also fails if no cell is filled.
    pub fn required(&self, fields: &[Field], what: &str) -> Result<Cell<'a>, RowError> {
        self.agreed(fields)?.ok_or_else(|| RowError {
            column: self.column(fields),
            message: format!("The row has no {what}."),
        })
    }

    /// Finds the first column that holds any of these fields.
    pub fn column(&self, fields: &[Field]) -> Option<usize> {
        self.header
            .columns()
            .find(|(_, field)| fields.contains(field))
            .map(|(column, _)| column)
    }

    /// Beside a `First` or a `Last`, `Name` may hold the whole name or the other half.
    fn name(&self) -> Result<String, RowError> {
        let first = self.text(Field::FirstName);
        let last = self.text(Field::LastName);
        let whole = match self.required(&[Field::Name], "name") {
            Ok(cell) if self.is_exported() => Some(cell.words()),
            Ok(cell) => Some(first_name_first(&cell.words())),
            Err(error) if first.is_none() && last.is_none() => return Err(error),
            Err(_) => None,
        };
        let is_missing = |part: &String| {
            whole
                .as_ref()
                .is_none_or(|whole| !slug(whole).contains(&slug(part)))
        };
        let first = first.filter(is_missing);
        let last = last.filter(is_missing);
        let parts: Vec<_> = [first, whole, last].into_iter().flatten().collect();
        let name = parts.join(" ");
        if name.split(' ').any(is_spreadsheet_error) {
            return Err(RowError {
                column: self.column(&[Field::Name, Field::LastName]),
                message: "The name is a spreadsheet's error.".into(),
            });
        }
        Ok(name)
    }

    fn text(&self, field: Field) -> Option<String> {
        self.first(field).map(Cell::words)
    }

    /// Gives what the rows of one card have in common.
    fn identity(&self) -> String {
        if let Some(key) = self.text(Field::Key) {
            return key;
        }
        // A number with no set may be a shirt's. An id may only count one table's rows, so it goes with the name.
        let is_numbered = self.first(Field::Set).is_some()
            && self.first(Field::Number).is_some()
            && self.first(Field::Id).is_none();
        if !is_numbered {
            return self.key_without_kind();
        }
        let parts: Vec<_> = [Field::Year, Field::Expansion, Field::Set, Field::Number]
            .into_iter()
            .filter_map(|field| self.first(field))
            .map(|cell| slug(cell.text))
            .collect();
        parts.join(" ")
    }

    /// The key has the name in it, so that renumbered rows never turn one player's cards into another's.
    fn key_without_kind(&self) -> String {
        let set = self.first(Field::Set);
        let mut number = self.first(Field::Id);
        // A number with no set may only count the rows, so it is left out where it can be.
        if number.is_none() && (self.has_namesake || set.is_some()) {
            number = self.first(Field::Number);
        }
        let mut key = self.name().unwrap_or_default();
        for part in [self.first(Field::Year), set, number].into_iter().flatten() {
            key.push(' ');
            key.push_str(part.text);
        }
        slug(&key)
    }

    fn card(&self) -> Result<Card, RowError> {
        self.check_width()?;
        let name = self.name()?;
        let points = self.points()?;
        let ratings = self.ratings()?;
        let ids = self.outside_ids();
        let card = Card {
            key: self.key(&ratings),
            player: self
                .text(Field::Player)
                .or(self.text(Field::PlayerId))
                .or(ids.lahman_id.clone())
                .unwrap_or_else(|| player_key(&name)),
            club: self.text(Field::Club).unwrap_or_default(),
            rarity: self.rarity(points)?,
            hand: self.hand(&ratings)?,
            chart: self.chart()?,
            misplays: self.misplays(&ratings)?,
            icons: self.icons(),
            image: self.image()?,
            name,
            points,
            ratings,
            reading: Default::default(),
            ids,
        };
        check::card(&card).map_err(|fault| RowError {
            column: self.column(&fault.fields),
            message: fault.message,
        })?;
        Ok(card)
    }

    /// Cells past the header do no harm unless they have pushed the chart out of place.
    fn check_width(&self) -> Result<(), RowError> {
        if self.cells.len() > self.header.width() && self.chart().is_err() {
            let message = "The row has more cells than the header. \
                A cell with a separator in it needs quotation marks.";
            return Err(RowError {
                column: Some(self.header.width()),
                message: message.into(),
            });
        }
        Ok(())
    }

    fn key(&self, ratings: &Ratings) -> String {
        self.text(Field::Key).unwrap_or_else(|| match ratings {
            Ratings::Hitter(_) => format!("{}-h", self.key_without_kind()),
            Ratings::Pitcher(_) => format!("{}-p", self.key_without_kind()),
        })
    }

    fn outside_ids(&self) -> OutsideIds {
        let player_id = self.text(Field::PlayerId).filter(|id| is_lahman_id(id));
        OutsideIds {
            lahman_id: self.text(Field::LahmanId).or(player_id),
            upstream_id: self.text(Field::UpstreamId),
        }
    }

    fn rarity(&self, points: u16) -> Result<Rarity, RowError> {
        let Some(cell) = self.first(Field::Rarity) else {
            return Ok(Rarity::for_points(points));
        };
        serde_json::from_value(cell.text.to_lowercase().into())
            .map_err(|_| cell.is_not("common, uncommon, rare, epic or legendary"))
    }

    fn image(&self) -> Result<Option<ImageUrl>, RowError> {
        let Some(cell) = self.first(Field::Image) else {
            return Ok(None);
        };
        let expected = "an http or https URL of up to 2,000 bytes, with no user or password";
        let url = ImageUrl::try_from(cell.text.to_owned()).map_err(|_| cell.is_not(expected))?;
        Ok(Some(url))
    }

    fn points(&self) -> Result<u16, RowError> {
        let cell = self.required(&[Field::Points], "points")?;
        let digits = match cell.text.split_once([',', ' ', '\'', '\u{a0}', '\u{202f}']) {
            Some((thousands, rest)) if rest.len() >= 3 => format!("{thousands}{rest}"),
            _ => cell.text.to_owned(),
        };
        whole_number(&digits).ok_or_else(|| cell.is_not("a whole number of points, such as 1200"))
    }

    fn hand(&self, ratings: &Ratings) -> Result<Hand, RowError> {
        let is_hitter = matches!(ratings, Ratings::Hitter(_));
        let own_field = if is_hitter {
            Field::Bats
        } else {
            Field::Throws
        };
        let Some(cell) = self.first(own_field).or(self.first(Field::Hand)) else {
            return Ok(Hand::Unknown);
        };
        let (bats, throws) = cell.text.split_once('/').unwrap_or((cell.text, cell.text));
        match slug(if is_hitter { bats } else { throws }).as_str() {
            "l" | "lh" | "lhp" | "lhb" | "left" => Ok(Hand::Left),
            "r" | "rh" | "rhp" | "rhb" | "right" => Ok(Hand::Right),
            "s" | "b" | "sh" | "switch" | "both" => Ok(Hand::Switch),
            "unknown" => Ok(Hand::Unknown),
            _ => Err(cell.is_not("a hand: L, R or S")),
        }
    }

    /// Reads the columns of the results if any is filled, and else the column of the whole chart.
    fn chart(&self) -> Result<Chart, RowError> {
        let mut cells = Vec::new();
        for (column, field) in self.header.columns() {
            if let Field::Faces(outcome) = field
                && let Some(cell) = self.agreed(&[field])?
                && cell.column == column
            {
                cells.push((outcome, cell));
            }
        }
        if cells.is_empty() {
            let faces = Outcome::ALL.map(Field::Faces);
            let cell = self.required(&[&[Field::Chart], faces.as_slice()].concat(), "chart")?;
            return cell.text.to_uppercase().parse().map_err(|error| RowError {
                column: Some(cell.column),
                message: chart::error_message(&error),
            });
        }
        chart::read(&cells)
    }
}

/// Whether the word is such as `#N/A`, `#REF!` or `#NAME?`.
fn is_spreadsheet_error(word: &str) -> bool {
    word == "#N/A" || (word.starts_with('#') && word.ends_with(['!', '?']))
}

/// Whether the id has the shape of `aaronha01`.
fn is_lahman_id(id: &str) -> bool {
    let letters = id.trim_end_matches(|c: char| c.is_ascii_digit());
    id.len() == letters.len() + 2
        && (3..=7).contains(&letters.len())
        && letters.bytes().all(|byte| byte.is_ascii_lowercase())
}
