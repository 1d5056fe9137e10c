//! Checks that a declared play could happen. The server cannot read the card, so it can do no more.

use super::{Base, Bases, Fate, Game, Move, Scorecard, ScoredResult};
use crate::card::{Outcome, Position};

/// Why a declared play could not have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveFault {
    #[error("Nobody is on {0}, or he is named twice.")]
    NoRunner(Base),
    #[error("The man on {0} can only move forward.")]
    Backwards(Base),
    #[error("The man on {0} must stay ahead of the man behind him.")]
    Passed(Base),
    #[error(
        "The batter is safe on an out only if a ground ball retires a runner instead, or an error lets him reach."
    )]
    BatterSafe,
    #[error(
        "When the batter is given first, the runners who are forced go up one base, and nobody else moves."
    )]
    NotForced,
    #[error("The half has no more than three outs.")]
    TooManyOuts,
    #[error("A run does not count on this third out.")]
    RunAfterThirdOut,
    #[error("The game ends with the winning run, so nothing may follow it.")]
    AfterWinningRun,
    #[error("The batter stays at the plate on this play.")]
    BatterStays,
    #[error("On this result, the batter cannot end up there.")]
    BatterCannot,
    #[error("On a third strike, the batter may run only with first base open or with two outs.")]
    FirstIsTaken,
    #[error("This play needs a runner who takes a base.")]
    NobodyAdvances,
    #[error("On a balk, every runner goes up one base.")]
    NotABalk,
    #[error("A pick-off puts one runner out, or is an error on which a runner takes a base.")]
    NotAPickOff,
    #[error("Name the fielder who made the error.")]
    NoFielder,
    #[error(
        "An error is charged only if it lets the batter reach, or gives someone an extra base."
    )]
    HarmlessError,
    #[error("Fielders are named for an out, and nobody is out on this play.")]
    FieldersWithoutOut,
    #[error("With only the batter out, one fielder makes a catch.")]
    CatchWithThrow,
    #[error("A hit cannot force a runner out. That is a fielder's choice.")]
    ForceOnHit,
}

/// Each runner's base and where he ends, the lead runner first. One who stays is safe where he is.
type Fates = [(Base, Fate)];

impl Scorecard {
    pub(super) fn check(&self, game: &Game) -> Result<(), MoveFault> {
        let bases = game.state.bases;
        self.check_each_move(bases)?;
        let fate_from = |from| self.fate_from(from, bases).unwrap_or(Fate::Safe(from));
        let runners: Vec<_> = bases
            .runners()
            .map(|(from, _)| (from, fate_from(from)))
            .collect();
        self.check_batter(game)?;
        self.check_moves_suit_result(bases, &runners)?;
        self.check_nobody_is_passed(&runners)?;
        self.check_outs_and_runs(game, &runners)?;
        self.check_error(&runners)?;
        self.check_fielders()
    }

    /// Refuses a hit on which a forced runner is out at the next base (rule 9.05).
    ///
    /// It is apart from the other checks, since stored games may have such hits.
    pub(super) fn check_no_force_on_hit(&self, game: &Game) -> Result<(), MoveFault> {
        let is_force = |runner: &Move| {
            runner.is_out
                && runner.to == runner.from.next()
                && game.state.bases.is_forced(runner.from)
        };
        if self.result.bases() > 0 && self.moves.iter().any(is_force) {
            return Err(MoveFault::ForceOnHit);
        }
        Ok(())
    }

    fn runners_out(&self) -> usize {
        self.moves.iter().filter(|runner| runner.is_out).count()
    }

    fn check_each_move(&self, bases: Bases) -> Result<(), MoveFault> {
        let may_be_caught_off = self.result.is_catch() || self.result == ScoredResult::PickOff;
        for (index, &Move { from, to, is_out }) in self.moves.iter().enumerate() {
            let is_repeated = self.moves[..index].iter().any(|other| other.from == from);
            if !bases.has(from) || is_repeated {
                return Err(MoveFault::NoRunner(from));
            }
            let is_caught_off = may_be_caught_off && is_out && to == from;
            if to <= from && !is_caught_off {
                return Err(MoveFault::Backwards(from));
            }
        }
        Ok(())
    }

    fn check_batter(&self, game: &Game) -> Result<(), MoveFault> {
        let Some(usual) = self.result.batters_fate() else {
            return match self.batter {
                Some(_) => Err(MoveFault::BatterStays),
                None => Ok(()),
            };
        };
        let fate = self.batter.unwrap_or(usual);
        let is_allowed = match (usual, fate) {
            _ if fate == usual => true,
            _ if self.result.awards_first() => false,
            (Fate::Safe(earned), Fate::Safe(base) | Fate::OutAt(base)) => base > earned,
            (_, Fate::Safe(_)) => return self.check_batter_safe_on_an_out(game),
            _ => false,
        };
        if !is_allowed {
            return Err(MoveFault::BatterCannot);
        }
        self.check_third_strike(game)
    }

    fn check_batter_safe_on_an_out(&self, game: &Game) -> Result<(), MoveFault> {
        match self.result {
            ScoredResult::Swing(Outcome::GroundBall) if self.runners_out() > 0 => Ok(()),
            ScoredResult::Swing(Outcome::Strikeout) if self.error.is_some() => {
                self.check_third_strike(game)
            }
            _ => Err(MoveFault::BatterSafe),
        }
    }

    fn check_third_strike(&self, game: &Game) -> Result<(), MoveFault> {
        let runs = self.result.is_strikeout() && self.batters_fate() != Some(Fate::Out);
        if runs && game.state.bases.has(Base::First) && game.state.outs < 2 {
            return Err(MoveFault::FirstIsTaken);
        }
        Ok(())
    }

    fn check_moves_suit_result(&self, bases: Bases, runners: &Fates) -> Result<(), MoveFault> {
        let goes_up_one = |&(from, fate): &(Base, Fate)| fate == Fate::Safe(from.next());
        let is_forced = |runner: &Move| {
            !runner.is_out && bases.is_forced(runner.from) && runner.to == runner.from.next()
        };
        let someone_advances = runners
            .iter()
            .any(|&(from, fate)| fate.base_reached() > Some(from));
        match self.result {
            result if result.awards_first() && !self.moves.iter().all(is_forced) => {
                Err(MoveFault::NotForced)
            }
            ScoredResult::WildPitch | ScoredResult::PassedBall | ScoredResult::Balk
                if !someone_advances =>
            {
                Err(MoveFault::NobodyAdvances)
            }
            ScoredResult::Balk if !runners.iter().all(goes_up_one) => Err(MoveFault::NotABalk),
            ScoredResult::PickOff => match (self.runners_out(), self.error) {
                (0, Some(_)) if someone_advances => Ok(()),
                (1, None)
                    if self
                        .moves
                        .iter()
                        .all(|runner| runner.to <= runner.from.next()) =>
                {
                    Ok(())
                }
                _ => Err(MoveFault::NotAPickOff),
            },
            _ => Ok(()),
        }
    }

    fn check_nobody_is_passed(&self, runners: &Fates) -> Result<(), MoveFault> {
        let mut man_behind = self.batters_fate().and_then(Fate::base_reached);
        for &(from, fate) in runners.iter().rev() {
            let Some(base) = fate.base_reached() else {
                continue;
            };
            if base != Base::Home && man_behind.is_some_and(|behind| behind >= base) {
                return Err(MoveFault::Passed(from));
            }
            man_behind = Some(base);
        }
        self.check_batter_had_room(runners)
    }

    /// A batter who is out trying for more has first been safe at the base that he earned.
    fn check_batter_had_room(&self, runners: &Fates) -> Result<(), MoveFault> {
        let (Some(Fate::Safe(earned)), Some(Fate::OutAt(_))) =
            (self.result.batters_fate(), self.batter)
        else {
            return Ok(());
        };
        let is_in_the_way = |fate: Fate| fate.base_reached().is_some_and(|base| base <= earned);
        match runners.iter().find(|&&(_, fate)| is_in_the_way(fate)) {
            Some(&(from, _)) => Err(MoveFault::Passed(from)),
            None => Ok(()),
        }
    }

    fn check_outs_and_runs(&self, game: &Game, runners: &Fates) -> Result<(), MoveFault> {
        let mut fates: Vec<_> = runners.iter().map(|&(_, fate)| fate).collect();
        fates.extend(self.batters_fate());
        let outs_on_play = fates.iter().filter(|fate| fate.is_out()).count();
        let outs = usize::from(game.state.outs) + outs_on_play;
        if outs > 3 {
            return Err(MoveFault::TooManyOuts);
        }

        // Unless the batter or a forced man is out, a run counts if it is ahead of the last out.
        let runs = fates.iter().filter(|fate| fate.scores()).count();
        let last_run = fates.iter().rposition(|fate| fate.scores());
        let last_out = fates.iter().rposition(|fate| fate.is_out());
        let is_time_play = self.result.bases() > 0 || self.batters_fate().is_none();
        let runs_beat_the_out = is_time_play && last_run < last_out;
        if outs == 3 && runs > 0 && !runs_beat_the_out {
            return Err(MoveFault::RunAfterThirdOut);
        }
        if outs == 3 && self.error.is_some() && self.bases_before_error().is_some() {
            return Err(MoveFault::HarmlessError);
        }

        let runs_to_win = 1 - game.state.score().lead(game.state.batting());
        let is_home_run = self.result == ScoredResult::Swing(Outcome::HomeRun);
        if game.is_walk_off_half() && runs as i32 > runs_to_win && !is_home_run {
            return Err(MoveFault::AfterWinningRun);
        }
        Ok(())
    }

    fn check_error(&self, runners: &Fates) -> Result<(), MoveFault> {
        let Some(fielder) = self.error else {
            return match self.result {
                ScoredResult::Error => Err(MoveFault::NoFielder),
                _ => Ok(()),
            };
        };
        if fielder == Position::DesignatedHitter {
            return Err(MoveFault::NoFielder);
        }
        let batter_reaches = self.batter.and_then(Fate::base_reached);
        let does_harm = match (self.result, self.bases_before_error()) {
            (ScoredResult::Error | ScoredResult::PickOff, _) => true,
            (ScoredResult::Swing(Outcome::Strikeout), _) => batter_reaches.is_some(),
            (_, Some(bases)) => {
                let gains =
                    |&(from, fate): &(Base, Fate)| fate.base_reached() > Some(from.plus(bases));
                runners.iter().any(gains) || batter_reaches > Some(Base::numbered(bases))
            }
            (_, None) => false,
        };
        if does_harm {
            Ok(())
        } else {
            Err(MoveFault::HarmlessError)
        }
    }

    fn check_fielders(&self) -> Result<(), MoveFault> {
        let is_batter_out = self.batters_fate().is_some_and(Fate::is_out);
        if self.runners_out() > 0 {
            return Ok(());
        }
        match self.fielders.positions() {
            [_, ..] if !is_batter_out => Err(MoveFault::FieldersWithoutOut),
            [_, _, ..] if self.result.is_catch() => Err(MoveFault::CatchWithThrow),
            _ => Ok(()),
        }
    }
}
