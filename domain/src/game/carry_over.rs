//! How a game stood when it was left unfinished somewhere else. The rosters' lineups are those of that moment.

use serde::{Deserialize, Serialize};

use super::{Base, BattingSlot, Charge, Half, Outing, PerSide, Runner, Side, State};
use crate::league::GameRules;

const LAST_INNING: u16 = 50;
const MOST_RUNS: u16 = 99;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CarryOver {
    pub inning: u16,
    pub half: Half,
    pub outs: u8,
    /// Each by his place in the batting side's order.
    pub runners: Vec<(Base, BattingSlot)>,
    pub sides: PerSide<SideSoFar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideSoFar {
    pub runs: u16,
    pub hits: u16,
    pub due_up: BattingSlot,
    /// The inning in which its pitcher came in. 1 makes him the starter.
    pub pitcher_since: u16,
    /// The runs that he has given up.
    pub pitchers_runs: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CarryOverFault {
    #[error("The inning is from 1 to {LAST_INNING}.")]
    Inning,
    #[error("There are 0, 1 or 2 outs.")]
    Outs,
    #[error("Each runner needs a base of his own, and cannot be the batter.")]
    Runners,
    #[error("A side has at most {MOST_RUNS} runs or hits, and none before it has batted.")]
    Score(Side),
    #[error("A pitcher came in by this inning, and gave up no more than the other side's runs.")]
    Pitcher(Side),
    #[error("With the home side ahead in this half, the game is over.")]
    Over,
}

impl CarryOver {
    pub fn check(&self, rules: GameRules) -> Result<(), CarryOverFault> {
        let batter = self.sides[self.half.batting()].due_up;
        let clashes = |(index, &(base, slot)): (usize, &(Base, BattingSlot))| {
            let mut others = self.runners[..index].iter();
            base == Base::Home
                || slot == batter
                || others.any(|other| other.0 == base || other.1 == slot)
        };
        let is_walk_off = self.half == Half::Bottom && self.inning >= rules.innings;
        if !(1..=LAST_INNING).contains(&self.inning) {
            return Err(CarryOverFault::Inning);
        } else if self.outs > 2 {
            return Err(CarryOverFault::Outs);
        } else if self.runners.iter().enumerate().any(clashes) {
            return Err(CarryOverFault::Runners);
        } else if is_walk_off && self.sides.home.runs > self.sides.away.runs {
            return Err(CarryOverFault::Over);
        }
        for side in Side::BOTH {
            let SideSoFar {
                runs,
                hits,
                pitcher_since,
                pitchers_runs,
                ..
            } = self.sides[side];
            if runs.max(hits) > if self.halves(side) == 0 { 0 } else { MOST_RUNS } {
                return Err(CarryOverFault::Score(side));
            } else if !(1..=self.inning).contains(&pitcher_since)
                || pitchers_runs > self.sides[side.opponent()].runs
            {
                return Err(CarryOverFault::Pitcher(side));
            }
        }
        Ok(())
    }

    /// In how many `side` has batted, counting this one.
    fn halves(&self, side: Side) -> u16 {
        self.inning - u16::from(side == Side::Home && self.half == Half::Top)
    }

    /// The runs so far go on the line score as the first inning's.
    pub(super) fn apply(&self, state: &mut State) {
        state.inning = self.inning;
        state.half = self.half;
        state.outs = self.outs;
        for side in Side::BOTH {
            let team = &mut state.teams[side];
            let so_far = self.sides[side];
            let runs = std::iter::once(so_far.runs).chain(std::iter::repeat(0));
            team.runs_by_inning = runs.take(self.halves(side).into()).collect();
            team.hits = so_far.hits;
            team.due_up = so_far.due_up;
            team.outing = Outing {
                first_inning: so_far.pitcher_since,
                is_start: so_far.pitcher_since == 1,
                runs: so_far.pitchers_runs,
                has_faced_batter: true,
            };
        }
        let charge = Charge {
            pitcher: state.pitcher(),
            earned: true,
        };
        for &(base, slot) in &self.runners {
            let player = state.teams[state.batting()].lineup[slot].player;
            state.bases.set(base, Some(Runner { player, charge }));
        }
    }
}
