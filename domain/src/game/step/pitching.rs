//! The pitch, and what can come between it and the swing: a wild pitch, a balk or a pick-off.

use super::{Step, record::Entry};
use crate::{
    card::Position,
    dice::Roll,
    game::{
        Advantage, Base, Choice, DiePurpose, Event, Fate, Finding, Game, Misplay, Pitch, PlayKind,
        Slip,
    },
};

impl Game {
    /// Whether a pitch of 1 leads to a check of the pitcher's control.
    pub(super) fn may_slip(&self) -> bool {
        self.setup.rules.misplays && !self.state.bases.is_empty()
    }

    /// The highest roll that catches the man on first after this pitch. At 0, none is rolled.
    pub(super) fn pick_off_limit(&self, pitch: Roll) -> u8 {
        let bases = self.state.bases;
        if bases.has(Base::First) && !bases.has(Base::Second) {
            self.setup.rules.contests.pick_off_limit(pitch)
        } else {
            0
        }
    }
}

impl Step<'_> {
    /// Rolls the pitch for the advantage. On a bunt, or against a batting pitcher, none is rolled.
    ///
    /// It gives `None` if a play on the bases came of it, which has then been settled.
    pub(super) fn pitch(&mut self, call: &Choice) -> Option<Advantage> {
        let game = &self.game;
        let Some(contest) = game.pitch_contest(call) else {
            return Some(Advantage::Pitcher);
        };
        let batting = game.state.batting();
        let batter = game.state.batter();
        let pitcher = game.state.pitcher();
        let tiredness = game.tiredness(batting.opponent());
        let roll = self.roll(DiePurpose::Pitch, |roll| roll);
        if self.check_control(roll) || self.check_pick_off(roll) {
            return None;
        }
        self.game.state.turn.has_pitch_icon = false;
        let advantage = if contest.defence_wins(roll) {
            Advantage::Pitcher
        } else {
            Advantage::Batter
        };
        self.events.push(Event::Pitched(Pitch {
            batting,
            batter,
            pitcher,
            roll,
            tiredness,
            contest,
            advantage,
        }));
        Some(advantage)
    }

    /// Checks the pitcher's control after a pitch of 1. It is true if the runners moved up.
    fn check_control(&mut self, pitch: Roll) -> bool {
        if pitch != Roll::LOWEST || !self.game.may_slip() {
            return false;
        }
        let Some(gloves) = self.game.gloves() else {
            return false;
        };
        let roll = self.roll(DiePurpose::Misplay, |roll| gloves.slip(roll));
        let slip = gloves.slip(roll);
        let pitcher = self.game.state.pitcher();
        self.note(roll, Finding::Control { pitcher, slip });
        let entry = match slip {
            Slip::Balk => Entry::misplayed(PlayKind::Balk, Misplay::Balk),
            Slip::PassedBall => Entry::misplayed(PlayKind::PassedBall, Misplay::PassedBall),
            Slip::WildPitch => Entry::misplayed(PlayKind::WildPitch, Misplay::WildPitch),
            Slip::HurriedThrow if self.throws_wildly(&gloves, Position::Pitcher) => {
                Entry::misplayed(PlayKind::PickOff, Misplay::ThrowingError(Position::Pitcher))
            }
            Slip::HurriedThrow | Slip::None => return false,
        };
        self.give_runners_a_base(entry);
        true
    }

    /// Every runner takes a base, and the same batter stays up.
    pub(super) fn give_runners_a_base(&mut self, entry: Entry) {
        let runners = self.runners(|from| Some(Fate::Safe(from.next())));
        self.record(entry, runners);
        self.settle();
    }

    /// Checks whether the man on first broke early on a high pitch. It is true if he was caught.
    fn check_pick_off(&mut self, pitch: Roll) -> bool {
        let limit = self.game.pick_off_limit(pitch);
        let Some(runner) = self.game.state.bases.on(Base::First).filter(|_| limit > 0) else {
            return false;
        };
        let runner = runner.player;
        let is_caught = self.check(limit, Finding::PickOff { runner, limit });
        if is_caught {
            self.pick_off();
        }
        is_caught
    }

    /// The man on first is caught on his way to second, and the same batter stays up.
    pub(super) fn pick_off(&mut self) {
        let throws = [Base::First, Base::Second];
        let entry = self.started_by(Position::Pitcher, PlayKind::PickOff, &throws);
        let caught =
            self.runners(|from| (from == Base::First).then_some(Fate::OutAt(Base::Second)));
        self.record(entry, caught);
        self.settle();
    }
}
