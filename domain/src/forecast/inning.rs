//! One side's runs from any point of an inning to the end of the game, by batter, outs and bases.

use arrayvec::ArrayVec;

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

/// More than the ways in which any turn at bat can end.
const MOST_ENDINGS: usize = 32;

/// The different ways in which one turn at bat can end, each after its chance.
///
/// Many plays come to the same, and adding their runs once is most of the forecast's speed.
struct Endings(ArrayVec<(f32, TurnState), MOST_ENDINGS>);

impl Endings {
    /// The endings of `turn` with so many `outs`, for each way in which the bases are occupied.
    fn by_bases(turn: &TurnModel, outs: usize) -> [Self; BASE_STATES] {
        std::array::from_fn(|bases| {
            let mut endings = ArrayVec::<(f32, TurnState), MOST_ENDINGS>::new();
            // These are places in `endings` by outs, bases and runs.
            let mut places = [[[None::<u8>; 8]; BASE_STATES]; OUTS + 1];
            turn.play(
                TurnState::new(outs as u8, bases as u8),
                &mut |chance, end| {
                    let by_runs = &mut places[usize::from(end.outs)][usize::from(end.bases)];
                    match &mut by_runs[usize::from(end.runs)] {
                        Some(place) => endings[usize::from(*place)].0 += chance,
                        unseen => {
                            *unseen = Some(endings.len() as u8);
                            endings.push((chance, end));
                        }
                    }
                },
            );
            Self(endings)
        })
    }
}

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
            let endings = turns.each_ref().map(|turn| Endings::by_bases(turn, outs));
            for batter in (0..BATTING_SLOTS + BATTERS_PAST_THE_END).rev() {
                let slot = batter % BATTING_SLOTS;
                let next_slot = (slot + 1) % BATTING_SLOTS;
                let after_third_out = later.map_or(&no_runs, |later| later.led_off_by(next_slot));
                for (bases, endings) in endings[slot].iter().enumerate() {
                    let mut runs = Runs::EMPTY_SUM;
                    for &(chance, end) in &endings.0 {
                        let runs_after = if end.outs < 3 {
                            inning.at(next_slot, end.outs, end.bases)
                        } else {
                            after_third_out
                        };
                        runs.add(chance, end.runs, runs_after);
                    }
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
