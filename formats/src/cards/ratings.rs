//! Reads whether a row is a hitter or a pitcher, and his numbers.

use domain::card::{Fielding, Hitter, Pitcher, Ratings, Role};

use super::{
    RowError,
    cell::Cell,
    field::{Field, MOST_POSITION_COLUMNS, POSITIONS},
    positions::{self, Positions},
    row::CardRow,
};
use crate::text::slug;

/// Where no role is given, a pitcher with this IP is a starter.
const STARTERS_IP: u8 = 4;
/// No printed card has a higher Control, so a higher number under `OB/C` can only be an On-Base.
const HIGHEST_CONTROL: u8 = 6;
/// With so many columns of single positions all filled, a 0 in them may only stand for an empty cell.
const MANY_POSITIONS: usize = 5;

impl CardRow<'_> {
    pub(super) fn ratings(&self) -> Result<Ratings, RowError> {
        let has_on_base = self.first(Field::OnBase).is_some();
        let control = self.first(Field::Control);
        let is_called_a_pitcher = self.role_cells().any(|cell| says_he_pitches(cell.text));
        if is_called_a_pitcher || (!has_on_base && control.is_some()) {
            return self.pitcher().map(Ratings::Pitcher);
        }
        if let Some(control) = control
            && self.first_position().is_none()
        {
            let fault = "is a Control, beside an On-Base. Give the row a position or a role";
            return Err(control.error(fault));
        }
        self.hitter().map(Ratings::Hitter)
    }

    fn position_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        POSITIONS.into_iter().flat_map(|field| self.filled(field))
    }

    fn first_position(&self) -> Option<Cell<'_>> {
        self.position_cells().find(|cell| !cell.says_none())
    }

    /// Lists the cells that may say that he pitches.
    fn role_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        [
            self.first(Field::Role),
            self.first_position(),
            self.first(Field::Kind),
        ]
        .into_iter()
        .flatten()
    }

    fn hitter(&self) -> Result<Hitter, RowError> {
        let on_base = self
            .required(&[Field::OnBase, Field::OnBaseOrControl], "On-Base")?
            .number("an On-Base")?;
        let may_pitch = self.first(Field::OnBase).is_none() && on_base <= HIGHEST_CONTROL;
        let has_position = self
            .position_cells()
            .any(|cell| !cell.says_none() || !may_pitch)
            || !self.single_positions().is_empty()
            || (self.header.lists_positions_by_column() && !may_pitch);
        if !has_position {
            let message = "The row has no position or role. A hitter who has none is `DH`.".into();
            return Err(RowError {
                column: self.column(&POSITIONS),
                message,
            });
        }
        Ok(Hitter {
            on_base,
            speed: self.speed()?,
            fielding: self.fielding()?,
        })
    }

    /// The earliest printed cards give Speed as a letter.
    fn speed(&self) -> Result<u8, RowError> {
        let cell = self.required(&[Field::Speed, Field::SpeedOrIp], "Speed")?;
        match slug(cell.text).as_str() {
            "a" => Ok(20),
            "b" => Ok(15),
            "c" => Ok(10),
            _ => cell.number("a Speed: a number, or A, B or C"),
        }
    }

    fn fielding(&self) -> Result<Fielding, RowError> {
        let mut positions = Positions::default();
        for number in 1..=MOST_POSITION_COLUMNS {
            let paired = Field::PairedFielding(number);
            let rating_field = if self.header.has(paired) {
                paired
            } else {
                Field::Fielding
            };
            for cell in self.filled(Field::Position(number)) {
                let is_catcher = matches!(slug(cell.text).as_str(), "c" | "ca");
                let rating = match self.first(Field::Arm) {
                    Some(arm) if is_catcher => Some(arm),
                    _ => self.agreed(&[rating_field])?,
                };
                positions.add_cell(cell, rating)?;
            }
            if self.first(Field::Position(number)).is_none()
                && let Some(rating) = self.first(paired)
                && positions::rating_in(rating)? != 0
            {
                return Err(rating.error("is a Fielding with no position beside it"));
            }
        }
        self.add_single_positions(&mut positions)?;
        Ok(positions.fielding())
    }

    /// The filled cells of columns such as `CF`, each with the name of its position.
    fn single_positions(&self) -> Vec<(&'static str, Cell<'_>)> {
        let mut cells = Vec::new();
        for (column, field) in self.header.columns() {
            if let Field::FieldingAt(name) = field
                && let Some(cell) = self.cell(column, field)
                && !cell.says_none()
            {
                cells.push((name, cell));
            }
        }
        cells
    }

    /// Some sheets write 0 where a man does not play, so a column of positions decides what a 0 means.
    fn add_single_positions(&self, positions: &mut Positions) -> Result<(), RowError> {
        let cells = self.single_positions();
        let is_rating = |(_, field): &(usize, Field)| matches!(field, Field::FieldingAt(_));
        let columns = self.header.columns().filter(is_rating).count();
        let are_all_filled = columns >= MANY_POSITIONS && cells.len() == columns;
        let has_list = self.position_cells().next().is_some();
        for (name, cell) in cells {
            let rating = positions::rating_in(cell)?;
            if rating == 0 && !has_list && are_all_filled {
                return Err(cell.error(
                    "may be a Fielding, or mean that he does not play there. \
                     Leave a position that he does not play empty",
                ));
            }
            if rating != 0 || !has_list || positions.lists(name) {
                positions.add(name, Some(rating), cell)?;
            }
        }
        Ok(())
    }

    fn pitcher(&self) -> Result<Pitcher, RowError> {
        let role = self.role_cells().find_map(|cell| role_named(cell.text));
        for cell in self.role_cells() {
            // Once the role is known, `Type` may say anything, such as `Foil`.
            let may_differ = role.is_some() && Some(cell.column) == self.column(&[Field::Kind]);
            if !says_he_pitches(cell.text) && !may_differ {
                return Err(cell.is_not("a pitcher's role: Starter, Reliever or Closer"));
            }
        }
        let ip = self
            .required(&[Field::Ip, Field::SpeedOrIp], "IP")?
            .number("a number of innings")?;
        let control = self
            .required(&[Field::Control, Field::OnBaseOrControl], "Control")?
            .number("a Control")?;
        let role = match role {
            Some(role) => role,
            None if ip >= STARTERS_IP => Role::Starter,
            None => Role::Reliever,
        };
        Ok(Pitcher { control, role, ip })
    }
}

pub(super) fn role_named(text: &str) -> Option<Role> {
    match slug(text).as_str() {
        "starter" | "sp" | "starting-pitcher" => Some(Role::Starter),
        "reliever" | "rp" | "relief" | "bullpen" | "relief-pitcher" => Some(Role::Reliever),
        "closer" | "cl" | "cp" => Some(Role::Closer),
        _ => None,
    }
}

fn says_he_pitches(text: &str) -> bool {
    role_named(text).is_some() || matches!(slug(text).as_str(), "pitcher" | "p")
}
