//! How a game stood when it was left unfinished somewhere else. The rosters' lineups are those of
//! that moment.

use serde::{Deserialize, Serialize};

use super::{Base, BattingSlot, Charge, Half, Outing, PerSide, Runner, Side, State};
use crate::league::GameRules;

const LAST_INNING: u16 = 50;
const MOST_RUNS: u16 = 99;

/// The point from which a game that was begun elsewhere goes on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CarryOver {
    pub inning: u16,
    pub half: Half,
    pub outs: u8,
    /// The men on base, each named by his place in the batting side's order.
    pub runners: Vec<(Base, BattingSlot)>,
    pub sides: PerSide<SideSoFar>,
}

/// What one side had done when its game was carried over.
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

/// Why no game could have stood as a [`CarryOver`] says.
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
    /// Checks that a game under `rules` could stand like this, and not be over.
    pub fn check(&self, rules: GameRules) -> Result<(), CarryOverFault> {
        if !(1..=LAST_INNING).contains(&self.inning) {
            return Err(CarryOverFault::Inning);
        }
        if self.outs > 2 {
            return Err(CarryOverFault::Outs);
        }
        self.check_runners()?;
        let is_walk_off_half = self.half == Half::Bottom && self.inning >= rules.innings;
        if is_walk_off_half && self.sides.home.runs > self.sides.away.runs {
            return Err(CarryOverFault::Over);
        }
        self.check_side(Side::Home)?;
        self.check_side(Side::Away)
    }

    fn check_runners(&self) -> Result<(), CarryOverFault> {
        let batter = self.sides[self.half.batting()].due_up;
        for (index, &(base, slot)) in self.runners.iter().enumerate() {
            let is_repeated = self.runners[..index]
                .iter()
                .any(|&(other_base, other_slot)| other_base == base || other_slot == slot);
            if base == Base::Home || slot == batter || is_repeated {
                return Err(CarryOverFault::Runners);
            }
        }
        Ok(())
    }

    fn check_side(&self, side: Side) -> Result<(), CarryOverFault> {
        let so_far = self.sides[side];
        let has_batted = self.halves_batted(side) > 0;
        let most = if has_batted { MOST_RUNS } else { 0 };
        if so_far.runs > most || so_far.hits > most {
            return Err(CarryOverFault::Score(side));
        }
        let opponents_runs = self.sides[side.opponent()].runs;
        if !(1..=self.inning).contains(&so_far.pitcher_since)
            || so_far.pitchers_runs > opponents_runs
        {
            return Err(CarryOverFault::Pitcher(side));
        }
        Ok(())
    }

    /// The number of halves in which `side` has batted, counting the current one.
    fn halves_batted(&self, side: Side) -> u16 {
        self.inning - u16::from(side == Side::Home && self.half == Half::Top)
    }

    /// Moves a new game's `state` to this point. The runs so far count as the first inning's.
    pub(super) fn apply(&self, state: &mut State) {
        state.inning = self.inning;
        state.half = self.half;
        state.outs = self.outs;
        for side in Side::BOTH {
            let team = &mut state.teams[side];
            let so_far = self.sides[side];
            let runs = std::iter::once(so_far.runs).chain(std::iter::repeat(0));
            team.runs_by_inning = runs.take(self.halves_batted(side).into()).collect();
            team.hits = so_far.hits;
            team.due_up = so_far.due_up;
            team.outing = Outing {
                first_inning: so_far.pitcher_since,
                is_start: so_far.pitcher_since == 1,
                runs: so_far.pitchers_runs,
                has_faced_batter: true,
                ..Outing::START
            };
        }
        let charge = Charge::earned(state.pitcher());
        for &(base, slot) in &self.runners {
            let player = state.teams[state.batting()].lineup[slot].player;
            state.bases.set(base, Some(Runner { player, charge }));
        }
    }
}
