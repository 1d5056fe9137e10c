//! One side's runs from any point of an inning to the end of the game, by batter, outs and bases.

use super::{
    runs::Runs,
    turn::{Batter, NOBODY_ON, OUTS, TurnModel, TurnState},
};
use crate::game::{BATTING_SLOTS, Defence};

/// The number of ways in which the three bases can be occupied.
const BASE_STATES: usize = 8;
/// The order is a ring, so it is solved backwards from this many batters past its end. So many in a
/// row without an out are rare enough.
const BATTERS_PAST_THE_END: usize = 7;

/// A solved inning: the runs still to come, by batting slot, outs and occupied bases.
pub(super) struct Inning([[[Runs; BASE_STATES]; OUTS]; BATTING_SLOTS]);

impl Inning {
    /// Solves an inning, from its last out back. `later` is the inning that follows, if one does.
    pub fn solve(
        order: &[Batter; BATTING_SLOTS],
        defence: Defence,
        later: Option<&Inning>,
    ) -> Box<Self> {
        let mut inning = Box::new(Self([[[Runs::EMPTY_SUM; _]; _]; _]));
        let turns: [_; BATTING_SLOTS] =
            std::array::from_fn(|slot| TurnModel::new(order, slot, defence));
        let no_runs = Runs::none();
        for outs in (0..OUTS).rev() {
            for batter in (0..BATTING_SLOTS + BATTERS_PAST_THE_END).rev() {
                let slot = batter % BATTING_SLOTS;
                let next_slot = (slot + 1) % BATTING_SLOTS;
                let after_third_out = later.map_or(&no_runs, |later| later.led_off_by(next_slot));
                for bases in 0..BASE_STATES {
                    let start = TurnState::new(outs as u8, bases as u8);
                    let mut runs = Runs::EMPTY_SUM;
                    turns[slot].play(start, &mut |chance, end| {
                        let runs_after = if end.outs < 3 {
                            inning.at(next_slot, end.outs, end.bases)
                        } else {
                            after_third_out
                        };
                        runs.add(chance, end.runs, runs_after);
                    });
                    inning.0[slot][outs][bases] = runs;
                }
            }
        }
        inning
    }

    /// The runs to come with `slot` at bat. `bases` has one bit for each that is occupied.
    pub fn at(&self, slot: usize, outs: u8, bases: u8) -> &Runs {
        &self.0[slot][usize::from(outs)][usize::from(bases)]
    }

    /// The runs to come from the start of the inning, with `slot` leading off.
    pub fn led_off_by(&self, slot: usize) -> &Runs {
        self.at(slot, 0, NOBODY_ON)
    }
}
