//! Whether a row is a hitter or a pitcher, and his numbers.

use domain::card::{Fielding, Hitter, Pitcher, Ratings, Role};

use super::{
    Wrong,
    cell::Cell,
    field::{Field, MOST_POSITION_COLUMNS, POSITIONS},
    positions::{self, Positions},
    row::Row,
};
use crate::text::slug;

/// Where no role is given, a pitcher with this IP is a starter.
const STARTERS_IP: u8 = 4;
/// Of printed cards. A higher number under `OB/C` can only be an On-Base.
const HIGHEST_CONTROL: u8 = 6;
/// With so many columns of single positions all filled, a 0 in them may only stand for an empty cell.
const MANY_POSITIONS: usize = 5;

impl Row<'_> {
    pub(super) fn ratings(&self) -> Result<Ratings, Wrong> {
        let pitches = self.role_cells().any(|cell| pitching_role(cell).is_some());
        match (self.first(Field::OnBase), self.first(Field::Control)) {
            (Some(_), Some(control)) if !pitches && self.first_position().is_none() => {
                Err(control
                    .wrong("is a Control, beside an On-Base. Give the row a position or a role"))
            }
            (on_base, control) if pitches || (on_base.is_none() && control.is_some()) => {
                self.pitcher().map(Ratings::Pitcher)
            }
            _ => self.hitter().map(Ratings::Hitter),
        }
    }

    fn position_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        POSITIONS.into_iter().flat_map(|field| self.filled(field))
    }

    fn first_position(&self) -> Option<Cell<'_>> {
        self.position_cells().find(|cell| !cell.says_none())
    }

    fn role_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        [
            self.first(Field::Role),
            self.first_position(),
            self.first(Field::Kind),
        ]
        .into_iter()
        .flatten()
    }

    fn hitter(&self) -> Result<Hitter, Wrong> {
        let on_base = self
            .needed(&[Field::OnBase, Field::OnBaseOrControl], "On-Base")?
            .number("an On-Base")?;
        let may_pitch = self.first(Field::OnBase).is_none() && on_base <= HIGHEST_CONTROL;
        let has_position = self
            .position_cells()
            .any(|cell| !cell.says_none() || !may_pitch)
            || !self.single_positions().is_empty()
            || (self.header.lists_positions_by_column() && !may_pitch);
        if !has_position {
            let message = "The row has no position or role. A hitter who has none is `DH`.".into();
            return Err(Wrong {
                column: self.column(&POSITIONS),
                message,
            });
        }
        let speed = self.needed(&[Field::Speed, Field::SpeedOrIp], "Speed")?;
        let speed = match slug(speed.text).as_str() {
            "a" => 20,
            "b" => 15,
            "c" => 10,
            _ => speed.number("a Speed: a number, or A, B or C")?,
        };
        Ok(Hitter {
            on_base,
            speed,
            fielding: self.fielding()?,
        })
    }

    fn fielding(&self) -> Result<Fielding, Wrong> {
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
                let arm = self.first(Field::Arm).filter(|_| is_catcher);
                let rating = if arm.is_some() {
                    arm
                } else {
                    self.agreed(&[rating_field])?
                };
                positions.add_cell(cell, rating)?;
            }
            let has_no_position = self.first(Field::Position(number)).is_none();
            if let Some(rating) = self.first(paired).filter(|_| has_no_position)
                && positions::rating_in(rating)? != 0
            {
                return Err(rating.wrong("is a Fielding with no position beside it"));
            }
        }
        self.add_single_positions(&mut positions)?;
        Ok(positions.fielding())
    }

    /// The filled cells of columns such as `CF`, each with the name of its position.
    fn single_positions(&self) -> Vec<(&'static str, Cell<'_>)> {
        let cell_of = |(column, field)| match field {
            Field::FieldingAt(name) => Some((name, self.cell(column, field)?)),
            _ => None,
        };
        self.header
            .columns()
            .filter_map(cell_of)
            .filter(|(_, cell)| !cell.says_none())
            .collect()
    }

    /// Some sheets write 0 where a man does not play, so a column of positions decides what a 0 means.
    fn add_single_positions(&self, positions: &mut Positions) -> Result<(), Wrong> {
        let cells = self.single_positions();
        let is_rating = |(_, field): &(usize, Field)| matches!(field, Field::FieldingAt(_));
        let columns = self.header.columns().filter(is_rating).count();
        let are_all_filled = columns >= MANY_POSITIONS && cells.len() == columns;
        let has_list = self.position_cells().next().is_some();
        for (name, cell) in cells {
            let rating = positions::rating_in(cell)?;
            if rating == 0 && !has_list && are_all_filled {
                return Err(cell.wrong("may be a Fielding, or mean that he does not play there. Leave a position that he does not play empty"));
            } else if rating != 0 || !has_list || positions.lists(name) {
                positions.add(name, Some(rating), cell)?;
            }
        }
        Ok(())
    }

    fn pitcher(&self) -> Result<Pitcher, Wrong> {
        let role = self
            .role_cells()
            .find_map(|cell| pitching_role(cell).flatten());
        // Once the role is known, `Type` may say anything, such as `Foil`.
        let may_differ =
            |cell: Cell| role.is_some() && Some(cell.column) == self.column(&[Field::Kind]);
        if let Some(cell) = self
            .role_cells()
            .find(|&cell| pitching_role(cell).is_none() && !may_differ(cell))
        {
            return Err(cell.is_not("a pitcher's role: Starter, Reliever or Closer"));
        }
        let ip = self
            .needed(&[Field::Ip, Field::SpeedOrIp], "IP")?
            .number("a number of innings")?;
        Ok(Pitcher {
            control: self
                .needed(&[Field::Control, Field::OnBaseOrControl], "Control")?
                .number("a Control")?,
            role: role.unwrap_or(if ip >= STARTERS_IP {
                Role::Starter
            } else {
                Role::Reliever
            }),
            ip,
        })
    }
}

pub(super) fn is_role(text: &str) -> bool {
    matches!(pitching_role(Cell { column: 0, text }), Some(Some(_)))
}

/// `Some(None)` for a word that says only that he pitches.
fn pitching_role(cell: Cell) -> Option<Option<Role>> {
    match slug(cell.text).as_str() {
        "starter" | "sp" | "starting-pitcher" => Some(Some(Role::Starter)),
        "reliever" | "rp" | "relief" | "bullpen" | "relief-pitcher" => Some(Some(Role::Reliever)),
        "closer" | "cl" | "cp" => Some(Some(Role::Closer)),
        "pitcher" | "p" => Some(None),
        _ => None,
    }
}
