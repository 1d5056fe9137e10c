//! What a staff is worth over a season in which pitchers rest by their workload.

use crate::{forecast::staff::RatedPitcher, league::LeagueRules};

/// The innings a game that a reliever can give, with his rest and the days that he is not needed.
pub(crate) const RELIEF_INNINGS_A_GAME: f64 = 0.45;
/// The innings that no rested man can take go to one who is this tired.
const OVERWORKED: usize = 4;

/// What an ordinary pitcher gives up in such an inning.
const RUNS_OF_A_SPARE_INNING: f64 = 0.75;

/// The runs that `pitchers` give up in an average game.
///
/// The best starters fill the rotation, and then the innings that are left go to the best first.
pub(super) fn runs_allowed(pitchers: &[RatedPitcher], rules: &LeagueRules) -> f64 {
    let mut pitchers: Vec<_> = pitchers.iter().collect();
    pitchers.sort_by(|a, b| a.runs[0].total_cmp(&b.runs[0]));
    let (starters, relievers): (Vec<&RatedPitcher>, Vec<_>) = pitchers
        .iter()
        .copied()
        .partition(|man| man.card.is_starter());
    let rotation = rules.rest.rotation;
    let starts = starters.into_iter().take(rotation.into()).map(|starter| {
        let ip = starter.card.pitcher().map_or(0, |pitcher| pitcher.ip);
        (starter, f64::from(ip) / f64::from(rotation))
    });
    let relief = relievers
        .into_iter()
        .map(|man| (man, RELIEF_INNINGS_A_GAME));

    let mut innings_left = f64::from(rules.game.innings);
    let mut runs = 0.0;
    for (pitcher, innings) in starts.chain(relief) {
        let innings = innings.min(innings_left);
        runs += innings * pitcher.runs[0];
        innings_left -= innings;
    }
    // A staff that is all aces is no licence to overwork them, so it does no better than a spare.
    let overworked = pitchers.iter().map(|man| man.runs[OVERWORKED]).sum::<f64>();
    let overworked = overworked / pitchers.len().max(1) as f64;
    runs + innings_left * overworked.max(RUNS_OF_A_SPARE_INNING)
}
