//! Elo ratings, and matchmaking by them.

use std::time::Duration;

use serde::Deserialize;

/// The gap at which the stronger side is ten times as likely to win as to lose.
const ELO_SCALE: f64 = 400.0;

/// A league's settings for ranked games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RankedRules {
    /// The most that one game can move a rating.
    pub k_factor: u8,
    /// How far apart two ratings may be for a match, at first.
    pub window: u16,
    /// How much that window widens for each second of waiting.
    pub window_a_second: u16,
    /// Whether win probability is hidden until a ranked game is over.
    pub hide_advice: bool,
}

impl Default for RankedRules {
    fn default() -> Self {
        Self {
            k_factor: 32,
            window: 100,
            window_a_second: 5,
            hide_advice: false,
        }
    }
}

/// A team that is looking for a game.
#[derive(Clone, Copy, Debug)]
pub struct Seeker {
    pub rating: i32,
    pub waited: Duration,
}

impl RankedRules {
    /// The rating points that the winner gains and the loser loses, from their ratings before the
    /// game.
    pub fn stake(self, winner: i32, loser: i32) -> i32 {
        let losers_edge = f64::from(loser) - f64::from(winner);
        let expected = 1.0 / (1.0 + 10_f64.powf(losers_edge / ELO_SCALE));
        (f64::from(self.k_factor) * (1.0 - expected)).round() as i32
    }

    /// How far from its own an opponent's rating may be, for a team that has waited so long.
    pub fn window_after(self, waited: Duration) -> u32 {
        let seconds = u32::try_from(waited.as_secs()).unwrap_or(u32::MAX);
        seconds
            .saturating_mul(self.window_a_second.into())
            .saturating_add(self.window.into())
    }

    /// Pairs `seekers`, who come longest wait first, by their indexes. Each in turn gets the
    /// nearest rating within its window.
    pub fn pair(
        self,
        seekers: &[Seeker],
        may_meet: impl Fn(usize, usize) -> bool,
    ) -> Vec<(usize, usize)> {
        let mut is_taken = vec![false; seekers.len()];
        let mut pairs = Vec::new();
        for (first, seeker) in seekers.iter().enumerate() {
            if is_taken[first] {
                continue;
            }
            let window = self.window_after(seeker.waited);
            let gap = |other: usize| seekers[other].rating.abs_diff(seeker.rating);
            let nearest = (first + 1..seekers.len())
                .filter(|&other| !is_taken[other] && gap(other) <= window && may_meet(first, other))
                .min_by_key(|&other| gap(other));
            if let Some(second) = nearest {
                is_taken[second] = true;
                pairs.push((first, second));
            }
        }
        pairs
    }
}
