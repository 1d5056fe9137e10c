//! The pitch, the swing, and what the batter's result does.

use super::Step;
use crate::{
    card::Outcome,
    game::{
        Advantage, Base, Choice, DiePurpose, Event, Fate, Pitch, PlayKind, Runners, RunningPlay,
        Sign, Swing,
    },
};

impl Step<'_> {
    /// Plays a swing, a bunt or a hit-and-run, from the pitch on.
    pub(super) fn bat(&mut self, call: &Choice) {
        let advantage = self.pitch(call);
        if self.game.needs_selection(advantage) {
            return self.roll_for_selection(Sign::of(call), advantage);
        }
        let outcome = self.swing(advantage);
        self.play_outcome(Sign::of(call), outcome);
    }

    /// Plays out what a swing gave, which depends on the batter's sign.
    pub(super) fn play_outcome(&mut self, sign: Sign, outcome: Outcome) {
        match sign {
            Sign::Bunt => self.bunt(outcome),
            Sign::HitAndRun => self.hit_and_run(outcome),
            Sign::SwingAway => self.swing_away(outcome),
        }
    }

    fn bunt(&mut self, outcome: Outcome) {
        if outcome == Outcome::PopUp {
            self.retire_batter(PlayKind::BuntPopOut);
        } else {
            self.move_runners_up(PlayKind::SacrificeBunt);
        }
        self.next_batter();
    }

    fn hit_and_run(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Strikeout => {
                // The play is called with fewer than two outs, so the strikeout cannot end the
                // half.
                self.retire_batter(PlayKind::Strikeout);
                let runners = if self.game.state.bases.has(Base::Second) {
                    Runners::pair(Base::Second)
                } else {
                    Runners::alone(Base::First)
                };
                return self.send(RunningPlay::MissedHitAndRun, runners);
            }
            Outcome::GroundBall => self.move_runners_up(PlayKind::GroundOut),
            Outcome::FlyBall => self.retire_batter(PlayKind::FlyOut),
            Outcome::Single | Outcome::SinglePlus | Outcome::Double => {
                // The runners were going with the pitch, so each takes one base more than the
                // batter.
                let bases = outcome.bases();
                self.hit(bases, bases + 1);
                if outcome == Outcome::SinglePlus {
                    self.take_second();
                }
            }
            outcome => return self.swing_away(outcome),
        }
        self.next_batter();
    }

    /// The batter takes first, and the runners who are forced go up one base.
    pub(super) fn walk(&mut self, kind: PlayKind) {
        let bases = self.game.state.bases;
        let forced =
            self.runners(move |from| bases.is_forced(from).then_some(Fate::Safe(from.next())));
        self.record(kind, forced.chain([self.batter(Fate::Safe(Base::First))]));
        self.next_batter();
    }

    /// Rolls the pitch for the advantage. On a bunt, or against a batting pitcher, none is rolled.
    fn pitch(&mut self, call: &Choice) -> Advantage {
        let game = &self.game;
        let Some(contest) = game.pitch_contest(call) else {
            return Advantage::Pitcher;
        };
        let batting = game.state.batting();
        let batter = game.state.batter();
        let pitcher = game.state.pitcher();
        let tiredness = game.tiredness(batting.opponent());
        let roll = self.roll(DiePurpose::Pitch);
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
        advantage
    }

    /// Rolls the swing, and reads it on the chart of whoever has the advantage.
    fn swing(&mut self, chart: Advantage) -> Outcome {
        let roll = self.roll(DiePurpose::Swing);
        let outcome = self.game.read_chart(chart, roll);
        let state = &self.game.state;
        self.events.push(Event::Swung(Swing {
            batting: state.batting(),
            batter: state.batter(),
            roll,
            chart,
            outcome,
        }));
        outcome
    }

    fn swing_away(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Walk => self.walk(PlayKind::Walk),
            Outcome::GroundBall => self.ground_ball(),
            Outcome::PopUp => {
                self.retire_batter(PlayKind::PopOut);
                self.next_batter();
            }
            Outcome::Strikeout => {
                self.retire_batter(PlayKind::Strikeout);
                self.next_batter();
            }
            Outcome::FlyBall => {
                self.retire_batter(PlayKind::FlyOut);
                self.offer_a_base(RunningPlay::TagUp);
            }
            Outcome::SinglePlus => {
                self.hit(1, 1);
                self.offer_a_base(RunningPlay::AfterSinglePlus);
            }
            Outcome::Single | Outcome::Double | Outcome::Triple | Outcome::HomeRun => {
                let bases = outcome.bases();
                self.hit(bases, bases);
                self.offer_a_base(RunningPlay::AfterHit);
            }
        }
    }

    fn retire_batter(&mut self, kind: PlayKind) {
        self.record(kind, [self.batter(Fate::Out)]);
    }

    /// The batter is out at first, and every runner goes up one base.
    pub(super) fn move_runners_up(&mut self, kind: PlayKind) {
        let runners = self.runners(|from| Some(Fate::Safe(from.next())));
        self.record(kind, runners.chain([self.batter(Fate::OutAt(Base::First))]));
    }

    /// Records a hit on which the batter takes `batter_bases`, and each runner `runner_bases`.
    fn hit(&mut self, batter_bases: u8, runner_bases: u8) {
        // A walk-off hit is cut to the bases that the winning run needed, unless it is a home run.
        let home_run = Outcome::HomeRun.bases();
        let limit = match self.game.winning_runner() {
            Some(base) if batter_bases < home_run => base.bases_to_score(),
            _ => home_run,
        };
        let reaches = Base::numbered(batter_bases.min(limit));
        let kind = match reaches {
            Base::First => PlayKind::Single,
            Base::Second => PlayKind::Double,
            Base::Third => PlayKind::Triple,
            Base::Home => PlayKind::HomeRun,
        };
        let runners =
            self.runners(move |from| Some(Fate::Safe(from.plus(runner_bases.min(limit)))));
        self.record(kind, runners.chain([self.batter(Fate::Safe(reaches))]));
    }

    /// Plays the plus of a 1B+: the batter takes second, if it is empty and the half goes on.
    pub(super) fn take_second(&mut self) {
        if self.game.half_goes_on() && !self.game.state.bases.has(Base::Second) {
            let advance =
                self.runners(|from| (from == Base::First).then_some(Fate::Safe(Base::Second)));
            self.record(PlayKind::TakesSecond, advance);
        }
    }
}
