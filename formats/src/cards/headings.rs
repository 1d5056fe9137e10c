//! Recognises the rows among the cards that are not meant as cards: headings and totals.

use std::collections::HashSet;

use super::{field::Field, header::Header, quoting::unquoted};
use crate::{
    sheet::Row,
    text::{has_any_word, quoted},
};

const TOTAL_WORDS: &str = "total totals subtotal sum average averages avg";
const HEADING_WORDS: &str = "hitters batters pitchers starters relievers closers bullpen bench rotation \
    lineup catchers infield infielders outfield outfielders basemen shortstops players cards set \
    edition division league series promos team";
/// A lone cell with so many separators is a row that was not split.
const SEPARATORS_IN_A_ROW: usize = 4;

/// The rows of one table, among which headings and totals are looked for.
pub(super) struct Headings<'a> {
    header: &'a Header<'a>,
    rows: &'a [Row],
    /// The table's clubs and sets, by which its cards may be grouped.
    groups: HashSet<&'a str>,
}

impl<'a> Headings<'a> {
    pub fn new(header: &'a Header<'a>, rows: &'a [Row]) -> Self {
        let mut groups = HashSet::new();
        for (column, field) in header.columns() {
            if matches!(field, Field::Club | Field::Set | Field::Expansion) {
                let cells = rows.iter().filter_map(|row| row.cells.get(column));
                groups.extend(cells.map(String::as_str));
            }
        }
        Self {
            header,
            rows,
            groups,
        }
    }

    /// Why the row at `index`, which gives no card, is passed over. `None` if it is a card with something wrong.
    pub fn reason_to_pass_over(&self, index: usize) -> Option<String> {
        let row = &self.rows[index];
        let is_filled = |column: &usize| !unquoted(&row.cells[*column]).is_empty();
        let filled: Vec<usize> = (0..row.cells.len()).filter(is_filled).collect();
        let has_text = row
            .filled()
            .any(|cell| unquoted(cell).contains(char::is_alphanumeric));
        if !has_text {
            return Some("The row has no letter or digit.".into());
        }
        let first = *filled.first()?;
        let text = &row.cells[first];
        let has_a_position = filled[1..].iter().any(|&column| {
            matches!(
                self.header.fields[column],
                Some(Field::Position(_) | Field::Role)
            )
        });
        let is_lone = filled.len() == 1;
        let is_unlabelled_sum = is_lone
            && self.header.fields[first] == Some(Field::Points)
            && index + 1 == self.rows.len();
        if (has_any_word(text, TOTAL_WORDS) && !has_a_position) || is_unlabelled_sum {
            Some(format!("{} is a total.", quoted(text)))
        } else if is_lone && self.is_heading(index, first) {
            Some(format!("{} is a heading.", quoted(text)))
        } else {
            None
        }
    }

    /// A lone cell under the names may be a card that was only begun, unless it cannot be a player's name.
    fn is_heading(&self, index: usize, column: usize) -> bool {
        let row = &self.rows[index];
        let text = &row.cells[column];
        if text.matches([',', ';', '\t', '|']).count() >= SEPARATORS_IN_A_ROW {
            return false;
        }
        let may_be_a_name = matches!(
            self.header.fields[column],
            Some(Field::Name | Field::FirstName | Field::LastName)
        );
        let follows_a_gap = index > 0 && row.number > self.rows[index - 1].number + 1;
        let next = self.rows.get(index + 1);
        let leads_rows = next.is_some_and(|next| next.filled().count() > 1);
        let is_set_apart = follows_a_gap && next.is_none_or(|next| next.number == row.number + 1);
        !may_be_a_name
            || has_any_word(text, HEADING_WORDS)
            || text.ends_with(':')
            || text.starts_with(['-', '=', '*'])
            || self.groups.contains(text.as_str())
            || (leads_rows && (is_set_apart || !text.contains(' ')))
    }
}
