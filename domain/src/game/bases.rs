//! The bases, and the runners on them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::RosterSlot;

/// A base. Its number is its distance from the batter's box, so home is 4.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Base {
    First = 1,
    Second,
    Third,
    Home,
}

impl Base {
    /// Where a runner can stand, lead base first: the order in which runners move.
    pub const LEAD_FIRST: [Self; 3] = [Self::Third, Self::Second, Self::First];

    /// The base so many from the plate; four or more is home.
    pub fn numbered(bases: u8) -> Self {
        match bases {
            0 | 1 => Self::First,
            2 => Self::Second,
            3 => Self::Third,
            _ => Self::Home,
        }
    }

    /// The base so many further on, and no further than home.
    pub fn plus(self, bases: u8) -> Self {
        Self::numbered(self as u8 + bases)
    }

    pub fn next(self) -> Self {
        self.plus(1)
    }

    /// How many bases a runner here is from scoring.
    pub fn bases_to_score(self) -> u8 {
        Self::Home as u8 - self as u8
    }
}

/// The pitcher who is charged with a runner's run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charge {
    pub pitcher: RosterSlot,
    /// Whether the run is earned. The extra-innings runner's is not, and it tires nobody.
    pub earned: bool,
}

impl Charge {
    pub(super) fn earned(pitcher: RosterSlot) -> Self {
        Self {
            pitcher,
            earned: true,
        }
    }

    pub(super) fn unearned(pitcher: RosterSlot) -> Self {
        Self {
            pitcher,
            earned: false,
        }
    }
}

/// A man on base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Runner {
    pub player: RosterSlot,
    pub charge: Charge,
}

/// Who is on first, second and third.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bases([Option<Runner>; 3]);

impl Bases {
    /// The runner on `base`, if there is one.
    pub fn on(&self, base: Base) -> Option<Runner> {
        self.0.get(base as usize - 1).copied().flatten()
    }

    /// Whether a runner is on `base`.
    pub fn has(&self, base: Base) -> bool {
        self.on(base).is_some()
    }

    /// Puts a runner on `base`, or clears it. Nobody stays on home, so setting that does nothing.
    pub fn set(&mut self, base: Base, runner: Option<Runner>) {
        if let Some(place) = self.0.get_mut(base as usize - 1) {
            *place = runner;
        }
    }

    /// Each runner with his base, the lead runner first.
    pub fn runners(self) -> impl Iterator<Item = (Base, Runner)> {
        Base::LEAD_FIRST
            .into_iter()
            .filter_map(move |base| Some((base, self.on(base)?)))
    }

    /// The number of men on base.
    pub fn count(&self) -> u8 {
        self.0.iter().map(|runner| u8::from(runner.is_some())).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    pub fn are_full(&self) -> bool {
        self.count() == 3
    }

    /// Whether the man on `base` has to run when the batter takes first.
    pub fn is_forced(&self, base: Base) -> bool {
        self.0.iter().take(base as usize).all(Option::is_some)
    }
}

/// `1-3` is men on first and third.
impl fmt::Display for Bases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (runner, digit) in self.0.iter().zip(["1", "2", "3"]) {
            f.write_str(if runner.is_some() { digit } else { "-" })?;
        }
        Ok(())
    }
}

/// The men who try for a base together, named by where they stand. Only neighbours can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Runners {
    pub lead: Base,
    pub trail: Option<Base>,
}

impl Runners {
    /// The man on `lead`, by himself.
    pub const fn alone(lead: Base) -> Self {
        Self { lead, trail: None }
    }

    /// The man on `lead`, and the man behind him.
    pub fn pair(lead: Base) -> Self {
        Self {
            lead,
            trail: Some(Base::numbered(lead as u8 - 1)),
        }
    }

    /// The bases that they start from, the lead runner's first.
    pub fn iter(self) -> impl Iterator<Item = Base> {
        std::iter::once(self.lead).chain(self.trail)
    }
}
