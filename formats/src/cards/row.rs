//! One row of a table, as a card.

use std::collections::{HashMap, HashSet};

use domain::card::{Card, Chart, Hand, Outcome, OutsideIds, Rarity, Ratings};

use super::{
    Place, Problem, Wrong,
    cell::{Cell, whole_number},
    chart, check,
    field::Field,
    guards::{unguarded, unguarded_name},
    header::Header,
    merge::Entry,
    name::{first_name_first, person},
};
use crate::{sheet, text::slug};

pub(super) struct Row<'a> {
    pub header: &'a Header<'a>,
    cells: &'a [String],
    /// Whether the table has his name under another number too.
    has_namesake: bool,
}

/// `table` is where the rows are.
pub(super) fn read_all(header: &Header, rows: &[sheet::Row], table: &Place) -> Vec<Entry> {
    let alone = |row| Row {
        header,
        cells: row,
        has_namesake: false,
    };
    let mut numbers = HashMap::<_, HashSet<_>>::new();
    for row in rows.iter().map(|row| alone(&row.cells)) {
        numbers
            .entry(row.key_without_kind())
            .or_default()
            .insert(row.first(Field::Number).map(|cell| cell.text));
    }
    let entry = |sheet::Row { number, cells }: &'_ sheet::Row| {
        let mut row = Row {
            header,
            cells,
            has_namesake: false,
        };
        row.has_namesake = numbers[&row.key_without_kind()].len() > 1;
        let place = Place {
            row: Some(*number),
            ..table.clone()
        };
        let card = row.card().map_err(|Wrong { column, message }| Problem {
            place: Place {
                column: column.map(|column| header.describe(column)),
                ..place.clone()
            },
            message,
        });
        Entry {
            identity: row.identity(),
            place,
            card,
        }
    };
    rows.iter().map(entry).collect()
}

impl<'a> Row<'a> {
    /// `None` if it is empty, or holds only a guard or a program's word for an empty cell.
    pub fn cell(&self, column: usize, field: Field) -> Option<Cell<'a>> {
        let written = self.cells.get(column)?.as_str();
        let text = match field {
            Field::Key | Field::Player => written,
            Field::Name | Field::Club | Field::UpstreamId if self.is_exported() => written,
            Field::Name | Field::FirstName | Field::LastName | Field::Club | Field::Image => {
                unguarded_name(written)
            }
            _ => unguarded(written),
        };
        (!text.is_empty()).then_some(Cell { column, text })
    }

    /// An export has each card's text exactly as the card has it.
    fn is_exported(&self) -> bool {
        self.header.has(Field::Key) && self.header.has(Field::Player)
    }

    pub fn filled(&self, field: Field) -> impl Iterator<Item = Cell<'a>> {
        let columns = self
            .header
            .columns()
            .filter(move |&(_, other)| other == field);
        columns.filter_map(|(column, field)| self.cell(column, field))
    }

    /// For what does not change play.
    pub fn first(&self, field: Field) -> Option<Cell<'a>> {
        self.filled(field).find(|cell| !cell.says_none())
    }

    /// For what does: columns that could each hold it must agree.
    pub fn agreed(&self, fields: &[Field]) -> Result<Option<Cell<'a>>, Wrong> {
        let mut cells = fields.iter().flat_map(|&field| self.filled(field));
        let Some(first) = cells.next() else {
            return Ok(None);
        };
        match cells.find(|other| !other.text.eq_ignore_ascii_case(first.text)) {
            Some(other) => Err(other.wrong(&format!(
                "differs from column {}, which holds the same thing. Rename one of them",
                self.header.describe(first.column)
            ))),
            None => Ok(Some(first)),
        }
    }

    pub fn needed(&self, fields: &[Field], what: &str) -> Result<Cell<'a>, Wrong> {
        self.agreed(fields)?.ok_or_else(|| Wrong {
            column: self.column(fields),
            message: format!("The row has no {what}."),
        })
    }

    pub fn column(&self, fields: &[Field]) -> Option<usize> {
        self.header
            .columns()
            .find(|(_, field)| fields.contains(field))
            .map(|(column, _)| column)
    }

    /// Beside a `First` or a `Last`, `Name` may hold the whole name or the other half.
    fn name(&self) -> Result<String, Wrong> {
        let [first, last] =
            [Field::FirstName, Field::LastName].map(|field| self.first(field).map(Cell::words));
        let whole = match self.needed(&[Field::Name], "name") {
            Err(wrong) if first.is_none() && last.is_none() => return Err(wrong),
            cell => cell.ok().map(Cell::words),
        };
        let whole = whole.map(|name| {
            if self.is_exported() {
                name
            } else {
                first_name_first(&name)
            }
        });
        let is_missing = |part: &String| {
            whole
                .as_ref()
                .is_none_or(|whole| !slug(whole).contains(&slug(part)))
        };
        let parts = [
            first.filter(is_missing),
            whole.clone(),
            last.filter(is_missing),
        ];
        let name = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        match name
            .split(' ')
            .any(|word| word == "#N/A" || (word.starts_with('#') && word.ends_with(['!', '?'])))
        {
            true => Err(Wrong {
                column: self.column(&[Field::Name, Field::LastName]),
                message: "The name is a spreadsheet's error.".into(),
            }),
            false => Ok(name),
        }
    }

    /// What the rows of one card share, if the table numbers its cards. A number with no set may be a shirt's.
    fn identity(&self) -> String {
        let parts = |fields: &[Field]| {
            fields
                .iter()
                .map(|&field| Some(slug(self.first(field)?.text)))
                .collect::<Option<Vec<_>>>()
        };
        // An id may only count one table's rows, so it goes with the name.
        let numbered =
            parts(&[Field::Set, Field::Number]).filter(|_| self.first(Field::Id).is_none());
        match (self.first(Field::Key), numbered) {
            (Some(key), _) => key.words(),
            (None, Some(numbered)) => {
                let year = parts(&[Field::Year]).unwrap_or_default();
                let expansion = parts(&[Field::Expansion]).unwrap_or_default();
                [year, expansion, numbered].concat().join(" ")
            }
            (None, None) => self.key_without_kind(),
        }
    }

    /// It has the name in it, so that renumbered rows never turn one player's cards into another's.
    fn key_without_kind(&self) -> String {
        // A number with no set may only count the rows, so it is left out where it can be.
        let number = self
            .first(Field::Number)
            .filter(|_| self.has_namesake || self.first(Field::Set).is_some());
        let number = self.first(Field::Id).or(number);
        let parts = [self.first(Field::Year), self.first(Field::Set), number]
            .into_iter()
            .flatten();
        slug(&parts.fold(self.name().unwrap_or_default(), |key, part| {
            format!("{key} {}", part.text)
        }))
    }

    fn card(&self) -> Result<Card, Wrong> {
        if self.cells.len() > self.header.width() && self.chart().is_err() {
            let message = "The row has more cells than the header. A cell with a separator in it needs quotation marks.";
            return Err(Wrong {
                column: Some(self.header.width()),
                message: message.into(),
            });
        }
        let name = self.name()?;
        let points = self.points()?;
        let ratings = self.ratings()?;
        let kind = if matches!(ratings, Ratings::Hitter(_)) {
            "h"
        } else {
            "p"
        };
        let text = |field| self.first(field).map(Cell::words);
        let ids = OutsideIds {
            lahman_id: text(Field::LahmanId)
                .or(text(Field::PlayerId).filter(|id| is_lahman_id(id))),
            upstream_id: text(Field::UpstreamId),
        };
        let image = self.first(Field::Image).map(|cell| {
            cell.text.to_owned().try_into().map_err(|_| {
                cell.is_not("an http or https URL of up to 2,000 bytes, with no user or password")
            })
        });
        let rarity = self.first(Field::Rarity).map(|cell| {
            serde_json::from_value(cell.text.to_lowercase().into())
                .map_err(|_| cell.is_not("common, uncommon, rare, epic or legendary"))
        });
        let card = Card {
            key: text(Field::Key).unwrap_or_else(|| format!("{}-{kind}", self.key_without_kind())),
            player: text(Field::Player)
                .or(text(Field::PlayerId))
                .or(ids.lahman_id.clone())
                .unwrap_or_else(|| person(&name)),
            club: text(Field::Club).unwrap_or_default(),
            rarity: rarity.transpose()?.unwrap_or(Rarity::for_points(points)),
            hand: self.hand(&ratings)?,
            chart: self.chart()?,
            image: image.transpose()?,
            name,
            points,
            ratings,
            reading: Default::default(),
            ids,
        };
        check::card(&card).map_err(|(fields, message)| Wrong {
            column: self.column(&fields),
            message,
        })?;
        Ok(card)
    }

    fn points(&self) -> Result<u16, Wrong> {
        let cell = self.needed(&[Field::Points], "points")?;
        let thousands = cell
            .text
            .split_once([',', ' ', '\'', '\u{a0}', '\u{202f}'])
            .filter(|(_, rest)| rest.len() >= 3);
        let digits = thousands.map_or(cell.text.to_owned(), |(thousands, rest)| {
            format!("{thousands}{rest}")
        });
        whole_number(&digits).ok_or_else(|| cell.is_not("a whole number of points, such as 1200"))
    }

    fn hand(&self, ratings: &Ratings) -> Result<Hand, Wrong> {
        let is_hitter = matches!(ratings, Ratings::Hitter(_));
        let own = self.first(if is_hitter {
            Field::Bats
        } else {
            Field::Throws
        });
        let Some(cell) = own.or(self.first(Field::Hand)) else {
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

    fn chart(&self) -> Result<Chart, Wrong> {
        let mut cells = Vec::new();
        for (column, field) in self.header.columns() {
            if let Field::Faces(outcome) = field {
                cells.extend(
                    self.agreed(&[field])?
                        .filter(|cell| cell.column == column)
                        .map(|cell| (outcome, cell)),
                );
            }
        }
        if cells.is_empty() {
            let faces = Outcome::ALL.map(Field::Faces);
            let cell = self.needed(&[&[Field::Chart], faces.as_slice()].concat(), "chart")?;
            return cell.text.to_uppercase().parse().map_err(|error| Wrong {
                column: Some(cell.column),
                message: chart::sentence(&error),
            });
        }
        chart::read(&cells)
    }
}

/// Such as `aaronha01`.
fn is_lahman_id(id: &str) -> bool {
    let letters = id.trim_end_matches(|c: char| c.is_ascii_digit());
    id.len() == letters.len() + 2
        && (3..=7).contains(&letters.len())
        && letters.bytes().all(|byte| byte.is_ascii_lowercase())
}
