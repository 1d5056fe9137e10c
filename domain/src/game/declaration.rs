//! A selected result together with the runners' moves, for a card that prints both.

use serde::{Deserialize, Serialize};

use super::{Base, Fate, Game};
use crate::card::Outcome;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    pub outcome: Outcome,
    /// A runner who is not named stays where he is.
    pub moves: Vec<Move>,
    /// On a ground ball that retires a runner instead.
    pub is_batter_safe: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: Base,
    pub to: Base,
    pub is_out: bool,
}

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

    pub(super) fn fate_from(&self, from: Base) -> Option<Fate> {
        let Move { to, is_out, .. } = *self.moves.iter().find(|made| made.from == from)?;
        Some(if is_out {
            Fate::OutAt(to)
        } else {
            Fate::Safe(to)
        })
    }

    /// The server cannot read the card, so it checks only that the play could happen.
    pub(super) fn check(&self, game: &Game) -> Result<(), MoveFault> {
        let bases = game.state.bases;
        for (index, &Move { from, to, .. }) in self.moves.iter().enumerate() {
            if !bases.has(from) || self.moves[..index].iter().any(|other| other.from == from) {
                return Err(MoveFault::NoRunner(from));
            } else if to <= from {
                return Err(MoveFault::Backwards(from));
            }
        }
        let is_forced = |made: &Move| bases.is_forced(made.from) && made.to == made.from.next();
        let retires_runner = self.moves.iter().any(|made| made.is_out);
        if self.is_batter_safe && !(self.outcome == Outcome::GroundBall && retires_runner) {
            return Err(MoveFault::BatterSafe);
        } else if self.outcome == Outcome::Walk
            && (retires_runner || !self.moves.iter().all(is_forced))
        {
            return Err(MoveFault::NotForced);
        }
        let runners = bases
            .runners()
            .map(|(from, _)| (from, self.fate_from(from).unwrap_or(Fate::Safe(from))));
        let runners: Vec<_> = runners.collect();
        self.check_order(&runners)?;
        self.check_runs(game, &runners)
    }

    /// `runners` come lead runner first.
    fn check_order(&self, runners: &[(Base, Fate)]) -> Result<(), MoveFault> {
        let reached = |fate| {
            if let Fate::Safe(base) = fate {
                Some(base)
            } else {
                None
            }
        };
        let mut behind = reached(self.batters_fate());
        for &(from, fate) in runners.iter().rev() {
            let Some(base) = reached(fate) else { continue };
            if base != Base::Home && behind >= Some(base) {
                return Err(MoveFault::Passed(from));
            }
            behind = Some(base);
        }
        Ok(())
    }

    fn check_runs(&self, game: &Game, runners: &[(Base, Fate)]) -> Result<(), MoveFault> {
        let fates: Vec<_> = runners
            .iter()
            .map(|&(_, fate)| fate)
            .chain([self.batters_fate()])
            .collect();
        let is_out = |fate: &Fate| !matches!(fate, Fate::Safe(_));
        let scores = |fate: &Fate| *fate == Fate::Safe(Base::Home);
        let outs = usize::from(game.state.outs) + fates.iter().filter(|fate| is_out(fate)).count();
        let runs = fates.iter().filter(|fate| scores(fate)).count();
        // After a hit, a run counts if it is ahead of the man who makes the last out.
        let is_ahead = self.outcome.bases() > 0
            && fates.iter().rposition(scores) < fates.iter().rposition(is_out);
        let needed = 1 - game.state.score().lead(game.state.batting());
        let past_the_win = runs as i32 - needed;
        if outs > 3 {
            Err(MoveFault::TooManyOuts)
        } else if outs == 3 && runs > 0 && !is_ahead {
            Err(MoveFault::RunAfterThirdOut)
        } else if game.is_walk_off_half() && past_the_win > 0 && self.outcome != Outcome::HomeRun {
            Err(MoveFault::AfterWinningRun)
        } else {
            Ok(())
        }
    }
}
