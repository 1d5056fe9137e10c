//! Steals, extra bases and tag-ups.

use super::Step;
use crate::{
    card::Position,
    game::{
        Base, Contest, DiePurpose, Fate, Finding, Misplay, Phase, PlayKind, RosterSlot, Runners,
        RunningPlay,
    },
};

impl Step<'_> {
    pub(super) fn steal(&mut self, runners: Runners) {
        for from in runners.iter() {
            if let Some(slot) = self.game.batting_slot_on(from) {
                self.game.state.turn.tried_steal[slot.index()] = true;
            }
        }
        if self.gets_a_jump(runners.lead) {
            self.send(RunningPlay::Steal, runners);
        }
    }

    /// Rolls for the jump of the man on `from`, where the league asks for one.
    fn gets_a_jump(&mut self, from: Base) -> bool {
        let needed = self.game.setup.rules.contests.jump_needed();
        let Some((needed, runner)) = needed.zip(self.game.state.bases.on(from)) else {
            return true;
        };
        let roll = self.roll(DiePurpose::Jump, |roll| roll.face() >= needed);
        let runner = runner.player;
        self.note(roll, Finding::Jump { runner, needed });
        roll.face() >= needed
    }

    /// After a hit or a fly ball, the men on second and third may try for one more base.
    pub(super) fn offer_a_base(&mut self, play: RunningPlay) {
        let state = &self.game.state;
        let may_try = |base| {
            state
                .bases
                .on(base)
                .is_some_and(|runner| runner.player != state.batter())
        };
        let runners = match (may_try(Base::Third), may_try(Base::Second)) {
            (true, true) => Some(Runners::pair(Base::Third)),
            (true, false) => Some(Runners::alone(Base::Third)),
            (false, true) => Some(Runners::alone(Base::Second)),
            (false, false) => None,
        };
        self.offer_to(play, runners);
    }

    fn offer_to(&mut self, play: RunningPlay, runners: Option<Runners>) {
        let Some(runners) = runners else {
            return self.finish(play);
        };
        if !self.game.half_goes_on() {
            return self.finish(play);
        }
        let lead_contest = self.game.runner_contest(play, runners.lead);
        if lead_contest.is_always_safe() {
            // He cannot be thrown out, so he goes unasked and leaves the question to the next man.
            self.run(play, Runners::alone(runners.lead), None);
            self.offer_to(play, runners.trail.map(Runners::alone));
        } else {
            self.ask(Phase::Send { play, runners });
        }
    }

    pub(super) fn hold(&mut self, play: RunningPlay) {
        if play == RunningPlay::OnContact {
            self.hold_on_contact()
        } else {
            self.finish(play)
        }
    }

    /// The defence throws at the one of `runners` who is coming from the base `from`.
    pub(super) fn throw_at(&mut self, play: RunningPlay, runners: Runners, from: Base) {
        // The game is over as the winning run crosses, before a throw elsewhere can matter.
        let concedes_winning_run = runners.lead == Base::Third
            && from != Base::Third
            && self.game.winning_runner() == Some(Base::Third);
        let mut thrown_at = None;
        if !concedes_winning_run && let Some(runner) = self.game.state.bases.on(from) {
            let contest = self.game.runner_contest(play, from);
            if matches!(play, RunningPlay::Steal | RunningPlay::MissedHitAndRun) {
                return self.throw_on_steal(play, runners, (from, runner.player), contest);
            }
            let fate = self.throw(runner.player, from.next(), contest);
            if play == RunningPlay::OnContact {
                return self.throw_home_on_contact(fate);
            }
            thrown_at = Some((from, fate));
        }
        self.run(play, runners, thrown_at);
        self.finish(play);
    }

    /// The catcher throws at `runner`. A low throw that does not get him is a hard chance.
    fn throw_on_steal(
        &mut self,
        play: RunningPlay,
        runners: Runners,
        (from, runner): (Base, RosterSlot),
        contest: Contest,
    ) {
        let gloves = self.game.gloves();
        let contests = self.game.setup.rules.contests;
        let hard_chance =
            |roll| gloves.filter(|_| contests.is_hard_chance(roll) && !contest.defence_wins(roll));
        let effect = |roll| (contest.defence_wins(roll), hard_chance(roll).is_some());
        let roll = self.roll(DiePurpose::Throw, effect);
        let fate = self.read_throw(runner, from.next(), contest, roll);
        let is_wild =
            hard_chance(roll).is_some_and(|gloves| self.throws_wildly(&gloves, Position::Catcher));
        self.run(play, runners, Some((from, fate)));
        if is_wild {
            self.advance_on_error(Misplay::ThrowingError(Position::Catcher));
        }
        self.finish(play);
    }

    /// `runners` are safe at the next base, but for the one who drew the throw.
    fn run(&mut self, play: RunningPlay, runners: Runners, thrown_at: Option<(Base, Fate)>) {
        let kind = match play {
            RunningPlay::Steal | RunningPlay::MissedHitAndRun => PlayKind::Steal,
            RunningPlay::TagUp => PlayKind::TagUp,
            RunningPlay::AfterHit | RunningPlay::AfterSinglePlus | RunningPlay::OnContact => {
                PlayKind::ExtraBase
            }
        };
        let advances = self.runners(move |from| match thrown_at {
            Some((target, fate)) if target == from => Some(fate),
            _ if runners.iter().any(|base| base == from) => Some(Fate::Safe(from.next())),
            _ => None,
        });
        let entry = match thrown_at {
            Some((_, Fate::OutAt(base))) if kind == PlayKind::Steal => {
                self.started_by(Position::Catcher, kind, &[base])
            }
            Some((_, Fate::OutAt(base))) => self.fielded(kind, &[base]),
            _ => kind.into(),
        };
        self.record(entry, advances);
    }

    /// Ends a running play. Only after a steal is the same batter still up.
    fn finish(&mut self, play: RunningPlay) {
        if play == RunningPlay::AfterSinglePlus {
            self.take_second();
        }
        if play == RunningPlay::Steal {
            self.settle()
        } else {
            self.next_batter()
        }
    }
}
