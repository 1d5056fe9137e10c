//! The line that each card is fitted to: its player's own, pulled towards the average if his season
//! was short.

use super::{Line, PlayerSeason, Season, scouting};
use crate::card::Role;

/// The plate appearances from which a hitter's own line is trusted in full, in a full season.
const HITTERS_SEASON: f64 = 450.0;
/// The same in batters faced, for a starter and for a reliever.
const STARTERS_SEASON: f64 = 680.0;
const RELIEVERS_SEASON: f64 = 280.0;

/// One man's real line, and how far it is trusted.
struct Sample {
    line: Line,
    turns: f64,
    /// From 0 to 1.
    trust: f64,
}

impl Sample {
    fn new(line: Line, turns: f64, whole_season: f64) -> Self {
        Self {
            line,
            turns,
            trust: (turns / whole_season).min(1.0),
        }
    }
}

/// A line for each of the season's hitters, in their order.
pub(super) fn of_hitters(season: &Season) -> Vec<Line> {
    let sample = |player: &PlayerSeason| {
        let tally = player.batting.tally;
        Sample::new(
            Line::of(tally),
            tally.turns(),
            HITTERS_SEASON * season.length(),
        )
    };
    pulled_in(&season.hitters().map(sample).collect::<Vec<_>>())
}

/// A line for each of the season's pitchers, in their order. `league` is the hitters' line.
pub(super) fn of_pitchers(season: &Season, league: Line) -> Vec<Line> {
    let sample = |player: &PlayerSeason| {
        let tally = player.pitching.tally;
        let line = Line::allowed(tally, league);
        if scouting::role_and_ip(player, season).0 != Role::Starter {
            return Sample::new(line, tally.turns(), RELIEVERS_SEASON * season.length());
        }
        // A starter's price is for every start of a season, so half of one earns a quarter's trust.
        let mut sample = Sample::new(line, tally.turns(), STARTERS_SEASON * season.length());
        sample.trust *= sample.trust;
        sample
    };
    pulled_in(&season.pitchers().map(sample).collect::<Vec<_>>())
}

/// Replaces the part of each line that is not trusted with the average of all such parts.
///
/// Men who play little are worse than the league, so its own average would flatter them. This one
/// leaves the league's line where it was.
fn pulled_in(samples: &[Sample]) -> Vec<Line> {
    let doubt = |sample: &Sample| sample.turns * (1.0 - sample.trust);
    let all_doubt = samples.iter().map(doubt).sum::<f64>().max(f64::EPSILON);
    let mut average = Line::default();
    for sample in samples {
        average = average + sample.line * (doubt(sample) / all_doubt);
    }
    let pulled = |sample: &Sample| sample.line * sample.trust + average * (1.0 - sample.trust);
    samples.iter().map(pulled).collect()
}
