//! Win probability from the scoreboard alone, as if every man in the game were an average one.

use super::{
    inning::Inning,
    runs::{Runs, Target},
    turn::{self, Batter, OUTS},
};
use crate::{
    game::{BATTING_SLOTS, Defence, Half, Setup, Side, Situation},
    matchup::Odds,
};

/// The chance of either of two equal sides in extra innings.
const EVEN: f32 = 0.5;

/// A game between two equal sides, which score as the two real ones do on average.
///
/// A star beats this forecast, where he only meets one that knows his card.
pub(crate) struct EvenGame {
    /// Each has as many innings after it as its index.
    innings: Vec<Box<Inning>>,
    has_extra_innings_runner: bool,
}

impl EvenGame {
    pub fn like(setup: &Setup) -> Self {
        let order = [average_batter(setup); BATTING_SLOTS];
        let mut innings: Vec<Box<Inning>> = Vec::new();
        for _ in 0..setup.rules.innings.max(1) {
            let later = innings.last().map(Box::as_ref);
            innings.push(Inning::solve(&order, Defence::ORDINARY, later));
        }
        Self {
            innings,
            has_extra_innings_runner: setup.rules.extra_innings_runner,
        }
    }

    /// The home side's chance. With three outs, `situation` is the end of that half.
    pub fn home_chance(&self, inning: u16, half: Half, situation: Situation) -> f64 {
        let inning = usize::from(inning.max(1));
        let innings_after = self.innings.len().saturating_sub(inning);
        let own = if usize::from(situation.outs) < OUTS {
            let bases = turn::occupied(situation.bases);
            *self.innings[innings_after].at(0, situation.outs, bases)
        } else {
            self.runs_in(innings_after)
        };
        let is_extra = inning > self.innings.len();
        let other = match half {
            Half::Top if is_extra && self.has_extra_innings_runner => {
                *self.innings[0].at(0, 0, turn::SECOND)
            }
            Half::Top => self.runs_in(innings_after + 1),
            Half::Bottom => self.runs_in(innings_after),
        };
        let lead = situation.score.lead(half.batting());
        let chance = Target::new(&other, EVEN).chance_to_beat(lead, &own);
        match half.batting() {
            Side::Home => chance,
            Side::Away => 1.0 - chance,
        }
    }

    /// A side's runs in so many whole innings.
    fn runs_in(&self, innings: usize) -> Runs {
        match innings.checked_sub(1) {
            Some(later) => *self.innings[later].led_off_by(0),
            None => Runs::none(),
        }
    }
}

/// The mean of both batting orders against the other side's whole staff.
///
/// A pitcher counts by the innings on his card, which is about his share of a season's work.
fn average_batter(setup: &Setup) -> Batter {
    let mut matchups = Vec::new();
    let mut speeds = Vec::new();
    for side in Side::BOTH {
        for spot in setup.rosters[side].starting_lineup().order {
            let batter = setup.card(side, spot.player);
            speeds.push(usize::from(batter.speed()));
            for (_, card) in setup.rosters[side.opponent()].players() {
                if let Some(pitcher) = card.pitcher() {
                    matchups.push((f64::from(pitcher.ip.max(1)), Odds::of(batter, card, 0)));
                }
            }
        }
    }
    let speed = speeds.iter().sum::<usize>() / speeds.len();
    Batter::plain(Odds::weighted(matchups), speed as u8)
}
