//! The three tables of stats, and the columns of each.

use super::{Rate, Stat};

/// A table of players or teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum StatTable {
    /// It has the running too.
    Batting,
    Pitching,
    Fielding,
}

impl StatTable {
    /// Whoever has any of these has a row in the table.
    pub fn appearances(self) -> &'static [Stat] {
        match self {
            Self::Batting => &[
                Stat::PlateAppearances,
                Stat::Runs,
                Stat::StolenBases,
                Stat::CaughtStealing,
            ],
            Self::Pitching => &[Stat::GamesPitched],
            Self::Fielding => &[Stat::Putouts, Stat::Assists, Stat::Errors],
        }
    }

    pub fn counts(self) -> impl Iterator<Item = Stat> {
        Stat::all().filter(move |&stat| Self::of(stat) == self)
    }

    /// Its rates, each with its column's name.
    pub fn rates(self) -> &'static [(&'static str, Rate)] {
        match self {
            Self::Batting => &[
                ("average", Rate::Average),
                ("on_base", Rate::OnBase),
                ("slugging", Rate::Slugging),
                ("on_base_plus_slugging", Rate::OnBasePlusSlugging),
            ],
            Self::Pitching => &[
                ("earned_run_average", Rate::EarnedRunAverage),
                ("whip", Rate::Whip),
                ("strikeouts_per_nine", Rate::StrikeoutsANine),
            ],
            Self::Fielding => &[("fielding_percentage", Rate::FieldingPercentage)],
        }
    }

    fn of(stat: Stat) -> Self {
        use Stat::*;
        match stat {
            PlateAppearances
            | AtBats
            | Hits
            | Doubles
            | Triples
            | HomeRuns
            | RunsBattedIn
            | Walks
            | IntentionalWalks
            | Strikeouts
            | SacrificeHits
            | SacrificeFlies
            | DoublePlays
            | Runs
            | StolenBases
            | CaughtStealing
            | HitByPitch
            | ReachedOnInterference => Self::Batting,
            GamesPitched | GamesStarted | OutsPitched | BattersFaced | HitsAllowed
            | RunsAllowed | EarnedRuns | WalksAllowed | StrikeoutsThrown | HomeRunsAllowed
            | Wins | Losses | Saves | HitBatters | WildPitches | Balks => Self::Pitching,
            Putouts | Assists | Errors | DoublePlaysTurned | PassedBalls => Self::Fielding,
        }
    }
}
