//! What is counted over many games, and the rates made of it.

use std::ops::{AddAssign, Index, IndexMut};

use strum::{EnumCount, IntoEnumIterator};

use super::{BattingLine, Credit, FieldingLine, PitchingLine, TeamBox, lines::line_of};
use crate::game::RosterSlot;

/// Something that is counted for each player.
///
/// Its name in snake case is its column, in the database and in exports. Its place in this list is
/// stored with the splits, so a new one goes last.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::EnumCount,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Stat {
    PlateAppearances,
    AtBats,
    Hits,
    Doubles,
    Triples,
    HomeRuns,
    RunsBattedIn,
    Walks,
    IntentionalWalks,
    Strikeouts,
    SacrificeHits,
    SacrificeFlies,
    DoublePlays,
    Runs,
    StolenBases,
    CaughtStealing,
    GamesPitched,
    GamesStarted,
    OutsPitched,
    BattersFaced,
    HitsAllowed,
    RunsAllowed,
    EarnedRuns,
    WalksAllowed,
    StrikeoutsThrown,
    HomeRunsAllowed,
    Wins,
    Losses,
    Saves,
    HitByPitch,
    ReachedOnInterference,
    HitBatters,
    WildPitches,
    Balks,
    Putouts,
    Assists,
    Errors,
    DoublePlaysTurned,
    PassedBalls,
}

use Stat::*;

impl Stat {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// Whether it is counted for a game, and not on any one play.
    pub fn is_of_a_whole_game(self) -> bool {
        matches!(self, GamesPitched | GamesStarted | Wins | Losses | Saves)
    }

    /// Its column's name, such as `home_runs`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A count for every [`Stat`], over one game or many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals([u64; Stat::COUNT]);

impl Default for Totals {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Totals {
    /// Makes totals by asking `count` for each stat. It stops at the first error.
    pub fn try_from_fn<E>(mut count: impl FnMut(Stat) -> Result<u64, E>) -> Result<Self, E> {
        let mut totals = Self::default();
        for stat in Stat::all() {
            totals.0[stat as usize] = count(stat)?;
        }
        Ok(totals)
    }

    fn of(counts: impl IntoIterator<Item = (Stat, u16)>) -> Self {
        let mut totals = Self::default();
        for (stat, count) in counts {
            totals.0[stat as usize] = count.into();
        }
        totals
    }

    fn of_batter(line: &BattingLine) -> Self {
        Self::of([
            (PlateAppearances, line.plate_appearances),
            (AtBats, line.at_bats()),
            (Hits, line.hits),
            (Doubles, line.doubles),
            (Triples, line.triples),
            (HomeRuns, line.home_runs),
            (RunsBattedIn, line.runs_batted_in),
            (Walks, line.walks),
            (IntentionalWalks, line.intentional_walks),
            (Strikeouts, line.strikeouts),
            (SacrificeHits, line.sacrifice_hits),
            (SacrificeFlies, line.sacrifice_flies),
            (DoublePlays, line.double_plays),
            (Runs, line.runs),
            (StolenBases, line.stolen_bases),
            (CaughtStealing, line.caught_stealing),
            (HitByPitch, line.hit_by_pitch),
            (ReachedOnInterference, line.reached_on_interference),
        ])
    }

    fn of_fielder(line: &FieldingLine) -> Self {
        Self::of([
            (Putouts, line.putouts),
            (Assists, line.assists),
            (Errors, line.errors),
            (DoublePlaysTurned, line.double_plays),
            (PassedBalls, line.passed_balls),
        ])
    }

    fn of_pitcher(line: &PitchingLine, is_start: bool) -> Self {
        let has = |credit| u16::from(line.credit == Some(credit));
        Self::of([
            (GamesPitched, 1),
            (GamesStarted, is_start.into()),
            (OutsPitched, line.outs),
            (BattersFaced, line.batters_faced),
            (HitsAllowed, line.hits),
            (RunsAllowed, line.runs),
            (EarnedRuns, line.earned_runs),
            (WalksAllowed, line.walks),
            (StrikeoutsThrown, line.strikeouts),
            (HomeRunsAllowed, line.home_runs),
            (HitBatters, line.hit_batters),
            (WildPitches, line.wild_pitches),
            (Balks, line.balks),
            (Wins, has(Credit::Win)),
            (Losses, has(Credit::Loss)),
            (Saves, has(Credit::Save)),
        ])
    }

    /// The value of `rate` in a league that plays so many `innings`, which ERA is for.
    pub fn rate_in(&self, rate: Rate, innings: u16) -> Option<f64> {
        Some(self.rate(rate)? * rate.scale(innings))
    }

    /// The value of `rate` in nine-inning games, or `None` while it would be a division by zero.
    pub fn rate(&self, rate: Rate) -> Option<f64> {
        let mut value = 0.0;
        for &[numerator, denominator] in rate.fractions() {
            let denominator = self.weighted_sum(denominator);
            if denominator == 0.0 {
                return None;
            }
            value += self.weighted_sum(numerator) / denominator;
        }
        Some(value)
    }

    /// OPS+, against the `league`'s totals. 100 is its average, and higher is better.
    pub fn on_base_plus_slugging_plus(&self, league: &Self) -> Option<f64> {
        let share = |rate| Some(self.rate(rate)? / league.rate(rate).filter(|&usual| usual > 0.0)?);
        Some(100.0 * (share(Rate::OnBase)? + share(Rate::Slugging)? - 1.0))
    }

    /// ERA+, likewise. It is `None` until an earned run has been allowed.
    pub fn earned_run_average_plus(&self, league: &Self) -> Option<f64> {
        let own = self.rate(Rate::EarnedRunAverage).filter(|&own| own > 0.0)?;
        Some(100.0 * league.rate(Rate::EarnedRunAverage)? / own)
    }

    fn weighted_sum(&self, terms: Terms) -> f64 {
        terms
            .iter()
            .map(|&(weight, stat)| f64::from(weight) * self[stat] as f64)
            .sum()
    }
}

impl Index<Stat> for Totals {
    type Output = u64;

    fn index(&self, stat: Stat) -> &u64 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Totals {
    fn index_mut(&mut self, stat: Stat) -> &mut u64 {
        &mut self.0[stat as usize]
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        for (total, more) in self.0.iter_mut().zip(other.0) {
            *total += more;
        }
    }
}

impl TeamBox {
    /// The totals of everyone who appeared: the batting order, and then the pitchers who had no
    /// place in it.
    pub fn totals(&self) -> Vec<(RosterSlot, Totals)> {
        let mut men: Vec<_> = self
            .batting
            .iter()
            .map(|(slot, line)| (*slot, Totals::of_batter(line)))
            .collect();
        for (index, (slot, line)) in self.pitching.iter().enumerate() {
            let is_start = index == 0;
            *line_of(&mut men, *slot) += Totals::of_pitcher(line, is_start);
        }
        for (slot, line) in &self.fielding {
            *line_of(&mut men, *slot) += Totals::of_fielder(line);
        }
        men
    }
}

/// A sum of counts, each with its weight.
pub type Terms = &'static [(u8, Stat)];

/// A figure that is worked out from [`Totals`] by division.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    Average,
    OnBase,
    Slugging,
    OnBasePlusSlugging,
    StealSuccess,
    EarnedRunAverage,
    /// Walks and hits for each inning pitched.
    Whip,
    /// Strikeouts for each nine innings pitched.
    StrikeoutsANine,
    /// The share of his chances in the field that were no error.
    FieldingPercentage,
}

impl Rate {
    /// The rate as a sum of fractions, each a numerator and a denominator.
    ///
    /// They are data, so that the database can rank by the same formula.
    pub fn fractions(self) -> &'static [[Terms; 2]] {
        const ON_BASE: [Terms; 2] = [
            &[(1, Hits), (1, Walks), (1, HitByPitch)],
            &[
                (1, AtBats),
                (1, Walks),
                (1, HitByPitch),
                (1, SacrificeFlies),
            ],
        ];
        const SLUGGING: [Terms; 2] = [
            &[(1, Hits), (1, Doubles), (2, Triples), (3, HomeRuns)],
            &[(1, AtBats)],
        ];
        match self {
            Self::Average => &[[&[(1, Hits)], &[(1, AtBats)]]],
            Self::OnBase => &[ON_BASE],
            Self::Slugging => &[SLUGGING],
            Self::OnBasePlusSlugging => &[ON_BASE, SLUGGING],
            Self::StealSuccess => &[[
                &[(1, StolenBases)],
                &[(1, StolenBases), (1, CaughtStealing)],
            ]],
            Self::EarnedRunAverage => &[[&[(27, EarnedRuns)], &[(1, OutsPitched)]]],
            Self::Whip => &[[&[(3, WalksAllowed), (3, HitsAllowed)], &[(1, OutsPitched)]]],
            Self::StrikeoutsANine => &[[&[(27, StrikeoutsThrown)], &[(1, OutsPitched)]]],
            Self::FieldingPercentage => &[[
                &[(1, Putouts), (1, Assists)],
                &[(1, Putouts), (1, Assists), (1, Errors)],
            ]],
        }
    }

    /// What its [fractions](Self::fractions) are multiplied by in a league of so many `innings`.
    pub fn scale(self, innings: u16) -> f64 {
        match self {
            Self::EarnedRunAverage => f64::from(innings) / 9.0,
            _ => 1.0,
        }
    }

    /// Whether the leader is the one with the lowest figure.
    pub fn is_better_low(self) -> bool {
        matches!(self, Self::EarnedRunAverage | Self::Whip)
    }

    /// How much of its qualifier a season's leader needs for each game of his team, as real ones do.
    ///
    /// It is in proportion to the `innings`, since nobody in a league of short games would have the real amount.
    pub fn needed_a_team_game(self, innings: u16) -> Option<f64> {
        let in_nine_innings = match self.qualifier() {
            PlateAppearances => 3.1,
            OutsPitched => 3.0,
            _ => return None,
        };
        Some(in_nine_innings * (f64::from(innings) / 9.0))
    }

    /// What a leader must have enough of.
    pub fn qualifier(self) -> Stat {
        match self {
            Self::Average | Self::OnBase | Self::Slugging | Self::OnBasePlusSlugging => {
                PlateAppearances
            }
            Self::StealSuccess => StolenBases,
            Self::FieldingPercentage => Putouts,
            Self::EarnedRunAverage | Self::Whip | Self::StrikeoutsANine => OutsPitched,
        }
    }
}
