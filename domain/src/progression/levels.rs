//! A user's levels: the XP that each needs, and the pack that it brings.

use crate::economy::PackKind;

/// The XP that level 2 needs. Every curve is a multiple of it.
const XP_FOR_LEVEL_TWO: f64 = 500.0;
/// A level whose number is a multiple of this brings a premium pack.
const LEVELS_A_PREMIUM_PACK: i32 = 5;

/// How fast the XP that a level needs grows. Level 2 needs the same on every curve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum LevelCurve {
    #[default]
    Standard,
    Linear,
    Quadratic,
    Exponential,
    Polynomial,
    Fibonacci,
}

impl LevelCurve {
    /// The name of each curve, as a setting spells it.
    pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    /// All the XP that it takes to be at `level`. `None` if that is more than a user can hold.
    pub fn xp_for(self, level: i32) -> Option<i32> {
        let steps = f64::from(level - 1);
        let units = match self {
            Self::Standard => steps * (steps + 1.0) / 2.0,
            Self::Linear => steps,
            Self::Quadratic => steps * steps,
            Self::Exponential => 2.0 * (1.5_f64.powf(steps) - 1.0),
            Self::Polynomial => steps.powf(2.5),
            Self::Fibonacci if level <= 1 => 0.0,
            Self::Fibonacci => fibonacci(level),
        };
        let xp = (XP_FOR_LEVEL_TWO * units).round() as i64;
        i32::try_from(xp).ok()
    }

    /// The levels above `level` that `xp` reaches, in order. A user never loses one, even if the
    /// curve changes.
    pub fn levels_gained(self, level: i32, xp: i32) -> impl Iterator<Item = i32> {
        (level + 1..).take_while(move |&next| self.xp_for(next).is_some_and(|needed| needed <= xp))
    }
}

/// Fibonacci number `n`, of the series that starts 1, 1, 2.
fn fibonacci(n: i32) -> f64 {
    let mut previous = 0.0;
    let mut current = 1.0;
    for _ in 1..n {
        let next = previous + current;
        previous = current;
        current = next;
    }
    current
}

/// The pack that a user gets on reaching `level`.
pub fn pack_for_level(level: i32) -> PackKind {
    if level % LEVELS_A_PREMIUM_PACK == 0 {
        PackKind::Premium
    } else {
        PackKind::Standard
    }
}
