//! Recognises the header of a table of cards, and guesses what each column holds.

use domain::card::Outcome;

use super::{
    field::Field::{self, *},
    position_columns,
    spellings::{self, Title},
};
use crate::sheet::{Row, column_name};

/// The error for a file with no header of cards.
pub(super) const MISSING: &str = "No row is a header. One has a column for the name, one for the points, \
    and those of the chart, such as SO, GB, FB, BB, 1B, 2B and HR.";

/// Something that no card can be read without.
pub(super) struct Requirement {
    /// What a column becomes if a person picks it for this.
    pub field: Field,
    /// How a message names it.
    pub what: &'static str,
    /// The titles that a message suggests for its column.
    pub titles: &'static str,
    pub is_met_by: fn(Field) -> bool,
}

pub(super) const REQUIREMENTS: [Requirement; 4] = [
    Requirement {
        field: Name,
        what: "the name",
        titles: "`Name`, or `First` and `Last`",
        is_met_by: |field| matches!(field, Name | LastName),
    },
    Requirement {
        field: Points,
        what: "the points",
        titles: "`Points` or `Pts`",
        is_met_by: |field| field == Points,
    },
    Requirement {
        field: OnBaseOrControl,
        what: "the rating",
        titles: "`OB`, `Control` or `OB/C`",
        is_met_by: |field| matches!(field, OnBase | Control | OnBaseOrControl),
    },
    Requirement {
        field: Chart,
        what: "the chart",
        titles: "`Chart`, or one for each result",
        is_met_by: |field| matches!(field, Chart | Faces(_)),
    },
];

/// The titles of a table's columns, and the field that each column holds.
#[derive(Clone)]
pub(super) struct Header<'a> {
    pub titles: &'a [String],
    /// There is one for each column, including any past the last title. `None` is a column that is not read.
    pub fields: Vec<Option<Field>>,
}

impl<'a> Header<'a> {
    /// Whether a row is a header. A card's own cells never name three results, nor a chart and its points.
    pub fn is_header(cells: &[String]) -> bool {
        let fields: Vec<_> = cells
            .iter()
            .filter(|cell| cell.chars().any(char::is_alphabetic))
            .filter_map(|cell| spellings::title(cell))
            // A card's kind may be `Pitcher`, which is also a title for the name.
            .filter(|&title| title != Title::Fallback(Name))
            .filter_map(Title::field)
            .collect();
        let results = Outcome::ALL
            .into_iter()
            .filter(|&outcome| fields.contains(&Faces(outcome)))
            .count();
        let has_chart = results >= 3 || fields.contains(&Chart);
        let has_name_or_points = [Name, LastName, Points]
            .iter()
            .any(|field| fields.contains(field));
        has_chart && has_name_or_points
    }

    /// Guesses the fields of `width` columns from their titles, and for positions from the rows too.
    pub fn guess(titles: &'a [String], rows: &[Row], width: usize) -> Self {
        let meanings: Vec<_> = titles.iter().map(|title| spellings::title(title)).collect();
        let has_plain = |field| meanings.contains(&Some(Title::Plain(field)));
        let field_of = |meaning: &Option<Title>| match (*meaning)? {
            Title::Fallback(field) if has_plain(field) => None,
            Title::Fallback(Name) if has_plain(LastName) => None,
            title => title.field(),
        };
        let mut fields: Vec<_> = meanings.iter().map(field_of).collect();
        position_columns::guess(titles, &meanings, rows, &mut fields);
        fields.resize(width, None);
        Self { titles, fields }
    }

    pub fn meets(&self, requirement: &Requirement) -> bool {
        self.columns()
            .any(|(_, field)| (requirement.is_met_by)(field))
    }

    /// Counts the columns up to the last one that has a title or is read.
    pub fn width(&self) -> usize {
        let read = self
            .fields
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1);
        self.titles.len().max(read)
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&Some(field))
    }

    /// Whether positions have a column each and no list, so that a hitter with none filled in is a DH.
    pub fn lists_positions_by_column(&self) -> bool {
        let mut has_own_column = false;
        for (_, field) in self.columns() {
            match field {
                Position(_) => return false,
                FieldingAt(_) => has_own_column = true,
                _ => {}
            }
        }
        has_own_column
    }

    /// Lists the columns that are read, with their fields, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = (usize, Field)> {
        self.fields
            .iter()
            .enumerate()
            .filter_map(|(column, field)| Some((column, (*field)?)))
    }

    pub fn describe(&self, column: usize) -> String {
        column_name(self.titles, column)
    }
}
