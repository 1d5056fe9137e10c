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
    /// `call` is a swing, a bunt or a hit-and-run.
    pub(super) fn bat(&mut self, call: &Choice) {
        let advantage = self.pitch(call);
        if self.game.needs_selection(advantage) {
            return self.roll_for_selection(Sign::of(call), advantage);
        }
        let outcome = self.swing(advantage);
        self.read_swing(Sign::of(call), outcome);
    }

    pub(super) fn read_swing(&mut self, sign: Sign, outcome: Outcome) {
        match sign {
            Sign::Bunt => self.bunt(outcome),
            Sign::HitAndRun => self.hit_and_run(outcome),
            Sign::SwingAway => self.apply(outcome),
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
                // The play is called with fewer than two outs, so the strikeout cannot end the half.
                self.retire_batter(PlayKind::Strikeout);
                let both = self.game.state.bases.has(Base::Second);
                return self.send(
                    RunningPlay::MissedHitAndRun,
                    if both {
                        Runners::pair(Base::Second)
                    } else {
                        Runners::alone(Base::First)
                    },
                );
            }
            Outcome::GroundBall => self.move_runners_up(PlayKind::GroundOut),
            Outcome::FlyBall => self.retire_batter(PlayKind::FlyOut),
            Outcome::Single => self.hit(1, 2),
            Outcome::SinglePlus => {
                self.hit(1, 2);
                self.take_second();
            }
            Outcome::Double => self.hit(2, 3),
            outcome => return self.apply(outcome),
        }
        self.next_batter();
    }

    pub(super) fn walk(&mut self, kind: PlayKind) {
        let bases = self.game.state.bases;
        let forced =
            self.runners(move |from| bases.is_forced(from).then_some(Fate::Safe(from.next())));
        self.record(kind, forced.chain([self.batter(Fate::Safe(Base::First))]));
        self.next_batter();
    }

    /// Who has the advantage. On a bunt, or against a batting pitcher, no pitch is rolled.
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

    fn swing(&mut self, chart: Advantage) -> Outcome {
        let roll = self.roll(DiePurpose::Swing);
        let outcome = self.game.read(chart, roll);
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

    fn apply(&mut self, outcome: Outcome) {
        let running = match outcome {
            Outcome::Walk => return self.walk(PlayKind::Walk),
            Outcome::GroundBall => return self.ground_ball(),
            Outcome::PopUp | Outcome::Strikeout => {
                self.retire_batter(if outcome == Outcome::PopUp {
                    PlayKind::PopOut
                } else {
                    PlayKind::Strikeout
                });
                return self.next_batter();
            }
            Outcome::FlyBall => {
                self.retire_batter(PlayKind::FlyOut);
                RunningPlay::TagUp
            }
            Outcome::SinglePlus => {
                self.hit(1, 1);
                RunningPlay::AfterSinglePlus
            }
            Outcome::Single | Outcome::Double | Outcome::Triple | Outcome::HomeRun => {
                let bases = outcome.bases();
                self.hit(bases, bases);
                RunningPlay::AfterHit
            }
        };
        self.offer_a_base(running);
    }

    fn retire_batter(&mut self, kind: PlayKind) {
        self.record(kind, [self.batter(Fate::Out)]);
    }

    /// The batter is out at first, and every runner goes up one base.
    pub(super) fn move_runners_up(&mut self, kind: PlayKind) {
        let runners = self.runners(|from| Some(Fate::Safe(from.next())));
        self.record(kind, runners.chain([self.batter(Fate::OutAt(Base::First))]));
    }

    fn hit(&mut self, batter_bases: u8, runner_bases: u8) {
        // A walk-off hit is cut to the bases that the winning run needed, unless it is a home run.
        let winning_run = self.game.winning_runner().filter(|_| batter_bases < 4);
        let limit = winning_run.map_or(4, Base::bases_to_score);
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

    /// The plus of a 1B+.
    pub(super) fn take_second(&mut self) {
        if self.game.half_goes_on() && !self.game.state.bases.has(Base::Second) {
            self.record(
                PlayKind::TakesSecond,
                self.runners(|from| (from == Base::First).then_some(Fate::Safe(Base::Second))),
            );
        }
    }
}
