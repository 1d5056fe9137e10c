//! A selected result together with the runners' moves, for a card that prints both.

use serde::{Deserialize, Serialize};

use super::{Base, Bases, Fate, Game};
use crate::card::Outcome;

/// A whole play as the offence reads it off a card: the batter's result and the runners' moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    pub outcome: Outcome,
    /// A runner who is not named stays where he is.
    pub moves: Vec<Move>,
    /// Whether the batter reaches first on a ground ball that retires a runner instead.
    pub is_batter_safe: bool,
}

/// One runner's part in a [`Declaration`]: he is safe or out at `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: Base,
    pub to: Base,
    pub is_out: bool,
}

/// Why a declared play could not have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    #[error("Nobody is on {0}, or he is named twice.")]
    NoRunner(Base),
    #[error("The man on {0} can only move forward.")]
    Backwards(Base),
    #[error("The man on {0} must stay ahead of the man behind him.")]
    Passed(Base),
    #[error("The batter is safe on an out only if a ground ball retires a runner instead.")]
    BatterSafe,
    #[error("On a walk, the runners who are forced go up one base, and nobody else moves.")]
    NotForced,
    #[error("The half has no more than three outs.")]
    TooManyOuts,
    #[error("A run does not count on this third out.")]
    RunAfterThirdOut,
    #[error("The game ends with the winning run, so nothing may follow it.")]
    AfterWinningRun,
}

impl Declaration {
    pub(super) fn batters_fate(&self) -> Fate {
        match self.outcome {
            Outcome::GroundBall if !self.is_batter_safe => Fate::OutAt(Base::First),
            Outcome::PopUp | Outcome::Strikeout | Outcome::FlyBall => Fate::Out,
            outcome => Fate::Safe(Base::numbered(outcome.bases())),
        }
    }

    /// What becomes of the runner on `from`, or `None` if he stays where he is.
    pub(super) fn fate_from(&self, from: Base) -> Option<Fate> {
        let declared = self.moves.iter().find(|declared| declared.from == from)?;
        if declared.is_out {
            Some(Fate::OutAt(declared.to))
        } else {
            Some(Fate::Safe(declared.to))
        }
    }

    /// Checks that the play could happen. The server cannot read the card, so it can do no more.
    pub(super) fn check(&self, game: &Game) -> Result<(), MoveFault> {
        let bases = game.state.bases;
        self.check_each_move(bases)?;
        self.check_moves_suit_outcome(bases)?;
        let runners: Vec<_> = bases
            .runners()
            .map(|(from, _)| (from, self.fate_from(from).unwrap_or(Fate::Safe(from))))
            .collect();
        self.check_nobody_is_passed(&runners)?;
        self.check_outs_and_runs(game, &runners)
    }

    fn check_each_move(&self, bases: Bases) -> Result<(), MoveFault> {
        for (index, &Move { from, to, .. }) in self.moves.iter().enumerate() {
            let is_repeated = self.moves[..index].iter().any(|other| other.from == from);
            if !bases.has(from) || is_repeated {
                return Err(MoveFault::NoRunner(from));
            }
            if to <= from {
                return Err(MoveFault::Backwards(from));
            }
        }
        Ok(())
    }

    fn check_moves_suit_outcome(&self, bases: Bases) -> Result<(), MoveFault> {
        let retires_runner = self.moves.iter().any(|declared| declared.is_out);
        if self.is_batter_safe && !(self.outcome == Outcome::GroundBall && retires_runner) {
            return Err(MoveFault::BatterSafe);
        }
        let is_forced = |&Move { from, to, .. }: &Move| bases.is_forced(from) && to == from.next();
        if self.outcome == Outcome::Walk && (retires_runner || !self.moves.iter().all(is_forced)) {
            return Err(MoveFault::NotForced);
        }
        Ok(())
    }

    /// `runners` come lead runner first.
    fn check_nobody_is_passed(&self, runners: &[(Base, Fate)]) -> Result<(), MoveFault> {
        let mut man_behind = self.batters_fate().base_reached();
        for &(from, fate) in runners.iter().rev() {
            let Some(base) = fate.base_reached() else {
                continue;
            };
            if base != Base::Home && man_behind.is_some_and(|behind| behind >= base) {
                return Err(MoveFault::Passed(from));
            }
            man_behind = Some(base);
        }
        Ok(())
    }

    /// `runners` come lead runner first.
    fn check_outs_and_runs(&self, game: &Game, runners: &[(Base, Fate)]) -> Result<(), MoveFault> {
        let mut fates: Vec<_> = runners.iter().map(|&(_, fate)| fate).collect();
        fates.push(self.batters_fate());
        let outs_on_play = fates.iter().filter(|fate| fate.is_out()).count();
        let outs = usize::from(game.state.outs) + outs_on_play;
        if outs > 3 {
            return Err(MoveFault::TooManyOuts);
        }

        // After a hit, a run counts if it is ahead of the man who makes the last out.
        let runs = fates.iter().filter(|fate| fate.scores()).count();
        let last_run = fates.iter().rposition(|fate| fate.scores());
        let last_out = fates.iter().rposition(|fate| fate.is_out());
        let runs_beat_the_out = self.outcome.bases() > 0 && last_run < last_out;
        if outs == 3 && runs > 0 && !runs_beat_the_out {
            return Err(MoveFault::RunAfterThirdOut);
        }

        let runs_to_win = 1 - game.state.score().lead(game.state.batting());
        if game.is_walk_off_half() && runs as i32 > runs_to_win && self.outcome != Outcome::HomeRun
        {
            return Err(MoveFault::AfterWinningRun);
        }
        Ok(())
    }
}
