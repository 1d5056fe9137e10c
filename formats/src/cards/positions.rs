//! Reads a hitter's positions as people write them: `CF+3, LF-RF+2`, `1b+1`, `LFRF`, `OF`.

use domain::card::Fielding;

use super::{
    RowError,
    cell::{Cell, whole_number},
};

/// The positions that share one rating, as they were named.
#[derive(Default)]
struct Group {
    names: Vec<&'static str>,
    rating: Option<i8>,
}

/// `CF` and `CA` come before `C`, which would match their start.
const NAMES: [&str; 12] = [
    "1B", "2B", "3B", "SS", "LF", "CF", "RF", "OF", "IF", "DH", "CA", "C",
];
const MOST_FIELDING: i8 = 20;

/// What the cells of one row have said so far.
#[derive(Default)]
pub(super) struct Positions {
    /// The positions that have no rating anywhere, and so are +0.
    unrated: Fielding,
    /// The positions that are rated as part of `OF` or `IF`.
    grouped: Fielding,
    /// The positions that are rated by their own names, which overrule `grouped`.
    named: Fielding,
}

impl Positions {
    /// Adds a cell of positions. `fielding_cell` is the cell of Fielding that goes with it.
    pub fn add_cell(&mut self, cell: Cell, fielding_cell: Option<Cell>) -> Result<(), RowError> {
        if cell.says_none() {
            return Ok(());
        }
        let groups = parse_groups(cell.text).ok_or_else(|| {
            cell.is_not("a position such as `SS+3`, `CF+2, LF-RF+1`, `DH` or `Starter`")
        })?;
        let from_column = match fielding_cell {
            Some(fielding) if !fielding.says_none() => Some(rating_in(fielding)?),
            _ => None,
        };
        check_ratings(&groups, from_column, cell)?;
        for group in &groups {
            for name in &group.names {
                self.add(name, group.rating.or(from_column), cell)?;
            }
        }
        Ok(())
    }

    /// Adds a position, two such as `LF-RF`, or a group such as `OF`.
    pub fn add(&mut self, name: &str, rating: Option<i8>, cell: Cell) -> Result<(), RowError> {
        let so_far = match (rating, name) {
            (None, _) => &mut self.unrated,
            (Some(_), "OF" | "IF") => &mut self.grouped,
            (Some(_), _) => &mut self.named,
        };
        *so_far = union(*so_far, rated(name, rating.unwrap_or(0)))
            .ok_or_else(|| cell.error("rates one position twice"))?;
        Ok(())
    }

    /// Whether a position of that name has been added.
    pub fn lists(&self, name: &str) -> bool {
        let fielding = self.fielding();
        rated(name, 0)
            .listed()
            .all(|(position, _)| fielding.lists(position))
    }

    pub fn fielding(&self) -> Fielding {
        let mut fielding = self.unrated;
        for (position, rating) in self.grouped.listed().chain(self.named.listed()) {
            fielding.list(position, rating);
        }
        fielding
    }
}

/// Refuses ratings that contradict the column of Fielding, or that leave some positions without one.
fn check_ratings(groups: &[Group], from_column: Option<i8>, cell: Cell) -> Result<(), RowError> {
    let ratings: Vec<_> = groups
        .iter()
        .filter(|group| group.names != ["DH"])
        .map(|group| group.rating)
        .collect();
    match from_column {
        Some(other) if ratings.iter().flatten().any(|&own| own != other) => {
            Err(cell.error("has another rating than the column of Fielding"))
        }
        None if ratings.iter().any(Option::is_some) && ratings.contains(&None) => Err(cell.error(
            "rates some positions and not others. \
             Rate each, or join those that share a rating, as in `2B-SS+3`",
        )),
        _ => Ok(()),
    }
}

/// The DH is no place in the field, and gives nothing.
fn rated(name: &str, rating: i8) -> Fielding {
    format!("{name}+{rating}").parse().unwrap_or_default()
}

pub(super) fn is_position_list(text: &str) -> bool {
    parse_groups(text).is_some()
}

/// Reads a cell of Fielding.
pub(super) fn rating_in(cell: Cell) -> Result<i8, RowError> {
    rating(cell.text.trim_start_matches('+').trim_start())
        .ok_or_else(|| cell.is_not("a Fielding from 0 to 20"))
}

/// Joins two lists of positions. Gives `None` if they rate a position differently.
pub(super) fn union(mut a: Fielding, b: Fielding) -> Option<Fielding> {
    for (position, rating) in b.listed() {
        if a.lists(position) && a.at(position) != Some(rating) {
            return None;
        }
        a.list(position, rating);
    }
    Some(a)
}

fn rating(text: &str) -> Option<i8> {
    whole_number(text).filter(|rating| (0..=MOST_FIELDING).contains(rating))
}

fn parse_groups(cell: &str) -> Option<Vec<Group>> {
    let text = deunicode::deunicode(cell).to_uppercase();
    let mut rest = text.as_str();
    let mut groups = Vec::new();
    let mut open = Group::default();
    while let Some(next) = rest.chars().next() {
        if let Some(name) = NAMES.into_iter().find(|name| rest.starts_with(name)) {
            open.names.push(if name == "CA" { "C" } else { name });
            rest = &rest[name.len()..];
            continue;
        }
        rest = &rest[next.len_utf8()..];
        match next {
            '+' if !open.names.is_empty() => {
                rest = rest.trim_start();
                let length = rest.bytes().take_while(u8::is_ascii_digit).count();
                let (digits, after) = rest.split_at(length);
                open.rating = Some(rating(digits)?);
                rest = after;
                groups.push(std::mem::take(&mut open));
            }
            ',' | ';' | '|' => groups.push(std::mem::take(&mut open)),
            '-' | '/' | '&' | ' ' | '\n' | '(' | ')' => {}
            _ => return None,
        }
    }
    groups.push(open);
    groups.retain(|group| !group.names.is_empty());
    if groups.is_empty() {
        None
    } else {
        Some(groups)
    }
}
