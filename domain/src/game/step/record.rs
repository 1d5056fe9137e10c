//! Rolls dice and moves men, and writes each into the record.

use super::Step;
use crate::{
    dice::Roll,
    game::{
        Advance, Base, Charge, Contest, DiePurpose, Event, Fate, Play, PlayKind, RosterSlot,
        Runner, Throw,
    },
};

impl Step<'_> {
    pub(super) fn roll(&mut self, purpose: DiePurpose) -> Roll {
        let state = &mut self.game.state;
        let index = state.dice_rolled;
        let roll = self.dice.roll(index);
        state.dice_rolled += 1;
        let side = if purpose == DiePurpose::Swing {
            state.batting()
        } else {
            state.fielding()
        };
        self.events.push(Event::DiceRolled {
            index,
            roll,
            purpose,
            side,
        });
        if !std::mem::take(&mut state.owes_penalty[side]) {
            return roll;
        }
        self.events.push(Event::RollOverridden { index, side });
        Roll::LOWEST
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

    /// The batter meets `fate`. If he reaches base, the man on the mound answers for him.
    pub(super) fn batter(&self, fate: Fate) -> Advance {
        let state = &self.game.state;
        Advance {
            runner: Runner {
                player: state.batter(),
                charge: Charge {
                    pitcher: state.pitcher(),
                    earned: true,
                },
            },
            from: None,
            fate,
        }
    }

    /// The advances of the runners whose base `fate` has an answer for, lead runner first.
    pub(super) fn runners<F: Fn(Base) -> Option<Fate>>(
        &self,
        fate: F,
    ) -> impl Iterator<Item = Advance> + use<F> {
        self.game
            .state
            .bases
            .runners()
            .filter_map(move |(from, runner)| {
                Some(Advance {
                    runner,
                    from: Some(from),
                    fate: fate(from)?,
                })
            })
    }

    /// The only place where bases, outs, runs and hits change. `advances` come lead runner first.
    pub(super) fn record(&mut self, kind: PlayKind, advances: impl IntoIterator<Item = Advance>) {
        let state = &mut self.game.state;
        let batting = state.batting();
        let fielding = state.fielding();
        let advances: arrayvec::ArrayVec<Advance, 4> = advances.into_iter().collect();
        let before = state.situation();
        for advance @ &Advance { runner, from, fate } in &advances {
            if let Some(from) = from {
                state.bases.set(from, None);
            }
            match fate {
                Fate::Safe(base) => state.bases.set(base, Some(runner)),
                Fate::OutAt(_) | Fate::Out => state.outs += 1,
            }
            if advance.scores() {
                if let Some(runs) = state.teams[batting].runs_by_inning.last_mut() {
                    *runs += 1;
                }
                if runner.charge
                    == (Charge {
                        pitcher: state.pitcher(),
                        earned: true,
                    })
                {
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
