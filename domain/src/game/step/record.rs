//! Rolls dice and moves men, and writes each into the record.

use arrayvec::ArrayVec;

use super::Step;
use crate::{
    dice::Roll,
    game::{
        Advance, Base, Charge, Contest, DiePurpose, Event, Fate, Play, PlayKind, RosterSlot,
        Runner, Throw, play::MOST_ADVANCES,
    },
};

impl Step<'_> {
    /// Rolls the game's next die. If its side owes a penalty, the die counts as a 1.
    pub(super) fn roll(&mut self, purpose: DiePurpose) -> Roll {
        let state = &mut self.game.state;
        let index = state.dice_rolled;
        let roll = self.dice.roll(index);
        state.dice_rolled += 1;
        let side = match purpose {
            DiePurpose::Swing => state.batting(),
            DiePurpose::Pitch | DiePurpose::Throw => state.fielding(),
        };
        self.events.push(Event::DiceRolled {
            index,
            roll,
            purpose,
            side,
        });
        if state.owes_penalty[side] {
            state.owes_penalty[side] = false;
            self.events.push(Event::RollOverridden { index, side });
            return Roll::LOWEST;
        }
        roll
    }

    /// Throws to `to`, and says what becomes of `runner`.
    pub(super) fn throw(&mut self, runner: RosterSlot, to: Base, contest: Contest) -> Fate {
        let roll = self.roll(DiePurpose::Throw);
        let is_out = contest.defence_wins(roll);
        self.events.push(Event::Thrown(Throw {
            batting: self.game.state.batting(),
            runner,
            to,
            roll,
            contest,
            is_out,
        }));
        if is_out {
            Fate::OutAt(to)
        } else {
            Fate::Safe(to)
        }
    }

    /// The batter's advance to `fate`. If he reaches base, he is charged to the man on the mound.
    pub(super) fn batter(&self, fate: Fate) -> Advance {
        let state = &self.game.state;
        Advance {
            runner: Runner {
                player: state.batter(),
                charge: Charge::earned(state.pitcher()),
            },
            from: None,
            fate,
        }
    }

    /// The runners' advances, lead runner first. A man for whose base `fate_from` gives `None`
    /// stays.
    pub(super) fn runners<F: Fn(Base) -> Option<Fate>>(
        &self,
        fate_from: F,
    ) -> impl Iterator<Item = Advance> + use<F> {
        let runners = self.game.state.bases.runners();
        runners.filter_map(move |(from, runner)| {
            let fate = fate_from(from)?;
            Some(Advance {
                runner,
                from: Some(from),
                fate,
            })
        })
    }

    /// Makes a play, whose `advances` come lead runner first.
    ///
    /// This is the only place where a play changes the bases, outs, runs and hits.
    pub(super) fn record(&mut self, kind: PlayKind, advances: impl IntoIterator<Item = Advance>) {
        let state = &mut self.game.state;
        let batting = state.batting();
        let fielding = state.fielding();
        let advances: ArrayVec<Advance, MOST_ADVANCES> = advances.into_iter().collect();
        let before = state.situation();
        for &Advance { runner, from, fate } in &advances {
            if let Some(from) = from {
                state.bases.set(from, None);
            }
            match fate {
                Fate::Safe(base) => state.bases.set(base, Some(runner)),
                Fate::OutAt(_) | Fate::Out => state.outs += 1,
            }
            if fate.scores() {
                if let Some(runs) = state.teams[batting].runs_by_inning.last_mut() {
                    *runs += 1;
                }
                // A run tires a pitcher only if it is earned and he put the man on.
                if runner.charge == Charge::earned(state.pitcher()) {
                    state.teams[fielding].outing.runs += 1;
                }
            }
        }
        state.teams[batting].hits += u16::from(kind.is_hit());
        self.events.push(Event::Played(Play {
            kind,
            inning: state.inning,
            half: state.half,
            batter: state.batter(),
            pitcher: state.pitcher(),
            advances,
            before,
            after: state.situation(),
        }));
    }
}
