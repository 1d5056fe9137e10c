//! Whether a row is a hitter or a pitcher, and his numbers.

use domain::card::{Fielding, Hitter, Pitcher, Ratings, Role};

use super::{Wrong, cell::Cell, header::Field, positions, row::Row};
use crate::text::slug;

/// Where no role is given, a pitcher with this IP is a starter.
const STARTERS_IP: u8 = 4;
/// Of printed cards. A higher number under `OB/C` can only be an On-Base.
const HIGHEST_CONTROL: u8 = 6;

impl Row<'_> {
    pub(super) fn ratings(&self) -> Result<Ratings, Wrong> {
        let pitches = self.role_cells().any(|cell| pitching_role(cell).is_some());
        match (self.first(Field::OnBase), self.first(Field::Control)) {
            (Some(_), Some(control)) if !pitches && self.first(Field::Position).is_none() => {
                Err(control
                    .wrong("is a Control, beside an On-Base. Give the row a position or a role"))
            }
            (on_base, control) if pitches || (on_base.is_none() && control.is_some()) => {
                self.pitcher().map(Ratings::Pitcher)
            }
            _ => self.hitter().map(Ratings::Hitter),
        }
    }

    fn role_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        [Field::Role, Field::Position, Field::Kind]
            .into_iter()
            .filter_map(|field| self.first(field))
    }

    fn hitter(&self) -> Result<Hitter, Wrong> {
        let on_base = self
            .needed(&[Field::OnBase, Field::OnBaseOrControl], "On-Base")?
            .number("an On-Base")?;
        let may_pitch = self.first(Field::OnBase).is_none() && on_base <= HIGHEST_CONTROL;
        if self.filled(Field::Position).all(|cell| cell.says_none() && may_pitch) {
            let message = "The row has no position or role. A hitter who has none is `DH`.".into();
            return Err(Wrong { column: self.column(&[Field::Position]), message });
        }
        let speed = self.needed(&[Field::Speed, Field::SpeedOrIp], "Speed")?;
        let speed = match slug(speed.text).as_str() {
            "a" => 20,
            "b" => 15,
            "c" => 10,
            _ => speed.number("a Speed: a number, or A, B or C")?,
        };
        let fielding =
            self.filled(Field::Position).try_fold(Fielding::default(), |so_far, cell| {
                let arm = self.first(Field::Arm).filter(|_| slug(cell.text) == "c");
                let rating =
                    arm.map_or_else(|| self.agreed(&[Field::Fielding]), |arm| Ok(Some(arm)))?;
                positions::union(so_far, positions::read(cell, rating)?)
                    .ok_or_else(|| cell.wrong("rates one position twice"))
            })?;
        Ok(Hitter { on_base, speed, fielding })
    }

    fn pitcher(&self) -> Result<Pitcher, Wrong> {
        let role = self.role_cells().find_map(|cell| pitching_role(cell).flatten());
        // Once the role is known, `Type` may say anything, such as `Foil`.
        let may_differ =
            |cell: Cell| role.is_some() && Some(cell.column) == self.column(&[Field::Kind]);
        if let Some(cell) =
            self.role_cells().find(|&cell| pitching_role(cell).is_none() && !may_differ(cell))
        {
            return Err(cell.is_not("a pitcher's role: Starter, Reliever or Closer"));
        }
        let ip =
            self.needed(&[Field::Ip, Field::SpeedOrIp], "IP")?.number("a number of innings")?;
        Ok(Pitcher {
            control: self
                .needed(&[Field::Control, Field::OnBaseOrControl], "Control")?
                .number("a Control")?,
            role: role.unwrap_or(if ip >= STARTERS_IP { Role::Starter } else { Role::Reliever }),
            ip,
        })
    }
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
