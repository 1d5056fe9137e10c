//! Makes throws and moves men, and writes each into the record.

use arrayvec::ArrayVec;

use super::Step;
use crate::{
    card::{Icon, Position},
    dice::Roll,
    game::{
        Advance, Base, Charge, Contest, DiePurpose, Event, Fate, Fielders, Misplay, Play, PlayKind,
        RosterSlot, Runner, Throw, play::MOST_ADVANCES,
    },
};

/// How a scorer writes a play down, apart from who moved.
pub(super) struct Entry {
    pub kind: PlayKind,
    pub fielders: Fielders,
    pub misplay: Option<Misplay>,
}

impl From<PlayKind> for Entry {
    fn from(kind: PlayKind) -> Self {
        Self::by(kind, Fielders::default())
    }
}

impl Entry {
    pub fn by(kind: PlayKind, fielders: Fielders) -> Self {
        Self {
            kind,
            fielders,
            misplay: None,
        }
    }

    pub fn misplayed(kind: PlayKind, misplay: Misplay) -> Self {
        Self {
            misplay: Some(misplay),
            ..kind.into()
        }
    }
}

impl Step<'_> {
    /// Throws to `to`, and says what becomes of `runner`.
    pub(super) fn throw(&mut self, runner: RosterSlot, to: Base, contest: Contest) -> Fate {
        let roll = self.roll(DiePurpose::Throw, |roll| contest.defence_wins(roll));
        self.read_throw(runner, to, contest, roll)
    }

    /// Says what becomes of `runner` on a throw that has been rolled.
    pub(super) fn read_throw(
        &mut self,
        runner: RosterSlot,
        to: Base,
        contest: Contest,
        roll: Roll,
    ) -> Fate {
        let is_out = contest.defence_wins(roll);
        self.game.state.turn.has_throw_icon = false;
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

    /// A play of `kind` on which the man with the batted ball throws to each of `bases` in turn.
    pub(super) fn fielded(&self, kind: PlayKind, bases: &[Base]) -> Entry {
        match self.game.state.turn.fielder {
            Some(fielder) => self.started_by(fielder, kind, bases),
            None => kind.into(),
        }
    }

    /// The same for a play that `fielder` starts. Nobody is named with misplays off.
    pub(super) fn started_by(&self, fielder: Position, kind: PlayKind, bases: &[Base]) -> Entry {
        if !self.game.setup.rules.misplays {
            return kind.into();
        }
        let fielders = Fielders::of(fielder);
        Entry::by(kind, bases.iter().copied().fold(fielders, Fielders::to))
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
    pub(super) fn record(
        &mut self,
        entry: impl Into<Entry>,
        advances: impl IntoIterator<Item = Advance>,
    ) {
        let Entry {
            kind,
            fielders,
            misplay,
        } = entry.into();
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
                // A run tires a pitcher only if he put the man on.
                if runner.charge == Charge::earned(state.pitcher()) {
                    state.teams[fielding].outing.runs += 1;
                }
            }
        }
        state.teams[batting].hits += u16::from(kind.is_hit());
        let is_error = misplay.and_then(Misplay::error_by).is_some();
        state.teams[fielding].errors += u16::from(is_error);
        let play = Play {
            kind,
            inning: state.inning,
            half: state.half,
            batter: state.batter(),
            pitcher: state.pitcher(),
            advances,
            before,
            after: state.situation(),
            fielders,
            misplay,
        };
        self.count_pitchers_outs(&play);
        self.events.push(Event::Played(play));
    }

    /// Keeps the counts that the rest rule and the CY icon go by, in a game that has them.
    fn count_pitchers_outs(&mut self, play: &Play) {
        let setup = &self.game.setup;
        let side = self.game.state.fielding();
        let team = &mut self.game.state.teams[side];
        if setup.counts_workload {
            match team.outs_pitched.last_mut() {
                Some((pitcher, outs)) if *pitcher == play.pitcher => *outs += play.outs(),
                _ => team.outs_pitched.push((play.pitcher, play.outs())),
            }
        }
        if setup.rules.icons && setup.card(side, play.pitcher).icons.has(Icon::CyYoung) {
            let retires_batter = |advance: &Advance| advance.from.is_none() && advance.is_out();
            let is_retired = !play.kind.is_hit() && play.advances.iter().any(retires_batter);
            team.outing.retired_this_half += u8::from(is_retired);
        }
    }
}
