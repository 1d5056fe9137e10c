//! A season's awards and leaders, from its players' stats.

use crate::{
    card::Outcome,
    matchup::run_value,
    scoring::{Stat, Totals},
};

/// A pitcher is measured against one who allows this many times the season's usual runs.
const SPARE_PITCHERS_RUNS: f64 = 1.25;
const RUNS_OF_A_STEAL: f64 = 0.2;
const RUNS_OF_BEING_CAUGHT: f64 = -0.4;

/// An award, or the lead in a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Honour {
    BestHitter,
    BestStarter,
    BestReliever,
    MostHits,
    MostHomeRuns,
    MostRunsBattedIn,
    MostStolenBases,
    MostWins,
    MostStrikeouts,
    MostSaves,
}

impl Honour {
    pub const ALL: [Self; 10] = [
        Self::BestHitter,
        Self::BestStarter,
        Self::BestReliever,
        Self::MostHits,
        Self::MostHomeRuns,
        Self::MostRunsBattedIn,
        Self::MostStolenBases,
        Self::MostWins,
        Self::MostStrikeouts,
        Self::MostSaves,
    ];

    /// The figure by which it is won, or `None` for a player who cannot win it.
    fn measure(self, line: &Totals, runs_an_out: f64) -> Option<f64> {
        let count = |stat: Stat| line[stat] as f64;
        let lead_in = |stat: Stat| (line[stat] > 0).then(|| count(stat));
        let runs_saved =
            SPARE_PITCHERS_RUNS * runs_an_out * count(Stat::OutsPitched) - count(Stat::RunsAllowed);
        let has_pitched = line[Stat::GamesPitched] > 0;
        let mostly_started = 2 * line[Stat::GamesStarted] >= line[Stat::GamesPitched];
        match self {
            Self::BestHitter => (line[Stat::PlateAppearances] > 0).then(|| runs_created(line)),
            Self::BestStarter => (has_pitched && mostly_started).then_some(runs_saved),
            Self::BestReliever => (has_pitched && !mostly_started).then_some(runs_saved),
            Self::MostHits => lead_in(Stat::Hits),
            Self::MostHomeRuns => lead_in(Stat::HomeRuns),
            Self::MostRunsBattedIn => lead_in(Stat::RunsBattedIn),
            Self::MostStolenBases => lead_in(Stat::StolenBases),
            Self::MostWins => lead_in(Stat::Wins),
            Self::MostStrikeouts => lead_in(Stat::StrikeoutsThrown),
            Self::MostSaves => lead_in(Stat::Saves),
        }
    }
}

/// The runs that a hitter has added to those of an average one, by linear weights.
fn runs_created(line: &Totals) -> f64 {
    let count = |stat: Stat| line[stat] as f64;
    let long_hits = count(Stat::Doubles) + count(Stat::Triples) + count(Stat::HomeRuns);
    run_value(Outcome::Single) * (count(Stat::Hits) - long_hits)
        + run_value(Outcome::Double) * count(Stat::Doubles)
        + run_value(Outcome::Triple) * count(Stat::Triples)
        + run_value(Outcome::HomeRun) * count(Stat::HomeRuns)
        + run_value(Outcome::Walk) * (count(Stat::Walks) + count(Stat::HitByPitch))
        + run_value(Outcome::GroundBall) * (count(Stat::AtBats) - count(Stat::Hits))
        + RUNS_OF_A_STEAL * count(Stat::StolenBases)
        + RUNS_OF_BEING_CAUGHT * count(Stat::CaughtStealing)
}

/// The winner of each honour, with the figure that won it. A tie goes to the later of `players`.
pub fn winners<Player: Copy>(players: &[(Player, Totals)]) -> Vec<(Honour, Player, f64)> {
    let total = |stat: Stat| {
        players
            .iter()
            .map(|(_, line)| line[stat] as f64)
            .sum::<f64>()
    };
    let runs_an_out = total(Stat::RunsAllowed) / total(Stat::OutsPitched).max(1.0);
    let winner = |honour: Honour| {
        players
            .iter()
            .filter_map(|(player, line)| {
                Some((honour, *player, honour.measure(line, runs_an_out)?))
            })
            .max_by(|a, b| a.2.total_cmp(&b.2))
    };
    Honour::ALL.into_iter().filter_map(winner).collect()
}
