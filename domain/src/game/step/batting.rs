//! The swing, and what the batter's result does.

use super::{Step, ground_ball::GroundBallHold, luck::Luck, record::Entry};
use crate::{
    card::{Outcome, Position},
    game::{
        Advantage, Ball, Base, Choice, DiePurpose, Event, Fate, Finding, PlayKind, RolledSwing,
        Runners, RunningPlay, Sign, Swing, bats_left,
    },
};

impl Step<'_> {
    /// Plays a swing, a bunt or a hit-and-run, from the pitch on.
    pub(super) fn bat(&mut self, call: &Choice) {
        let Some(advantage) = self.pitch(call) else {
            return;
        };
        if self.game.needs_selection(advantage) {
            return self.roll_for_selection(Sign::of(call), advantage);
        }
        self.swing(Sign::of(call), advantage);
    }

    /// Rolls the swing, reads it on `chart`, and plays on from there.
    pub(super) fn swing(&mut self, sign: Sign, chart: Advantage) {
        let faces = self.game.faces_of(chart);
        let roll = self.roll(DiePurpose::Swing, |roll| roll.on(&faces));
        let outcome = roll.on(&faces);
        let state = &self.game.state;
        self.events.push(Event::Swung(Swing {
            batting: state.batting(),
            batter: state.batter(),
            roll,
            chart,
            outcome,
        }));
        self.offer_icons_on(RolledSwing {
            sign,
            chart,
            outcome,
        });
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
            self.retire_batter(self.started_by(Position::Catcher, PlayKind::BuntPopOut, &[]));
            return self.next_batter();
        }
        if self.game.setup.rules.misplays {
            self.game.state.turn.fielder = Some(self.fielder_of_bunt());
        }
        match self.throw_at_lead_runner() {
            Some(from) => self.force(from, Fate::Safe(Base::First)),
            None => self.out_at_first(PlayKind::SacrificeBunt, GroundBallHold::Nobody),
        }
        self.next_batter();
    }

    /// A bunt goes to the third baseman with a man on second, and otherwise by the batter's hand.
    fn fielder_of_bunt(&self) -> Position {
        if self.game.state.bases.has(Base::Second) {
            Position::ThirdBase
        } else if bats_left(self.game.batter_card(), self.game.pitcher_card()) {
            Position::FirstBase
        } else {
            Position::Pitcher
        }
    }

    /// Throws at the lead runner on a bunt, where the league allows it. Gives his base if he is out.
    fn throw_at_lead_runner(&mut self) -> Option<Base> {
        let contest = self.game.setup.rules.contests.bunt_contest()?;
        let (from, runner) = self.game.state.bases.runners().next()?;
        let fate = self.throw(runner.player, from.next(), contest);
        fate.is_out().then_some(from)
    }

    fn hit_and_run(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Strikeout => {
                // The play is called with fewer than two outs, so the strikeout cannot end the
                // half.
                self.strike_out();
                let runners = if self.game.state.bases.has(Base::Second) {
                    Runners::pair(Base::Second)
                } else {
                    Runners::alone(Base::First)
                };
                return self.send(RunningPlay::MissedHitAndRun, runners);
            }
            Outcome::GroundBall if !self.field_for_an_out(Ball::Ground) => return,
            Outcome::GroundBall => self.out_at_first(PlayKind::GroundOut, GroundBallHold::Nobody),
            Outcome::FlyBall if !self.field_for_an_out(Ball::Fly) => return,
            Outcome::FlyBall => self.retire_batter(self.fielded(PlayKind::FlyOut, &[])),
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
    pub(super) fn award_first(&mut self, kind: PlayKind) {
        let bases = self.game.state.bases;
        let forced =
            self.runners(move |from| bases.is_forced(from).then_some(Fate::Safe(from.next())));
        self.record(kind, forced.chain([self.batter(Fate::Safe(Base::First))]));
        self.next_batter();
    }

    /// With misplays on, some walks are hit batsmen. A search need not tell the two apart.
    fn is_batter_hit(&mut self) -> bool {
        if !self.game.setup.rules.misplays || matches!(self.luck, Luck::Search(_)) {
            return false;
        }
        let limit = self.game.hit_batter_limit();
        let batter = self.game.state.batter();
        limit > 0 && self.check(limit, Finding::HitBatter { batter, limit })
    }

    fn swing_away(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Walk if self.is_batter_hit() => self.award_first(PlayKind::HitByPitch),
            Outcome::Walk => self.award_first(PlayKind::Walk),
            Outcome::Strikeout => {
                self.strike_out();
                self.next_batter();
            }
            Outcome::GroundBall => {
                if self.field_for_an_out(Ball::Ground) {
                    self.ground_ball();
                }
            }
            Outcome::PopUp => {
                if self.field_for_an_out(Ball::PopUp) {
                    self.retire_batter(self.fielded(PlayKind::PopOut, &[]));
                    self.next_batter();
                }
            }
            Outcome::FlyBall => {
                if self.field_for_an_out(Ball::Fly) {
                    self.retire_batter(self.fielded(PlayKind::FlyOut, &[]));
                    self.offer_a_base(RunningPlay::TagUp);
                }
            }
            Outcome::SinglePlus => self.clean_hit(1, RunningPlay::AfterSinglePlus),
            Outcome::Single | Outcome::Double | Outcome::Triple | Outcome::HomeRun => {
                self.clean_hit(outcome.bases(), RunningPlay::AfterHit);
            }
        }
    }

    /// Plays a hit on which nobody was running, and the error or the `play` that follows it.
    fn clean_hit(&mut self, bases: u8, play: RunningPlay) {
        let blunder = self.field_hit(bases);
        self.hit(bases, bases);
        match blunder {
            Some(blunder) => {
                self.advance_on_error(blunder.misplay);
                self.next_batter();
            }
            None => self.offer_a_base(play),
        }
    }

    fn strike_out(&mut self) {
        self.retire_batter(self.started_by(Position::Catcher, PlayKind::Strikeout, &[]));
    }

    fn retire_batter(&mut self, entry: Entry) {
        self.record(entry, [self.batter(Fate::Out)]);
    }

    /// Records a hit on which the batter takes `batter_bases`, and each runner `runner_bases`.
    fn hit(&mut self, batter_bases: u8, runner_bases: u8) {
        let is_home_run = batter_bases == Outcome::HomeRun.bases();
        let counted = |bases| {
            if is_home_run {
                bases
            } else {
                self.game.bases_that_count(bases)
            }
        };
        let reaches = Base::numbered(counted(batter_bases));
        let runner_bases = counted(runner_bases);
        let runners = self.runners(move |from| Some(Fate::Safe(from.plus(runner_bases))));
        let batter = self.batter(Fate::Safe(reaches));
        let entry = self.fielded(PlayKind::hit_to(reaches), &[]);
        self.record(entry, runners.chain([batter]));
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
