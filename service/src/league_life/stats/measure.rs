//! What a leaderboard ranks by, as SQL over a row of sums.

use domain::{
    review::Role,
    scoring::{Rate, Stat, Terms},
};

use super::totals::{PARTS_OF_ONE, impact_columns};
use crate::platform::paging::Direction;

/// The steals that a leader in steal success needs, unless the caller says.
const USUAL_MINIMUM_STEALS: u32 = 3;
/// The same for the qualifier of any other rate.
const USUAL_MINIMUM_FOR_A_RATE: u32 = 27;

/// What a leaderboard ranks by.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Count(Stat),
    Rate(Rate),
    Games,
    WinProbabilityAdded(Role),
}

impl Measure {
    /// The measure as SQL. A leaderboard's has an index on `stat_totals`, which serves only the very same expression.
    pub(super) fn sql(self) -> String {
        match self {
            Self::Count(stat) => stat.name().into(),
            Self::Rate(rate) => {
                let fractions: Vec<_> = rate.fractions().iter().map(fraction_sql).collect();
                fractions.join(" + ")
            }
            Self::Games => "games".into(),
            Self::WinProbabilityAdded(role) => {
                format!("{}::float8 / {PARTS_OF_ONE}", impact_columns(role)[0])
            }
        }
    }

    /// The column that a leader needs enough of, and how much unless the caller says.
    pub(super) fn qualifier(self) -> (&'static str, u32) {
        match self {
            Self::Count(stat) => (stat.name(), 1),
            Self::Rate(Rate::StealSuccess) => (Stat::StolenBases.name(), USUAL_MINIMUM_STEALS),
            Self::Rate(rate) => (rate.qualifier().name(), USUAL_MINIMUM_FOR_A_RATE),
            Self::Games | Self::WinProbabilityAdded(_) => ("games", 1),
        }
    }

    /// The order that puts the leader first.
    pub(super) fn best_first(self) -> Direction {
        match self {
            Self::Rate(rate) if rate.is_better_low() => Direction::Ascending,
            _ => Direction::Descending,
        }
    }
}

fn fraction_sql(&[above, below]: &[Terms; 2]) -> String {
    format!(
        "({})::float8 / nullif({}, 0)",
        sum_sql(above),
        sum_sql(below)
    )
}

fn sum_sql(terms: Terms) -> String {
    let terms: Vec<_> = terms
        .iter()
        .map(|&(weight, stat)| match weight {
            1 => stat.name().into(),
            _ => format!("{weight} * {}", stat.name()),
        })
        .collect();
    terms.join(" + ")
}
