use crate::economy::PackKind;

/// The XP that each level needs. Level 2 needs 500 on every curve.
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
            Self::Fibonacci => {
                (1..level)
                    .fold((0.0, 1.0), |(before, last), _| (last, before + last))
                    .1
            }
        };
        ((500.0 * units).round() as i64).try_into().ok()
    }

    /// The levels above `level` that `xp` reaches, in order. A user never loses one, even if the curve changes.
    pub fn levels_gained(self, level: i32, xp: i32) -> impl Iterator<Item = i32> {
        (level + 1..).take_while(move |&next| self.xp_for(next).is_some_and(|needed| needed <= xp))
    }
}

pub fn pack_for_level(level: i32) -> PackKind {
    if level % 5 == 0 {
        PackKind::Premium
    } else {
        PackKind::Standard
    }
}
